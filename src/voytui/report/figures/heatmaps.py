"""A `Heatmap` drawn by matplotlib."""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from voytui.display import printable
from voytui.document import Heatmap
from voytui.report.figures.palette import CATEGORIES, RUST

# In inches.
_MAP = 3.4
_LEFT = 1.05
_RIGHT = 0.85
_BOTTOM = 0.9
_TITLE = 0.35
_BAND = 0.15
_ROW = 0.23
_LETTER = 0.065

_MOST_NAMES = 40
_NAMES_WHEN_THINNED = 10
_LONGEST_NAME = 40
_SHORT_NAME = 2
_DARKEST_PERCENTILE = 99.5


def draw_heatmap(heatmap: Heatmap) -> Figure:
    """Return a figure of the cells, with their colour scale, the cuts, and bands of labels above."""
    tall = min(_MAP, max(_ROW * len(heatmap.rows), _MAP / 2))
    width = _LEFT + _MAP + _RIGHT
    height = _BOTTOM + tall + _BAND * len(heatmap.bands) + _TITLE
    figure = Figure((width, height))
    FigureCanvasAgg(figure)

    def add_axes(left: float, bottom: float, across: float, up: float) -> Axes:
        return figure.add_axes((left / width, bottom / height, across / width, up / height))

    figure.suptitle(heatmap.title, x=(_LEFT + _MAP / 2) / width, y=1 - _TITLE / 4 / height)
    axes = add_axes(_LEFT, _BOTTOM, _MAP, tall)
    axes.set(xlabel=heatmap.x_label, ylabel=heatmap.y_label)
    known = heatmap.values[np.isfinite(heatmap.values)]
    if len(known):
        darkest = float(np.percentile(known, _DARKEST_PERCENTILE, method="higher"))
        image = axes.imshow(heatmap.values, "Blues", aspect="auto", interpolation="none", vmax=darkest)
        scale = figure.colorbar(image, add_axes(_LEFT + _MAP + 0.1, _BOTTOM, 0.09, tall), label=heatmap.scale)
        scale.ax.tick_params(labelsize=7)
    _name(axes.xaxis, heatmap.columns, upright=False)
    _name(axes.yaxis, heatmap.rows, upright=True)
    for cut in heatmap.cuts:
        axes.axvline(cut - 0.5, color=RUST, linewidth=0.6)
    legend = []
    for number, (name, labels) in enumerate(reversed(list(heatmap.bands.items()))):
        band = add_axes(_LEFT, _BOTTOM + tall + _BAND * (number + 0.15), _MAP, _BAND * 0.85)
        legend += _draw_band(band, name, labels)
    if legend:
        figure.legend(handles=legend, loc="lower center", ncols=5, fontsize=6, frameon=False, borderpad=0)
    return figure


def _name(axis: Axis, names: Sequence[str], upright: bool) -> None:
    """Every row or column where they fit, else evenly spaced ones. An empty name gets no tick."""
    named = [place for place, name in enumerate(names) if name]
    if len(named) > _MOST_NAMES:
        named = named[:: math.ceil(len(named) / _NAMES_WHEN_THINNED)]
    labels = [printable(names[place], _LONGEST_NAME) for place in named]
    crowded = sum(len(label) + 1 for label in labels) * _LETTER > _MAP
    turned = not upright and crowded and max(map(len, labels)) > _SHORT_NAME
    axis.set_ticks(named, labels, fontsize=7, rotation=90 if turned else 0)
    axis.set_tick_params(length=2, pad=2)


def _draw_band(axes: Axes, name: str, labels: Sequence[str]) -> list[Patch]:
    """Each run is named in full or not at all. Gives a legend's entries for the names that found no room."""
    kinds = sorted(set(labels) - {""})
    colours = {kind: to_rgb(CATEGORIES[number % len(CATEGORIES)]) for number, kind in enumerate(kinds)}
    strip = [[colours.get(label, to_rgb("white")) for label in labels]]
    axes.imshow(strip, aspect="auto", interpolation="none", alpha=0.6)
    axes.set_axis_off()
    axes.text(-0.015, 0.5, name, transform=axes.transAxes, ha="right", va="center", fontsize=7)
    start = 0
    for label, run in groupby(labels):
        length = len(list(run))
        if label and len(label) * _LETTER <= _MAP * length / len(labels):
            middle = start + length / 2 - 0.5
            axes.text(middle, 0, printable(label), ha="center", va="center_baseline", fontsize=6)
            colours.pop(label, None)
        start += length
    if len(kinds) > len(CATEGORIES):
        return []
    names = {kind: f"{name} {kind}" if len(kind) <= _SHORT_NAME else kind for kind in colours}
    return [Patch(color=colours[kind], alpha=0.6, label=printable(names[kind])) for kind in colours]
