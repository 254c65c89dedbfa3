"""Statistics of spelling that survive any renaming of the glyphs.

All depend on what counts as one glyph. Words with unreadable glyphs are left out, and so are words
that are several times as long as the usual.
"""

import numpy as np

from voytui.arrays import Bools, Floats, Ints, correlation, run_starts
from voytui.engine.catalogue import FREQUENT_WORDS
from voytui.text.glyphs import SPACE, Spelling, spell
from voytui.text.model import Text

# Words that have run together would rule every mean and spread of lengths.
_TIMES_THE_MEDIAN = 3
_GLYPHS_MORE = 12
"""Added to that limit on length, so that a text of very short words keeps its longer ones."""
_MATRIX_GLYPHS = 40  # Rarer glyphs share a row, as their own would be mostly noise.
_LEAST_WORDS = 4
_NEARBY = range(3, 30)  # Words apart: past the reach of grammar, and within a few lines.
_DAMPING = 0.01  # Added to shares, so that a rare event does not make a large ratio.

HEADLINE = {
    "h1": "Glyph entropy, bits",
    "h2": "Entropy given one glyph, bits",
    "h3": "Entropy given two glyphs, bits",
    "length": "Mean word length",
    "length_sd": "Spread of word lengths",
    "length_lag1": "Correlation of neighbours' lengths",
}


def glyph_statistics(text: Text) -> dict[str, float]:
    """Return `HEADLINE`, and the statistics that a comparison weighs. Empty for under four readable words."""
    usable = text.readable & _of_word_length(text)
    if text.counts[usable].sum() < _LEAST_WORDS:
        return {}
    text = text if usable.all() else text.take(usable[text.ids])
    spelling = spell(text)
    running = spelling.running(text.ids).astype(np.int64)
    return {
        **_entropies(running),
        **_lengths(text, spelling),
        **_edges(text, spelling),
        **_alternation(running),
        **_affixes(spelling),
    }


def _of_word_length(text: Text) -> Bools:
    lengths = spell(text).lengths
    return np.asarray(lengths <= _TIMES_THE_MEDIAN * np.median(lengths[text.ids]) + _GLYPHS_MORE)


def _shares(keys: Ints) -> Floats:
    """The share of each distinct key, largest first."""
    return np.asarray(np.sort(np.diff(run_starts(np.sort(keys)), append=len(keys)))[::-1] / len(keys))


def _entropy(shares: Floats) -> float:
    return float((shares * np.log2(1 / shares)).sum())


def _log_ratio(share: float, by_chance: float) -> float:
    return float(np.log((share + _DAMPING) / (by_chance + _DAMPING)))


def _entropies(running: Ints) -> dict[str, float]:
    """Conditional entropies with the space as a glyph, and the alphabet's Rényi entropy of order 1/2."""
    size = int(running.max()) + 1
    pairs = running[:-1] * size + running[1:]
    unigrams = _entropy(_shares(running))
    bigrams = _entropy(_shares(pairs))
    trigrams = _entropy(_shares(pairs[:-1] * size + running[2:]))
    return {
        "h1": unigrams,
        "h2": bigrams - unigrams,
        "h3": trigrams - bigrams,
        "alphabet": float(2 * np.log(np.sqrt(_shares(running[running != SPACE])).sum())),
        "doubled": float((running[1:] == running[:-1]).mean() ** 0.5),
    }


def _lengths(text: Text, spelling: Spelling) -> dict[str, float]:
    lengths = spelling.lengths[text.ids]
    commonest = np.argsort(-text.counts, kind="stable")[:FREQUENT_WORDS]
    return {
        "length": float(lengths.mean()),
        "length_sd": float(lengths.std()),
        "type_length": float(spelling.lengths.mean()),
        "frequent_length": float(np.average(spelling.lengths[commonest], weights=text.counts[commonest])),
        "length_lag1": correlation(lengths[1:], lengths[:-1]),
    }


def _edges(text: Text, spelling: Spelling) -> dict[str, float]:
    """How varied words' first and last glyphs are, and how far nearby words share them."""
    codes = spelling.codes.astype(np.int64)
    first = codes[spelling.starts][text.ids]
    last = codes[spelling.starts + spelling.lengths - 1][text.ids]
    values = {}
    for side, running in (("first", first), ("last", last)):
        shares = _shares(running)
        by_chance = float((shares**2).sum())
        nearby = np.mean([(running[lag:] == running[:-lag]).mean() for lag in _NEARBY if lag < len(running)])
        values[f"h_{side}"] = _entropy(shares)
        values[f"same_{side}"] = _log_ratio((running[1:] == running[:-1]).mean(), by_chance)
        values[f"same_{side}_nearby"] = _log_ratio(float(nearby), by_chance)
    # Mutual information across the space, less what words half the text apart show by chance.
    size = len(spelling.glyphs)
    far_apart = _entropy(_shares(np.roll(last, len(last) // 2)[:-1] * size + first[1:]))
    return values | {"link": far_apart - _entropy(_shares(last[:-1] * size + first[1:]))}


def _alternation(running: Ints) -> dict[str, float]:
    """The spectrum of the table of glyph pairs, whose most negative mode parts vowels from consonants."""
    counts = np.bincount(running)
    counts[SPACE] = len(running)
    rank = np.minimum(np.argsort(np.argsort(-counts, kind="stable")), _MATRIX_GLYPHS)[running]
    size = int(rank.max()) + 1
    pairs = np.bincount(np.roll(rank, 1) * size + rank, minlength=size * size).reshape(size, size) / len(rank)
    # The added constant keeps a rare, rigid pair such as "qu" from ruling the spectrum.
    scale = np.sqrt(pairs.sum(axis=1) + _DAMPING)
    table = (pairs - np.outer(pairs.sum(axis=1), pairs.sum(axis=0))) / np.outer(scale, scale)
    modes = np.linalg.eigvalsh((table + table.T)[1:, 1:] / 2)
    return {"alternation": float(modes[0]), "asymmetry": float(np.linalg.norm(table - table.T))}


def _affixes(spelling: Spelling) -> dict[str, float]:
    """The share of words that are another word with one glyph added."""
    coded = "".join(map(chr, spelling.codes.tolist()))
    words = set(coded.split(chr(SPACE))) - {""}
    return {
        "suffixed": sum(word[:-1] in words for word in words) / len(words),
        "prefixed": sum(word[1:] in words for word in words) / len(words),
    }
