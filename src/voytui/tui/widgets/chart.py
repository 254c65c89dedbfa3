"""A `Plot` in the terminal. textual-plot has no log axes or point labels, and took 0.2 s for each plot."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
from textual.content import Content
from textual.widget import Widget

from voytui.arrays import Floats, Ints
from voytui.display import isolated
from voytui.document import Picture, Plot, Series
from voytui.report.cells import width_of

_MARGIN = 8
_ROWS_AROUND = 4
_CELLS_A_TICK = 9
_AXIS_MARGIN = 0.03
_LEAST_MARGIN = 1e-3
_LINE_STEP = 0.4
"""In cells: close enough that a line misses no dot."""
_BRAILLE = 0x2800
_DOTS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])
_STYLES = {
    "": "",
    "cloud": "$foreground-muted",
    "points": "$text-primary",
    "group": "$text-primary",
    "outline": "$text-primary",
    "area": "$text-secondary",
    "dashed": "$foreground-muted",
    "line": "$text-accent",
    "marked": "bold $text-accent",
}
_TITLES = {"reference": "Real texts", "h2": "Next glyph", "nu": "Shares ν(C)", "map": "Language map"}
_MARKERS = {"points": "•", "group": "·", "marked": "*"}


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

    def draw(self, series: Series) -> None:
        x = self.x.share(series.x) * self._width
        y = self.y.share(series.y) * self._height
        if series.style in ("line", "outline"):
            along = np.append(0, np.hypot(np.diff(x), 2 * np.diff(y)).cumsum())
            steps = np.arange(0, along[-1] + _LINE_STEP, _LINE_STEP)
            x = np.interp(steps, along, x)
            y = np.interp(steps, along, y)
        cells = (y.astype(int), x.astype(int))
        down, across = _DOTS.shape
        dots = _DOTS[down - 1 - (down * y).astype(int) % down, (across * x).astype(int) % across]
        np.bitwise_or.at(self._dots, cells, dots)
        braille = [chr(_BRAILLE + each) for each in self._dots[cells].tolist()]
        self._signs[cells] = _MARKERS.get(series.style, braille)
        self._styles[cells] = series.style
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
        return [("".join(sign for _, sign in run), _STYLES[style]) for style, run in runs]


def title_of(name: str) -> str:
    """A table's or a figure's name, for a list."""
    return _TITLES.get(name, name.replace("-", " ").capitalize())


def caption_of(picture: Picture) -> str:
    if picture.is_empty:
        return f"{picture.title}. The text is too short or too uniform for this figure."
    series = picture.series if isinstance(picture, Plot) else []
    lines = [f"Line: {each.label}." for each in series if each.style == "line" and each.label]
    return " ".join([f"{picture.title}.", picture.caption, *lines])


class Chart(Widget):
    shown: Plot | None = None

    def show(self, plot: Plot) -> None:
        self.shown = plot
        self.refresh()

    def render(self) -> Content:
        plot = self.shown
        width = self.size.width - _MARGIN - 2
        height = self.size.height - _ROWS_AROUND
        if plot is None or plot.is_empty or min(width, height) < 2:
            return Content()
        canvas = _Canvas(plot, width, height)
        for series in plot.series:
            if len(series.x):
                canvas.draw(series)
        for label in plot.labels:
            canvas.label(*label)
        rows = canvas.y.ticks(height, max(height // 2, 3))
        columns = canvas.x.ticks(width, max(width // _CELLS_A_TICK, 2))
        lines = [Content(f" {plot.y_label}")]
        for row in reversed(range(height)):
            margin = f"{rows[row]:>{_MARGIN}}┤" if row in rows else f"{'':{_MARGIN}}│"
            lines.append(Content.assemble(margin, *canvas.line(row)))
        axis = "".join("┬" if column in columns else "─" for column in range(width))
        numbers = ""
        for column, number in columns.items():
            start = _MARGIN + 1 + column - len(number) // 2
            if len(numbers) < start <= self.size.width - len(number):
                numbers = numbers.ljust(start) + number
        below = [f"{'':{_MARGIN}}└{axis}", numbers, plot.x_label.center(self.size.width + _MARGIN).rstrip()]
        return Content("\n").join([*lines, *map(Content, below)])
