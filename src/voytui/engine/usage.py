"""Do two texts in one alphabet use its glyphs, and their words, at the same rates?

Words come in bursts, so a test that counts them one by one finds that any two samples differ. This one
deals whole pages, or blocks of a text that has none, between the two sides at random. Its statistic is Chen
and Qin's, which leaves out each unit's product with itself, and so does not take long pages for a difference.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
import scipy

from voytui.arrays import Floats, Ints, ratio, renumber
from voytui.engine.alphabet import Alphabet
from voytui.engine.keyness import log_likelihood
from voytui.serialise import UNREPORTED
from voytui.text.model import Text

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LEVEL = 0.01
SHARED_ALPHABET = 0.9
"""The share of each text's running glyphs that the other must have."""
_DEALS = 1999
_COMMONEST = 300
_LEAST_PAGES = 6
_BLOCKS = 10
_MOST_UNITS = 250
_MARKERS = 15
_STEADY = 3
"""The standard errors, between units, by which a marker's two rates must differ."""

Item = tuple[str, ...]
"""A word, a glyph or a pair of glyphs, in which `""` is the word's edge."""


@dataclass(frozen=True)
class Marker:
    """A word or a run of glyphs, with the share of each side's words that are it, or hold it."""

    item: str
    """`q-` starts a word, and `-y` ends one."""
    a: float
    b: float
    log_likelihood: float
    parts: Item = field(metadata=UNREPORTED)


@dataclass(frozen=True, eq=False)
class Contrast:
    differs: bool
    p: float
    markers: list[Marker]
    """The clearest first. Empty unless the sides differ."""
    shares: Floats = field(metadata=UNREPORTED)
    """By side and tested item."""


@dataclass(frozen=True)
class Usage:
    differs: bool
    """In glyphs or in words. Two samples of one text do so once in 100 times."""
    p: float
    units: Literal["pages", "blocks"]
    shared_words: float
    """The share of the shorter text's running words that the longer has too."""
    glyphs: Contrast | None
    """None where each token is one sign, which `words` then tests."""
    words: Contrast


@dataclass(frozen=True, eq=False)
class _Holdings:
    """Which items each word of a vocabulary holds."""

    index: dict[Item, int]
    by_word: "csr_array"
    counts: Counter[Item]

    @classmethod
    def of(cls, items: list[Item], words: Ints, held: Ints, alphabet: Alphabet) -> "_Holdings":
        tokens = alphabet.sound_counts
        sound = tokens[words] > 0
        cells = np.unique(words[sound].astype(np.int64) * len(items) + held[sound])
        by_word = scipy.sparse.csr_array(
            (np.ones(len(cells)), np.divmod(cells, len(items))), shape=(len(tokens), len(items))
        )
        counts = Counter(dict(zip(items, (tokens @ by_word).astype(int).tolist(), strict=True)))
        return cls({item: number for number, item in enumerate(items)}, by_word, +counts)

    def by_unit(self, words_by_unit: "csr_array", items: list[Item]) -> Floats:
        columns = np.array([self.index.get(item, -1) for item in items])
        return np.asarray((words_by_unit @ self.by_word[:, columns]).toarray() * (columns >= 0))


