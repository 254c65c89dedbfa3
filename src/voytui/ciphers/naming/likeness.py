"""Finer measures of the finalists, which tell a language from its relatives whatever the text's subject."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers.bits import Reading
from voytui.ciphers.models import NgramModel
from voytui.ciphers.naming.vocabulary import Vocabulary, WordLikeness, Words
from voytui.ciphers.pairs.searcher import Candidate, Scope, Searcher
from voytui.ciphers.pairs.spelling_model import Fit
from voytui.reference.key_tables import UNSPACED
from voytui.reference.letters import OTHER, Letters
from voytui.text.glyphs import SPACE

_MOST_TABLES = 20
_MOST_FOR_NGRAMS = 1500
_NOISE = 0.1
"""The share of letters that may be anything."""
_TINY = 1e-9


class SpellingLikeness(NamedTuple):
    triples_pooled: float
    """The overlap of triples with the mean of the language's finalists."""
    triples_covered: float
    """The same, with each triple as common as in any of them."""
    letters_missed: float
    """The root of the share of the table's letters that the reading uses under a quarter as often."""
    across_words: float = 0
    """The overlap of the triples that have a space in the middle."""
    distinct_gain: float = 0
    """Half of `Fit.gain`, with each word taken once so that a subject's few terms do not decide it."""


MEASURES = (*Fit._fields, *SpellingLikeness._fields, *WordLikeness._fields, "has_ngrams", "best_gain")
"""The last is `Fit.gain`, but under the language's 5-grams if it has them."""


def measured(
    searcher: Searcher,
    text: Letters,
    form: int,
    scope: Scope,
    found: list[Candidate],
    ngrams: Mapping[str, NgramModel],
) -> Floats:
    """Return a row of `MEASURES` for each finalist. `ngrams` has any 5-gram models, by language."""
    (_, middle, _), counts = text.triples
    shares = counts / counts.sum()
    languages = searcher.language[[each.table for each in found]]
    ratios = np.array([searcher.model(each.table, form).ratios(text, each.key) for each in found])

    @cache
    def vocabulary_of(language: int) -> Vocabulary:
        tables = searcher.tables_of(language, scope, _MOST_TABLES)
        return Vocabulary.of([searcher.word_list(table, form) for table in tables])

    @cache
    def words_between(spaces: tuple[int, ...]) -> Words:
        return Words(text.spaced_at(spaces))

    ngram_gains: dict[str, float] = {}
    rows = []
    for each, language, own_ratios in zip(found, languages.tolist(), ratios, strict=True):
        model = searcher.model(each.table, form)
        used = np.bincount(each.key, text.counts, len(model.letters))
        language_ratios = ratios[languages == language]
        spelling = SpellingLikeness(
            triples_pooled=shares @ np.sqrt(language_ratios.mean(axis=0)),
            triples_covered=shares @ np.sqrt(language_ratios.max(axis=0)),
            letters_missed=np.sqrt(np.maximum(model.shares - (4 * used + 2) / len(text), 0).sum()),
        )
        of_words = WordLikeness()
        if form != UNSPACED:
            words = words_between(tuple(np.flatnonzero(each.key == SPACE).tolist()))
            across = shares * (each.key[middle] == SPACE)
            spelling = spelling._replace(
                across_words=across @ np.sqrt(own_ratios) / (across.sum() + _TINY),
                distinct_gain=model.gain(words.once_each, each.key) / 2,
            )
            of_words = words.read(searcher.tables.letter_numbers(each.table)[each.key]).likeness(
                searcher.tables, searcher.word_list(each.table, form), vocabulary_of(language)
            )
        code = model.language
        if code in ngrams and code not in ngram_gains:
            ngram_gains[code] = _gain(
                text.codes[:_MOST_FOR_NGRAMS], [model.letters[n] for n in each.key], ngrams[code]
            )
        rows.append([*each.fit, *spelling, *of_words, code in ngrams, ngram_gains.get(code, each.fit.gain)])
    return np.array(rows).reshape(-1, len(MEASURES))


def _gain(signs: Ints, letters: list[str], model: NgramModel) -> float:
    """Return the nats a letter by which 5-grams predict a reading better than its own letter counts."""
    codes = Reading.of(signs, letters, model).codes
    ratios = model.predictions(codes)[0] / (np.bincount(codes)[codes] / len(codes))
    return float(np.log(_NOISE + (1 - _NOISE) * ratios)[codes != OTHER].sum() / len(codes))
