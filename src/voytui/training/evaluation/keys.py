"""How often the key search is right, on texts under random keys, each with its author and work left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from voytui.ciphers.naming.kinship import BRANCH, FAMILY, LANGUAGE
from voytui.document import Block, Table
from voytui.files import files_under
from voytui.reference import splits
from voytui.reference.key_tables import KEYS
from voytui.text.loading import load
from voytui.training.evaluation.keys_trials import RIGHT_KEY, ROWS, Tested, run_tests
from voytui.training.evaluation.rates import Rates, Testing
from voytui.verdicts.language import LanguageVerdict, find_key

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
    wrong_family: float
    false_key: float
    letters: float | None


@dataclass(frozen=True)
class Band:
    """Answers whose stated probability lies in one range."""

    what: str
    stated_from: float
    count: int
    stated: float
    right: float


@dataclass(frozen=True)
class OutsideRate:
    """Counts of the files in one folder of controls."""

    kind: str
    texts: int
    grouped: int
    keyed: int


@dataclass(frozen=True)
class KeyRates(Rates):
    TITLE = "Language, by trial key"

    whole: list[KeyRate]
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
        return cls(
            rates_of(tested),
            rates_of([each for each in tested if aside[each.text]]),
            _bands(tested),
            _outside(testing),
        )

    def blocks(self) -> list[Block]:
        note = (
            "First: the right language ranks first. Named: it is the answer. Wrong: another is. False key: "
            f"one is trusted that has under {RIGHT_KEY:.0%} of the letters right. Letters: those that are "
            "right under the best key, in the median text. A language that is unheard of has no table, and "
            "is new to the calibration."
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
                note="Over all the tests above. Glyphs are those of right keys.",
            ),
            Table.of(
                "Published controls, which nothing was fitted on",
                self.outside,
                ("kind", "Folder"),
                ("texts", "Files", "d"),
                ("grouped", "Language, branch or family named", "d"),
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
        "wrong_family": "Wrong family",
        "false_key": "False key",
        "letters": "Letters",
    }
    columns = [(key, name, ".1%") for key, name in shares.items()]
    return Table.of(title, rates, ("test", "Test"), ("texts", "Texts", "d"), *columns, note=note)


def rates_of(tested: Sequence[Tested]) -> list[KeyRate]:
    """Return the rates of each row that has any tests."""
    by_row = {row.title: [each for each in tested if each.row == row.title] for row in ROWS}
    return [_rate(title, alike) for title, alike in by_row.items() if alike]


def _rate(title: str, tested: list[Tested]) -> KeyRate:
    case = tested[0].case
    known = not (case.absent or case.is_fake)
    right = np.array([each.right for each in tested])
    named = np.array([each.named for each in tested])
    rightly, wrongly = (named & right).mean(axis=0).tolist(), (named & ~right).mean(axis=0).tolist()
    return KeyRate(
        title,
        len(tested),
        first=float(right[:, LANGUAGE].mean()) if known else None,
        named=rightly[LANGUAGE] if known else None,
        wrongly_named=wrongly[LANGUAGE],
        branch=None if case.is_fake else rightly[BRANCH],
        wrong_branch=wrongly[BRANCH],
        wrong_family=wrongly[FAMILY],
        false_key=float(np.mean([each.shown and each.letters < RIGHT_KEY for each in tested])),
        letters=float(np.median([each.letters for each in tested])) if known else None,
    )


def _bands(tested: Sequence[Tested]) -> list[Band]:
    pairs = {
        "language": [(each.stated[LANGUAGE], each.right[LANGUAGE]) for each in tested],
        "branch": [(each.stated[BRANCH], each.right[BRANCH]) for each in tested],
        "glyph": [pair for each in tested for pair in each.glyphs],
    }
    bands = []
    for what, pair in pairs.items():
        stated, right = np.array(pair).reshape(-1, 2).T
        band_of = np.digitize(stated, _BANDS[1:-1])
        for band in np.unique(band_of).tolist():
            inside = band_of == band
            means = float(stated[inside].mean()), float(right[inside].mean())
            bands.append(Band(what, _BANDS[band], int(inside.sum()), *means))
    return bands


def _outside(testing: Testing) -> list[OutsideRate]:
    """Return the rates for the files in each folder's `controls/KIND/`, which no build reads."""
    verdicts: dict[str, list[LanguageVerdict]] = {}
    for path in (path for folder in testing.folders for path in files_under(Path(folder, "controls"))):
        if path.parent.name != "controls":
            verdicts.setdefault(path.parent.name, []).append(
                find_key(load(path), reference=testing.reference)
            )
    return [
        OutsideRate(
            kind,
            len(alike),
            grouped=sum(bool(each.answer or each.branch or each.family) for each in alike),
            keyed=sum(each.trusted for each in alike),
        )
        for kind, alike in verdicts.items()
    ]
