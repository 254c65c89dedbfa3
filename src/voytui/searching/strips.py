"""Where in the text something falls, drawn in one line."""

from functools import lru_cache

import numpy as np

from voytui.arrays import Ints, run_starts
from voytui.display import printable
from voytui.text.model import Text
from voytui.text.selection import SECTIONS

_LEVELS = np.array(list("·▁▂▃▄▅▆▇█"))
_LABEL_ROOM = 12
_LEAST_TOP = 4


def strip(counts: Ints, tallest: int | None = None) -> str:
    """A lone occurrence stays low, so that chance does not look like a burst."""
    top = max(tallest or int(counts.max()), _LEAST_TOP)
    levels = -(-(len(_LEVELS) - 1) * counts // top)
    return "".join(_LEVELS[levels].tolist())


@lru_cache(maxsize=4)
def section_marks(text: Text, width: int) -> str:
    """Each stretch's section, named where there is room and otherwise by its letter."""
    if "section" not in text.lines:
        return ""
    codes = text.lines["section"][text.line_of[(2 * np.arange(width) + 1) * len(text) // (2 * width)]]
    starts = run_starts(codes)
    marks = []
    for start, room in zip(starts.tolist(), np.diff(starts, append=width).tolist(), strict=True):
        name = SECTIONS.get(codes[start], "")
        label = name if 0 < len(name) < room else codes[start] or " "
        marks.append(label[:room].ljust(room, "─"))
    return printable("".join(marks))


@lru_cache(maxsize=4)
def place_marks(text: Text, width: int) -> str:
    """Folios, or line numbers, along the text."""
    labels = text.lines.get("page", text.lines["label"])
    cells = range(0, max(width - _LABEL_ROOM // 2, 1), _LABEL_ROOM)
    marks = (
        f"╵{labels[text.line_of[cell * len(text) // width]]}"[: _LABEL_ROOM - 1].ljust(_LABEL_ROOM)
        for cell in cells
    )
    return printable("".join(marks))[:width]
