"""Where a word, a pattern or a phrase stands in a text, and where a page or a line does."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from voytui.arrays import Bools, Ints, run_starts
from voytui.searching.query import Term, passing
from voytui.text.model import Text

LINE_END = "¦"
PAGE_END = "‖"
MARKS = f"{LINE_END} marks the end of a line, and {PAGE_END} the end of a page."
_LONGEST_WORD = 60


@dataclass(frozen=True, eq=False)
class Matches:
    text: Text
    positions: Ints
    """Of each match's first token, in order. Matches may overlap."""
    length: int = 1
    """The words in a match."""
    passes: Sequence[Bools] = ()
    """For each place in a match, by word id: may the word stand there?"""

    def __len__(self) -> int:
        return len(self.positions)

    def word_counts(self) -> Ints:
        """By word id, how often the word takes part."""
        tokens = self.positions[:, None] + np.arange(self.length)
        return np.bincount(self.text.ids[tokens].ravel(), minlength=self.text.types)

    def forms(self) -> tuple[Ints, Ints]:
        """The number of the first match with each different wording, and its count; commonest first."""
        wording = np.zeros(len(self), np.int64)
        for offset in range(self.length):
            extended = wording * self.text.types + self.text.ids[self.positions + offset]
            wording = np.unique(extended, return_inverse=True)[1]
        _, firsts, counts = np.unique(wording, return_index=True, return_counts=True)
        order = np.lexsort((firsts, -counts))
        return firsts[order], counts[order]

    def wording(self, number: int) -> str:
        start = int(self.positions[number])
        return " ".join(self.text.spelt(self.text.ids[start : start + self.length]))

    def written(self, number: int) -> str:
        """The match, with any line or page end inside it."""
        start = int(self.positions[number])
        return " ".join(_marked(self.text, start, start + self.length))

    def before(self, number: int, reach: int) -> str:
        start = int(self.positions[number])
        return " ".join(_marked(self.text, max(0, start - reach), start + 1)[:-1])

    def after(self, number: int, reach: int) -> str:
        last = int(self.positions[number]) + self.length - 1
        return " ".join(_marked(self.text, last, last + 1 + reach)[1:])


def _marked(text: Text, start: int, stop: int) -> list[str]:
    """These tokens, with a mark wherever a line or a page ends between two of them."""
    pages = text.lines.get("page")
    lines = text.line_of[start:stop].tolist()
    previous = lines[0]
    parts = []
    for word, line in zip(text.spelt(text.ids[start:stop]), lines, strict=True):
        if line != previous:
            parts.append(PAGE_END if pages is not None and pages[line] != pages[previous] else LINE_END)
        parts.append(word if len(word) <= _LONGEST_WORD else word[: _LONGEST_WORD - 1] + "…")
        previous = line
    return parts


def find(text: Text, terms: Sequence[Term], stars: Collection[str] = ()) -> Matches:
    """Every run of words that passes the terms in turn, across line and page ends too."""
    by_term = {term: passing(text, term, stars) for term in dict.fromkeys(terms)}
    passes = [by_term[term] for term in terms]
    return Matches(text, starts_of(passes, text.ids), len(passes), passes)


def exactly(text: Text, position: int, length: int) -> Matches:
    """Every run of the same words as those that stand here."""
    passes = [np.arange(text.types) == word for word in text.ids[position : position + length]]
    return Matches(text, starts_of(passes, text.ids), len(passes), passes)


def starts_of(passes: Sequence[Bools], ids: Ints) -> Ints:
    """Return the positions in `ids` at which a run of words passes each of `passes` in turn."""
    last_start = max(len(ids) - len(passes) + 1, 0)
    starts = np.flatnonzero(passes[0][ids[:last_start]])
    for offset, allowed in enumerate(passes[1:], 1):
        starts = starts[allowed[ids[starts + offset]]]
    return starts


def histogram(positions: Ints, total: int, bins: int) -> Ints:
    """How many of these ordered positions fall in each equal stretch of a text."""
    edges = -(-np.arange(bins + 1) * total // bins)
    return np.diff(positions.searchsorted(edges))


def find_place(text: Text, name: str) -> int | None:
    """The first token of the page, locus or line that is so named.

    What could as well be a search for words names no place, unless it stands in angle brackets.
    """
    name = name.strip()
    position = _place_named(text, name.strip("<>").lower())
    if position is None or (name.startswith("<") and name.endswith(">")):
        return position
    words = "\n".join(text.vocabulary).lower()
    could_be_a_code = name.isdecimal() and re.search(r"\d", words)
    return None if could_be_a_code or name.startswith(("<", ">")) or name.lower() in words else position


def _place_named(text: Text, name: str) -> int | None:
    if not name:
        return None
    starts = text.line_starts
    lines = text.line_of[starts]
    if "page" in text.lines:
        pages = text.lines["page"][lines]
        first_lines = run_starts(pages)
        names = [str(page).lower() for page in pages[first_lines].tolist()]
        # A leaf stands for its front, and a foldout's side for its first panel.
        endings = ("", "r", "r1") if name[-1].isdigit() else ("", "1")
        for wanted in (prefix + name + ending for prefix in ("", "f") for ending in endings):
            if wanted in names:
                return int(starts[first_lines[names.index(wanted)]])
    labels = text.lines["label"][lines]
    if not name[-1].isdecimal():
        return None
    if labels.dtype.kind == "i":
        # A blank line stands for the next that has words.
        numbered = name.isdecimal() and len(name) <= len(str(labels[-1]))
        found = np.flatnonzero(labels >= int(name)) if numbered else starts[:0]
    else:
        found = np.flatnonzero(np.strings.lower(labels.astype(str)) == name)
    return int(starts[found[0]]) if len(found) else None
