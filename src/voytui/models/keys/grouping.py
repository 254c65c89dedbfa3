"""Keys with many signs for one letter."""

from dataclasses import replace

import numpy as np

from voytui.arrays import Ints
from voytui.models.keys import many_to_one
from voytui.models.keys.annealing import ANNEALED_LANGUAGES, annealed_keys
from voytui.models.keys.search import Scope, Searcher
from voytui.models.keys.writing import Writing
from voytui.reference.key_tables import SEARCHED
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.text.glyphs import SPACE

_GROUPINGS_POLISHED = 5


def keys_with_many_signs(
    searcher: Searcher, text: Letters, writing: Writing, scope: Scope
) -> list[tuple[int, Ints]]:
    """Group the signs by a few languages' tables, then take each group as a glyph and search them all."""
    form = writing.form
    if writing.annealed:
        seeds = _seed_tables(searcher, form, replace(scope, seed_languages=ANNEALED_LANGUAGES))
        keys = annealed_keys(searcher, text, form, scope, list(dict.fromkeys(seeds.tolist())))
    else:
        keys = _groupings(searcher, text, form, scope)
    leaders = searcher.leaders(np.array([table for table, _ in keys]), _GROUPINGS_POLISHED, 2, scope)
    groupings = [searcher.polished(text, writing, scope, *keys[place]) for place in leaders]
    best = max(groupings, key=lambda each: each.fit.gain)
    letters = searcher.tables.letters(best.table)
    names = [scope.pins.get(glyph, letters[letter]) for glyph, letter in enumerate(best.key.tolist())]
    grouped = Letters.ranked(text.codes, names)
    code_of = {name: code for code, name in enumerate(grouped.glyphs)}
    group = np.array([code_of.get(name, OTHER) for name in names])
    pins = {code_of[letter]: letter for letter in scope.pins.values() if letter in code_of}
    found = {table: key[group] for table, key in searcher.keys(grouped, form, replace(scope, pins=pins))}
    for each in sorted(groupings, key=lambda each: each.fit.gain):
        if each is best or searcher.language[each.table] == scope.language:
            found[each.table] = each.key
    return list(found.items())


def _groupings(searcher: Searcher, text: Letters, form: int, scope: Scope) -> list[tuple[int, Ints]]:
    tables = np.repeat(_seed_tables(searcher, form, scope), scope.starts)
    size = min(len(text.glyphs), many_to_one.MOST_SIGNS)
    possible = np.ones((len(tables), SEARCHED, size), bool)
    possible[:, :, :FIRST_GLYPH] = False
    possible[:, SPACE] &= not text.has_spaces
    possible[:, SPACE, SPACE] = True
    possible[:, :, OTHER] = True
    if scope.pins:
        pinned = searcher.pinned(tables, form, scope, size).transpose(0, 2, 1) > 0
        possible = np.where(pinned.any(axis=1, keepdims=True), pinned, possible)
    pairs = searcher.tables.roots(form, tables) ** 2
    pairs /= pairs.sum(axis=(1, 2), keepdims=True)
    runs, rows = many_to_one.fit_signs(text.pair_shares(size), pairs, possible, seed=0)
    rows[:, :FIRST_GLYPH] = SPACE, OTHER
    return [
        (int(tables[runs[place]]), searcher.whole_key(text, form, scope, tables[runs[place]], rows[place]))
        for place in searcher.leaders(tables[runs], _GROUPINGS_POLISHED, 2, scope)
    ]


def _seed_tables(searcher: Searcher, form: int, scope: Scope) -> Ints:
    """A typical table for each of the languages that have most, and as many for one that is asked for."""
    usable = np.flatnonzero(scope.tables)
    attested = np.bincount(searcher.language[usable])
    languages = np.argsort(-attested, kind="stable")[: min(scope.seed_languages, np.count_nonzero(attested))]

    def typical(language: int) -> int:
        tables = usable[searcher.language[usable] == language]
        shapes = searcher.signatures(form)[:, tables]
        oddness = ((shapes - np.median(shapes, axis=1, keepdims=True)) ** 2).sum(axis=(0, 2))
        return int(tables[oddness.argmin()])

    seeds = list(map(typical, languages))
    if scope.language is not None and scope.language in searcher.language[usable]:
        seeds += [typical(scope.language)] * scope.seed_languages
    return np.array(seeds)
