"""From a task to the pair search's finalists, and from their leader to a solution."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from voytui.arrays import Ints
from voytui.ciphers.beyond_pairs import with_second_proof
from voytui.ciphers.kind import Solution, Task
from voytui.ciphers.library import Library
from voytui.ciphers.models import LanguageModel
from voytui.ciphers.naming.calibration import Finalists
from voytui.ciphers.naming.likeness import measured
from voytui.ciphers.pairs.grouping import keys_with_many_signs
from voytui.ciphers.pairs.searcher import Candidate, Scope
from voytui.ciphers.pairs.writing import Writing
from voytui.ciphers.sample import Sample
from voytui.reference.key_tables import SEARCHED, SPELT, UNSPACED, VOWELLESS
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters, letters_in

_LONG = 2000
_HOPELESS_OVERLAP = 0.8
"""In a long text, 199 in 200 right keys overlap by 0.85 or more. A further writing under this is dropped."""
_WIDE_SEED_LANGUAGES = 120
_WIDE_STARTS = 3
_SHORT = 600
_MOST_UNSEARCHED = 0.05
"""In a shorter text, or one with more of its signs beyond the table of pairs, the search can miss the key
that leaves each letter as it is."""
_LEAST_USES_OF_A_SIGN = 6
"""With fewer on average, the table of pairs is too thin to group homophones by."""


def scope_of(task: Task, sample: Sample) -> Scope:
    """Return the tables that may be searched, with the pins and the language that must be kept."""
    library = task.library
    asked_for = np.array(library.searcher.codes) == task.language
    scope = Scope(library.usable, sample.pins, sample.under(task.start) if task.start else ())
    if task.wide:
        scope = replace(scope, seed_languages=_WIDE_SEED_LANGUAGES, starts=_WIDE_STARTS)
    if task.language:
        scope = replace(scope, language=int(library.searcher.language[asked_for][0]))
    if sample.pins:
        # A table in another script could not keep the pins.
        names = library.tables.names
        places = [names.index(each) for each in sample.pins.values() if each in names]
        kept = np.isin(library.tables.alphabets, places).sum(axis=1)
        scope = replace(scope, tables=library.usable & ((2 * kept >= kept.max()) | asked_for))
    return scope


def finalists_for(
    library: Library, text: Letters, writing: Writing, scope: Scope
) -> tuple[list[Candidate], Finalists]:
    """Return the tables that fit best, with their keys and their measures. `text` has the writing undone."""
    searcher = library.searcher
    form = writing.form
    usable = searcher.with_form(scope, form)
    keys: list[tuple[int, Ints]] = []
    if usable.tables.any():
        if len(scope.pins) < len(text.glyphs) - FIRST_GLYPH:
            search = keys_with_many_signs(searcher, text, writing, usable) if writing.many else None
            keys += search or searcher.keys(text, form, usable)
        keys += searcher.keys_giving(text, form, usable, scope.start)
        if len(text) < _SHORT or text.counts[SEARCHED:].sum() > _MOST_UNSEARCHED * len(text):
            keys += searcher.keys_giving(text, form, usable, [glyph.lower() for glyph in text.glyphs])
    found = searcher.finalists(text, writing, usable, keys) if keys else []
    tables = np.array([each.table for each in found], int)
    attested = np.bincount(searcher.language, scope.tables)[searcher.language[tables]].astype(int)
    modelled = [] if form == VOWELLESS else library.modelled
    ngrams = {language: library.model(language, form == SPELT) for language in modelled}
    measures = measured(searcher, text, form, usable, found, ngrams)
    return found, Finalists(form, len(text), tables, measures, attested)


def pair_solution(task: Task, writing: Writing) -> Solution | None:
    """Return the best key for the text in this writing, if any table suits it."""
    library = task.library
    pins = task.pins
    sample = Sample.of(task.signs, pins)
    text = writing.undone(sample.letters)
    if not (writing.many or writing.form == UNSPACED or text.has_spaces):
        return None
    scope = scope_of(task, sample)
    if len(sample.pins) == len(text.glyphs) - FIRST_GLYPH:
        scope = replace(scope, start=sample.under({}))
    if task.best and not writing.many and len(text) >= _LONG:
        scope = replace(scope, least_overlap=_HOPELESS_OVERLAP)
    found, finalists = finalists_for(library, text, writing, scope)
    if not found:
        return None
    naming = library.calibration.named(finalists, library.kinship)
    wanted = [
        each for each in naming.tables.tolist() if task.language in (None, library.searcher.codes[each])
    ]
    if not wanted:
        return None
    place = finalists.tables.tolist().index(wanted[0])
    pooled, key = library.searcher.finished(text, writing, scope, found, place)
    values = dict(pins) | {
        glyph: None if key[code] == OTHER else pooled.letters[key[code]]
        for glyph, code in sample.free_glyphs().items()
    }
    signs = writing.undone(_spelt_out(task.signs, pins))
    solutions = [
        task.proven("substitution", values, model, signs=signs, writing=replace(writing, many=False).name)
        for model in _models(library, wanted[0], writing.form)
    ]
    if not any(each.trusted for each in solutions):
        solutions = [with_second_proof(task, each) for each in solutions]
    best = max(solutions, key=lambda each: each.bits)
    return replace(best, naming=naming, backwards=writing.backwards)


def homophonic_solutions(task: Task) -> Iterator[Solution]:
    """Yield homophonic keys into any language, for a text that is long enough to have a table of pairs."""
    signs = task.signs
    if len(signs) < _LEAST_USES_OF_A_SIGN * len(signs.glyphs) or not (task.wide or signs.lacks_spaces):
        return
    for backwards in (False, True) if task.wide else (False,):
        for form in (SPELT, UNSPACED):
            writing = Writing(form, backwards, many=True)
            task.progress.report("Grouping homophones")
            if found := pair_solution(task, writing):
                yield found
        if task.best and task.best.trusted:
            return


def _spelt_out(signs: Letters, pins: Mapping[str, str | None]) -> Letters:
    return signs.respelt([glyph] if glyph in pins else letters_in(glyph) for glyph in signs.glyphs)


def _models(library: Library, table: int, form: int) -> Sequence[LanguageModel]:
    """Return the table's own model, which has its accents and its period's spelling, and any of 5-grams."""
    own = library.searcher.model(table, form)
    if form == VOWELLESS or own.language not in library.modelled:
        return [own]
    return [own, library.model(own.language, own.spaced)]
