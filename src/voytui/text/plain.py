"""Plain files: their paragraphs, and what parts their words."""

import re
from collections import Counter

import numpy as np
import regex

from voytui.text.letters import LETTER, LETTERS
from voytui.text.model import Columns
from voytui.text.notation import looks_like_eva

_SAMPLE = 20_000
_UNSPACED = 15
"""With fewer than one space in so many characters, something else must part the words."""
_LEAST_DIVIDERS = 10
_LEADING_MARK = 0.4
_DIVIDERS_A_LINE = 2
_DOUBLED = 0.01
_EVEN_ROWS = 12
_SPACES_A_DOT = 4
_DIVIDED_LINES = 0.08
_MARK = regex.compile(r"\p{P}")
_BETWEEN_WORDS = regex.compile(rf"(?<=[{LETTERS}\d])[\p{{P}}|+∙⋅](?=[{LETTERS}\d])")
_RUNS_ON = regex.compile(rf"(?<=[{LETTERS}])/?[ \t]*+(\n\s*+)([{LETTERS}]++)")
_CLAUSE_MARK = regex.compile(rf"(?<=[{LETTERS}])(?:(?!['’?])\p{{Po}})++(?=[{LETTERS}])")


def sample_of(body: str) -> str:
    """Enough of a text to tell its habits, taken from all along it."""
    if len(body) <= 5 * _SAMPLE:
        return body
    return "\n".join(body[start : start + _SAMPLE] for start in range(0, len(body), len(body) // 5 + 1))


def with_spaces(body: str, notes: list[str]) -> str:
    """Where a mark does the work of the space, as in `ᚹ•ᚣᛠᚹᛟ` or `410-017`, spaces take its place."""
    sample = sample_of(body)
    spaces = sample.count(" ")
    if spaces * _UNSPACED > len(sample):
        return body
    marks = Counter(_BETWEEN_WORDS.findall(sample))
    divider, count = marks.most_common(1)[0] if marks else ("", 0)
    # In a row of cipher glyphs, no mark so outweighs the others.
    is_alone = count >= _LEADING_MARK * len(_MARK.findall(sample))
    if count < max(_LEAST_DIVIDERS, 2 * spaces, len(sample) / _UNSPACED) or not is_alone:
        return body
    if sample.count(divider * 2) > _DOUBLED * count or divider in "'’":
        return body
    line_ends = regex.findall(r"(?m)(\S)/?[ \t]*+$", sample)
    if count < _DIVIDERS_A_LINE * len(line_ends):
        return body
    notes.append(f"Read {divider} as the space.")
    # A scribe who writes the divider at the ends of lines means something by leaving it out.
    if line_ends.count(divider) >= _DIVIDED_LINES * len(line_ends):
        body, broken = _RUNS_ON.subn(r"\2\1", body)
        notes += [f"Joined {broken:,} words that run on across a line's end."] if broken else []
    return _CLAUSE_MARK.sub(" ", body).replace(divider, " ")


def is_dotted(body: str) -> bool:
    """Or spaced, but with the old transliterations' line ends or {comments}."""
    sample = sample_of(body)
    dots = len(re.findall(r"\.(?<=[^\s.]\.)(?=[^\s.])", sample))
    is_spaced = ", " in sample or ". " in sample
    if not LETTER.search(sample) or (
        is_spaced and _SPACES_A_DOT * dots < sample.count(" ") - sample.count("  ") * 2
    ):
        return False
    chunks = len(sample.split())
    if dots >= max(1, chunks):
        # In a row of characters, the point may be a glyph or a full stop.
        is_word_sized = len(sample) < _UNSPACED * (dots + chunks + sample.count(","))
        return (
            is_word_sized
            and not _has_even_rows(sample)
            and len(re.findall(r"[^\s.]\.\.[^\s.]", sample)) <= 1 + _DOUBLED * dots
        )
    if is_spaced:
        return False
    line_ends, comments = (len(re.findall(mark, sample)) for mark in (r"(?m)[-=]$", r"\{[a-z]{3,20}\}"))
    return looks_like_eva(sample) and (
        line_ends >= max(3, 0.8 * len(re.findall(".+", sample))) or comments >= 3
    )


def _has_even_rows(sample: str) -> bool:
    rows = sample.split("\n")[:_EVEN_ROWS]
    return len(set(rows)) == _EVEN_ROWS and len(set(map(len, rows))) == 1


def line_table(body: str) -> Columns:
    """Paragraphs are parted by blank lines; where there are next to none, each line is one."""
    source = body.split("\n")
    blank = np.array([not line or line.isspace() for line in source])
    gaps = np.count_nonzero(blank[:-1] & ~blank[1:])
    numbers = np.arange(len(source))
    paragraph = np.cumsum(blank) if gaps * 200 > len(source) else numbers
    return {"source": np.array(source, object), "label": numbers + 1, "paragraph": paragraph}
