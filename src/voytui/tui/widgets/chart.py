"""A `Plot` in the terminal."""

from collections.abc import Sequence

import numpy as np
from textual_plot import AxisFormatter, HiResMode, NumericAxisFormatter, PlotWidget

from voytui.arrays import Floats
from voytui.report.document import Plot

_MOST_POINTS = 1200


class _PowersOfTen(NumericAxisFormatter):
    """textual-plot has no log axes, so it is given logarithms and these labels."""

    def get_ticks(self, min_: float, max_: float, max_ticks: int = 8) -> list[float]:
        steps = np.log10([1] if max_ - min_ > 2.5 else [1, 2, 5])
        ticks = (np.arange(np.floor(min_), max_ + 1)[:, None] + steps).ravel()
        return [float(tick) for tick in ticks if min_ <= tick <= max_] or [min_, max_]

    def get_labels_for_ticks(self, ticks: Sequence[float]) -> list[str]:
        return [f"{10**tick:,.0f}" if tick >= 2 else f"{10**tick:.2g}" for tick in ticks]


class Chart(PlotWidget, can_focus=False, inherit_bindings=False):
    shown: Plot | None = None

    def __init__(self) -> None:
        super().__init__(allow_pan_and_zoom=False)

    def show(self, plot: Plot) -> None:
        self.shown = plot
        self.clear()
        if plot.is_empty:
            return
        theme = self.app.theme_variables
        main, accent, muted = theme["text-primary"][:7], theme["text-accent"][:7], "grey50"
        self.set_x_formatter(_formatter(plot.log_x))
        self.set_y_formatter(_formatter(plot.log_y))
        # The library draws a label over the last one, so each is padded to cover it.
        self.set_xlabel(plot.x_label.center(34))
        self.set_ylabel(plot.y_label.center(18))
        points = [_scaled(plot, series.x, series.y) for series in plot.series]
        low, high = np.hstack(points).min(axis=1), np.hstack(points).max(axis=1)
        margin = 0.04 * (high - low) + 1e-3
        low, high = low - margin, high + margin
        self.set_xlimits(low[0], high[0])
        self.set_ylimits(low[1], high[1])
        for series, (x, y) in zip(plot.series, points, strict=True):
            step = len(x) // _MOST_POINTS + 1
            if series.style in ("line", "outline"):
                self.plot(x, y, accent if series.style == "line" else main, HiResMode.BRAILLE)
            elif series.style == "cloud":
                self.scatter(x[::step], y[::step], marker_style=muted, hires_mode=HiResMode.BRAILLE)
            else:
                marker, style = ("*", f"bold {accent}") if series.style == "marked" else ("•", main)
                self.scatter(x[::step], y[::step], marker, style)
        self._label(plot, low, high, theme["foreground"][:7])

    def _label(self, plot: Plot, low: Floats, high: Floats, style: str) -> None:
        """Letter by letter, as markers. A label that would cover another, or is not ASCII, is left out."""
        cells = np.maximum([self.size.width - self.margin_left - 2, self.size.height - 7], 1)
        cell = (high - low) / cells
        taken: set[tuple[int, int]] = set()
        for x, y, text in plot.labels:
            point = _scaled(plot, np.array([x]), np.array([y]))[:, 0]
            column, row = ((point - low) / cell).astype(int).tolist()
            first = column + 2 if column + 2 + len(text) < cells[0] else column - 1 - len(text)
            spots = {(first + place, row) for place in range(-1, len(text) + 1)}
            if text.isascii() and first >= 0 and not spots & taken:
                taken |= spots
                for place, letter in enumerate(text):
                    self.scatter([low[0] + (first + place + 0.5) * cell[0]], [point[1]], letter, style)

    def on_resize(self) -> None:
        if self.shown:
            self.show(self.shown)


def _formatter(logarithmic: bool) -> AxisFormatter:
    return _PowersOfTen() if logarithmic else NumericAxisFormatter()


def _scaled(plot: Plot, x: np.ndarray, y: np.ndarray) -> Floats:
    return np.array([np.log10(x) if plot.log_x else x, np.log10(y) if plot.log_y else y], float)
