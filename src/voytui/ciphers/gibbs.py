"""Gibbs sampling of a key that gives each sign one letter, under one language's 4-grams.

A key costs the bits of its reading, and n log n for each letter that is read n times: up to a constant, the
bits for which of its signs each letter took. So a key gains nothing by reading every sign as a common letter.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product

import numpy as np

from voytui.arrays import Bools, Floats, Ints, stable_order
from voytui.ciphers.bits import Reading
from voytui.ciphers.models import NgramModel, coded
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.reference.ngram_tables import CODES, cells_of
from voytui.text.glyphs import SPACE

Key = Mapping[str, str | None]
"""By sign: its letters, `" "` for the word space, `""` for a null, or None for a code."""

_ORDER = 4
UNITS = 16
"""To a bit, so that a cost fits a byte."""
MOST_BITS = 11
"""For one letter. A slip or a foreign name then cannot outweigh the text around it."""
_CODE_BITS = 1
LETTER_BITS = 4.2
"""About what it takes to state that a sign is a code, and to state its letter."""
_BARRED = 1e9
_NOISE = 2**16
_SLOTS = np.array(list(product((False, True), repeat=_ORDER))[1:])
"""Each set of places that one sign can fill in a 4-gram."""
_FIRST_ROWS = np.cumsum([0, *CODES ** (_ORDER - _SLOTS.sum(axis=1))])


@lru_cache(maxsize=64)
def fourgram_costs(model: NgramModel) -> Ints:
    """Return the `UNITS` that a fourth code takes after three others, by all four. `OTHER` takes none."""
    bits = np.minimum(-np.log2(np.maximum(model.fourgram_table(), 1e-9)), MOST_BITS)
    bits[..., OTHER] = 0
    return np.asarray((bits * UNITS + 0.5).astype(np.uint8))


@lru_cache(maxsize=8)
def _rows(model: NgramModel) -> Ints:
    """Return the 4-gram costs once for each of `_SLOTS`, with that sign's choices side by side in a row."""
    tables = []
    for slots in _SLOTS:
        axes = "".join("z" if is_own else axis for axis, is_own in zip("abcd", slots, strict=True))
        table = np.einsum(f"{axes}->{axes.replace('z', '')}z", fourgram_costs(model))
        tables.append(table.reshape(-1, CODES))
    return np.concatenate(tables)


@cache
def _noise() -> Floats:
    return np.random.default_rng(0).gumbel(size=_NOISE).astype(np.float32)


