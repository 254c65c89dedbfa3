"""A `Plot` drawn by matplotlib."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from matplotlib.transforms import Bbox

from voytui.document import Plot
from voytui.report.figures.palette import BLUE, CATEGORIES, GREY, INK, RUST

_STYLES: dict[str, dict[str, Any]] = {
    "cloud": {"color": GREY, "linestyle": "", "marker": ".", "markersize": 3, "markeredgewidth": 0},
    "points": {"color": BLUE, "linestyle": "", "marker": "o", "markersize": 2.5},
    "group": {"linestyle": "", "markersize": 3.2, "markeredgewidth": 0, "alpha": 0.8},
    "marked": {"color": RUST, "linestyle": "", "marker": "*", "markersize": 8, "zorder": 3},
    "line": {"color": RUST, "linewidth": 1.4},
    "dashed": {"linestyle": "--", "linewidth": 1},
    "outline": {"color": BLUE, "linewidth": 0.8, "alpha": 0.6},
}
_GROUP_MARKERS = "os^vDP"
_INCHES = (4.6, 3.4)
_FRAME = (0.16, 0.14, 0.80, 0.77)
_LEGEND_INSIDE = 4
_LEGEND_COLUMNS = 4
_LEGEND_ROW_INCHES = 0.16
_LETTER_INCHES = 0.07
_DECADES_ALONE = 50
"""A logarithmic axis that spans more than this factor has no ticks at 2 and 5."""

_HALO = {"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0.3}
_LEADER = {"arrowstyle": "-", "color": INK, "linewidth": 0.4, "shrinkA": 0, "shrinkB": 2}
_SPOTS = [
    (reach * np.cos(angle), reach * np.sin(angle))
    for reach in (7, 14, 22, 32, 44)
    for angle in np.radians([0, 180, 45, 135, -45, -135, 80, -100])
]
"""Where a label may stand, in points from its own point, the nearest first."""
_MARK_PIXELS = 9
_BESIDE_PIXELS = 36


def draw_plot(plot: Plot) -> Figure:
    """Return a figure of the series, made taller where a long legend or turned names go beneath."""
    named = [series for series in plot.series if series.label]
    legend_rows = math.ceil(len(named) / _LEGEND_COLUMNS) if len(named) > _LEGEND_INSIDE else 0
    width, height = _INCHES
    longest_name = max(map(len, plot.x_names), default=0) * _LETTER_INCHES
    turned = longest_name * len(plot.x_names) > width
    beneath = legend_rows * _LEGEND_ROW_INCHES + longest_name * turned
    figure = Figure((width, height + beneath))
    FigureCanvasAgg(figure)
    left, bottom, across, up = _FRAME
    share = height / (height + beneath)
    frame = (left, 1 - share + bottom * share, across, up * share)
    axes = figure.add_axes(frame, title=plot.title, xlabel=plot.x_label, ylabel=plot.y_label)
    _draw_series(axes, plot)
    if plot.log_x and not plot.is_empty:
        axes.set_xscale("log")
        _plain_logarithms(axes.xaxis)
    if plot.log_y and not plot.is_empty:
        axes.set_yscale("log")
        _plain_logarithms(axes.yaxis)
    if plot.x_names:
        axes.set_xticks(range(len(plot.x_names)), plot.x_names, fontsize=8, rotation=90 * turned)
    if legend_rows:
        figure.legend(
            frameon=False,
            fontsize=7,
            loc="lower right",
            ncols=_LEGEND_COLUMNS,
            handletextpad=0,
            columnspacing=0.6,
        )
    elif len(named) > 1 and not plot.labels:
        axes.legend(frameon=False, fontsize=8)
    _label(axes, plot)
    return figure


def _draw_series(axes: Axes, plot: Plot) -> None:
    groups = 0
    colour = INK
    for series in plot.series:
        if series.style == "area":
            axes.fill_between(series.x, series.y, color=BLUE, alpha=0.25, linewidth=0, label=series.label)
            continue
        style = _STYLES[series.style]
        if series.style == "group":
            colour = CATEGORIES[groups % len(CATEGORIES)]
            style = style | {"marker": _GROUP_MARKERS[groups % len(_GROUP_MARKERS)]}
            groups += 1
        style = {"color": colour} | style
        axes.plot(series.x, series.y, label=series.label, **style)


def _plain_logarithms(axis: Axis) -> None:
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1,) if high > _DECADES_ALONE * low else (1, 2, 5)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    # Minor ticks took a third of the drawing time.
    axis.set_minor_locator(NullLocator())


def _label(axes: Axes, plot: Plot) -> None:
    """Each label takes the nearest free spot, and a line ties it to its own point."""
    axes.autoscale_view()
    frame = axes.get_window_extent().padded(_MARK_PIXELS)
    pixels_per_point = axes.figure.dpi / 72
    points = axes.transData.transform(np.reshape([(x, y) for x, y, _ in plot.labels], (-1, 2)))
    marks = [Bbox([point - _MARK_PIXELS, point + _MARK_PIXELS]) for point in points]
    drawn = [np.column_stack([each.x, each.y]) for each in plot.series if each.style == "points"]
    dots = axes.transData.transform(np.vstack(drawn)) if drawn else np.empty((0, 2))
    taken: list[Bbox] = []
    for point, (x, y, text) in zip(points, plot.labels, strict=True):
        label = axes.annotate(text, (x, y), (0, 0), textcoords="offset points", fontsize=7.5, va="center")
        centred = label.get_window_extent().padded(2)
        for across, up in _SPOTS:
            shift = across * pixels_per_point - (centred.width if across < 0 else 0)
            box = centred.translated(shift, up * pixels_per_point)
            anchor = point + np.array([across, up]) * pixels_per_point
            way = np.linspace(point, anchor, 8)[1:]
            crosses = any(other.contains(*step) for other in taken for step in way)
            inside = frame.contains(*box.p0) and frame.contains(*box.p1)
            covers = box.count_contains(dots) or box.count_overlaps(marks + taken)
            # A label beside another point would be read as that point's, wherever its line leads.
            reaches = np.linalg.norm(points - anchor, axis=1)
            own_reach = float(np.linalg.norm(point - anchor))
            misleads = reaches.min() < min(own_reach - 1, _BESIDE_PIXELS)
            if inside and not (crosses or covers or misleads):
                taken.append(box)
                label.set(
                    position=(across, up), horizontalalignment="right" if across < 0 else "left", bbox=_HALO
                )
                axes.annotate("", (x, y), (across, up), textcoords="offset points", arrowprops=_LEADER)
                break
        else:
            label.remove()
