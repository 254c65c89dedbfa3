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
    "line_start": "start of a line",
    "line_end": "end of a line",
    "first_line": "first line of a paragraph",
}
_LEAST_COUNT = 5
_SHOWN = 25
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
    """For each of `PLACES`, the `words` and `glyphs` with q < 0.05, the surest first.

    A glyph counts at a line's start if it opens the word there, at the end if it closes the word, and
    in a first line if the word holds it.
    """
    spelling, tokens = spell(text), len(text)
    first, last, opening = np.zeros((3, tokens), bool)
    first[text.line_starts] = last[text.line_starts - 1] = True
    paragraphs = run_starts(text.column("paragraph"))
    opening[:] = text.line_of == np.repeat(text.line_of[paragraphs], np.diff(paragraphs, append=tokens))
    every_word = np.arange(text.types)
    places: dict[str, tuple[Bools, Ints, Iterable[tuple[Ints, Ints]]]] = {
        "line_start": (first, text.line_starts, [(every_word, spelling.codes[spelling.starts])]),
        "line_end": (
            last,
            text.line_starts,
            [(every_word, spelling.codes[spelling.starts + spelling.lengths - 1])],
        ),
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
        starts, lengths, size = spelling.starts[words], spelling.lengths[words], len(spelling.glyphs)
        pairs = np.sort(np.repeat(words, lengths) * size + spelling.codes[ranges(starts, lengths)])
        yield np.divmod(pairs[run_starts(pairs)], size)


def _tally(text: Text, there: Bools, unit_starts: Ints) -> Floats:
    """By word: tokens that a shuffle could move in or out of the place, those in it, and those expected."""
    sizes = np.diff(unit_starts, append=len(text))
    chance = np.repeat(np.add.reduceat(there, unit_starts, dtype=int) / sizes, sizes)
    free = chance < 1
    return np.array(
        [np.bincount(text.ids, weights, text.types) for weights in (free, there & free, chance * free)]
    )


def _preferences(items: list[str] | tuple[str, ...], tallies: Floats) -> list[Preference]:
    tested = np.flatnonzero(tallies[0] >= _LEAST_COUNT)
    count, observed, expected = tallies[:, tested]
    # A shuffle draws without replacement, so the binomial tail errs high.
    p = scipy.special.bdtrc(observed - 1, count.astype(int), expected / count)
    q = false_discovery_q(np.maximum(p, 1e-300))
    surest = np.lexsort((-observed / expected, p))[: min(_SHOWN, np.count_nonzero(q < 0.05))]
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
