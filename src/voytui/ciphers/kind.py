"""What a kind of cipher is: the task that it is set, and the solutions that it gives."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import log2
from typing import NamedTuple

import numpy as np

from voytui.ciphers.adaptive import free_bits
from voytui.ciphers.bits import MARGIN, Reading, judged, saving
from voytui.ciphers.confidence import confidence_of, margins_of, trigram_confidence_of
from voytui.ciphers.library import Library
from voytui.ciphers.models import LanguageModel, NgramModel
from voytui.ciphers.naming.calibration import Naming
from voytui.ciphers.plain_text import is_plain
from voytui.ciphers.sample import signs_of
from voytui.progress import Progress
from voytui.reference.letters import Letters
from voytui.text.glyphs import SPACE
from voytui.text.model import Text

KIND_BITS = 4.0
"""For naming one of up to 16 kinds of cipher, or ways of writing."""
_DOUBTED_BELOW = 4.0
"""Bits of margin. Under this, a letter's confidence is below 80% on 5-grams, and 50% on trigrams."""
_LONG = 2000
_CLEAN_BITS = 0.3
"""A sign. A short text that saves less may have nulls and codes that pass for letters."""
_MOST_DOUBTED = 0.01
"""The share of the text in doubt that rare letters account for."""


class Crib(NamedTuple):
    """Plain text that the cipher is known to hold."""

    plain: str
    position: int | None = None
    """Of its first sign among the text's signs, from 0. None if it may be anywhere."""


@dataclass(frozen=True, eq=False)
class Solution:
    """A key, and the bits that it saves."""

    cipher: str
    bits: float
    """After paying for the key, its steps, its language and its kind."""
    model: LanguageModel
    signs: Letters
    """Those that were searched, after the steps."""
    values: Mapping[str, str | None]
    """By sign: its letters, `" "` for the word space, `""` for a null, or None for a code."""
    steps: tuple[str, ...] = ()
    """Those of `text.steps`, which lead from the text to the signs."""
    writing: str = ""
    """What else should be said of how it is written, such as "with the keyword LEMON"."""
    margins: Mapping[str, float] = field(default_factory=dict)
    """By sign: the bits that are lost at its next best letter. By default they are found from trigrams."""
    naming: Naming | None = None
    """The languages that it may be in. By default they are found from its reading."""
    backwards: bool = False
    """Whether `signs` run from the text's end to its start."""

    @property
    def trusted(self) -> bool:
        return self.bits >= MARGIN

    @cached_property
    def _margins(self) -> Mapping[str, float]:
        if self.margins:
            return self.margins
        glyphs = self.signs.glyphs
        values = [self.values.get(sign) for sign in glyphs]
        found = margins_of(Reading.of(judged(self.signs, self.model.spaced), values, self.model)).tolist()
        return {sign: margin for sign, margin in zip(glyphs, found, strict=True) if not np.isnan(margin)}

    @cached_property
    def confidence(self) -> dict[str, float]:
        """By sign that has a margin: the probability that its value is right, if the key as a whole is."""
        calibrated = confidence_of if self.margins else trigram_confidence_of
        return {sign: calibrated(margin) for sign, margin in self._margins.items()}

    @cached_property
    def is_plain(self) -> bool:
        """Whether it only respells a text that is readable as it stands."""
        return not (self.steps or self.backwards) and is_plain(self.signs, self.values, self.model)

    @cached_property
    def doubted(self) -> set[str]:
        """The signs whose letters may well be wrong."""
        letters = (sign for sign in self._margins if len(self.values.get(sign) or "") == 1)
        return {sign for sign in letters if self._margins[sign] < _DOUBTED_BELOW}


