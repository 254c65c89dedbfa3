"""Search for keys that are known, with each text's author and work left out, and keep what came of it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from voytui.arrays import Arrays, Bools, Floats
from voytui.models.keys.attempt import Figures, attempt
from voytui.models.keys.kinship import LANGUAGE, UNSIGNED, groups_of, kind_of
from voytui.models.keys.search import Scope, Searcher
from voytui.models.keys.writing import Writing
from voytui.reference import splits
from voytui.reference.catalogue import Credit
from voytui.reference.key_tables import KeyTables
from voytui.reference.letters import OTHER, Letters, unaccented
from voytui.text.glyphs import SPACE
from voytui.text.loading import load
from voytui.text.model import Text
from voytui.training.figure_store import FigureStore
from voytui.training.keys.cases import Case

_VERSION = 4
"""Raise it when the search or the cases change, so that kept outcomes are not reused."""


@dataclass(frozen=True, eq=False)
class Outcome:
    text: int
    case: Case
    figures: Figures
    right: Floats
    """By finalist: the share of letters that its key reads exactly right. The first's is finished."""
    legible: Floats
    """The same, taking no notice of accents."""
    writable: Floats
    """By finalist: the share of letters that its alphabet has at all."""
    glyphs: Floats
    """By glyph, under the first finalist's key: `Polisher.firmness`, and last whether it is right."""


class Trials:
    """The tables of a reference, with the files that they were counted from."""

    def __init__(
        self, arrays: Arrays, credits: list[Credit], paths: dict[int, Path], store: FigureStore
    ) -> None:
        self.tables = KeyTables(arrays)
        self.credits = credits
        self.paths = paths
        self.store = store
        self.groups = groups_of(credits)
        self.language = self.groups[LANGUAGE]
        self.kinds = np.array([kind_of(credit) for credit in credits])
        self.digest = hashlib.sha256(arrays["packed"].tobytes() + self.language.tobytes()).hexdigest()
        # A text that no one signed has only itself to leave out: the test is against its language's others.
        signed = np.array([bool(credit.author or credit.work) for credit in credits])
        self.related: Bools = splits.related(credits) & signed[:, None] | np.eye(len(credits), dtype=bool)

    def __reduce__(self) -> tuple[object, ...]:
        return Trials, (self.tables.arrays, self.credits, self.paths, self.store)

    @cached_property
    def searcher(self) -> Searcher:
        return Searcher(self.tables, self.language[self.tables.text])

    def searched(self, text: int, case: Case) -> Bools:
        """By text: are its tables searched in this one's trial?"""
        own = self.language == self.language[text]
        others: Bools = ~self.related[text] & ~(own & case.absent)
        if case.searched == "its own too":
            others[text] = True
        elif case.searched == "no unsigned":
            others &= self.kinds != UNSIGNED
        elif case.searched != "all":
            kept = np.flatnonzero(others & own & (self.kinds == case.searched))[:1]
            others &= ~own
            others[kept] = True
        return others

    def can_be_named(self, text: int, case: Case) -> bool:
        return bool((self.language[self.searched(text, case)] == self.language[text]).any())

    def cipher(self, text: int, case: Case) -> Letters:
        return self._made(text, case)[0]

    def _made(self, text: int, case: Case) -> tuple[Letters, list[str]]:
        path = self.paths[text]
        return _made(path, path.stat().st_mtime_ns, case)

    def outcome(self, text: int, case: Case, writing: Writing) -> Outcome:
        key = (
            _VERSION,
            self.digest,
            text,
            case,
            case.searched,
            f"{writing.name}, annealed" if writing.annealed else writing.name,
        )
        kept = self.store.kept("keys", key, partial(self._search, text, case, writing))
        figures = Figures(writing, kept["tables"], kept["measures"], kept["attested"], kept["traits"])
        right, legible, writable = kept["shares"].reshape(-1, 3).T
        return Outcome(text, case, figures, right, legible, writable, kept["glyphs"])

    def _search(self, text: int, case: Case, writing: Writing) -> Arrays:
        cipher, meanings = self._made(text, case)
        cipher = writing.undone(cipher)
        scope = Scope(self.searched(text, case)[self.tables.text])
        found, figures = attempt(self.searcher, cipher, writing, scope)
        readings = [np.array(self.tables.letters(each.table))[each.key] for each in found]
        glyphs = np.zeros((0, 0))
        if found:
            finished = self.searcher.finished(cipher, writing, scope, found, 0)
            readings[0] = np.array(finished.model.letters)[finished.key]
            glyphs = np.column_stack([finished.firmness, readings[0] == meanings])[finished.free]
        return {
            "tables": figures.tables,
            "measures": figures.measures,
            "attested": figures.attested,
            "traits": figures.traits,
            "shares": np.array(
                [
                    _shares_right(cipher, meanings, reading.tolist(), self.tables.letters(each.table))
                    for each, reading in zip(found, readings, strict=True)
                ]
            ),
            "glyphs": glyphs,
        }


def _shares_right(cipher: Letters, meanings: list[str], reading: list[str], alphabet: list[str]) -> Floats:
    counts = cipher.counts.copy()
    counts[[SPACE, OTHER]] = 0
    bare = [unaccented(meaning) for meaning in meanings]
    judged = [
        np.array(reading) == meanings,
        np.array([unaccented(letter) for letter in reading]) == bare,
        np.isin(meanings, alphabet),
    ]
    return np.asarray(np.array(judged) @ counts / max(counts.sum(), 1))


@lru_cache(maxsize=4)
def _loaded(path: Path, _modified: int) -> Text:
    return load(path).without_repeats


@lru_cache(maxsize=4)
def _made(path: Path, modified: int, case: Case) -> tuple[Letters, list[str]]:
    return case.made_from(_loaded(path, modified))
