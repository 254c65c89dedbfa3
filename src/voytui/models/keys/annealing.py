"""Keys for short texts, whose pairs say too little: many keys at once are annealed on triples."""

from dataclasses import replace

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.models.keys.polishing import Polisher
from voytui.models.keys.search import Scope, Searcher, keeping_pins, polisher_for
from voytui.models.keys.spelling_model import SpellingModel
from voytui.reference.letters import FIRST_GLYPH, OTHER, UNKNOWN, Letters
from voytui.text.glyphs import SPACE

LONGEST_ANNEALED = 2000
"""Glyphs. Beyond this, pairs are enough."""
ANNEALED_LANGUAGES = 24
_LETTERS = 32
_POOLED = 4
_GLYPHS_A_LANGUAGE = 5000
"""A language's starts, times the text's length. It keeps the cost level."""
_STARTS = (4, 24)
_RETRIED = 3
"""The languages that did best then share a third as many starts again as all had."""
_HEAT = np.geomspace(0.45, 0.15, 50).astype(np.float32)
"""In nats for each time that a glyph occurs."""
_STARTING_LETTERS = 12


def annealed_keys(
    searcher: Searcher, text: Letters, form: int, scope: Scope, tables: list[int]
) -> list[tuple[int, Ints]]:
    """The best key into each of these tables, the best first."""
    models = [_model(searcher, table, form, scope) for table in tables]
    polishers = [polisher_for(text, form, scope, model) for model in models]
    random = np.random.default_rng(0)
    best: dict[int, tuple[float, Ints]] = {}

    def run(chosen: list[int], starts: int) -> None:
        owners = np.repeat(chosen, starts)
        keys = random.integers(FIRST_GLYPH, FIRST_GLYPH + _STARTING_LETTERS, (len(owners), len(text.glyphs)))
        keys[:, :FIRST_GLYPH] = SPACE, OTHER
        keys = np.array(
            [keeping_pins(key, models[owner].letters, scope) for owner, key in zip(owners, keys, strict=True)]
        )
        _anneal(polishers, owners, keys, not text.lacks_spaces, random)
        for owner, key in zip(owners.tolist(), keys, strict=True):
            score = polishers[owner].score(key)
            if owner not in best or score > best[owner][0]:
                best[owner] = score, key

    def ranked() -> list[int]:
        return sorted(best, key=lambda owner: -best[owner][0])

    starts = int(np.clip(_GLYPHS_A_LANGUAGE // len(text), *_STARTS))
    run(list(range(len(tables))), starts)
    asked_for = [owner for owner, table in enumerate(tables) if searcher.language[table] == scope.language]
    run(ranked()[:_RETRIED] + asked_for * _RETRIED, starts * ANNEALED_LANGUAGES // (3 * _RETRIED))
    found = []
    for owner in ranked():
        # The pooled model's own letters follow those of the table.
        key = best[owner][1]
        found.append((tables[owner], np.where(key < len(searcher.tables.letters(tables[owner])), key, OTHER)))
    return found


def _model(searcher: Searcher, table: int, form: int, scope: Scope) -> SpellingModel:
    """The table pooled with others of its language, and cut or filled to the size that all must share."""
    pool = dict.fromkeys([table, *searcher.tables_of(searcher.language[table], scope, _POOLED)])
    model = SpellingModel.pooled([searcher.model(each, form) for each in pool], np.ones(len(pool)))
    triples = model.triples[:_LETTERS, :_LETTERS, :_LETTERS]
    triples = np.pad(triples, (0, _LETTERS - len(triples)))
    return replace(
        model, letters=[*model.letters, *[UNKNOWN] * _LETTERS][:_LETTERS], triples=triples / triples.sum()
    )


def _anneal(
    polishers: list[Polisher], owners: Ints, keys: Ints, has_spaces: bool, random: np.random.Generator
) -> None:
    """Draw each glyph's letter in turn by its likelihood, ever less at random. `keys` is changed in place."""
    uses = polishers[0]
    rows = np.concatenate([each.rows for each in polishers])
    first_rows = (owners * len(uses.rows))[:, None]
    barred = np.array([np.where(each.allowed, 0, -np.inf) for each in polishers], np.float32)[owners]
    barred[:, [OTHER, SPACE] if has_spaces else OTHER] = -np.inf
    glyph_counts = uses.glyph_counts.astype(int)
    letter_counts = np.array([np.bincount(key, glyph_counts, _LETTERS) for key in keys]).astype(int)
    counts = np.arange(glyph_counts.sum() + 1)
    n_log_n: Floats = (counts * np.log(np.maximum(counts, 1))).astype(np.float32)
    every = np.arange(len(keys))
    for heat in _HEAT:
        # The largest of scores with Gumbel noise is a draw in proportion to their likelihoods.
        uniform = random.random((len(glyph_counts), *barred.shape), np.float32).clip(1e-7, 1 - 1e-7)
        noise = -np.log(-np.log(uniform)) * heat
        for glyph in np.flatnonzero(uses.free).tolist():
            count = int(glyph_counts[glyph])
            own = uses.uses_of(glyph)
            letter_counts[every, keys[:, glyph]] -= count
            others = (keys[:, uses.use_glyphs[:, own]] * uses.use_strides[:, own]).sum(axis=1)
            scores = uses.use_counts[own] @ rows.take(first_rows + uses.use_offsets[own] + others, axis=0)
            scores += n_log_n[letter_counts] - n_log_n[letter_counts + count] + count * noise[glyph]
            scores += barred
            keys[:, glyph] = scores.argmax(axis=1)
            letter_counts[every, keys[:, glyph]] += count