class Lexicon:
    """A text, with what `compare_usage` needs of it however many others it is set against."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.alphabet = Alphabet.of(text)

    @cached_property
    def ungrouped(self) -> "Lexicon":
        return Lexicon(replace(self.text, options=replace(self.text.options, glyph_groups=None)))

    @cached_property
    def words(self) -> _Holdings:
        each = np.arange(self.text.types)
        return _Holdings.of([(word,) for word in self.text.vocabulary], each, each, self.alphabet)

    @cached_property
    def glyphs(self) -> _Holdings:
        alphabet = self.alphabet
        names = [*alphabet.glyphs, ""]
        edge = np.full(self.text.types, len(alphabet))
        each = np.arange(self.text.types)
        before = np.concatenate([alphabet.codes[alphabet.joined], edge, alphabet.last])
        after = np.concatenate([alphabet.codes[alphabet.joined + 1], alphabet.first, edge])
        pairs, pair_of = np.unique(before * len(names) + after, return_inverse=True)
        items: list[Item] = [(glyph,) for glyph in alphabet.glyphs]
        items += [(names[pair // len(names)], names[pair % len(names)]) for pair in pairs.tolist()]
        words = np.concatenate([alphabet.word_of, alphabet.word_of[alphabet.joined], each, each])
        return _Holdings.of(items, words, np.concatenate([alphabet.codes, pair_of + len(alphabet)]), alphabet)

    @cached_property
    def page_of(self) -> Ints | None:
        """By token. None where there are too few pages to deal."""
        if "page" not in self.text.lines:
            return None
        by_line = np.unique(self.text.lines["page"], return_inverse=True)[1]
        page_of, pages = renumber(by_line[self.text.line_of])
        return page_of if len(pages) >= _LEAST_PAGES else None

    def words_by_unit(self, unit_of: Ints) -> "csr_array":
        """Neighbouring units are joined where there are more than the test needs."""
        units = int(unit_of.max()) + 1
        if units > _MOST_UNITS:
            unit_of = unit_of.astype(np.int64) * _MOST_UNITS // units
        sound = self.alphabet.sound_counts[self.text.ids] > 0
        shape = (min(units, _MOST_UNITS), self.text.types)
        return scipy.sparse.csr_array((sound.astype(float), (unit_of, self.text.ids)), shape=shape)

    def share_written_in(self, other: "Lexicon") -> float:
        known = np.isin(self.alphabet.glyphs, other.alphabet.glyphs)
        return float(self.alphabet.counts[known].sum() / self.alphabet.counts.sum())


def compare_usage(a: Lexicon, b: Lexicon, seed: int = 0) -> Usage | None:
    """None where the two do not share an alphabet, or one has words and the other only signs."""
    if a.text.options.glyph_groups != b.text.options.glyph_groups:
        a = a.ungrouped
        b = b.ungrouped
    if a.text.has_words != b.text.has_words or not (a.words.counts and b.words.counts):
        return None
    if min(a.share_written_in(b), b.share_written_in(a)) < SHARED_ALPHABET:
        return None
    shorter, longer = sorted((a, b), key=lambda side: len(side.text))
    units: Literal["pages", "blocks"] = "pages"
    if a.page_of is not None and b.page_of is not None:
        tables = (a.words_by_unit(a.page_of), b.words_by_unit(b.page_of))
    else:
        units = "blocks"
        block = max(1, len(shorter.text) // _BLOCKS)
        tables = (a.words_by_unit(_blocks(a.text, block)), b.words_by_unit(_blocks(b.text, block)))
    on_first_side = np.repeat([1.0, 0.0], [table.shape[0] for table in tables])
    dealt = np.random.default_rng(seed).permuted(np.tile(on_first_side, (_DEALS, 1)), axis=1)
    deals = np.vstack([on_first_side, dealt])
    kinds = [(a.words, b.words), (a.glyphs, b.glyphs)] if a.text.has_words else [(a.words, b.words)]
    contrasts = [_contrast(holdings, tables, deals, tests=len(kinds)) for holdings in kinds]
    own = shorter.words.counts
    return Usage(
        differs=any(contrast.differs for contrast in contrasts),
        p=min(contrast.p for contrast in contrasts),
        units=units,
        shared_words=sum(count for word, count in own.items() if word in longer.words.counts) / own.total(),
        glyphs=contrasts[1] if a.text.has_words else None,
        words=contrasts[0],
    )


def _blocks(text: Text, length: int) -> Ints:
    return np.arange(len(text)) * (len(text) // length) // len(text)


def _contrast(
    holdings: tuple[_Holdings, _Holdings], tables: tuple["csr_array", "csr_array"], deals: Floats, tests: int
) -> Contrast:
    """Its p allows for there being so many `tests`."""
    pooled = holdings[0].counts + holdings[1].counts
    items = [item for item, _ in pooled.most_common(_COMMONEST)]
    counts = [side.by_unit(table, items) for side, table in zip(holdings, tables, strict=True)]
    sizes = [np.asarray(table.sum(axis=1)) for table in tables]
    found = separation(np.vstack(counts), np.concatenate(sizes), deals)
    as_large = (found >= found[0]) | np.isclose(found, found[0])
    p = min(1.0, tests * float(as_large.mean()))
    shares = np.array([own.sum(axis=0) / size.sum() for own, size in zip(counts, sizes, strict=True)])
    differs = p <= LEVEL
    return Contrast(differs, p, _markers(items, counts, sizes, shares) if differs else [], shares)


def separation(counts: Floats, sizes: Floats, deals: Floats) -> Floats:
    """For each deal, the chi-square between its two sides, less the part that each unit makes alone.

    `counts` is by unit and item, `sizes` by unit, and a row of `deals` is 1 for the first side's units.
    """
    rates = counts.sum(axis=0) / sizes.sum()
    excess = (counts - np.outer(sizes, rates)) / np.sqrt(rates)

    def sums_over_pairs(products: Floats) -> Floats:
        """Of different units: both on the first side, one on each, and both on the second."""
        np.fill_diagonal(products, 0)
        first = ((deals @ products) * deals).sum(axis=1)
        across = deals @ products.sum(axis=1) - first
        return np.array([first, across, products.sum() - first - 2 * across])

    means = ratio(sums_over_pairs(excess @ excess.T), sums_over_pairs(np.outer(sizes, sizes)))
    first, across, second = np.nan_to_num(means)
    size = deals @ sizes
    return np.asarray((first + second - 2 * across) * size * (sizes.sum() - size) / sizes.sum())


def _markers(items: list[Item], counts: list[Floats], sizes: list[Floats], shares: Floats) -> list[Marker]:
    """By Dunning's statistic, but for items that owe their rate to a few units."""
    variance = sum(
        ((own - np.outer(size, share)) ** 2).sum(axis=0) / size.sum() ** 2 * len(size) / (len(size) - 1)
        for own, size, share in zip(counts, sizes, shares, strict=True)
    )
    steady = np.flatnonzero(np.abs(shares[0] - shares[1]) > _STEADY * np.sqrt(variance))
    here, there = (own.sum(axis=0).astype(int) for own in counts)
    scores = log_likelihood(here, int(sizes[0].sum()), there, int(sizes[1].sum()))
    best = steady[np.argsort(-scores[steady], kind="stable")[:_MARKERS]]
    return [
        Marker(_written(items[at]), float(shares[0, at]), float(shares[1, at]), float(scores[at]), items[at])
        for at in best
    ]


def _written(item: Item) -> str:
    """With a hyphen where the rest of the word would be."""
    return "".join(part or "-" for part in (item if all(item) else reversed(item)))
