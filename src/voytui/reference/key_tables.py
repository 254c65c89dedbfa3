"""Key tables: for each reference text, the shares of its letter sequences and of its commonest words."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Arrays, Bools, Floats, Ints
from voytui.reference.letters import OTHER, UNKNOWN, Letters, letters_of, unaccented, vowels_among
from voytui.reference.word_lists import Numbers, SpeltWords, WordList, letter_numbers, shortened
from voytui.text.glyphs import SPACE
from voytui.text.model import Text

KEYS = "keys"
"""The name of their part in a reference."""
TABLE_VERSION = 3
"""Raise it when the counting changes, so that kept tables are not reused."""
SEARCHED = 32
"""Codes in a table of pairs, with the space and `OTHER`."""
FORMS = range(3)
SPELT, UNSPACED, VOWELLESS = FORMS
"""The forms in which a text's pairs are counted."""
MOST_COUNTED = 60_000
"""Words of a text."""
MOST_LETTERS = 64
MOST_TRIPLES = 1900
MOST_WORDS = 250
ROOT_STEP = 1 / 128
"""The square roots of the pairs' shares are stored as multiples of this."""
_INDEXED_WORDS = 64
_USUAL_TABLES = 2000
"""Not a reference's own count, so that any can borrow the shipped calibration."""
_LEVELS_PER_DOUBLING = 2
_LEAST_VOWEL_SHARE = 0.15
"""Below this share a script leaves its vowels out or has none known, so it gets no vowelless form."""
_LEAST_ACCENT_SHARE = 0.025
"""Above this share of its letters, accents are part of a spelling, and it gets a table without them."""
_WELL_ATTESTED = 3
_FEW_LANGUAGES = 100
"""A reference with fewer has room for tables without accents in all of them."""
_BARE = "bare_"
_FIELD = b"\xff"
_BETWEEN_LETTERS = "\n"


class KeyTables:
    """A reference's tables. Each array is read when it is first needed."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.text: Ints = arrays["text"]
        """By table: the reference text that it was counted from."""
        self.names: list[str] = arrays["letters"].tobytes().decode().split(_BETWEEN_LETTERS)
        """Every letter of every table. `alphabets` and `rows` give places in this list."""
        self.alphabets: Ints = arrays["alphabets"]
        """By table and code. It is filled up with `OTHER`."""

    def __len__(self) -> int:
        return len(self.text)

    def roots(self, form: int, tables: Ints | slice) -> Floats:
        """By table and two rows: the square root of the pair's share."""
        return np.asarray(self.arrays[f"pairs_{form}"][tables] * np.float32(ROOT_STEP))

    def letters(self, table: int) -> list[str]:
        alphabet = self.alphabets[table]
        return [self.names[name] for name in alphabet[: np.count_nonzero(alphabet != OTHER) + 1].tolist()]

    def row_codes(self, form: int) -> Ints:
        """By table and row of its pairs: the letter's code, or `OTHER` for an empty row."""
        return self._consonant_codes if form == VOWELLESS else self._codes

    def row_names(self, form: int) -> Ints:
        """By table and row of its pairs: the letter's place in `names`."""
        return np.take_along_axis(self.alphabets, self.row_codes(form), axis=1)

    @cached_property
    def _vowels(self) -> Bools:
        return vowels_among(self.names)

    @cached_property
    def _codes(self) -> Ints:
        return np.where(self.alphabets[:, :SEARCHED] == OTHER, OTHER, np.arange(SEARCHED))

    @cached_property
    def _consonant_codes(self) -> Ints:
        vowels = self._vowels[self.alphabets]
        codes = np.argsort(vowels, axis=1, kind="stable")[:, :SEARCHED]
        return np.where(np.take_along_axis(vowels | (self.alphabets == OTHER), codes, axis=1), OTHER, codes)

    def words(self, table: int, form: int) -> dict[bytes, float]:
        """The shares of the commonest words, spelt in codes."""
        levels, spelt, _ = self._fields(table)
        shares = from_levels(np.frombuffer(levels, np.uint8)) / self.arrays["words"][table]
        listed = zip(spelt.split(bytes([SPACE])), shares.tolist(), strict=False)
        if form != VOWELLESS:
            return dict(listed)
        vowels = bytes(np.flatnonzero(self._vowels[self.alphabets[table]]).tolist())
        words: defaultdict[bytes, float] = defaultdict(float)
        for word, share in listed:
            words[word.translate(None, vowels)] += share
        words.pop(b"", None)
        return dict(words)

    @cached_property
    def name_numbers(self) -> Numbers:
        return letter_numbers(self.names)

    def letter_numbers(self, table: int) -> Numbers:
        return np.asarray(self.name_numbers[self.alphabets[table]])

    def word_list(self, table: int, form: int) -> WordList:
        words = self.words(table, form)
        numbers = SpeltWords.of(words).numbers(self.letter_numbers(table))
        return WordList.summing(numbers, np.array(list(words.values())))

    @cached_property
    def commonest(self) -> Ints:
        """By table: the shortened numbers of its commonest words. They are stored only to save time."""
        if "commonest" in self.arrays:
            return self.arrays["commonest"]
        numbers = np.zeros((len(self), _INDEXED_WORDS), np.int32)
        for table, row in enumerate(numbers):
            words = self.word_list(table, SPELT)
            chosen = words.numbers[np.argsort(-words.shares, kind="stable")[:_INDEXED_WORDS]]
            row[: len(chosen)] = np.sort(shortened(chosen))
        return numbers

    def rarity(self, numbers: Numbers) -> Floats:
        """By word, in nats: how few tables have it among their commonest."""
        short = shortened(numbers)
        tables = self._in_order.searchsorted(short, "right") - self._in_order.searchsorted(short)
        return np.asarray(np.log(_USUAL_TABLES / np.clip(tables, 1, _USUAL_TABLES)))

    @cached_property
    def _in_order(self) -> Ints:
        return np.sort(self.commonest, axis=None)

    def triples(self, table: int) -> Floats:
        """Shares by first, second and third letter."""
        counts = _unpack_triples(np.frombuffer(self._fields(table)[2], np.uint8), len(self.letters(table)))
        return np.asarray(counts / counts.sum())

    def _fields(self, table: int) -> list[bytes]:
        """Each table is packed by itself, as a search needs the details of only a few."""
        start, end = self.arrays["ends"][table : table + 2]
        return zlib.decompress(self.arrays["packed"][start:end].tobytes()).split(_FIELD, 2)


