"""Keys for signs that come from one table when they open a word, and from others when they end or fill it.

A sign's table is then known from the spaces. Both codes are told it, or a key could gain by reading one
table as vowels and another as consonants.
"""

from dataclasses import replace

import numpy as np

from voytui.arrays import Ints
from voytui.ciphers import adaptive
from voytui.ciphers.bits import Reading, cost_of_key, judged, language_bits
from voytui.ciphers.gibbs import Key, Sampler
from voytui.ciphers.gibbs_polish import polish
from voytui.ciphers.kind import Solution, Task
from voytui.ciphers.models import NgramModel
from voytui.ciphers.verbose.cutting import GOES_ON, list_bits, order_bits, tables_of
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.text.model import Text, window_places
from voytui.text.steps.split import BY_PLACE, glyphs_in
from voytui.text.stream import intern

_HEATS = np.append(np.linspace(0.8, 0.3, 70), [0.2, 0.1, 0])
"""In bits for each use of a sign."""
_WARM = _HEATS[-25:]
_USES_SAMPLED = 25
"""For each sign, on average."""
_WINDOWS = 8
_LEADERS = 4
_STARTS = 4
"""Each language has one start, and the leaders have so many more."""
_TABLES = 4
_STRENGTHS = np.array([6, 24, 100, 400, 1e5])[:, None]
"""How many uses of a sign outweigh the tables' frequencies in telling the next."""


def best_key(task: Task, text: Text, signs: Letters, step: str, start: Key | None) -> Solution | None:
    """Return the best key under the task's models, by Gibbs sampling from `start` or from random keys."""
    models = task.models(spaced=False)
    if not models:
        return None
    tables = tables_of(signs.glyphs, BY_PLACE)
    places = window_places(len(signs), _USES_SAMPLED * len(signs.glyphs) // _WINDOWS, _WINDOWS)
    sample = replace(signs, codes=signs.codes[places])
    found: dict[NgramModel, tuple[float, Key]] = {}

    def anneal(model: NgramModel, starts: int, values: Key | None) -> None:
        sampler = Sampler(sample, model, task.pins, tables=tables)
        for _ in range(starts):
            task.progress.report("Sampling keys for groups", len(found), len(models))
            key = sampler.start(task.random, values)
            sampler.anneal(key, _WARM if values else _HEATS, task.random)
            if model not in found or sampler.cost(key) < found[model][0]:
                found[model] = sampler.cost(key), sampler.values(key)

    def leaders() -> list[NgramModel]:
        return sorted(found, key=lambda each: found[each][0])[:_LEADERS]

    for model in models:
        anneal(model, 1, start)
    for model in leaders() if start is None else ():
        anneal(model, _STARTS, None)
    for model in leaders()[1:]:
        anneal(model, 1, found[leaders()[0]][1])
    model = leaders()[0]
    sampler = Sampler(signs, model, task.pins, tables=tables)
    key = sampler.start(task.random, found[model][1])
    margins = polish(sampler, key, task.random)
    values = sampler.values(key)
    reading = Reading.of(judged(signs, spaced=False), [values.get(sign) for sign in signs.glyphs], model)
    spelt = [glyphs_in(sign, text, BY_PLACE) for sign in signs.glyphs]
    bits = _saving(reading, tables[reading.signs], spelt) - task.naming_bits(model)
    return Solution("verbose", bits, model, signs, values, (step,), margins=margins)


def _saving(reading: Reading, tables: Ints, spelt: list[list[str]]) -> float:
    """Return what `bits.saving` would if both codes knew each sign's table, less any loss by the cut."""
    signs = reading.signs
    before = np.append(OTHER, signs[:-1])
    table_bits = adaptive.free_bits(tables)
    uses = adaptive.earlier(signs)
    in_table = np.bincount(tables[uses == 0])[tables]
    by_frequency = adaptive.updated(1 / in_table, (uses, adaptive.earlier(tables)), in_table / 2)
    seen = adaptive.earlier(before * len(spelt) + signs), adaptive.earlier(before * _TABLES + tables)
    in_pairs = adaptive.bits_of(adaptive.cheapest(adaptive.updated(by_frequency, seen, _STRENGTHS)))
    without_key = min(in_pairs, adaptive.free_bits(signs) - table_bits)

    ends = [[] if table & GOES_ON else [" "] for table in tables.tolist()]
    glyphs, _ = intern(
        glyph for sign, end in zip(signs.tolist(), ends, strict=True) for glyph in spelt[sign] + end
    )
    listed = sum(
        list_bits([spelt[sign] for sign in np.unique(signs[tables == each])]) for each in set(tables)
    )
    lost_by_cut = max(0, listed + table_bits + without_key - adaptive.free_bits(glyphs))

    choices = intern(map(str, reading.spellings))[0][signs] * _TABLES + tables
    choice_bits = adaptive.choice_bits(
        (uses, adaptive.earlier(choices)), np.bincount(choices[uses == 0])[choices]
    )
    with_key = cost_of_key(reading) + choice_bits + language_bits(reading.codes, reading.model)
    # Merging signs that behave alike shortens any text. Only what the language adds is proof.
    letters = reading.codes[reading.codes >= FIRST_GLYPH]
    by_language = adaptive.free_bits(letters) - language_bits(reading.codes, reading.model)
    return float(min(without_key - with_key, by_language - order_bits(len(set(letters)))) - lost_by_cut)
