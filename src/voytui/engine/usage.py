"""Do two texts in one alphabet use its glyphs, and their words, at the same rates?

Words come in bursts, so a test that counts them one by one finds that any two samples differ. This is a
permutation test that deals whole pages, or blocks of a text that has none, between the two sides. Its
statistic is Chen and Qin's, which leaves out each unit's product with itself, and so does not take long pages
for a difference.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Literal

import numpy as np
import scipy

from voytui.arrays import Floats, Ints, ratio, renumber
from voytui.engine.alphabet import Alphabet
from voytui.engine.keyness import log_likelihood
from voytui.engine.page_features import total_variation
from voytui.serialise import UNREPORTED
from voytui.text.model import Text

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array

LEVEL = 0.01
"""A pair differs at this p or below, once it is corrected for the tests of both glyphs and words."""
SHARED_ALPHABET = 0.9
"""The share of each text's running glyphs that the other must have."""
_DEALS = 1999
"""Enough for p to reach a tenth of `LEVEL`, with two tests."""
_COMMONEST = 300
_LEAST_PAGES = 6
"""Five pages a side can be parted in only 126 ways, too few for two tests to reach `LEVEL`."""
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
    distance: float
    """The total variation distance between the two sides' counts of their commonest items."""
    markers: list[Marker]
    """The clearest first. Empty unless the sides differ."""
    shares: Floats = field(metadata=UNREPORTED)
    """By side and tested item."""


@dataclass(frozen=True)
class Usage:
    differs: bool
    """In glyphs or in words. Two samples of one text do so once in 100 times."""
    p: float
    distance: float
    """That of `glyphs`; or of `words`, where each token is one sign."""
    units: Literal["pages", "blocks"]
    shared_words: float
    """The share of the shorter text's running words that the longer has too."""
    glyphs: Contrast | None
    """None where each token is one sign, which `words` then tests."""
    words: Contrast


