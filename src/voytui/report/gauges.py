"""A value against the range of real texts, in one cell."""

import numpy as np

from voytui.verdicts.ranges import Range

_GAUGE = 15


def gauge(against: Range) -> str:
    """The text's place (●) against the middle 95% of real texts (━); an arrow is off the scale."""
    value = against.value
    low = against.low
    high = against.high
    if value is None or low is None or high is None:
        return ""
    cells = list("···" + "━" * (_GAUGE - 6) + "···")
    place = int(np.floor(3 + (value - low) / max(high - low, 1e-9) * (_GAUGE - 6)))
    if against.inside:
        place = min(max(place, 3), _GAUGE - 4)
    cells[min(max(place, 0), _GAUGE - 1)] = "◀" if place < 0 else "▶" if place >= _GAUGE else "●"
    return "".join(cells)
