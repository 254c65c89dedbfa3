"""Cribs: from plain text that a cipher is known to hold, to the pins that each place for it implies."""

from collections.abc import Iterator

import numpy as np

from voytui.ciphers.gibbs import Key, Sampler
from voytui.ciphers.kind import Crib, Task
from voytui.ciphers.models import NgramModel, encoded
from voytui.reference.letters import OTHER, Letters, written_glyphs
from voytui.reference.ngram_tables import base_letters

_MOST_SAMPLED = 400
_MOST_KEPT = 5
_SAMPLED_SIGNS = 1000
_HEATS = np.append(np.linspace(0.8, 0.5, 150), np.linspace(0.5, 0, 10))


def crib_pins(task: Task) -> list[Key]:
    """Return the task's pins with those of all its cribs, for the few likeliest ways to place them.

    A crib fits where no sign would get two letters, so the list may be empty. Places are ranked by the best
    key that a short search finds around them, in the language that the cribs look most like.
    """
    signs = written_glyphs(task.text).unspaced()
    found = [task.pins]
    for crib in sorted(task.cribs, key=lambda each: (each.position is None, -len(each.plain))):
        placed = {frozenset(each.items()): each for pins in found for each in _placed(signs, crib, pins)}
        # The fewer signs a place takes, the more of the crib's repeated letters it bears out.
        found = _likeliest(task, sorted(placed.values(), key=len)[:_MOST_SAMPLED])[:_MOST_KEPT]
    return found


def _placed(signs: Letters, crib: Crib, pins: Key) -> Iterator[Key]:
    """Yield the pins for each place where the crib fits."""
    letters = base_letters(crib.plain)
    codes = signs.codes.tolist()
    starts = range(len(codes) - len(letters) + 1)
    for start in starts if crib.position is None else starts[crib.position : crib.position + 1]:
        own = dict(pins)
        covered = zip(codes[start : start + len(letters)], letters, strict=True)
        if all(code == OTHER or own.setdefault(signs.glyphs[code], each) == each for code, each in covered):
            yield own


def _likeliest(task: Task, placements: list[Key]) -> list[Key]:
    signs = Letters(task.signs.codes[:_SAMPLED_SIGNS], task.signs.glyphs)
    plain = " ".join(crib.plain for crib in task.cribs)

    def fit(model: NgramModel) -> float:
        return float(np.log(model.predictions(encoded(plain, model))[0]).sum())

    model = max(task.models(not signs.lacks_spaces), key=fit, default=None)
    if model is None or len(placements) < 2:
        return placements
    costs: list[float] = []
    for pins in placements:
        task.progress.report("Placing the crib", len(costs), len(placements))
        sampler = Sampler(signs, model, pins)
        key = sampler.start(task.random)
        sampler.anneal(key, _HEATS, task.random)
        costs.append(sampler.cost(key))
    return [placements[each] for each in np.argsort(costs)]
