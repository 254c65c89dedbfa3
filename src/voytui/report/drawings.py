"""The small pictures that stand in a table's cells."""

import numpy as np

from voytui.document import Drawing
from voytui.engine.catalogue import Motif
from voytui.verdicts.ranges import Range

_MARGIN = 3
_BAR = 9
_CELLS = _MARGIN + _BAR + _MARGIN
_BAR_CELLS = 10
_CELL_PIXELS = 9
_CORNERS = {"a": np.array([5.0, 23.0]), "b": np.array([17.0, 4.0]), "c": np.array([29.0, 23.0])}
_CLEARANCE = 3.2
_HEAD = 4.2


def gauge(against: Range) -> Drawing:
    """The text's place (●) against the middle 95% of real texts (━); an arrow is off the scale.

    Within the bar the place is the text's rank, so the middle is the median however skewed the values are.
    """
    if against.value is None or against.low is None or against.high is None:
        return Drawing("", "")
    place = _MARGIN + _BAR * (against.value - against.low) / max(against.high - against.low, 1e-9)
    if against.inside:
        if against.rank is not None:
            place = _MARGIN + _BAR * against.rank
        place = min(max(place, _MARGIN), _MARGIN + _BAR - 0.01)
    mark = "◀" if place < 0 else "▶" if place >= _CELLS else "●"
    place = min(max(place, 0.5), _CELLS - 0.5)
    cells = list("·" * _MARGIN + "━" * _BAR + "·" * _MARGIN)
    cells[int(place)] = mark

    x = round(place * _CELL_PIXELS, 1)
    shapes = {
        "●": f"M{x - 4},6a4,4 0 1 0 8,0a4,4 0 1 0 -8,0",
        "◀": "M0,6l8,-5v10z",
        "▶": f"M{x + 4},6l-8,-5v10z",
    }
    where = "within" if against.inside else "below" if against.value < against.low else "above"
    svg = (
        f'<svg class="gauge" width="{_CELLS * _CELL_PIXELS}" height="12" role="img" '
        f'aria-label="{where} the range of real texts"><path class="scale" d="M0,6h{_CELLS * _CELL_PIXELS}"/>'
        f'<path class="real" d="M{_MARGIN * _CELL_PIXELS},6h{_BAR * _CELL_PIXELS}"/>'
        f'<path class="{where}" d="{shapes[mark]}"/></svg>'
    )
    return Drawing("".join(cells), svg)


def bar(share: float) -> Drawing:
    """As long as this share of the longest."""
    pixels = _BAR_CELLS * _CELL_PIXELS
    svg = (
        f'<svg class="gauge" width="{pixels}" height="12" aria-hidden="true">'
        f'<rect class="within" y="2" width="{share * pixels:.1f}" height="8"/></svg>'
    )
    return Drawing(("━" * round(_BAR_CELLS * share)).ljust(_BAR_CELLS, "·"), svg)


def motif_drawing(motif: Motif) -> Drawing:
    """Three words as dots, with an arrow from a word to one that follows it."""
    dots = "".join(f'<circle cx="{x:g}" cy="{y:g}" r="2.2"/>' for x, y in _CORNERS.values())
    arrows = "".join(_arrow(_CORNERS[arc[0]], _CORNERS[arc[1]]) for arc in motif.arcs)
    svg = f'<svg class="motif" width="34" height="27" role="img" aria-label="{motif.shape}">'
    return Drawing(motif.shape, f"{svg}{dots}{arrows}</svg>")


def _arrow(start: np.ndarray, end: np.ndarray) -> str:
    along = (end - start) / np.linalg.norm(end - start)
    aside = np.array([-along[1], along[0]]) * _HEAD / 2
    tip = end - _CLEARANCE * along
    neck = tip - _HEAD * along
    points = [start + (_CLEARANCE + 1) * along, neck, neck + aside, tip, neck - aside, neck]
    return '<polyline points="{}"/>'.format(" ".join(f"{x:.1f},{y:.1f}" for x, y in points))
