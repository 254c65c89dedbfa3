"""Words and glyphs that favour a place in the line or the paragraph."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from voytui.arrays import Bools, Floats, Ints, ranges, run_starts
from voytui.engine.significance import false_discovery_q
from voytui.text.glyphs import Spelling, spell
from voytui.text.model import Text

PLACES = {
    "paragraph_start": "start of a paragraph",
    "line_start": "start of a line",
    "line_end": "end of a line",
    "first_line": "first line of a paragraph",
}
_LEAST_COUNT = 5  # Rarer items can seldom be significant, and each test raises the others' q.
_SHOWN = 25
_FALSE_DISCOVERY_RATE = 0.05
"""The customary level: about one in twenty of the preferences listed may be chance."""
_SMALLEST_P = 1e-300  # Stands for a p that underflows to 0.
_WORDS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Preference:
    item: str
    observed: int
    expected: float
    """The exact mean over shuffles within each line, or for `first_line` within each paragraph."""
    ratio: float
    q: float


def layout(text: Text) -> dict[str, dict[str, list[Preference]]]:
    """Return, for each of `PLACES`, the `words` and `glyphs` that favour it (binomial test, q < 0.05).

    A glyph counts at a start if it opens the word there, at the end if it closes the word, and in a first
    line if the word holds it. A paragraph's first word is no `line_start`, unless every line is a paragraph.
    """
    spelling = spell(text)
    paragraphs = run_starts(text.column("paragraph"))
    first = np.zeros(len(text), bool)
    first[text.line_starts] = True
    last = np.roll(first, -1)
    opening = text.line_of == np.repeat(text.line_of[paragraphs], np.diff(paragraphs, append=len(text)))
    if opening.all():
        opening[:] = False
    every_word = np.arange(text.types)
    first_glyphs = [(every_word, spelling.codes[spelling.starts])]
    last_glyphs = [(every_word, spelling.codes[spelling.starts + spelling.lengths - 1])]
    places: dict[str, tuple[Bools, Ints, Iterable[tuple[Ints, Ints]]]] = {
        "paragraph_start": (first & opening, text.line_starts, first_glyphs),
        "line_start": (first & ~opening, text.line_starts, first_glyphs),
        "line_end": (last, text.line_starts, last_glyphs),
        "first_line": (opening, paragraphs, _glyphs_held(spelling)),
    }
    found = {}
    for place, (there, unit_starts, blocks) in places.items():
        tallies = _tally(text, there, unit_starts) * text.readable
        by_glyph = np.zeros((len(tallies), len(spelling.glyphs)))
        for words, glyphs in blocks:
            by_glyph += [np.bincount(glyphs, tally[words], len(spelling.glyphs)) for tally in tallies]
        found[place] = {
            "words": _preferences(text.vocabulary, tallies),
            "glyphs": _preferences(spelling.glyphs, by_glyph),
        }
    return found


def _glyphs_held(spelling: Spelling) -> Iterator[tuple[Ints, Ints]]:
    """Blocks of words, each word repeated beside each different glyph in it."""
    every_word = np.arange(len(spelling.starts))
    for words in np.split(every_word, every_word[_WORDS_AT_ONCE::_WORDS_AT_ONCE]):
        lengths = spelling.lengths[words]
        size = len(spelling.glyphs)
        glyphs = spelling.codes[ranges(spelling.starts[words], lengths)]
        pairs = np.sort(np.repeat(words, lengths) * size + glyphs)
        yield np.divmod(pairs[run_starts(pairs)], size)


def _tally(text: Text, there: Bools, unit_starts: Ints) -> Floats:
    """By word: tokens that a shuffle could move in or out of the place, those in it, and those expected."""
    sizes = np.diff(unit_starts, append=len(text))
    chance = np.repeat(np.add.reduceat(there, unit_starts, dtype=int) / sizes, sizes)
    free = (chance > 0) & (chance < 1)
    return np.array(
        [np.bincount(text.ids, weights, text.types) for weights in (free, there & free, chance * free)]
    )


def _preferences(items: list[str] | tuple[str, ...], tallies: Floats) -> list[Preference]:
    tested = np.flatnonzero(tallies[0] >= _LEAST_COUNT)
    count, observed, expected = tallies[:, tested]
    # A shuffle draws without replacement, so the binomial tail errs high.
    p = scipy.special.bdtrc(observed - 1, count.astype(int), expected / count)
    q = false_discovery_q(np.maximum(p, _SMALLEST_P))
    surest = np.lexsort((-observed / expected, p))[: min(_SHOWN, np.count_nonzero(q < _FALSE_DISCOVERY_RATE))]
    return [
        Preference(
            items[tested[i]],
            int(observed[i]),
            float(expected[i]),
            float(observed[i] / expected[i]),
            float(q[i]),
        )
        for i in surest
    ]
