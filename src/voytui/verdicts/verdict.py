"""What every question's answer has, so that reports, rows, studies and the app can walk them all."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from voytui.document import Block, Plot, Table
from voytui.serialise import Result
from voytui.verdicts.evidence import Evidence

Cell = str | float | None
BRIEF_LENGTH = 228
"""Three lines of the overview at 80 columns."""
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


@dataclass(frozen=True, kw_only=True)
class Verdict(Result, Mapping[str, Any]):
    """`verdict.answer` is typed, and `verdict["answer"]` is the same as the JSON report has it."""

    QUESTION: ClassVar[str]
    TITLE: ClassVar[str]
    """The question in a word, for a column or a menu."""
    HEADLINE: ClassVar[bool] = True
    """Whether the answer opens the overview and the reports."""
    METHOD: ClassVar[str] = ""
    """How it is reached, in a sentence or two for the methods paragraph of a paper."""
    COLUMNS: ClassVar[tuple[str, ...]] = ()
    """The keys of `answers` and `figures`, in the order that a batch's CSV has them."""
    TABLES: ClassVar[Mapping[str, Callable[[Any], Table]]] = {}
    """The methods that give its evidence, by the name that `--table` knows them by."""
    FIGURES: ClassVar[Mapping[str, Callable[[Any], Plot]]] = {}
    """Likewise for `--figure`. They stand under the answers in an HTML report."""

    summary: str

    @classmethod
    @abstractmethod
    def judge(cls, evidence: Evidence) -> Self: ...

    @property
    @abstractmethod
    def short_answer(self) -> str:
        """In a word or a few, for people."""

    @property
    def brief(self) -> str:
        """The answer as two whole sentences: what was found, and how sure it is.

        Together they have at most `BRIEF_LENGTH` characters. By default, the summary's first two.
        """
        # It stands under the short answer, which would say this twice.
        brief = " ".join(_SENTENCE_END.split(self.summary)[:2]).removeprefix("Undecided: ")
        return brief[:1].upper() + brief[1:]

    def exhibits(self) -> list[Block]:
        """What stands under the summary wherever the answer leads, such as the opening line deciphered."""
        return []

    def tables(self) -> list[Table]:
        return [make(self) for make in self.TABLES.values()]

    def answers(self) -> dict[str, str | None]:
        """What a sensitivity study follows from run to run, by column."""
        return {}

    def figures(self) -> dict[str, Cell]:
        """What stands beside those in a row of a batch or a sensitivity study."""
        return {}

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.to_dict())

    def __len__(self) -> int:
        return len(self.to_dict())