@dataclass(eq=False)
class Task:
    """One search of one text."""

    text: Text
    library: Library
    language: str | None = None
    """The code of the one that the user asked for."""
    pins: Mapping[str, str | None] = field(default_factory=dict)
    """The values that the user has fixed, by sign."""
    cribs: Sequence[Crib] = ()
    steps: tuple[str, ...] = ()
    """Those of an earlier key, whose signs the pins name. The kind that made them should keep them."""
    start: Mapping[str, str] = field(default_factory=dict)
    """The letters of an earlier key, which the search should better or keep."""
    wide: bool = False
    """Whether the user will wait for seconds. If not, the search is part of an analysis."""
    progress: Progress = field(default_factory=Progress)
    best: Solution | None = None
    """The best so far, trusted or not. The search updates it after each solution."""
    random: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    @cached_property
    def signs(self) -> Letters:
        """The text's signs; of a long text, windows of them. An unreadable sign is `OTHER`."""
        return signs_of(self.text)

    @property
    def is_settled(self) -> bool:
        """Whether the best key is trusted, and leaves too little in doubt for more searching to better it."""
        best = self.best
        if not best or not best.trusted:
            return False
        if not self.pins and best.is_plain:
            return True
        if len(best.signs) < _LONG and best.bits < _CLEAN_BITS * len(best.signs):
            return False
        is_doubted = [sign in best.doubted and sign not in self.pins for sign in best.signs.glyphs]
        return bool(best.signs.counts @ is_doubted <= _MOST_DOUBTED * len(best.signs))

    def models(self, spaced: bool) -> list[NgramModel]:
        """Return the 5-gram models to try: all, or only that of the language that was asked for."""
        wanted = [each for each in self.library.modelled if self.language in (None, each)]
        return [self.library.model(each, spaced) for each in wanted]

    def naming_bits(self, model: LanguageModel) -> float:
        """Return the cost of stating the kind of cipher and the model. It is the same if they were given."""
        choices = len(self.library.modelled) if isinstance(model, NgramModel) else len(self.library.tables)
        return KIND_BITS + 1 + log2(max(choices, 1))

    def proven(
        self,
        cipher: str,
        values: Mapping[str, str | None],
        model: LanguageModel,
        *,
        signs: Letters | None = None,
        steps: tuple[str, ...] = (),
        step_bits: float = 0,
        stretch: float = 1,
        key_bits: float | None = None,
        writing: str = "",
        margins: Mapping[str, float] | None = None,
    ) -> Solution:
        """Return a key with its bits. A sign that has no value counts as a code.

        With `steps`, `signs` are those after them, and `step_bits` is all that it costs to lead from those
        back to the text's own, of which each stands for `stretch` on average. What the steps save without
        any language is no proof, and is not counted.
        """
        own = self.signs if signs is None else signs
        bits = saving(own, [values.get(sign) for sign in own.glyphs], model, key_bits)
        if step_bits:
            bits -= max(0, step_bits - self._saved_by_steps(own, model.spaced, stretch))
        bits -= self.naming_bits(model)
        return Solution(cipher, bits, model, own, values, steps, writing, margins or {})

    def _saved_by_steps(self, signs: Letters, spaced: bool, stretch: float) -> float:
        """Return by how much the judged signs are shorter than as much of the text, with no language."""
        after = judged(signs, spaced)
        own = self.signs if spaced else self.signs.unspaced()
        share = stretch * np.count_nonzero(after != SPACE) / len(own.unspaced())
        before = own.codes[: round(share * len(own))]
        return float(free_bits(before) * max(1, share) - free_bits(after))


class Enciphered(NamedTuple):
    """A cipher that was made for a test."""

    text: Text
    plain: str
    """The letters that its key should give, without word spaces or what its codes hide."""


@dataclass(frozen=True)
class Cipher:
    """One kind of cipher."""

    name: str
    what: str
    """Its definition, in a phrase."""
    turn: int
    """Its place in the search. The commoner and cheaper kinds come first."""
    suits: Callable[[Task], bool]
    """Whether the text could be of this kind at all. It takes no time."""
    solve: Callable[[Task], Iterable[Solution]]
    """Yields keys as it finds them, reporting progress. It should stop once `task.best` leaves no doubt."""
    encipher: Callable[[Text, np.random.Generator], Enciphered]
    """Writes a plain text under a fresh key, for the tests and the error rates."""
    test_letters: int
    """The length at which its error rates are measured."""
    is_cheap: bool = False
    """Whether an analysis may run it when the diagnosis favours it."""
