"""How the tables are related, and what kind of text each was counted from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.reference.catalogue import BOOK, SCRIPTURE, Credit
from voytui.reference.key_tables import KeyTables

LANGUAGE, BRANCH, FAMILY = range(3)
"""The rows of `Kinship.groups`."""
UNSIGNED = "unsigned"
_USUAL_LOG_WORDS = 10.0


@dataclass(frozen=True, eq=False)
class Kinship:
    """What is known of each table, apart from its counts."""

    groups: Ints
    """By level and table: numbers for its language, branch and family."""
    traits: Floats
    """By table: whether it is of scripture, whether unsigned, and how many words it was counted from."""

    @classmethod
    def of(cls, tables: KeyTables, credits: Sequence[Credit]) -> Self:
        kinds = np.array([kind_of(credit) for credit in credits])[tables.text]
        size = np.log(tables.arrays["words"]) - _USUAL_LOG_WORDS
        traits = np.column_stack([kinds == SCRIPTURE, kinds == UNSIGNED, size])
        return cls(groups_of(credits)[:, tables.text], traits)


def kind_of(credit: Credit) -> str:
    """An unsigned text, such as a sample of Wikipedia, has no author or work."""
    if credit.genre in (BOOK, SCRIPTURE):
        return credit.genre
    return "other" if credit.author or credit.work else UNSIGNED


def groups_of(credits: Sequence[Credit]) -> Ints:
    """By level and text. A language whose branch or family is not known is its own."""
    levels = [
        [credit.language for credit in credits],
        [credit.branch or credit.language for credit in credits],
        [credit.family or credit.branch or credit.language for credit in credits],
    ]
    return np.array([np.unique(names, return_inverse=True)[1] for names in levels])