def count_tables(text: Text) -> Arrays:
    """A text's table and, where it has many accents, another without them, as ciphers seldom keep them."""
    text = text.window(0, MOST_COUNTED).without_repeats
    letters = letters_of(text)
    if not letters.has_spaces:
        letters = Letters(np.concatenate([[SPACE], letters.codes, [SPACE]]), letters.glyphs)
    figures = _count_table(letters) | {"words": np.array(len(text))}
    bare = [unaccented(glyph) for glyph in letters.glyphs]
    if letters.counts[np.array(bare) != letters.glyphs].sum() > _LEAST_ACCENT_SHARE * len(letters):
        table = _count_table(Letters.ranked(letters.codes, bare))
        figures |= {_BARE + name: array for name, array in table.items()}
    return figures


def join_tables(figures: Sequence[Arrays], languages: Sequence[str]) -> dict[str, NDArray[Any]]:
    """The arrays of `KeyTables`. A language with several texts keeps two of its tables without accents."""
    chosen = [(text, "") for text in range(len(figures))]
    texts_of = defaultdict(list)
    for text, language in enumerate(languages):
        texts_of[language].append(text)
    for texts in texts_of.values():
        accented = [text for text in texts if _BARE + "pairs" in figures[text]]
        if len(texts) >= _WELL_ATTESTED or len(texts_of) < _FEW_LANGUAGES:
            chosen += [(text, _BARE) for text in sorted({*accented[:1], *accented[-1:]})]
    number_of = {" ": SPACE, UNKNOWN: OTHER}
    alphabets = np.full((len(chosen), MOST_LETTERS), OTHER, np.int32)
    for table, (text, kind) in enumerate(chosen):
        letters = figures[text][kind + "letters"].tobytes().decode().split(_BETWEEN_LETTERS)
        alphabets[table, : len(letters)] = [number_of.setdefault(each, len(number_of)) for each in letters]
    packed = [figures[text][kind + "packed"] for text, kind in chosen]
    pairs = np.stack([figures[text][kind + "pairs"] for text, kind in chosen], axis=1)
    arrays = {
        "text": np.array([text for text, _ in chosen]),
        "words": np.array([figures[text]["words"] for text, _ in chosen]),
        "letters": _encoded(number_of),
        "alphabets": alphabets,
        "packed": np.concatenate(packed),
        "ends": np.cumsum([0, *map(len, packed)]),
        **{f"pairs_{form}": each for form, each in enumerate(pairs)},
    }
    return arrays | {"commonest": KeyTables(arrays).commonest}


