"""Statistics of spelling that survive any renaming of the glyphs.

All depend on what counts as one glyph. Words with unreadable glyphs are left out, and so are words
that are several times as long as the usual.
"""

import numpy as np

from voytui.arrays import Bools, Floats, Ints, correlation, ratio, run_starts
from voytui.text.glyphs import SPACE, Spelling, spell
from voytui.text.model import Text

# Words that have run together would rule every mean and spread of lengths.
_TIMES_THE_MEDIAN = 3
_GLYPHS_MORE = 12
_MATRIX_GLYPHS = 40
_LEAST_WORDS = 4
_GLYPH_RANKS = (1, 2, 3, 4, 6, 8, 10, 13, 16, 19, 22, 26)
_PAIR_RANKS = (1, 3, 10, 30, 100)
_EDGE_RANKS = (1, 2, 3, 5, 8, 12)
_MODE_RANKS = (1, 2, 3, 4, 6, 8)
_LENGTH_RANKS = tuple(range(1, 9))
_LONG_WORD = 10
_FREQUENT_WORDS = 50
_NEARBY = (3, 30)
_DAMPING = 0.01

HEADLINE = {
    "h1": "Glyph entropy, bits",
    "h2": "Entropy given one glyph, bits",
    "h3": "Entropy given two glyphs, bits",
    "length": "Mean word length",
    "length_sd": "Spread of word lengths",
    "length_lag1": "Correlation of neighbours' lengths",
}


def glyph_statistics(text: Text) -> dict[str, float]:
    """Empty where the text has under four readable words."""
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


def _by_rank(name: str, shares: Floats, ranks: tuple[int, ...]) -> dict[str, float]:
    """Square roots, which even out the sampling noise of large and small shares."""
    return {f"{name}{rank}": float(shares[rank - 1 : rank].sum() ** 0.5) for rank in ranks}


def _log_ratio(share: float, by_chance: float) -> float:
    return float(np.log((share + _DAMPING) / (by_chance + _DAMPING)))


def _entropies(running: Ints) -> dict[str, float]:
    size = int(running.max()) + 1
    pairs = running[:-1] * size + running[1:]
    singles = _shares(running)
    doubles = _shares(pairs)
    triples = _shares(pairs[:-1] * size + running[2:])
    letters = _shares(running[running != SPACE])
    glyph = running != SPACE
    return {
        "h1": _entropy(singles),
        "h2": _entropy(doubles) - _entropy(singles),
        "h3": _entropy(triples) - _entropy(doubles),
        "alphabet": float(2 * np.log(np.sqrt(letters).sum())),
        "doubled": float((running[1:] == running[:-1]).mean() ** 0.5),
        "echoed": float(((running[2:] == running[:-2]) & glyph[2:] & glyph[1:-1]).mean() ** 0.5),
        **_by_rank("glyph", letters, _GLYPH_RANKS),
        **_by_rank("pair", doubles, _PAIR_RANKS),
    }


def _lengths(text: Text, spelling: Spelling) -> dict[str, float]:
    lengths = spelling.lengths[text.ids]
    shares = np.bincount(np.minimum(lengths, _LONG_WORD), minlength=_LONG_WORD + 1)[1:] / len(lengths)
    commonest = np.argsort(-text.counts, kind="stable")[:_FREQUENT_WORDS]
    return {
        "length": float(lengths.mean()),
        "length_sd": float(lengths.std()),
        "type_length": float(spelling.lengths.mean()),
        "type_length_sd": float(spelling.lengths.std()),
        "frequent_length": float(np.average(spelling.lengths[commonest], weights=text.counts[commonest])),
        "length_lag1": correlation(lengths[1:], lengths[:-1]),
        "length_lag2": correlation(lengths[2:], lengths[:-2]),
        **_by_rank("of_length", shares, _LENGTH_RANKS),
    }


def _edges(text: Text, spelling: Spelling) -> dict[str, float]:
    codes = spelling.codes.astype(np.int64)
    size = len(spelling.glyphs)
    values: dict[str, float] = {}
    ends = spelling.starts + spelling.lengths - 1
    sides = {
        "first": (codes[spelling.starts], codes[spelling.starts + 1]),
        "last": (codes[ends], codes[ends - 1]),
    }
    for side, (outer, inner) in sides.items():
        running = outer[text.ids]
        shares = _shares(running)
        by_chance = float((shares**2).sum())
        nearby = np.mean(
            [(running[lag:] == running[:-lag]).mean() for lag in range(*_NEARBY) if lag < len(running)]
        )
        values |= {
            f"h_{side}": _entropy(shares),
            f"h_{side}_two": _entropy(_shares(running * size + inner[text.ids])),
            f"h_{side}_types": _entropy(_shares(outer)),
            f"h_{side}_two_types": _entropy(_shares(outer * size + inner)),
            f"same_{side}": _log_ratio((running[1:] == running[:-1]).mean(), by_chance),
            f"same_{side}_nearby": _log_ratio(float(nearby), by_chance),
            **_by_rank(side, shares, _EDGE_RANKS),
        }
    first = sides["first"][0][text.ids]
    last = sides["last"][0][text.ids]
    values["link"] = _entropy(_shares(np.roll(last, len(last) // 2)[:-1] * size + first[1:])) - _entropy(
        _shares(last[:-1] * size + first[1:])
    )
    return values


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
    singular = np.linalg.svd(table, compute_uv=False)
    modes, vectors = np.linalg.eigh((table + table.T)[1:, 1:] / 2)
    share = pairs.sum(axis=1)[1:]
    lean = vectors[:, 0] / scale[1:]
    vowel = np.tanh(2 * lean)
    # Vowels are the fewer and so, one by one, the commoner.
    vowel = (1 + vowel * np.sign((vowel * share * (share - (share**2).sum() / share.sum())).sum())) / 2
    inside = pairs[1:, 1:]
    return {
        **_by_rank("mode", singular**2, _MODE_RANKS),
        "alternation": float(modes[0]),
        "alternation2": float(modes[:2].sum() - modes[0]),
        "attraction": float(modes[-1]),
        "asymmetry": float(np.linalg.norm(table - table.T)),
        "vowels": float(ratio(vowel @ share, share.sum())),
        "vowel_pairs": float(ratio(vowel @ inside @ vowel, inside.sum())),
        "vowel_first": float(ratio(pairs[0, 1:] @ vowel, pairs[0].sum())),
        "vowel_last": float(ratio(pairs[1:, 0] @ vowel, pairs[:, 0].sum())),
    }


def _affixes(spelling: Spelling) -> dict[str, float]:
    """The share of words that are another word with one glyph added, or with one end changed."""
    coded = "".join(map(chr, spelling.codes.tolist()))
    words = set(coded.split(chr(SPACE))) - {""}
    heads = [word[:-1] for word in words]
    tails = [word[1:] for word in words]
    return {
        "suffixed": sum(map(words.__contains__, heads)) / len(words),
        "prefixed": sum(map(words.__contains__, tails)) / len(words),
        "ending_varies": 1 - len(set(heads)) / len(words),
        "beginning_varies": 1 - len(set(tails)) / len(words),
    }
