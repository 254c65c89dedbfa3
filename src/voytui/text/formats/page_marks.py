"""Lines of a plain file that only name a page: `--- Page 3 ---`, `fol. 12v`, `[scan_004.jpg]`."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from voytui.text.formats.line_writer import BEFORE_THE_FIRST_PAGE
from voytui.text.formats.transcription import Transcription

_PAGE_WORD = r"(?:page|pagina|página|pag|pg|p|seite|blatt|bl|folio|fol|fo|f|стр|лист|л)[.:]?[ _]?"
_MARK = re.compile(
    rf"\n[^\w\n]{{0,40}}+(?:(?:{_PAGE_WORD}|(?=\d++[rv]))(\d{{1,4}}+(?:[rv][ab]?)?)"
    r"|([\w-]{1,60}+)(\.(?:jpe?g|png|tiff?|jp2)))[^\w\n]{0,40}+(?=\n)",
    re.IGNORECASE,
)
_OPENING = 20_000
_LEAST_PAGES = 2
_MOST_MARKS = 0.5
_RISING = 0.8
"""The share of marks that must count up, which lets a few pages be misnumbered or out of order."""


def with_pages(found: Transcription) -> Transcription:
    """Where such lines count up from near the top, they become the text's pages, and are no words."""
    body = f"\n{found.body}\n"
    if not _MARK.search(body, 0, _OPENING):
        return found
    marks = list(_MARK.finditer(body))
    names = [mark[1] or mark[2] for mark in marks]
    if not (_LEAST_PAGES <= len(names) <= _MOST_MARKS * body.count("\n") and _count_up(names)):
        return found
    starts = [0, *(mark.start() for mark in marks), len(body) - 1]
    lengths = [body.count("\n", start, end) for start, end in pairwise(starts)]
    pages = np.repeat([BEFORE_THE_FIRST_PAGE, *names], lengths)
    images = np.array(["", *(mark[2] + mark[3] if mark[2] else "" for mark in marks)], object)
    return replace(
        found,
        body=_MARK.sub("\n", body)[1:-1],
        columns={"page": pages, "label": np.arange(1, len(pages) + 1), "image": np.repeat(images, lengths)},
        tallies={**found.tallies, "Read {:,} lines that name a page as the starts of pages.": len(names)},
    )


def _count_up(names: list[str]) -> bool:
    places = [([int(number) for number in re.findall(r"\d+", name)], name) for name in names]
    return sum(before < after for before, after in pairwise(places)) >= _RISING * (len(names) - 1)
