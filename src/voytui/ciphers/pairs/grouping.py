"""Homophonic keys for long texts, by expectation-maximisation on the pairs of signs."""

from dataclasses import replace

import numpy as np

from voytui.arrays import Bools, Floats, Ints
from voytui.ciphers.pairs import many_to_one, one_to_one
from voytui.ciphers.pairs.searcher import Scope, Searcher
from voytui.ciphers.pairs.writing import Writing
from voytui.reference.key_tables import SEARCHED
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.text.glyphs import SPACE

_GROUPINGS_POLISHED = 5
_CARRIED = 2
_LEANING = 3


def keys_with_many_signs(
    searcher: Searcher, text: Letters, writing: Writing, scope: Scope
) -> list[tuple[int, Ints]]:
    """Group the signs by a few languages' tables, then take each group as a glyph and search them all."""
    form = writing.form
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
    """Keys from random starts, and then from the best of those carried into every language.

    A start often ends with the signs half sorted in the wrong language, from where the right one is near.
    """
    seeds = _seed_tables(searcher, form, scope)
    signs = text.pair_shares(min(len(text.glyphs), many_to_one.MOST_SIGNS))

    def fitted(tables: Ints, leanings: Floats | float) -> tuple[Ints, Ints]:
        pairs = searcher.tables.roots(form, tables) ** 2
        pairs /= pairs.sum(axis=(1, 2), keepdims=True)
        possible = _possible(searcher, text, form, scope, tables, len(signs))
        runs, rows = many_to_one.fit_signs(signs, pairs, np.asarray(possible * leanings, np.float32))
        rows[:, :FIRST_GLYPH] = SPACE, OTHER
        return tables[runs], rows

    tables, rows = fitted(np.repeat(seeds, scope.starts), 1)
    found = [(int(tables[0]), rows[0])]
    best = searcher.leaders(tables, _CARRIED, 1, replace(scope, language=None))
    carried = np.concatenate([_carried(searcher, signs, form, rows[place], seeds) for place in best])
    leanings = 1 + _LEANING * (carried[:, None, :] == np.arange(SEARCHED)[:, None])
    tables, rows = fitted(np.tile(seeds, len(best)), leanings)
    found += zip(tables.tolist(), rows, strict=True)
    return [(table, searcher.whole_key(text, form, scope, table, each)) for table, each in found]


def _possible(searcher: Searcher, text: Letters, form: int, scope: Scope, tables: Ints, signs: int) -> Bools:
    """By table, row of its pairs and sign: may the sign stand for that letter?"""
    possible = np.ones((len(tables), SEARCHED, signs), bool)
    possible[:, :, :FIRST_GLYPH] = False
    possible[:, SPACE] &= text.lacks_spaces
    possible[:, SPACE, SPACE] = True
    possible[:, :, OTHER] = True
    pinned = searcher.pinned(tables, form, scope, signs).transpose(0, 2, 1) > 0
    return np.where(pinned.any(axis=1, keepdims=True), pinned, possible)


def _carried(searcher: Searcher, signs: Floats, form: int, rows: Ints, tables: Ints) -> Ints:
    """By table and sign: the row that its group takes there."""
    member = np.eye(SEARCHED, dtype=np.float32)[rows]
    keys, _ = one_to_one.best_keys(np.sqrt(member.T @ signs @ member), searcher.tables.roots(form, tables))
    return keys[:, rows]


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
