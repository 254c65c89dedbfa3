"""How often the diagnosis names the right kind of cipher, from 500 signs of a historical text."""

from collections import Counter
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Self

import numpy as np

from voytui.ciphers.classical import bare_words, unspaced_text
from voytui.ciphers.diagnosis import NO_STRUCTURE, diagnose
from voytui.ciphers.kind import Task
from voytui.ciphers.kinds import kinds
from voytui.ciphers.library import library_of
from voytui.document import Block, Table
from voytui.reference.key_tables import KEYS
from voytui.text.glyphs import spell
from voytui.text.loading import load
from voytui.text.model import Text
from voytui.training.evaluation.ciphers import plain_part
from voytui.training.evaluation.keys_trials import is_historical
from voytui.training.evaluation.rates import Rates, Testing

SIGNS = 500
_PLAIN_LETTERS = 4000
"""Enough for a code to have `SIGNS` words."""
_TUNING_FOLD = 1
"""The diagnosis's ranges were chosen on its texts."""
_SIDE = 5


@dataclass(frozen=True)
class DiagnosisRate:
    """Shares of one kind's ciphers."""

    kind: str
    texts: int
    first: float
    listed: float


@dataclass(frozen=True)
class DiagnosisRates(Rates):
    TITLE = "Diagnosis of the kind of cipher"

    kinds: list[DiagnosisRate]

    @classmethod
    def measure(cls, testing: Testing) -> Self | None:
        reference = testing.reference
        if KEYS not in reference.parts:
            return None
        library = library_of(reference)
        findings: dict[str, list[list[str]]] = {}
        for text, path in sorted(testing.paths.items()):
            credit = reference.credits[text]
            is_tested = is_historical(credit) and credit.language in library.modelled
            if is_tested and reference.folds[text] != _TUNING_FOLD:
                random = np.random.default_rng(text)
                plain = plain_part(load(path).without_repeats, _PLAIN_LETTERS, random)
                for kind, cipher in _ciphers(plain, random).items():
                    named = [each.kind for each in diagnose(Task(cipher, library))]
                    findings.setdefault(kind, []).append(named)
        return cls([_rate(kind, found) for kind, found in findings.items()]) if findings else None

    def blocks(self) -> list[Block]:
        columns = ("texts", "Texts", "d"), ("first", "Named first", ".0%"), ("listed", "Listed", ".0%")
        title = f"Historical texts under fresh keys, at {SIGNS} signs"
        return [Table.of(title, self.kinds, ("kind", "Kind"), *columns)]


def _rate(kind: str, found: list[list[str]]) -> DiagnosisRate:
    first, listed = np.mean([(each[0] == kind, kind in each) for each in found], axis=0).tolist()
    return DiagnosisRate(kind, len(found), first, listed)


def _ciphers(plain: Text, random: np.random.Generator) -> dict[str, Text]:
    """Return a cipher of each kind, of about `SIGNS` signs."""
    short = plain_part(plain, SIGNS, random)
    ciphers = {
        name: kind.encipher(plain_part(plain, max(SIGNS, kind.test_letters), random), random).text
        for name, kind in kinds().items()
    }
    ciphers["playfair"] = playfair("".join(bare_words(short)), random)
    ciphers["word code"] = replace(Text.from_words(map(str, plain.ids + 100)), tokenising="signs")
    ciphers[NO_STRUCTURE] = unspaced_text(map(str, random.integers(10, 10 + random.integers(24, 100), SIGNS)))
    return {
        kind: text.window(0, int(np.cumsum(spell(text).lengths[text.ids]).searchsorted(SIGNS)) + 1)
        for kind, text in ciphers.items()
    }


def playfair(letters: str, random: np.random.Generator) -> Text:
    """Return the letters under a random square of their 25 commonest. The rarest parts doubled letters."""
    common = [letter for letter, _ in Counter(letters).most_common()]
    alphabet = list(dict.fromkeys([*common, *ascii_lowercase]))[: _SIDE**2]
    square = random.permutation(alphabet).tolist()
    places = [square.index(letter) for letter in reversed(letters) if letter in square]
    filler = square.index(alphabet[-1])
    cipher = []
    while len(places) > 1:
        first = places.pop()
        second = filler if places[-1] == first else places.pop()
        (row, column), (other_row, other_column) = divmod(first, _SIDE), divmod(second, _SIDE)
        if row == other_row:
            cells = [(row, column + 1), (row, other_column + 1)]
        elif column == other_column:
            cells = [(row + 1, column), (other_row + 1, column)]
        else:
            cells = [(row, other_column), (other_row, column)]
        cipher += [square[down % _SIDE * _SIDE + across % _SIDE] for down, across in cells]
    return unspaced_text(cipher)