class _Holdings:
    """Which items each word of a text holds. It keeps its counts by unit, for the next test to use."""

    def __init__(self, items: list[Item], words: Ints, held: Ints, lexicon: "Lexicon") -> None:
        tokens = lexicon.alphabet.sound_counts
        self._lexicon = lexicon
        shape = (len(tokens), len(items))
        self._by_word = scipy.sparse.csr_array((tokens[words] > 0, (words, held)), shape=shape)
        self._by_unit: dict[int | None, tuple[csc_array, Floats]] = {}
        self._index = {item: number for number, item in enumerate(items)}
        self.items = items
        self.counts = np.asarray(tokens @ self._by_word)

    def places_of(self, items: list[Item]) -> Ints:
        """Each one's place in `self.items`, or −1."""
        return np.fromiter(map(self._index.get, items, repeat(-1)), int, len(items))

    def commonest_with(self, other: "_Holdings") -> list[Item]:
        """By the sum of both counts. A choice that looked at the sides apart would bias the test."""
        places = self.places_of(other.items)
        pooled = np.append(self.counts, np.where(places < 0, other.counts, 0))
        pooled[places[places >= 0]] += other.counts[places >= 0]
        order = np.argsort(-pooled, kind="stable")[: min(_COMMONEST, np.count_nonzero(pooled))]
        items = self.items + other.items
        return [items[place] for place in order.tolist()]

    def by_unit(self, blocks: int | None, items: list[Item]) -> tuple[Floats, Floats]:
        """The items' counts in each of so many blocks, or else in each page; and the words in each."""
        if blocks not in self._by_unit:
            words = self._lexicon.words_by_unit(blocks)
            self._by_unit[blocks] = (words @ self._by_word).tocsc(), words.sum(axis=1)
        table, sizes = self._by_unit[blocks]
        columns = self.places_of(items)
        return table[:, columns].toarray() * (columns >= 0), sizes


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
        return _Holdings([(word,) for word in self.text.vocabulary], each, each, self)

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
        return _Holdings(items, words, np.concatenate([alphabet.codes, pair_of + len(alphabet)]), self)

    @cached_property
    def page_of(self) -> Ints | None:
        """By token. None where there are too few pages to deal."""
        if "page" not in self.text.lines:
            return None
        by_line = np.unique(self.text.lines["page"], return_inverse=True)[1]
        page_of, pages = renumber(by_line[self.text.line_of])
        return page_of if len(pages) >= _LEAST_PAGES else None

    def words_by_unit(self, blocks: int | None) -> "csr_array":
        """Counts by block, or else by page, and word. Pages are joined where the test needs fewer."""
        unit_of = np.arange(len(self.text)) if blocks or self.page_of is None else self.page_of
        found = int(unit_of.max()) + 1
        units = min(blocks or found, _MOST_UNITS)
        sound = self.alphabet.sound_counts[self.text.ids] > 0
        cells = (unit_of.astype(np.int64) * units // found, self.text.ids)
        return scipy.sparse.csr_array((sound.astype(float), cells), shape=(units, self.text.types))

    def share_written_in(self, other: "Lexicon") -> float:
        """The share of its running glyphs that the other has."""
        known = np.isin(self.alphabet.glyphs, other.alphabet.glyphs)
        return float(np.average(known, weights=self.alphabet.counts))

    def share_of_words_in(self, other: "Lexicon") -> float:
        """The share of its readable running words that the other has."""
        known = np.fromiter(map(other.text.index.__contains__, self.text.vocabulary), bool)
        return float(np.average(known, weights=self.alphabet.sound_counts))


def compare_usage(a: Lexicon, b: Lexicon, seed: int = 0) -> Usage | None:
    """The permutation tests of two texts' glyphs and words.

    None where the two do not share an alphabet, or one has words and the other only signs.
    """
    if a.text.options.glyph_groups != b.text.options.glyph_groups:
        a = a.ungrouped
        b = b.ungrouped
    if a.text.has_words != b.text.has_words or not (a.words.counts.any() and b.words.counts.any()):
        return None
    if min(a.share_written_in(b), b.share_written_in(a)) < SHARED_ALPHABET:
        return None
    shorter, longer = sorted((a, b), key=lambda side: len(side.text))
    by_pages = a.page_of is not None and b.page_of is not None
    block = max(1, len(shorter.text) // _BLOCKS)
    blocks = [None if by_pages else min(len(side.text) // block, _MOST_UNITS) for side in (a, b)]
    kinds = [(a.words, b.words), (a.glyphs, b.glyphs)] if a.text.has_words else [(a.words, b.words)]
    contrasts = [_contrast(holdings, blocks, seed, tests=len(kinds)) for holdings in kinds]
    return Usage(
        differs=any(contrast.differs for contrast in contrasts),
        p=min(contrast.p for contrast in contrasts),
        distance=contrasts[-1].distance,
        units="pages" if by_pages else "blocks",
        shared_words=shorter.share_of_words_in(longer),
        glyphs=contrasts[1] if a.text.has_words else None,
        words=contrasts[0],
    )


@lru_cache(maxsize=8)
def _deals(first: int, second: int, seed: int) -> Floats:
    """Rows with 1 for each unit on the first side: as the units are, and then dealt at random."""
    on_first_side = np.repeat([1.0, 0.0], [first, second])
    dealt = np.random.default_rng(seed).permuted(np.tile(on_first_side, (_DEALS, 1)), axis=1)
    return np.vstack([on_first_side, dealt])


def _contrast(
    holdings: tuple[_Holdings, _Holdings], blocks: list[int | None], seed: int, tests: int
) -> Contrast:
    """Its p allows for there being so many `tests` (Bonferroni)."""
    items = holdings[0].commonest_with(holdings[1])
    tables = [side.by_unit(number, items) for side, number in zip(holdings, blocks, strict=True)]
    counts = [table for table, _ in tables]
    totals = np.array([table.sum(axis=0) for table in counts])
    sizes = [size for _, size in tables]
    found = separation(np.vstack(counts), np.concatenate(sizes), _deals(*map(len, sizes), seed))
    as_large = (found >= found[0]) | np.isclose(found, found[0])
    p = min(1.0, tests * float(as_large.mean()))
    shares = totals / [[size.sum()] for size in sizes]
    markers = _markers(items, counts, sizes, shares) if p <= LEVEL else []
    return Contrast(p <= LEVEL, p, total_variation(*totals), markers, shares)


def separation(counts: Floats, sizes: Floats, deals: Floats) -> Floats:
    """For each deal, the chi-square between its two sides, less the part that each unit makes alone.

    `counts` is by unit and item, `sizes` by unit, and a row of `deals` is 1 for the first side's units.
    """
    rates = counts.sum(axis=0) / sizes.sum()
    excess = (counts - np.outer(sizes, rates)) / np.sqrt(rates)

    def sums_over_pairs(products: Floats) -> Floats:
        """Of different units: both on the first side, one on each, and both on the second."""
        np.fill_diagonal(products, 0)
        first = np.einsum("du,du->d", deals @ products, deals)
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
