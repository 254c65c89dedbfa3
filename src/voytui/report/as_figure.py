"""A plot as SVG, PDF or PNG."""

import io
import warnings
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter
from matplotlib.transforms import Bbox

from voytui.document import Plot

_BLUE, _RUST, _GREY = "#1f5f8b", "#c2491d", "#8d99a6"
_STYLES: dict[str, dict[str, Any]] = {
    "cloud": {"color": _GREY, "linestyle": "", "marker": ".", "markersize": 3},
    "points": {"color": _BLUE, "linestyle": "", "marker": "o", "markersize": 2.5},
    "marked": {"color": _RUST, "linestyle": "", "marker": "*", "markersize": 8},
    "line": {"color": _RUST, "linewidth": 1.4},
    "outline": {"color": _BLUE, "linewidth": 0.8, "alpha": 0.45},
}
_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "voytui",
    "pdf.fonttype": 42,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_UNDATED: dict[str, dict[str, Any]] = {
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
    "pdf": {"CreationDate": None},
    "png": {},
}
_HALO = {"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0.3}
_OFFSETS = [(x, y) for y in (2, -9, 11, -18, 20) for x in (5, -5)]


def to_figure(plot: Plot, format: str) -> bytes:
    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        # SVG keeps text as text, so the viewer's fonts draw what matplotlib's lack.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((4.6, 3.4), dpi=200)
        FigureCanvasAgg(figure)
        axes = figure.add_axes(
            (0.19, 0.14, 0.76, 0.77), title=plot.title, xlabel=plot.x_label, ylabel=plot.y_label
        )
        for series in plot.series:
            axes.plot(series.x, series.y, label=series.label, **_STYLES[series.style])
        for logarithmic, axis, set_scale in (
            (plot.log_x, axes.xaxis, axes.set_xscale),
            (plot.log_y, axes.yaxis, axes.set_yscale),
        ):
            if logarithmic and not plot.is_empty:
                set_scale("log")
                low, high = axis.get_view_interval()
                axis.set_major_locator(LogLocator(subs=(1,) if high > 50 * low else (1, 2, 5)))
                axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
                axis.set_minor_formatter(NullFormatter())
        if len(plot.series) > 1 and not plot.labels:
            axes.legend(frameon=False, fontsize=8)
        _label(axes, plot)
        content = io.BytesIO()
        figure.savefig(content, format=format, metadata=_UNDATED[format])
    return content.getvalue()


def _label(axes: Axes, plot: Plot) -> None:
    """Put each label at the first spot that is inside the figure and clear of the others."""
    frame = axes.get_window_extent().padded(12)
    axes.autoscale_view()
    marked = [
        point for each in plot.series if each.style == "marked" for point in zip(each.x, each.y, strict=True)
    ]
    taken = [Bbox([at - 8, at + 8]) for at in map(axes.transData.transform, marked)]
    for x, y, text in plot.labels:
        label = axes.annotate(text, (x, y), (0, 0), textcoords="offset points", fontsize=7.5, bbox=_HALO)
        for offset in _OFFSETS:
            label.set(position=offset, horizontalalignment="left" if offset[0] > 0 else "right")
            box = label.get_window_extent().padded(2)
            if frame.contains(*box.p0) and frame.contains(*box.p1) and not any(map(box.overlaps, taken)):
                taken.append(box)
                break
        else:
            label.remove()
