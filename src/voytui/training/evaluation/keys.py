"""How often the key search is right, on texts under random keys, each with its author and work left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from voytui.document import Block, Table
from voytui.reference import splits
from voytui.reference.key_tables import KEYS
from voytui.training.evaluation.keys_trials import ROWS, OutsideRate, Tested, outside_rates, run_tests
from voytui.training.evaluation.rates import Rates, Testing

_READ = 0.9
"""The share of letters that must be right for a text to count as read."""
_BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1)


@dataclass(frozen=True)
class KeyRate:
    """Each is a share of the texts, and None where it cannot apply."""

    test: str
    texts: int
    first: float | None
    named: float | None
    wrongly_named: float
    branch: float | None
    wrong_branch: float
    read: float | None
    false_key: float
    letters: float | None
    writing: float | None


@dataclass(frozen=True)
class Band:
    """Answers whose stated probability lies in one range."""

    what: str
    stated_from: float
    count: int
    stated: float
    right: float


@dataclass(frozen=True)
class KeyRates(Rates):
    TITLE = "Language, by trial key"

    whole: list[KeyRate]
    """Each text is judged by a calibration that was fitted without its fold."""
    set_aside: list[KeyRate]
    """The fold that no choice of method was made on."""
    stated: list[Band]
    outside: list[OutsideRate]

    @classmethod
    def measure(cls, testing: Testing) -> Self | None:
        if KEYS not in testing.reference.parts or not testing.paths:
            return None
        tested = run_tests(testing)
        if not tested:
            return None
        aside = splits.set_aside(testing.reference.credits)
        repeated = {row.title for row in ROWS if row.case.absent and not row.unheard_of}
        return cls(
            _rates(tested),
            _rates([each for each in tested if aside[each.text]]),
            _bands([each for each in tested if each.row not in repeated]),
            outside_rates(testing),
        )

    def blocks(self) -> list[Block]:
        note = (
            "First: the right language ranks first. Named: it is the answer. Wrong: another is. Branch: "
            "the right branch is named, or a wrong one. Read: the language is named, and a key is shown "
            f"with {_READ:.0%} of the letters right. False key: one is shown that is wrong. Letters: those "
            "that are right under the best key, in the median text. Writing: the one reported is right, "
            "where a key is shown. An absent language has no table; one that is unheard of is new to the "
            "calibration too."
        )
        return [
            _rate_table("All texts, cross-validated", self.whole, note),
            _rate_table("The fifth that was set aside", self.set_aside, ""),
            Table.of(
                "Stated probabilities",
                self.stated,
                ("what", "Of"),
                ("stated_from", "From", ".0%"),
                ("count", "Cases", ",d"),
                ("stated", "Stated", ".1%"),
                ("right", "Right", ".1%"),
                note="Over all the tests above, with each absent language once, as unheard of. Glyphs are "
                "those of right keys.",
            ),
            Table.of(
                "Published controls, which nothing was fitted on",
                self.outside,
                ("kind", "Folder"),
                ("texts", "Files", "d"),
                ("named", "Language named", "d"),
                ("grouped", "Branch or family named", "d"),
                ("keyed", "Key trusted", "d"),
            ),
        ]


def _rate_table(title: str, rates: list[KeyRate], note: str) -> Table:
    shares = {
        "first": "First",
        "named": "Named",
        "wrongly_named": "Wrong",
        "branch": "Branch",
        "wrong_branch": "Wrong branch",
        "read": "Read",
        "false_key": "False key",
        "letters": "Letters",
        "writing": "Writing",
    }
    columns = [(key, name, ".1%") for key, name in shares.items()]
    return Table.of(title, rates, ("test", "Test"), ("texts", "Texts", "d"), *columns, note=note)


def _rates(tested: Sequence[Tested]) -> list[KeyRate]:
    by_row = {row.title: [each for each in tested if each.row == row.title] for row in ROWS}
    return [_rate(title, alike) for title, alike in by_row.items() if alike]


def _rate(title: str, tested: list[Tested]) -> KeyRate:
    case = tested[0].case
    known = not (case.absent or case.is_fake)
    shown = [each for each in tested if each.shown]

    def share(flags: list[bool]) -> float:
        return float(np.mean(flags))

    return KeyRate(
        title,
        len(tested),
        first=share([each.right_language for each in tested]) if known else None,
        named=share([each.named and each.right_language for each in tested]) if known else None,
        wrongly_named=share([each.named and not each.right_language for each in tested]),
        branch=None if case.is_fake else share([each.branch_named and each.right_branch for each in tested]),
        wrong_branch=share([each.branch_named and not each.right_branch for each in tested]),
        read=share(
            [each.named and each.right_language and each.shown and each.letters >= _READ for each in tested]
        )
        if known
        else None,
        false_key=share([each.shown and not each.right_key for each in tested]),
        letters=float(np.median([each.letters for each in tested])) if known else None,
        writing=share([each.right_writing for each in shown]) if known and shown else None,
    )


def _bands(tested: Sequence[Tested]) -> list[Band]:
    pairs = {
        "language": np.array([(each.language_chance, each.right_language) for each in tested]),
        "branch": np.array([(each.branch_chance, each.right_branch) for each in tested]),
        "key": np.array([(each.key_chance, each.right_key) for each in tested]),
        "glyph": np.concatenate([each.glyphs for each in tested]),
    }
    bands = []
    for what, pair in pairs.items():
        stated, right = pair.T
        band_of = np.digitize(stated, _BANDS[1:-1])
        for band in np.unique(band_of).tolist():
            inside = band_of == band
            means = float(stated[inside].mean()), float(right[inside].mean())
            bands.append(Band(what, _BANDS[band], int(inside.sum()), *means))
    return bands
