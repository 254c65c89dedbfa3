"""From a text's glyphs to the tables that fit it best, each with a key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from voytui.arrays import Bools, Floats, Ints
from voytui.ciphers.pairs import one_to_one, relatives
from voytui.ciphers.pairs.polishing import Polisher
from voytui.ciphers.pairs.spelling_model import Fit, SpellingModel
from voytui.ciphers.pairs.writing import Writing
from voytui.reference.key_tables import SEARCHED, SPELT, UNSPACED, VOWELLESS, KeyTables
from voytui.reference.letters import OTHER, Letters, vowels_among
from voytui.text.glyphs import SPACE

FINALISTS = 14
_RELATIVES = 6
_SHARING_WORDS = 5
_RETRIED_BELOW = 0.9
_SHORTLIST = 160
_SHORTLISTED_OF_A_LANGUAGE = 8
_FINALISTS_OF_A_LANGUAGE = 4
_POLISHED = 3
_POOLED = 4
_POOL_SHARPNESS = 10
_LEAST_AGREEMENT = 0.75
_PIN_BONUS = 1.0
_BATCH = 128
"""Tables whose arrays fit the processor's cache."""
_MODELS_KEPT = 48
_WORD_LISTS_KEPT = 400


@dataclass(frozen=True)
class Scope:
    """What a search may use, and what it must keep."""

    tables: Bools
    pins: Mapping[int, str] = field(default_factory=dict)
    """The letter of each pinned glyph, by the glyph's code."""
    start: Sequence[str] = ()
    """By glyph: its letter under a key in hand, which the search should better or keep."""
    language: int | None = None
    """One whose tables are finalists however they fit."""
    seed_languages: int = 40
    """With many signs for one letter: the languages that the signs are grouped by, best attested first."""
    starts: int = 2
    least_overlap: float = 0
    """Of pairs. Where no table reaches it, the search ends there."""


@dataclass(frozen=True)
class Candidate:
    table: int
    key: Ints
    """By glyph: the code of its letter in the table."""
    fit: Fit

    @property
    def promise(self) -> float:
        """Enough to choose which keys to polish. The calibration ranks them afterwards."""
        return self.fit.triples + self.fit.long_words


