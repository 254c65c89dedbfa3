"""Keep users' text as text, wherever it is shown."""

import csv
import io
import re
from collections.abc import Iterable

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")
_LEFT_TO_RIGHT_MARK = "\u200e"


def printable(text: str, longest: int | None = None) -> str:
    """Return the text with no control characters, and cut short with an ellipsis if asked."""
    if longest is not None and len(text) > longest:
        text = text[: longest - 1] + "…"
    return _CONTROLS.sub("\ufffd", text.replace("\t", " "))


def isolated(text: str) -> str:
    """Stop right-to-left writing from dragging the numbers beside it into its own order."""
    return f"{text}{_LEFT_TO_RIGHT_MARK}" if _RIGHT_TO_LEFT.search(text) else text


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """Return the rows as CSV with LF line ends, in which a spreadsheet runs no cell as a formula."""
    lines = io.StringIO()
    csv.writer(lines, lineterminator="\n").writerows(map(csv_cell, row) for row in rows)
    return lines.getvalue()


def csv_cell(cell: object) -> object:
    """Return the cell with an apostrophe before what a spreadsheet would run as a formula; NaN as None."""
    if isinstance(cell, str):
        return printable("'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell)
    return None if cell != cell else cell


def listed(items: Iterable[str]) -> str:
    """Return the items as in "a, b and c"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def unit_of(tokenising: str) -> str:
    """Return what a token is called: a word, a sign or a character."""
    return {"signs": "sign", "characters": "character"}.get(tokenising, "word")
