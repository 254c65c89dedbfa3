"""A `Plot` in the terminal. textual-plot has no log axes or point labels, and took 0.2 s for each plot."""

from dataclasses import dataclass
from itertools import cycle, groupby

import numpy as np
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from voytui.arrays import Floats, Ints
from voytui.display import isolated, printable
from voytui.document import Picture, Plot, Series
from voytui.report.cells import width_of
from voytui.tui.content import plain

_MARGIN = 8
_ROWS_BELOW = 3
_CELLS_A_TICK = 9
_AXIS_MARGIN = 0.03
_LEAST_MARGIN = 1e-3
_STEPS = {"line": 0.4, "outline": 0.4, "dashed": 2.0}
"""Between the dots of a line, in cells. At 0.4 it has no gap."""
_BRAILLE = 0x2800
_DOTS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])
_DOTTED = "⠒⠒"


@dataclass(frozen=True)
class _Look:
    style: str
    sign: str = ""
    """Empty for fine dots."""


_LOOKS = {
    "cloud": _Look("$foreground-muted"),
    "points": _Look("$text-primary", "•"),
    "outline": _Look("$text-primary"),
    "area": _Look("$text-secondary"),
    "dashed": _Look("$foreground-muted"),
    "line": _Look("$text-accent"),
    "marked": _Look("bold $text-accent", "*"),
}
_GROUP_COLOURS = ("$text-primary", "$text-success", "$text-error", "$text-secondary", "$foreground")
_GROUP_LOOKS = [_Look(*pair) for pair in zip(cycle(_GROUP_COLOURS), "+xo=^~#v%s@&zw", strict=False)]


@dataclass(frozen=True)
class _Axis:
    low: float
    high: float
    logarithmic: bool

    @classmethod
    def around(cls, values: Floats, logarithmic: bool) -> "_Axis":
        scaled = np.log10(values) if logarithmic else values
        margin = _AXIS_MARGIN * np.ptp(scaled) + _LEAST_MARGIN
        return cls(scaled.min() - margin, scaled.max() + margin, logarithmic)

    def share(self, values: Floats | Ints | float) -> Floats:
        scaled = np.log10(values) if self.logarithmic else values
        return np.asarray((scaled - self.low) / (self.high - self.low))

    def ticks(self, cells: int, most: int) -> dict[int, str]:
        """Round values, by the cell that each falls in."""
        span = self.high - self.low
        if self.logarithmic:
            decades = 10.0 ** np.arange(np.floor(self.low), self.high)
            values = np.outer(decades, (1,) if 3 * span > most else (1, 2, 5)).ravel()
        else:
            steps = 10.0 ** np.floor(np.log10(span / most)) * np.array([1, 2, 5, 10])
            step = steps[steps.searchsorted(span / most)]
            values = np.arange(np.ceil(self.low / step), self.high / step) * step + 0.0
        return {
            int(share * cells): f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
            for value, share in zip(values, self.share(values), strict=True)
            if 0 <= share < 1
        }


class _Canvas:
    """Cells that hold two by four dots, or a character. Row 0 is the bottom."""

    def __init__(self, plot: Plot, width: int, height: int) -> None:
        self.x = _Axis.around(np.concatenate([series.x for series in plot.series]), plot.log_x)
        self.y = _Axis.around(np.concatenate([series.y for series in plot.series]), plot.log_y)
        self._width = width
        self._height = height
        self._dots = np.zeros((height, width), int)
        self._signs = np.full((height, width), " ", object)
        self._styles = np.full((height, width), "", object)
        self._written = np.zeros((height, width), bool)

    def draw(self, series: Series, look: _Look) -> None:
        x = self.x.share(series.x) * self._width
        y = self.y.share(series.y) * self._height
        if step := _STEPS.get(series.style):
            along = np.append(0, np.hypot(np.diff(x), 2 * np.diff(y)).cumsum())
            steps = np.arange(0, along[-1] + step, step)
            x = np.interp(steps, along, x)
            y = np.interp(steps, along, y)
        cells = (y.astype(int), x.astype(int))
        down, across = _DOTS.shape
        dots = _DOTS[down - 1 - (down * y).astype(int) % down, (across * x).astype(int) % across]
        np.bitwise_or.at(self._dots, cells, dots)
        braille = [chr(_BRAILLE + each) for each in self._dots[cells].tolist()]
        self._signs[cells] = look.sign or braille
        self._styles[cells] = look.style
        self._written[cells] |= series.style == "marked"

    def label(self, x: float, y: float, text: str) -> None:
        """Beside the point, if there is room on either side."""
        row = int(self.y.share(y) * self._height)
        column = int(self.x.share(x) * self._width)
        if not 0 <= row < self._height:
            return
        for start in (column + 2, column - 1 - width_of(text)):
            end = start + width_of(text)
            if 0 < start < end <= self._width and not self._written[row, start - 1 : end + 1].any():
                self._signs[row, start:end] = ""
                self._styles[row, start:end] = ""
                self._signs[row, start] = isolated(text)
                self._written[row, start:end] = True
                return

    def line(self, row: int) -> list[tuple[str, str]]:
        runs = groupby(zip(self._styles[row], self._signs[row], strict=True), lambda cell: cell[0])
        return [("".join(sign for _, sign in run), style) for style, run in runs]