class Searcher:
    """Searches one reference's tables. `codes` has each table's language, and `language` a number for it."""

    def __init__(self, tables: KeyTables, codes: Sequence[str]) -> None:
        self.tables = tables
        self.codes = codes
        self.language = np.unique(codes, return_inverse=True)[1]
        self.model = lru_cache(_MODELS_KEPT)(self._model)
        self.word_list = lru_cache(_WORD_LISTS_KEPT)(tables.word_list)
        self.signatures = lru_cache(self._signatures)

    def _model(self, table: int, form: int) -> SpellingModel:
        return SpellingModel.of(self.tables, table, form, self.codes[table])

    def _signatures(self, form: int) -> Floats:
        batches = [slice(start, start + _BATCH) for start in range(0, len(self.tables), _BATCH)]
        found = [one_to_one.signatures(self.tables.roots(form, batch)) for batch in batches]
        return np.ascontiguousarray(np.concatenate(found).transpose(1, 0, 2))

    def tables_of(self, language: int, scope: Scope, most: int) -> list[int]:
        """Return up to `most` of the language's tables, evenly spread."""
        alike = np.flatnonzero(scope.tables & (self.language == language))
        return list(alike[:: 1 + len(alike) // most].tolist())

    def with_form(self, scope: Scope, form: int) -> Scope:
        """A table in a script without vowels has no form without them."""
        return replace(scope, tables=scope.tables & (self.signatures(form)[0, :, 0] > 0))

    def finalists(
        self, text: Letters, writing: Writing, scope: Scope, keys: list[tuple[int, Ints]]
    ) -> list[Candidate]:
        """These tables and their leader's relatives, the most promising first and polished."""
        best: dict[int, Candidate] = {}

        def try_key(table: int, key: Ints) -> None:
            tried = self._tried(text, writing.form, table, key)
            best[table] = max(tried, best.get(table, tried), key=lambda each: each.promise)

        for table, key in keys:
            try_key(table, key)
        leader = max(best.values(), key=lambda each: each.promise)
        reading = self.tables.alphabets[leader.table][leader.key]
        for table, key in self._fitting(text, writing.form, scope, reading):
            if table not in best or best[table].promise < _RETRIED_BELOW * leader.promise:
                try_key(table, key)
        found = sorted(best.values(), key=lambda each: -each.promise)
        asked_for = [place for place, each in enumerate(found) if self.language[each.table] == scope.language]
        for place in {*range(min(_POLISHED, len(found))), *asked_for}:
            found[place] = self.polished(text, writing, scope, found[place].table, found[place].key)
        return sorted(found, key=lambda each: -each.promise)

    def finished(
        self, text: Letters, writing: Writing, scope: Scope, found: list[Candidate], place: int
    ) -> tuple[SpellingModel, Ints]:
        """Return one finalist's table pooled with the next best, and its key polished on that model."""
        chosen = found[place]
        alphabet = self.tables.alphabets[chosen.table]
        others = [
            each
            for each in found
            if each is not chosen
            and scope.language in (None, self.language[each.table])
            and (self.tables.alphabets[each.table][each.key] == alphabet[chosen.key]) @ text.counts
            > _LEAST_AGREEMENT * len(text)
        ]
        pool = [chosen, *others[: _POOLED - 1]]
        promises = np.minimum([each.promise for each in pool], chosen.promise)
        weights = {
            each.table: np.exp(_POOL_SHARPNESS * promise)
            for each, promise in zip(pool, promises, strict=True)
        }
        models = [self.model(table, writing.form) for table in weights]
        model = SpellingModel.pooled(models, np.array(list(weights.values())))
        polisher = polisher_for(text, writing.form, scope, model)
        return model, polisher.polished(keeping_pins(chosen.key, model.letters, scope))

    def polished(self, text: Letters, writing: Writing, scope: Scope, table: int, key: Ints) -> Candidate:
        key = polisher_for(text, writing.form, scope, self.model(table, writing.form)).polished(key)
        return self._tried(text, writing.form, table, key)

    def _tried(self, text: Letters, form: int, table: int, key: Ints) -> Candidate:
        return Candidate(table, key, self.model(table, form).fit(text, key))

    def keys(self, text: Letters, form: int, scope: Scope) -> list[tuple[int, Ints]]:
        roots = np.sqrt(text.pair_shares(SEARCHED))
        own = one_to_one.signatures(roots[None])[0]
        order = np.argsort(one_to_one.unlikeness(own, self.signatures(form)))
        order = order[scope.tables[order]]
        shortlist = order[self.leaders(order, _SHORTLIST, _SHORTLISTED_OF_A_LANGUAGE, scope)]
        bonus = _PIN_BONUS * self.pinned(shortlist, form, scope, SEARCHED) if scope.pins else None
        keys, overlaps = one_to_one.best_keys(roots, self.tables.roots(form, shortlist), bonus)
        if overlaps.max() < scope.least_overlap:
            return []
        order = np.argsort(-overlaps)
        places = order[self.leaders(shortlist[order], FINALISTS, _FINALISTS_OF_A_LANGUAGE, scope)]
        return [
            (table, self.whole_key(text, form, scope, table, key))
            for table, key in zip(shortlist[places].tolist(), keys[places], strict=True)
        ]

    def leaders(self, tables: Ints, most: int, of_a_language: int, scope: Scope) -> Ints:
        """The places of the first tables, with no language crowding out the rest."""
        languages = self.language[tables]
        places = np.flatnonzero(_occurrence(languages) < of_a_language)
        return np.asarray(places[(np.arange(len(places)) < most) | (languages[places] == scope.language)])

    def pinned(self, tables: Ints, form: int, scope: Scope, glyphs: int) -> Floats:
        """By table, glyph and row of the table's pairs: 1 where a pin joins the two."""
        wanted = np.full(glyphs, -1)
        for glyph, letter in scope.pins.items():
            if glyph < glyphs and letter in self.tables.names:
                wanted[glyph] = self.tables.names.index(letter)
        return np.asarray(self.tables.row_names(form)[tables, None, :] == wanted[:, None], np.float32)

    def keys_giving(
        self, text: Letters, form: int, scope: Scope, reading: Sequence[str]
    ) -> list[tuple[int, Ints]]:
        """Return the tables that best fit a reading, a letter for each glyph, with its key in each."""
        names = np.array([self._place_of.get(letter, OTHER) for letter in reading], int)
        if not len(names) or text.counts[names != OTHER].sum() < _LEAST_AGREEMENT * len(text):
            return []
        return list(self._fitting(text, form, scope, names))

    @cached_property
    def _place_of(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.tables.names)}

    def _fitting(self, text: Letters, form: int, scope: Scope, names: Ints) -> Iterator[tuple[int, Ints]]:
        """The tables that best fit one reading, with its key. The shortlist may have missed them.

        `names` has each glyph's letter, as a place in `KeyTables.names`.
        """
        rankings = [(relatives.by_pairs(self.tables, text, form, names), _RELATIVES, 2)]
        if form == SPELT:
            rankings.append((relatives.by_words(self.tables, text, names), _SHARING_WORDS, 1))
        tables: list[int] = []
        for scores, most, of_a_language in rankings:
            order = np.argsort(-scores, kind="stable")
            order = order[scope.tables[order]]
            tables += order[self.leaders(order, most, of_a_language, scope)].tolist()
        for table in dict.fromkeys(tables):
            matches = names[:, None] == self.tables.alphabets[table]
            key = np.where(matches.any(axis=1), matches.argmax(axis=1), OTHER)
            yield table, keeping_pins(key, self.tables.letters(table), scope)

    def whole_key(self, text: Letters, form: int, scope: Scope, table: int, rows: Ints) -> Ints:
        """A key for every glyph, from the rows of the table's pairs that the commonest glyphs took."""
        key = np.full(len(text.glyphs), OTHER)
        key[: len(rows)] = self.tables.row_codes(form)[table, rows][: len(key)]
        return keeping_pins(key, self.tables.letters(table), scope)


def polisher_for(text: Letters, form: int, scope: Scope, model: SpellingModel) -> Polisher:
    """Return a polisher that may change any glyph but the pinned, to the letters that this form has."""
    free = np.ones(len(text.glyphs), bool)
    free[[SPACE, OTHER, *scope.pins]] = False
    allowed = ~vowels_among(model.letters) if form == VOWELLESS else np.ones(len(model.letters), bool)
    allowed[SPACE] = form != UNSPACED
    return Polisher(text, model, free, allowed)


def keeping_pins(key: Ints, letters: list[str], scope: Scope) -> Ints:
    """Return the key with each pinned glyph at its letter, or at `OTHER` if the table lacks that."""
    key = key.copy()
    for glyph, letter in scope.pins.items():
        key[glyph] = letters.index(letter) if letter in letters else OTHER
    return key


def _occurrence(values: Sequence[int] | Ints) -> Ints:
    """How many equal values come before each."""
    order = np.argsort(values, kind="stable")
    ordered = np.asarray(values)[order]
    before = np.empty(len(order), np.intp)
    before[order] = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    return before
