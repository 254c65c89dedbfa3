"""The search for the key of a short or homophonic cipher, which shares its effort among the languages."""

from collections.abc import Iterator
from math import ceil, log2
from typing import Any

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers.adaptive import free_bits
from voytui.ciphers.bits import judged
from voytui.ciphers.code_groups import with_codes
from voytui.ciphers.gibbs import LETTER_BITS, Key, Sampler
from voytui.ciphers.gibbs_polish import polish
from voytui.ciphers.kind import Solution, Task
from voytui.ciphers.models import NgramModel
from voytui.reference.letters import FIRST_GLYPH, Letters

LONGEST_UNASKED = 2000
"""Signs. A longer text is sampled only in a wide search."""
PLAIN_BITS = 40
"""A key that saves this much is improved, and no other is sought."""
_PROMISING_BITS = -20.0
_UNDERCOUNT = 0.08
"""From there on a key is polished, allowing so many bits a letter that 4-grams miss in old spelling."""
_WORK_A_SECOND = 2e8
"""About what one core does. Effort is counted in work, so that every machine finds the same key."""
_WORK_TO_PREPARE = 4e5
"""Of laying out a model's rows. Its starts are given at least as much."""
_MOST_GAIN = 2.0
"""Bits a letter, of a 5-gram model over letter frequencies. Right readings of prose gain 1 to 1.8."""
_HOT, _COOL = 0.85, 0.35
"""In bits for each use of a sign. Keys form between these, the cooler the worse the model fits the text."""
_HOT_WITH_CODES = 0.7
_COOLEST_WITH_MANY_SIGNS = 0.55
"""Below this, a key with few uses of each sign no longer changes."""
_WARMTH = 0.12
"""So far above the coolest heat a right key keeps its form, and its doubtful letters are drawn afresh."""
_REDRAWS = 12
_REDRAWING = np.linspace(0.6, 0.3, 30)
_CLOSE_BITS = 15
"""A key this near to the best or to being trusted is drawn again, as the measure is finer than 4-grams."""
_LEADING_STARTS = 5
"""For the best language in each round. The second has half as many, and so on down to one."""
_USES_SAMPLED = 30
"""For each sign, on average. More text slows a sweep and does not help it."""


def _can_pay(task: Task, signs: Letters, spaced: bool, may_be_codes: bool) -> bool:
    """Return whether any key of single letters could be expected to save bits on these signs."""
    codes = judged(signs, spaced)
    counts = np.bincount(codes, minlength=len(signs.glyphs))
    is_stated = (counts > 0) & [sign not in task.pins for sign in signs.glyphs]
    gains = _MOST_GAIN * counts - LETTER_BITS * is_stated
    in_order = free_bits(task.random.permutation(codes)) - free_bits(codes)
    return bool(gains.clip(-1 if may_be_codes else -np.inf).sum() > in_order)


def short_keys(
    task: Task,
    cipher: str,
    signs: Letters | None = None,
    *,
    seconds: float = 1.0,
    models: list[NgramModel] | None = None,
    may_be_codes: bool = False,
    **stated: Any,
) -> Iterator[Solution]:
    """Yield ever better keys that give each sign one letter, until one is plain or the effort is spent.

    Parameters
    ----------
    task : Task
        Its best key so far and its earlier key are the first starts.
    cipher : str
        The kind that the solutions are of.
    signs : Letters, optional
        By default the task's.
    seconds : float
        The effort, in about so many seconds of one core. Every model has one start however little it is.
    models : list of NgramModel, optional
        By default the task's, with word spaces and without. Where the text has none, a sign may be one.
    may_be_codes : bool
        Whether a sign that fits no letter may be left out as a code.
    **stated
        `steps`, `step_bits`, `stretch`, `key_bits` and `writing`, for `Task.proven`.
    """
    signs = task.signs if signs is None else signs
    spaced = not signs.lacks_spaces
    if models is None:
        models = task.models(spaced) + task.models(not spaced)
    if not (models and signs.counts[FIRST_GLYPH:].any() and _can_pay(task, signs, spaced, may_be_codes)):
        return
    search = _Search(task, signs, models, may_be_codes, seconds * _WORK_A_SECOND)

    def proven(sampler: Sampler, start: Key, heats: Floats) -> Solution:
        task.progress.report("Polishing the key")
        key = sampler.start(task.random, start)
        sampler.anneal(key, heats, task.random)
        margins = polish(sampler, key, task.random)
        return task.proven(cipher, sampler.values(key), sampler.model, signs=signs, margins=margins, **stated)

    best = -np.inf
    for model in search.leaders():
        sampled, sampler = search.values(model), Sampler(signs, model, task.pins)
        found = proven(sampler, sampled, np.zeros(1))
        if search.bits[model] > search.promising:
            is_close = max(best, -PLAIN_BITS) - _CLOSE_BITS < found.bits < 3 * PLAIN_BITS
            for _ in range(_REDRAWS if is_close and len(signs) < LONGEST_UNASKED else 0):
                found = max(found, proven(sampler, found.values, _REDRAWING), key=lambda each: each.bits)
        if may_be_codes or search.bits[model] > search.promising:
            found = with_codes(task, found, sampled)
        if found.bits > best:
            best = found.bits
            search.is_plain = best >= PLAIN_BITS
            yield found