def caption_of(picture: Picture) -> str:
    """Return the title and the caption as one passage, or why the picture is empty."""
    if picture.is_empty:
        return f"{picture.title}. The text is too short or too uniform for this figure."
    if picture.caption.startswith(picture.title):
        return picture.caption
    return f"{picture.title}. {picture.caption}"


def _looks(plot: Plot) -> list[_Look]:
    """For each series. Groups differ in sign and colour, and a dashed line takes its group's."""
    groups = cycle(_GROUP_LOOKS)
    looks: list[_Look] = []
    in_group = False
    for series in plot.series:
        look = next(groups) if series.style == "group" else _LOOKS[series.style]
        looks.append(_Look(looks[-1].style) if series.style == "dashed" and in_group else look)
        in_group = series.style == "group"
    return looks


def _legend(plot: Plot, width: int) -> list[Content]:
    """The name of the y axis, and of each series where there are several."""
    named = {
        series.label: look for series, look in zip(plot.series, _looks(plot), strict=True) if series.label
    }
    lines = [plain(f" ↑ {plot.y_label}")]
    for label, look in named.items() if len(named) > 1 else ():
        entry = Content.assemble(
            "   ", (look.sign or _DOTTED, look.style), " ", plain(label, "$foreground-muted")
        )
        if lines[-1].cell_length + entry.cell_length > width:
            lines.append(Content())
        lines[-1] += entry
    return lines


def _drawing(plot: Plot, size: Size) -> Content:
    lines = _legend(plot, size.width)
    width = size.width - _MARGIN - 2
    height = size.height - len(lines) - _ROWS_BELOW
    if plot.is_empty or min(width, height) < 2:
        return Content()
    canvas = _Canvas(plot, width, height)
    # Signs come last, so that no line hides them.
    for series, look in sorted(zip(plot.series, _looks(plot), strict=True), key=lambda pair: pair[1].sign):
        if len(series.x):
            canvas.draw(series, look)
    for label in plot.labels:
        canvas.label(*label)
    rows = canvas.y.ticks(height, max(height // 2, 3))
    for row in reversed(range(height)):
        margin = f"{rows[row]:>{_MARGIN}}┤" if row in rows else f"{'':{_MARGIN}}│"
        lines.append(Content.assemble(margin, *canvas.line(row)))
    columns = canvas.x.ticks(width, max(width // _CELLS_A_TICK, 2))
    if plot.x_names:
        room = max(width // len(plot.x_names) - 1, 2)
        columns = {
            int(canvas.x.share(x) * width): printable(name, room) for x, name in enumerate(plot.x_names)
        }
    axis = "".join("┬" if column in columns else "─" for column in range(width))
    numbers = ""
    for column, number in columns.items():
        start = min(_MARGIN + 1 + column - len(number) // 2, size.width - len(number))
        if len(numbers) < start:
            numbers = numbers.ljust(start) + number
    below = [f"{'':{_MARGIN}}└{axis}", numbers, plot.x_label.center(size.width + _MARGIN).rstrip()]
    return Content("\n").join([*lines, *map(Content, below)])


class Chart(Widget):
    ALLOW_SELECT = False
    shown: Plot | None = None

    def show(self, plot: Plot) -> None:
        self.shown = plot
        self.refresh()

    def render(self) -> Content:
        return _drawing(self.shown, self.size) if self.shown else Content()
