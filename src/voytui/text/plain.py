"""Plain files: their comment lines, their paragraphs, and whether dots part their words."""

import re

import numpy as np

from voytui.text.model import Columns
from voytui.text.notation import looks_like_eva

_SAMPLE = 20_000
_PAGE_LINE = r"<f\d{1,3}[rv]\d?>[ \t]*+(?:[<{].*)?$"


def sample_of(body: str) -> str:
    """Enough of a text to tell its habits, taken from all along it."""
    if len(body) <= 5 * _SAMPLE:
        return body
    return "\n".join(body[start : start + _SAMPLE] for start in range(0, len(body), len(body) // 5 + 1))


def strip_comments(body: str) -> tuple[str, int]:
    """Blank the lines that open with `#` or `;` or name a page, except where that sign is a glyph."""
    total = 0
    # In hard-wrapped French, "; " can open a line.
    semicolon = ";.*" if body.startswith(";") else r";\S.*"
    for sign, comment in (("#", "#.*"), (";", semicolon), ("<", _PAGE_LINE)):
        if sign not in body or not re.search(rf"\n[ \t]*+{sign}", f"\n{body}"):
            continue
        rest = sample_of(re.sub(rf"(?m)^[ \t]*+{sign}.*", "", body))
        if sign != "<" and re.search(rf"{sign}[^\s\d#]|\w#\w", rest):
            comment = r"#(?:[ \t].*)?$" if sign == "#" else "(?!)"
        body, count = re.subn(rf"(?m)^[ \t]*+{comment}", "", body)
        total += count
    return body, total


def is_dotted(body: str) -> bool:
    """Or spaced, but with the old transliterations' line ends or {comments}."""
    sample = sample_of(body)
    if len(re.findall(r"\.(?<=[^\s.]\.)(?=[^\s.])", sample)) >= max(1, len(sample.split())):
        return True
    if ", " in sample or ". " in sample:
        return False
    line_ends, comments = (len(re.findall(mark, sample)) for mark in (r"(?m)[-=]$", r"\{[a-z]{3,20}\}"))
    return looks_like_eva(sample) and (
        line_ends >= max(3, 0.8 * len(re.findall(".+", sample))) or comments >= 3
    )


def line_table(body: str) -> Columns:
    """Paragraphs are parted by blank lines; where there are next to none, each line is one."""
    source = body.split("\n")
    blank = np.array([not line or line.isspace() for line in source])
    gaps = np.count_nonzero(blank[:-1] & ~blank[1:])
    numbers = np.arange(len(source))
    paragraph = np.cumsum(blank) if gaps * 200 > len(source) else numbers
    return {"source": np.array(source, object), "label": numbers + 1, "paragraph": paragraph}
