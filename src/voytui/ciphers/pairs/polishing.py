"""Improve a key glyph by glyph on trigrams.

The score is the likelihood of the glyphs: that of the reading, times that of each letter's choice among
its glyphs. The second part lets several glyphs share a letter, and stops them from all becoming `e`.
"""

import numpy as np

from voytui.arrays import Bools, Floats, Ints
from voytui.ciphers.pairs.spelling_model import SpellingModel
from voytui.reference.letters import Letters

_MOST_ROUNDS = 12
_SWAPS_TRIED = 8
_LEAST_GAIN = 1e-3


class Polisher:
    """`free` tells which glyphs may change, and `allowed` which letters they may take."""

    def __init__(self, text: Letters, model: SpellingModel, free: Bools, allowed: Bools) -> None:
        self.free = free & (text.counts > 0)
        self.allowed = allowed
        self.size = len(model.letters)
        self.triples, counts = text.triples
        self.counts = counts.astype(np.float32)
        self.glyph_counts = np.bincount(self.triples[2], counts, len(text.glyphs))
        self.chances = model.log_chances.ravel()
        self._list_uses(model.log_chances)

    def _list_uses(self, chances: Floats) -> None:
        """A use is a triple with one of its glyphs left open, at all the places where that glyph stands.

        `rows` has the log chances of each letter in the opening, by its places and the other letters.
        """
        size = self.size
        every = np.arange(size)
        openings = {
            (True, False, False): (chances.transpose(1, 2, 0), (0, size, 1)),
            (False, True, False): (chances.transpose(0, 2, 1), (size, 0, 1)),
            (False, False, True): (chances, (size, 1, 0)),
            (True, True, False): (chances[every, every].T, (0, 0, 1)),
            (True, False, True): (chances[every, :, every].T, (0, 1, 0)),
            (False, True, True): (chances[:, every, every], (1, 0, 0)),
            (True, True, True): (chances[every, every, every], (0, 0, 0)),
        }
        rows: list[Floats] = []
        uses = []
        for places, (table, strides) in openings.items():
            glyph = self.triples[places.index(True)]
            matches = ((self.triples == glyph) == np.array(places)[:, None]).all(axis=0)
            triple = np.flatnonzero(matches & self.free[glyph])
            constants = np.tile([[sum(map(len, rows))], *([each] for each in strides)], len(triple))
            uses.append(np.vstack([glyph[triple], triple, constants]))
            rows.append(table.reshape(-1, size))
        joined = np.hstack(uses)
        joined = joined[:, np.argsort(joined[0].astype(np.uint8), kind="stable")]
        self.rows = np.concatenate(rows)
        self.use_bounds = np.searchsorted(joined[0], np.arange(len(self.free) + 1)).tolist()
        self.use_glyphs = self.triples[:, joined[1]]
        self.use_counts = self.counts[joined[1]]
        self.use_offsets = joined[2]
        self.use_strides = joined[3:]

    def uses_of(self, glyph: int) -> slice:
        return slice(self.use_bounds[glyph], self.use_bounds[glyph + 1])

    def score(self, key: Ints) -> float:
        first, second, third = key[self.triples]
        cells = (first * self.size + second) * self.size + third
        letter_counts = np.bincount(key, self.glyph_counts)
        return float(self.chances[cells] @ self.counts.astype(float) - n_log_n(letter_counts).sum())

    def _reading_scores(self, key: Ints, glyph: int) -> Floats:
        """For each letter that the glyph might take: the log chance of the triples that it is in."""
        uses = self.uses_of(glyph)
        others = (key[self.use_glyphs[:, uses]] * self.use_strides[:, uses]).sum(axis=0)
        rows = self.use_offsets[uses] + others
        return np.asarray(self.use_counts[uses] @ self.rows.take(rows, axis=0))

    def _move_gains(self, key: Ints, glyph: int, reading: Floats) -> Floats:
        others = np.bincount(key, self.glyph_counts, self.size)
        others[key[glyph]] -= self.glyph_counts[glyph]
        scores = reading - n_log_n(others + self.glyph_counts[glyph]) + n_log_n(others)
        return np.where(self.allowed, scores - scores[key[glyph]], -np.inf)

    def polished(self, key: Ints) -> Ints:
        key = key.copy()
        glyphs = np.flatnonzero(self.free)
        readings = np.zeros((len(key), self.size))
        for _ in range(_MOST_ROUNDS):
            before = key.copy()
            for glyph in glyphs.tolist():
                readings[glyph] = self._reading_scores(key, glyph)
                gains = self._move_gains(key, glyph, readings[glyph])
                if gains.max() > _LEAST_GAIN:
                    key[glyph] = gains.argmax()
            key = self._swapped(key, glyphs, readings)
            if (key == before).all():
                break
        return key

    def _swapped(self, key: Ints, glyphs: Ints, readings: Floats) -> Ints:
        """Try the swaps that look best when their two moves are taken apart."""
        moved = readings[glyphs][:, key[glyphs]]
        moved = moved - moved.diagonal()[:, None]
        promise = moved + moved.T
        scale = np.add.outer(self.glyph_counts[glyphs], self.glyph_counts[glyphs]) + 1
        first, second = np.nonzero(key[glyphs, None] < key[glyphs])
        order = np.argsort(-(promise / scale)[first, second])[:_SWAPS_TRIED]
        score = self.score(key)
        for one, other in zip(glyphs[first[order]], glyphs[second[order]], strict=True):
            trial = key.copy()
            trial[[one, other]] = key[[other, one]]
            if (better := self.score(trial)) > score + _LEAST_GAIN:
                key = trial
                score = better
        return key


def n_log_n(counts: Floats | Ints) -> Floats:
    """Return n·ln n for each count, with 0 for 0."""
    return np.asarray(counts * np.log(np.maximum(counts, 1)))