class Sampler:
    """The signs of one text under one model.

    Its keys are arrays of letters' codes. The first `CODES` places stand for the letters themselves, which
    is how pins are laid into the text, and the signs follow in their order. `tables` numbers each sign's
    table of homophones, where its place tells the table, so that the choice among tables costs nothing.
    """

    def __init__(
        self,
        signs: Letters,
        model: NgramModel,
        pins: Key,
        may_be_codes: bool = False,
        tables: Ints | None = None,
    ) -> None:
        self.model, self.pins = model, pins
        spellings = Reading.of(signs.codes, [pins.get(sign) for sign in signs.glyphs], model).spellings
        for code, sign in enumerate(signs.glyphs):
            if code >= FIRST_GLYPH and sign not in pins:
                spellings[code] = (CODES + code,)
        codes = (signs if model.spaced else signs.unspaced()).codes
        self.text = Reading(codes, spellings, model).codes
        self.counts = np.bincount(self.text, minlength=CODES + len(signs.glyphs))
        self._free_counts = np.where(np.arange(len(self.counts)) < CODES, 0, self.counts).astype(np.uint32)
        self.free = np.flatnonzero(self._free_counts)
        self.free_signs = [signs.glyphs[place - CODES] for place in self.free.tolist()]
        self.first_counts = np.zeros(len(self.counts), np.uint32)
        """By sign: where its table begins in `letter_counts`."""
        self.first_counts[CODES:] = 0 if tables is None else tables * CODES
        self._uses, self._bounds = _uses(self.text, len(self.counts))
        allowed = np.arange(CODES) < len(model.letters)
        allowed[SPACE] = model.spaced and signs.lacks_spaces
        allowed[OTHER] = may_be_codes
        self.letter_bits = np.where(allowed, -np.log2(np.maximum(model.shares, 2.0**-10)), _BARRED)
        self.letter_bits[OTHER] = _CODE_BITS if may_be_codes else _BARRED
        counts = np.arange(2 * len(self.text) + 1)
        self.n_log_n = counts * np.log2(np.maximum(counts, 1))
        self._own_n_log_n = self.n_log_n[[len(self.text), *np.bincount(codes).clip(max=len(self.text))]].sum()
        self._n_log_n = (self.n_log_n * UNITS).astype(np.float32)
        # Were a letter's own cost counted here, rare signs would cling to the common letters.
        self._biases = np.where(allowed, 0, _BARRED).astype(np.float32)
        self._biases[OTHER] -= (LETTER_BITS - _CODE_BITS) * UNITS

    @property
    def work(self) -> int:
        """The time of one sweep, in look-ups of a row. Drawing a letter takes as long as 16."""
        return len(self._uses) + 16 * len(self.free)

    def start(self, random: np.random.Generator, values: Key | None = None) -> Ints:
        """Return a key with these values where they are single letters, and others drawn at random."""
        shares = 2.0**-self.letter_bits
        key = random.choice(CODES, len(self.counts), p=shares / shares.sum())
        key[:CODES] = np.arange(CODES)
        if values:
            spelt = {each: coded(each, self.model) if each else [OTHER] for each in {None, *values.values()}}
            for place, sign in zip(self.free, self.free_signs, strict=True):
                letters = spelt[values.get(sign)]
                if len(letters) == 1 and self.letter_bits[letters[0]] < _BARRED:
                    key[place] = letters[0]
        return key

    def anneal(self, key: Ints, heats: Floats, random: np.random.Generator) -> Floats:
        """Change the key by a sweep at each heat, which is in bits for each use of a sign.

        Returns each sign's bits at each letter in the last sweep, up to a constant for the sign.
        """
        from voytui.ciphers.gibbs_kernel import sweep

        drawn = key.astype(np.uint8)
        costs = np.zeros((len(key), CODES), np.float32)
        sweep(
            drawn,
            self.letter_counts(key).astype(np.uint32),
            self.first_counts,
            costs,
            _rows(self.model),
            self._uses,
            self._bounds,
            self._free_counts,
            self._biases,
            self._n_log_n,
            _noise(),
            random.integers(_NOISE, size=len(heats)),
            (heats * UNITS).astype(np.float32),
        )
        key[:] = drawn
        return costs / UNITS

    def letter_counts(self, key: Ints) -> Ints:
        """Return how often each letter is read. Codes count as the whole text, as one may stand anywhere."""
        size = int(self.first_counts.max()) + CODES
        counts = np.bincount(self.first_counts + key, self.counts, size).astype(np.intp)
        counts[OTHER::CODES] += len(self.text)
        return counts

    def cost(self, key: Ints) -> float:
        """Return about how many bits the key and the text under it take."""
        reading = fourgram_costs(self.model).ravel()[cells_of(key[self.text], _ORDER)].sum() / UNITS
        choices = self.n_log_n[self.letter_counts(key)].sum() - self._own_n_log_n
        return float(reading + choices + self.letter_bits[key[self.free]].sum())

    def values(self, key: Ints) -> dict[str, str | None]:
        """Return each sign's value, the pinned ones included."""
        letters = [None if code == OTHER else letter for code, letter in enumerate(self.model.letters)]
        found = {sign: letters[code] for sign, code in zip(self.free_signs, key[self.free], strict=True)}
        return {**found, **self.pins}


def _uses(text: Ints, size: int) -> tuple[Ints, Ints]:
    """Return a row for each sign in each distinct 4-gram, in order of sign, and where each sign's begin.

    A row has the three other signs, the first row of costs for the sign's slots, and the 4-gram's count.
    """
    windows = np.lib.stride_tricks.sliding_window_view(np.append(np.full(_ORDER - 1, OTHER), text), _ORDER)
    shape = (size,) * _ORDER
    cells, counts = np.unique(np.ravel_multi_index(tuple(windows.T), shape), return_counts=True)
    grams = np.array(np.unravel_index(cells, shape)).T
    gram, slots, bounds = sign_places(grams, size)
    # The sign's own slots go to the front as 0, which every key reads as 0.
    others = np.take_along_axis(grams[gram] * ~slots, np.argsort(~slots, axis=1, kind="stable"), axis=1)
    first_rows = _FIRST_ROWS[slots @ 2 ** np.arange(_ORDER)[::-1] - 1]
    uses = np.column_stack([others[:, 1:], first_rows, counts[gram]])
    return uses.astype(np.uint32), bounds.astype(np.uint32)


def sign_places(grams: Ints, size: int) -> tuple[Ints, Bools, Ints]:
    """Return, in order of sign, each n-gram that has it and its slots there; and where each sign's begin."""
    same = grams[:, :, None] == grams[:, None, :]
    gram, slot = np.nonzero((same.argmax(axis=2) == np.arange(grams.shape[1])) & (grams >= CODES))
    order = stable_order(grams[gram, slot])
    gram, slot = gram[order], slot[order]
    return gram, same[gram, slot], grams[gram, slot].searchsorted(np.arange(size + 1))
