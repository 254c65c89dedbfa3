"""`Library`: the language models that a search may use."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Self

import numpy as np

from voytui.arrays import Arrays, Bools
from voytui.ciphers.models import NgramModel
from voytui.ciphers.naming.calibration import CALIBRATION, Calibration
from voytui.ciphers.naming.kinship import Kinship
from voytui.ciphers.pairs.searcher import Searcher
from voytui.display import listed
from voytui.errors import VoytuiError
from voytui.reference.catalogue import Credit
from voytui.reference.key_tables import KEYS, KeyTables
from voytui.reference.ngram_tables import NGRAMS, languages_in
from voytui.reference.store import Reference, load_reference

_PART_NAMES = {KEYS: "key tables", NGRAMS: "5-gram models", CALIBRATION: "calibration of languages"}


@dataclass(frozen=True, eq=False)
class Library:
    """A reference's trigram tables, for every language, and its 5-gram models, for the best attested."""

    reference: Reference
    searcher: Searcher
    kinship: Kinship
    usable: Bools
    """By table: may it be searched? A test leaves some out."""
    parts: dict[str, Arrays]
    borrowed: tuple[str, ...]
    """What the user's reference lacks, and the shipped one gave."""
    model: Callable[[str, bool], NgramModel]
    """Returns the 5-gram model of one of `modelled`, with word spaces or without."""

    @classmethod
    def of(cls, reference: Reference) -> Self:
        borrowed = tuple(name for part, name in _PART_NAMES.items() if part not in reference.parts)
        if KEYS not in reference.parts:
            reference = load_reference()
        parts = {
            part: reference.parts.get(part) or load_reference().parts.get(part, {}) for part in _PART_NAMES
        }
        tables = KeyTables(parts[KEYS])
        left_out = (
            np.zeros(len(reference.credits), bool) if reference.left_out is None else reference.left_out
        )
        return cls(
            reference,
            Searcher(tables, reference.column("language")[tables.text].tolist()),
            Kinship.of(tables, reference.credits),
            ~left_out[tables.text],
            parts,
            borrowed,
            cache(partial(NgramModel, parts[NGRAMS])),
        )

    @property
    def tables(self) -> KeyTables:
        return self.searcher.tables

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration.of(self.parts[CALIBRATION])

    @cached_property
    def modelled(self) -> list[str]:
        """The languages that have a 5-gram model, the best attested first."""
        known = {code for code, usable in zip(self.searcher.codes, self.usable, strict=True) if usable}
        return [language for language in languages_in(self.parts[NGRAMS]) if language in known]

    def credit(self, table: int) -> Credit:
        """Return the credit of the text that a table was counted from."""
        return self.reference.credits[int(self.tables.text[table])]

    def language_named(self, name: str) -> str:
        """Return the code of the language with this code or name."""
        names = self.reference.language_names
        codes = {each.casefold(): code for code, own in names.items() for each in (own, code)}
        codes |= {code.casefold(): code for code in names}
        if name in names:
            return name
        if name.strip().casefold() in codes:
            return codes[name.strip().casefold()]
        near = dict.fromkeys(codes[each] for each in difflib.get_close_matches(name.casefold(), codes))
        hint = f"The nearest are {listed(f'{code} ({names[code]})' for code in near)}. " if near else ""
        raise VoytuiError(
            f"The reference has no language {name!r}. {hint}`voytui reference show` lists them."
        )


@lru_cache(maxsize=2)
def library_of(reference: Reference) -> Library:
    """Return the reference's library, which is kept for later searches."""
    return Library.of(reference)
