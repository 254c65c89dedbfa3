"""Plain files: their comment lines, their paragraphs, and whether dots part their words."""

import re

import numpy as np

from voytui.text.model import Columns

_SAMPLE = 20_000


def sample_of(body: str) -> str:
    """Enough of a text to tell its habits, taken from all along it."""
    if len(body) <= 5 * _SAMPLE:
        return body
    return "\n".join(body[start : start + _SAMPLE] for start in range(0, len(body), len(body) // 5 + 1))


def strip_comments(body: str) -> tuple[str, int]:
    """Blank the lines that open with `#` or `;`, except where that sign is one of the text's glyphs."""
    total = 0
    for sign, comment in (("#", r"#.*"), (";", r";[^\s].*")):
        if not (body.startswith(sign) or f"\n{sign}" in body):
            continue
        rest = sample_of(re.sub(rf"(?m)^{sign}.*", "", body))
        if re.search(rf"{sign}[^\s\d#]", rest):
            comment = r"#(?:[ \t].*)?$" if sign == "#" else "(?!)"
        body, count = re.subn(f"(?m)^{comment}", "", body)
        total += count
    return body, total


def is_dotted(body: str) -> bool:
    sample = sample_of(body)
    return len(re.findall(r"\.(?<=[^\s.]\.)(?=[^\s.])", sample)) >= max(1, len(sample.split()))


def line_table(body: str) -> Columns:
    """Paragraphs are parted by blank lines; where there are next to none, each line is one."""
    source = body.split("\n")
    blank = np.array([not line or line.isspace() for line in source])
    gaps = np.count_nonzero(blank[:-1] & ~blank[1:])
    numbers = np.arange(len(source))
    paragraph = np.cumsum(blank) if gaps * 200 > len(source) else numbers
    return {"source": np.array(source, object), "label": numbers + 1, "paragraph": paragraph}
