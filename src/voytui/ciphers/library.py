"""`Library`: the language models that a search may use."""

from functools import cached_property, lru_cache

import numpy as np

from voytui.arrays import Bools
from voytui.ciphers.models import NgramModel
from voytui.models.keys.kinship import LANGUAGE, Kinship
from voytui.models.keys.search import Searcher
from voytui.reference.key_tables import KEYS, KeyTables
from voytui.reference.ngram_tables import NGRAMS, languages_in
from voytui.reference.store import Reference, load_reference


class Library:
    """A reference's trigram tables, for every language, and its 5-gram models, for the best attested."""

    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.tables = KeyTables(reference.parts[KEYS])
        self.kinship = Kinship.of(self.tables, reference.credits)
        self.searcher = Searcher(self.tables, self.kinship.groups[LANGUAGE])
        self._ngrams = (reference if NGRAMS in reference.parts else load_reference()).parts[NGRAMS]
        self.model = lru_cache(None)(self._model)
        """Returns the 5-gram model of one of `modelled`, with word spaces or without."""

    def _model(self, language: str, spaced: bool) -> NgramModel:
        return NgramModel(self._ngrams, language, spaced)

    @cached_property
    def usable(self) -> Bools:
        """By table: may it be searched? A test leaves some out."""
        left_out = self.reference.left_out
        return np.ones(len(self.tables), bool) if left_out is None else ~left_out[self.tables.text]

    @cached_property
    def modelled(self) -> list[str]:
        """The languages that have a 5-gram model, the best attested first."""
        known = set(self.reference.column("language")[self.tables.text[self.usable]].tolist())
        return [language for language in languages_in(self._ngrams) if language in known]


@lru_cache(maxsize=2)
def library_of(reference: Reference) -> Library:
    """Return the reference's library, which is kept for later searches."""
    return Library(reference)
