"""How often each kind of cipher is read by the wide search, with neither its kind nor its language given."""

from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple, Self

import numpy as np

from voytui.ciphers.kind import Task
from voytui.ciphers.kinds import kinds
from voytui.ciphers.library import Library, library_of
from voytui.ciphers.search import search
from voytui.document import Block, Table
from voytui.reference.key_tables import KEYS
from voytui.reference.ngram_tables import base_letters
from voytui.text.model import Text
from voytui.training.evaluation.keys_trials import RIGHT_KEY, is_historical, run_trials
from voytui.training.evaluation.rates import Rates, Testing
from voytui.training.keys.cases import Case
from voytui.training.keys.held_out import Trial

_TEXTS = 30
"""For each kind. A wide search takes seconds."""


class Reading(NamedTuple):
    """What came of one cipher."""

    kind: str
    trusted: bool
    letters: float
    is_kind_right: bool


@dataclass(frozen=True)
class CipherRate:
    """Shares of one kind's ciphers."""

    kind: str
    letters: int
    texts: int
    read: float
    kind_named: float
    false_key: float


@dataclass(frozen=True)
class CipherRates(Rates):
    TITLE = "Kinds of cipher"

    kinds: list[CipherRate]

    @classmethod
    def measure(cls, testing: Testing) -> Self | None:
        reference = testing.reference
        if KEYS not in reference.parts:
            return None
        modelled = library_of(reference).modelled
        credits = {text: reference.credits[text] for text in sorted(testing.paths)}
        texts = [
            text for text, credit in credits.items() if is_historical(credit) and credit.language in modelled
        ]
        step = max(1, len(texts) // _TEXTS)
        tests = [
            Trial(text, testing.paths[text], Case(0), kind)
            for turn, kind in enumerate(kinds())
            for text in texts[turn % step :: step][:_TEXTS]
        ]
        if not tests:
            return None
        readings = run_trials(testing, tests, _read)
        return cls([_rate(kind, [each for each in readings if each.kind == kind]) for kind in kinds()])

    def blocks(self) -> list[Block]:
        return [
            Table.of(
                "Historical texts under fresh keys",
                self.kinds,
                ("kind", "Kind"),
                ("letters", "Letters", ",d"),
                ("texts", "Texts", "d"),
                ("read", "Read", ".0%"),
                ("kind_named", "Kind named", ".0%"),
                ("false_key", "Trusted, but poorer", ".0%"),
                note=f"Read: a key is trusted, and gives {RIGHT_KEY:.0%} of the letters in their order. The "
                "texts are in languages that have a 5-gram model, which is counted without their fold.",
            )
        ]


def plain_part(text: Text, letters: int, random: np.random.Generator) -> Text:
    """Return the words from a random place that have about this many letters."""
    ends = np.cumsum(np.array([len(word) for word in text.vocabulary])[text.ids])
    start = int(random.integers(1 + ends.searchsorted(ends[-1] - letters)))
    return text.window(start, int(ends.searchsorted(ends[start] + letters)) - start)


def share_read(reading: str, plain: str) -> float:
    """Return the share of the plain text's letters that a reading has in their order, accents apart.

    >>> share_read("thé ⟨14⟩ gardxn", "thegarden") == 8 / 9
    True
    """
    found, wanted = ("".join(map(base_letters, each)) for each in (reading, plain))
    blocks = SequenceMatcher(None, found, wanted, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / max(len(wanted), 1)


def _read(library: Library, trial: Trial) -> Reading:
    kind = trial.label
    cipher = kinds()[kind]
    random = np.random.default_rng([trial.text, cipher.turn])
    written, plain = cipher.encipher(plain_part(trial.source, cipher.test_letters, random), random)
    found = search(Task(written, library, wide=True))
    if isinstance(found, str) or not found.key.trusted:
        return Reading(kind, False, 0, False)
    reading = found.key.reading(written)
    if kind == "anagram":
        # A key gives an anagram's letters. Their order in a rare word is a guess.
        common = Counter(map(base_letters, reading)) & Counter(map(base_letters, plain))
        letters = common.total() / len(plain)
    else:
        letters = share_read(reading, plain)
    return Reading(kind, True, letters, found.key.cipher == kind)


def _rate(kind: str, readings: list[Reading]) -> CipherRate:
    return CipherRate(
        kind,
        kinds()[kind].test_letters,
        len(readings),
        read=float(np.mean([each.letters >= RIGHT_KEY for each in readings])),
        kind_named=float(np.mean([each.is_kind_right for each in readings])),
        false_key=float(np.mean([each.trusted and each.letters < RIGHT_KEY for each in readings])),
    )
