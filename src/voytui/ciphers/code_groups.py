"""Which signs of a key stand for no single letter: nulls, syllables, words, and codes of unknown meaning.

4-grams propose another value for a sign, and the measure in bits decides. A sign with few uses says little
by itself, so it leans on its neighbours in the order of names: a nomenclator numbers its codes together.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers.bits import MARGIN, Reading, saving
from voytui.ciphers.gibbs import UNITS, Key, Sampler, fourgram_costs
from voytui.ciphers.gibbs_polish import polish
from voytui.ciphers.kind import Solution, Task
from voytui.ciphers.models import NgramModel
from voytui.progress import Progress
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.reference.ngram_tables import CODES, cells_of
from voytui.text.glyphs import SPACE

_GUESS_BITS = 8.0
"""What a null, a syllable or a word must save beyond its own cost, as the best of many is tried."""
_LEAST_FIT = 2.0
"""Bits a use that a group must gain over a code. One short word fits for another with up to 1.8."""
_DOUBT = 10
"""It must gain as much for so many uses more, as a few uses fit a wrong group by chance."""
_GROUPS = 150
"""The commonest of two letters, of three and of four."""
_ROUNDS = 3
_FEWEST_CODES = 3
"""In a nomenclator. One or two are more often a sign for `ij` or a slip."""
_MOST_SIGNS = 600
"""More would take many seconds, and are a code book's."""
_FEW_USES = 3
"""Up to here a sign is a letter or a code, and 4-grams alone decide."""
_MOST_USES = 30
_SLACK = 1.0
"""Bits a use. A value that 4-grams find no worse than this is still put to the measure."""
_NEIGHBOURS = np.array([1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1])
_CONTEXT = 3


def with_codes(task: Task, solution: Solution, sampled: Key | None = None) -> Solution:
    """Return the solution with any nulls, groups and codes that it has, if they save `MARGIN` bits more.

    Rare signs begin at their `sampled` values, as letters that were fitted to them bear one another out.
    """
    signs, model = solution.signs, solution.model
    if not isinstance(model, NgramModel) or len(set(signs.glyphs) - task.pins.keys()) > _MOST_SIGNS:
        return solution

    def saved(values: Key) -> float:
        return saving(signs, [values.get(sign) for sign in signs.glyphs], model)

    best, paid = solution, saved(solution.values) - solution.bits
    values = dict(solution.values)
    for sign, count in zip(signs.glyphs, signs.counts, strict=True):
        if sampled and sign in sampled and count <= _FEW_USES:
            values[sign] = sampled[sign]
    tried: Key = values
    for _ in range(_ROUNDS):
        before, offered = tried, _revalued(signs, tried, model, task.pins, task.progress)
        fixed = {sign: value for sign, value in offered.items() if sign in task.pins or not _is_letter(value)}
        sampler = Sampler(signs, model, fixed)
        key = sampler.start(task.random, offered)
        margins = polish(sampler, key, task.random)
        tried = sampler.values(key)
        bits = saved(tried) - paid
        codes = sum(value is None for sign, value in tried.items() if sign not in task.pins)
        # Giving up a doubtful letter saves a fraction of a bit, and a real code saves about three.
        if bits > max(best.bits, solution.bits + MARGIN + codes):
            cipher = "nomenclator" if codes >= _FEWEST_CODES and not solution.steps else solution.cipher
            best = replace(solution, cipher=cipher, bits=bits, values=tried, margins=margins)
        if tried == before:
            break
    if best is solution:
        return solution
    return replace(best, margins={**_other_margins(best, model), **best.margins})


def _other_margins(solution: Solution, model: NgramModel) -> dict[str, float]:
    """Return, for each null and group, the bits that its best value of another sort would lose."""
    signs = solution.signs if model.spaced else solution.signs.unspaced()
    values = [solution.values.get(sign) for sign in signs.glyphs]
    reading = Reading.of(signs.codes, values, model)
    margins = {}
    for code in np.unique(signs.codes[signs.codes >= FIRST_GLYPH]).tolist():
        value = values[code]
        if value is None or _is_letter(value):
            continue
        offers = _offers(reading, code, model, may_be_space=False)
        if value in offers:
            own = offers.pop(value)
            margins[signs.glyphs[code]] = float(min(offers.values()) - own)
    return margins