class _Search:
    """The best key so far under each model, and about how many bits it saves."""

    def __init__(
        self, task: Task, signs: Letters, models: list[NgramModel], may_be_codes: bool, work: float
    ) -> None:
        self.task, self.models, self.may_be_codes = task, models, may_be_codes
        self.signs = Letters(signs.codes[: _USES_SAMPLED * max(len(signs.glyphs), 40)], signs.glyphs)
        free = {signs.glyphs[code] for code in np.unique(self.signs.codes)} - task.pins.keys()
        self.multiplicity = len(free) / len(self.signs)
        self.work, self.spent = work, 0.0
        self.promising = _PROMISING_BITS - _UNDERCOUNT * len(self.signs)
        self.is_plain = False
        self.samplers: dict[NgramModel, Sampler] = {}
        self.keys: dict[NgramModel, Ints] = {}
        self.bits = dict.fromkeys(models, -np.inf)
        self.without_key = {
            spaced: free_bits((self.signs if spaced else self.signs.unspaced()).codes)
            for spaced in {model.spaced for model in models}
        }

    def leaders(self) -> Iterator[NgramModel]:
        """Yield a model whenever its key is worth a polish, and the best one at the end."""
        settled = self.promising
        for model in self._starts():
            if self.bits[model] > settled:
                self._settle(model)
                leading = self._ranked(self.models)[:3]
                settled = self.bits[leading[0]] + 1
                yield from (each for each in leading if self.bits[each] > settled - PLAIN_BITS)
                if self.is_plain:
                    return
        yield self._ranked(self.models)[0]

    def values(self, model: NgramModel) -> Key:
        return self.samplers[model].values(self.keys[model])

    def _ranked(self, models: list[NgramModel]) -> list[NgramModel]:
        return sorted(models, key=lambda model: -self.bits[model])

    def _starts(self) -> Iterator[NgramModel]:
        """Yield each model after its starts, in rounds of ever more sweeps."""
        likely = [model for model in self.models if model.spaced == self.models[0].spaced]
        others = [model for model in self.models if model not in likely]
        earlier_key = self.task.best
        if earlier_key and earlier_key.bits > self.promising:
            for model in self.models:
                if (model.language, model.spaced) == (earlier_key.model.language, earlier_key.model.spaced):
                    yield self._run(model, 60, 1, earlier_key.values)
        for model in likely if self.task.start else ():
            yield self._run(model, 20, 1, self.task.start)
        # The sweeps that a key needs double with each 0.04 of multiplicity, or signs over length.
        most = 250 * 2 ** min(25 * self.multiplicity, 7)
        sweeps = int(np.clip(most / 16, 60, 300))
        for turn in range(ceil(log2(most / sweeps))):
            for group in (likely, others) if turn % 2 else (likely,):
                for rank, model in enumerate(self._ranked(group), 1):
                    if turn and self.spent > self.work:
                        return
                    starts = ceil(_LEADING_STARTS / rank) if turn and group is likely else 1
                    yield self._run(model, sweeps if group is likely else sweeps // 2, starts)
            sweeps *= 2

    def _settle(self, model: NgramModel) -> None:
        """Carry a promising key into each other language, and anneal it again in the best."""
        values = self.values(model)
        for other in self.models:
            if other.spaced == model.spaced or other.language == model.language:
                self._run(other, 20, 1, values)
        for other in self._ranked(self.models)[:3]:
            self._run(other, 100, 3, self.values(other))

    def _run(self, model: NgramModel, sweeps: int, starts: int, values: Key | None = None) -> NgramModel:
        if model not in self.samplers:
            self.samplers[model] = Sampler(self.signs, model, self.task.pins, self.may_be_codes)
        sampler, random = self.samplers[model], self.task.random
        hot, cool = _HOT, min(_COOL + self.multiplicity, _COOLEST_WITH_MANY_SIGNS)
        if self.may_be_codes:
            hot, cool = _HOT_WITH_CODES, _COOL
        heats = np.linspace(cool + _WARMTH if values else hot, cool, sweeps)
        heats = np.append(heats, np.linspace(cool, 0, 12))
        self.spent += _WORK_TO_PREPARE
        for _ in range(max(starts, min(4, int(_WORK_TO_PREPARE / (len(heats) * sampler.work + 1))))):
            key = sampler.start(random, values)
            for part in np.array_split(heats, ceil(10 * len(heats) * sampler.work / _WORK_A_SECOND) or 1):
                self.task.progress.report("Sampling keys", min(int(100 * self.spent / self.work), 99), 100)
                sampler.anneal(key, part, random)
                self.spent += len(part) * sampler.work
            bits = self.without_key[model.spaced] - sampler.cost(key)
            if bits > self.bits[model]:
                self.bits[model], self.keys[model] = bits, key
        return model
