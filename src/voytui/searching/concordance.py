"""The evidence behind one word's numbers: where it falls, and in what company."""

from functools import cached_property

import numpy as np

from voytui.arrays import Floats, Ints, stable_order
from voytui.engine.intermittency import LEAST_COUNT
from voytui.engine.shuffles import shuffled
from voytui.searching.matches import Matches, starts_of
from voytui.text.model import Text

_STRETCHES = 48
_LONGEST_COMPARED = 40
_LEAST_CORRELATION = 0.3  # About two standard errors of a correlation over `_STRETCHES` counts.
_SORTED_CONTEXT = 3


class Concordance:
    """Indexes a text once, so that each look-up after that is quick. Words are ids."""

    def __init__(self, text: Text, seed: int = 0) -> None:
        self.text = text
        self._seed = seed
        self._ends = text.counts.cumsum()
        self._positions = stable_order(text.ids)

    def prepare(self) -> None:
        """Build every index now, as an app does in the background."""
        for index in ("_shuffled_positions", "_bursts", "_by_length", "alphabetical"):
            getattr(self, index)

    def positions(self, word: int, *, in_shuffle: bool = False) -> Ints:
        source = self._shuffled_positions if in_shuffle else self._positions
        return source[self._ends[word] - self.text.counts[word] : self._ends[word]]

    def occurrences(self, word: int) -> Matches:
        return Matches(self.text, self.positions(word))

    def by_chance(self, matches: Matches) -> Ints:
        """Where the same search finds its matches in a shuffled copy."""
        return starts_of(matches.passes, self._shuffled)

    def neighbours(self, word: int, offset: int) -> tuple[Ints, Ints]:
        """The words at this offset from it and their counts, commonest first."""
        places = self.positions(word) + offset
        counts = np.bincount(self.text.ids[places[(places >= 0) & (places < len(self.text))]])
        words = np.flatnonzero(counts)
        words = words[np.argsort(-counts[words], kind="stable")]
        return words, counts[words]

    def order_by(self, matches: Matches, offsets: range) -> Ints:
        """The matches in alphabetical order of the words at these offsets from their starts."""
        places = (np.clip(matches.positions + offset, 0, len(self.text) - 1) for offset in reversed(offsets))
        return np.lexsort([self.alphabetical[self.text.ids[place]] for place in places])

    def context_order(self, matches: Matches, side: int) -> Ints:
        """Alphabetically by the words to the left (-1) or right (1), nearest first."""
        nearest = -1 if side < 0 else matches.length
        return self.order_by(matches, range(nearest, nearest + side * _SORTED_CONTEXT, side))

    def spelt_alike(self, word: int) -> Ints:
        """Words one character away, by a change, an addition or a loss; commonest first."""
        letters = np.array(
            [ord(letter) for letter in self.text.vocabulary[word][: _LONGEST_COMPARED + 2]], np.uint32
        )
        found = [np.zeros(0, np.intp)]
        for length in (len(letters) - 1, len(letters), len(letters) + 1):
            if length in self._by_length:
                words, others = self._by_length[length]
                shared = min(length, len(letters))
                lead = _matching_run(others[:shared], letters[:shared])
                trail = _matching_run(others[::-1][:shared], letters[::-1][:shared])
                found.append(words[lead + trail >= max(length, len(letters)) - 1])
        alike: Ints = np.setdiff1d(np.concatenate(found), [word])
        return np.take(alike, np.argsort(-self.text.counts[alike], kind="stable"))

    def bursting_with(self, word: int, top: int = 30) -> tuple[Ints, Floats]:
        """The words whose counts along the text correlate best with its own, and those correlations."""
        words, curves = self._bursts
        row = words.searchsorted(word)
        if row == len(words) or words[row] != word:
            return words[:0], np.zeros(0)
        likeness = curves @ curves[row]
        likeness[row] = -1
        best = np.argsort(-likeness, kind="stable")[:top]
        best = best[likeness[best] > _LEAST_CORRELATION]
        return words[best], likeness[best]

    @cached_property
    def alphabetical(self) -> Ints:
        """Each word's rank in code-point order."""
        return np.argsort(sorted(range(self.text.types), key=self.text.vocabulary.__getitem__))

    @cached_property
    def _shuffled(self) -> Ints:
        return shuffled(self.text.ids, None, self._seed, 1)

    @cached_property
    def _shuffled_positions(self) -> Ints:
        return stable_order(self._shuffled)

    @cached_property
    def _bursts(self) -> tuple[Ints, Floats]:
        text = self.text
        frequent = text.counts >= LEAST_COUNT
        words = np.flatnonzero(frequent)
        places = np.flatnonzero(frequent[text.ids])
        cells = (frequent.cumsum() - 1)[text.ids[places]] * _STRETCHES + places * _STRETCHES // len(text)
        curves = np.sqrt(np.bincount(cells, minlength=len(words) * _STRETCHES).reshape(-1, _STRETCHES))
        curves -= curves.mean(axis=1, keepdims=True)
        return words, curves / np.maximum(np.linalg.norm(curves, axis=1, keepdims=True), 1e-9)

    @cached_property
    def _by_length(self) -> dict[int, tuple[Ints, np.ndarray]]:
        """For each length: its words, and their code points with a row for each place in the word."""
        lengths = np.fromiter(map(len, self.text.vocabulary), int)
        groups = {}
        for length in np.unique(lengths[lengths <= _LONGEST_COMPARED]).tolist():
            words = np.flatnonzero(lengths == length)
            points = np.array(self.text.spelt(words), f"U{length}").view(np.uint32)
            groups[length] = (words, points.reshape(-1, length).T.copy())
        return groups


def _matching_run(others: np.ndarray, letters: np.ndarray) -> Ints:
    return np.asarray(np.logical_and.accumulate(others == letters[:, None]).sum(axis=0))