def _revalued(signs: Letters, values: Key, model: NgramModel, pins: Key, progress: Progress) -> Key:
    """Return the key after each sign that is not pinned has been offered a value of each sort."""
    own = [values.get(sign) for sign in signs.glyphs]
    reading = Reading.of((signs if model.spaced else signs.unspaced()).codes, own, model)
    free = [code for code in np.unique(signs.codes) if code >= FIRST_GLYPH and signs.glyphs[code] not in pins]
    free.sort(key=lambda code: (len(signs.glyphs[code]), signs.glyphs[code]))
    offers: dict[int, dict[str | None, float]] = {}
    for code in free:
        progress.report("Seeking codes and nulls", len(offers), 2 * len(free))
        offers[code] = _offers(reading, code, model, model.spaced and signs.lacks_spaces)
    code_odds = dict(zip(free, _code_odds(list(offers.values())), strict=True))
    for code in free:
        offers[code][None] += code_odds[code]
        if signs.counts[code] <= _FEW_USES:
            own[code] = min(offers[code], key=offers[code].__getitem__)
    saved = saving(signs, own, model)
    for done, code in enumerate(free, len(free)):
        progress.report("Seeking codes and nulls", done, 2 * len(free))
        enough = min(offers[code].values()) + _SLACK * signs.counts[code]
        for value, bits in offers[code].items():
            if signs.counts[code] > _FEW_USES and value != own[code] and bits < enough:
                tried = saving(signs, [*own[:code], value, *own[code + 1 :]], model)
                if tried - _handicap(value, code_odds[code]) > saved - _handicap(own[code], code_odds[code]):
                    own[code], saved = value, tried
    return {**{signs.glyphs[code]: own[code] for code in free}, **pins}


def _is_letter(value: str | None) -> bool:
    """Return whether a sign's value is one letter, or the word space."""
    return value is not None and len(value) == 1


def _handicap(value: str | None, code_odds: float) -> float:
    return code_odds if value is None else 0 if _is_letter(value) else _GUESS_BITS


def _code_odds(offers: list[dict[str | None, float]]) -> Floats:
    """Return the bits against each sign's being a code, from its neighbours (expectation-maximisation)."""
    against = np.array(
        [each[None] - min(each[value] for value in each if _is_letter(value)) for each in offers]
    )
    odds = np.zeros(len(offers))
    for _ in range(10 if offers else 0):
        chances = 1 / (1 + 2 ** np.clip(against + odds, -30, 30))
        letters, codes = (np.convolve(each, _NEIGHBOURS)[5:-5] + 0.25 for each in (1 - chances, chances))
        odds = np.log2(letters / codes)
    return odds


def _offers(reading: Reading, code: int, model: NgramModel, may_be_space: bool) -> dict[str | None, float]:
    """Return about how many bits a sign takes as a code, and at its best value of each length."""
    ends = np.cumsum(reading.lengths)[reading.signs == code]
    uses, spelling = len(ends), reading.spellings[code]
    padded = np.pad(reading.codes, _CONTEXT, constant_values=OTHER)
    places = ends[:_MOST_USES, None] + np.arange(_CONTEXT)
    before, after = padded[places - len(spelling)], padded[places + _CONTEXT]
    letters = np.array([*range(FIRST_GLYPH, len(model.letters)), *[SPACE] * may_be_space])
    offers: dict[str | None, float] = {}
    for choices in [np.array([[OTHER]]), letters[:, None], *(_guesses(model) if uses > _FEW_USES else [])]:
        count, size = choices.shape
        passages = np.empty((count, len(places), size + 2 * _CONTEXT), np.int32)
        passages[..., :_CONTEXT], passages[..., -_CONTEXT:] = before, after
        passages[..., _CONTEXT:-_CONTEXT] = choices[:, None]
        cells = cells_of(passages.ravel(), 4).reshape(passages.shape)[..., _CONTEXT:]
        bits = fourgram_costs(model).ravel()[cells].sum(axis=2).mean(axis=1) * uses / UNITS
        # It must also be said where the sign stands, among the places where its value could.
        rivals = np.array([len(reading.signs) - uses])
        if size and OTHER not in choices:
            read, wanted = np.sort(cells_of(reading.codes, size)), choices @ CODES ** np.arange(size)[::-1]
            rivals = read.searchsorted(wanted, "right") - read.searchsorted(wanted)
            rivals -= uses * (choices == spelling).all(axis=1) if size == len(spelling) else 0
            # The value is stated, and so is the sign's share of its uses.
            bits += np.log2(1 + rivals) / 2 - np.log2(np.maximum(model.shares[choices], 2.0**-10)).sum(axis=1)
        bits += (rivals + uses) * np.log2(rivals + uses) - rivals * np.log2(np.maximum(rivals, 1))
        value = None if OTHER in choices else "".join(model.letters[each] for each in choices[bits.argmin()])
        if size < 2 or bits.min() < offers[None] - _LEAST_FIT * (uses + _DOUBT):
            offers[value] = bits.min() + _handicap(value, 0)
    return offers


@lru_cache(maxsize=4)
def _guesses(model: NgramModel) -> list[Ints]:
    """Return the null, and the commonest groups of each length, as rows of letters' codes."""
    cells, counts = model.fourgrams
    found = [np.zeros((1, 0), np.intp)]
    for size in (2, 3, 4):
        distinct, which = np.unique(cells % CODES**size, return_inverse=True)
        groups = np.array(
            np.unravel_index(distinct[np.argsort(-np.bincount(which, counts))], (CODES,) * size)
        ).T
        found.append(groups[groups.min(axis=1) >= FIRST_GLYPH][:_GROUPS])
    return found