def _encoded(letters: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer(_BETWEEN_LETTERS.join(letters).encode(errors="replace"), np.uint8)


def _count_table(letters: Letters) -> dict[str, NDArray[Any]]:
    letters = Letters.ranked(letters.codes, letters.glyphs, MOST_LETTERS)
    vowels = vowels_among(letters.glyphs)
    pairs = np.zeros((len(FORMS), SEARCHED, SEARCHED), np.float32)
    pairs[SPELT] = letters.pair_shares(SEARCHED)
    pairs[UNSPACED] = letters.unspaced().pair_shares(SEARCHED)
    if letters.counts[vowels].sum() > _LEAST_VOWEL_SHARE * len(letters):
        consonants = ["" if vowel else glyph for glyph, vowel in zip(letters.glyphs, vowels, strict=True)]
        pairs[VOWELLESS] = Letters.ranked(letters.codes, consonants).pair_shares(SEARCHED)
    common = [(word, count) for word, count in letters.words.most_common() if count > 1 and OTHER not in word]
    # In order of spelling they compress better.
    words = dict(sorted(common[:MOST_WORDS]))
    fields = [
        to_levels(np.array(list(words.values()))).tobytes() + _FIELD,
        bytes([SPACE]).join(words) + _FIELD,
        _pack_triples(letters).tobytes(),
    ]
    deflater = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    packed = b"".join(deflater.compress(field) + deflater.flush(zlib.Z_BLOCK) for field in fields)
    return {
        "pairs": np.round(np.sqrt(pairs) / ROOT_STEP).astype(np.uint8),
        "letters": _encoded(letters.glyphs),
        "packed": np.frombuffer(packed + deflater.flush(), np.uint8),
    }


def to_levels(counts: NDArray[Any]) -> NDArray[np.uint8]:
    """A coarse logarithm, with 0 for none."""
    levels = 1 + np.round(_LEVELS_PER_DOUBLING * np.log2(np.maximum(counts, 1)))
    return np.where(counts > 0, levels, 0).astype(np.uint8)


_COUNT_OF_LEVEL = np.concatenate([[0], 2 ** (np.arange(64) / _LEVELS_PER_DOUBLING)]).astype(np.float32)


def from_levels(levels: NDArray[np.uint8]) -> Floats:
    """Return the counts that these levels stand for: the inverse of `to_levels`, but for its rounding."""
    return _COUNT_OF_LEVEL[levels]


def _pack_triples(letters: Letters) -> NDArray[np.uint8]:
    """The commonest triples, and of the rest only the last two letters.

    First comes the table of those leftover pairs, then a flag for each pair that occurs, and then a level
    for each triple whose two pairs both occur.
    """
    size = len(letters.glyphs)
    (first, second, third), counts = letters.triples
    least = max(2, np.sort(counts)[::-1][:MOST_TRIPLES][-1] + 1 if len(counts) > MOST_TRIPLES else 0)
    rare = counts < least
    leftover = np.bincount(second[rare] * size + third[rare], counts[rare], size * size)
    kept = np.zeros((size, size, size))
    kept[first[~rare], second[~rare], third[~rare]] = counts[~rare]
    occurs = (kept.sum(axis=0) + kept.sum(axis=2)) > 0
    levels = to_levels(kept[_possible(occurs)])
    return np.concatenate([to_levels(leftover), occurs.ravel().astype(np.uint8), levels])


def _possible(occurs: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return occurs[:, :, None] & occurs[None, :, :]


def _unpack_triples(data: NDArray[np.uint8], size: int) -> Floats:
    """Each leftover pair is shared among the letters before it, as far as they lack triples."""
    leftover, occurs = data[: 2 * size * size].reshape(2, size, size)
    triples = np.zeros((size, size, size), np.float32)
    triples[_possible(occurs.astype(bool))] = from_levels(data[2 * size * size :])
    rare = from_levels(leftover)
    pairs = triples.sum(axis=0) + rare
    lacking = np.maximum(np.minimum(pairs - triples.sum(axis=2), np.sqrt(pairs) + rare), np.sqrt(pairs) / 2)
    before = lacking / np.maximum(lacking.sum(axis=0), 1e-9)
    triples += before[:, :, None] * rare[None, :, :]
    return triples
