"""Keys with many signs for one letter."""

from dataclasses import replace

import numpy as np

from voytui.arrays import Ints
from voytui.models.keys import many_to_one
from voytui.models.keys.search import Scope, Searcher
from voytui.models.keys.writing import Writing
from voytui.reference.key_tables import SEARCHED
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.text.glyphs import SPACE

_GROUPINGS_POLISHED = 5


def keys_with_many_signs(
    searcher: Searcher, text: Letters, form: int, scope: Scope
) -> list[tuple[int, Ints]]:
    """Group the signs by a few languages' tables, then take each group as a glyph and search them all."""
    writing = Writing(form, many=True)
    groupings = [
        searcher.polished(text, writing, scope, table, key)
        for table, key in _groupings(searcher, text, form, scope)
    ]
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
    """A typical table for each of the languages that have most."""
    usable = np.flatnonzero(scope.tables)
    attested = np.bincount(searcher.language[usable])
    seeds = []
    for language in np.argsort(-attested, kind="stable")[
        : min(scope.seed_languages, np.count_nonzero(attested))
    ]:
        tables = usable[searcher.language[usable] == language]
        shapes = searcher.signatures(form)[:, tables]
        seeds.append(
            tables[((shapes - np.median(shapes, axis=1, keepdims=True)) ** 2).sum(axis=(0, 2)).argmin()]
        )
    asked_for = usable[searcher.language[usable] == scope.language]
    return np.concatenate(
        [seeds, np.resize(asked_for, scope.seed_languages if len(asked_for) else 0)]
    ).astype(int)
