"""Evidence to verdicts: one question a file, and one list of the questions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self, get_type_hints

from voytui.progress import in_threads
from voytui.serialise import Result
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.language import LanguageVerdict
from voytui.verdicts.natural import NaturalVerdict
from voytui.verdicts.shuffled import ShuffledVerdict
from voytui.verdicts.style import StyleVerdict
from voytui.verdicts.verdict import Cell, Verdict

CAVEAT = "No verdict here can show that a text has, or lacks, meaning."


@dataclass(frozen=True)
class Verdicts(Result, Mapping[str, Verdict]):
    """A verdict for each question, as `verdicts.natural` or `verdicts["natural"]`."""

    shuffled: ShuffledVerdict
    natural: NaturalVerdict
    language: LanguageVerdict
    style: StyleVerdict

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        judged = in_threads(
            lambda question: question.judge(evidence), list(QUESTIONS.values()), evidence.jobs
        )
        return cls(*judged)  # type: ignore[arg-type]

    def answers(self) -> dict[str, str | None]:
        return {key: each for verdict in self.values() for key, each in verdict.answers().items()}

    def figures(self) -> dict[str, Cell]:
        return {key: each for verdict in self.values() for key, each in verdict.figures().items()}

    def __getitem__(self, key: str) -> Verdict:
        verdict: Verdict = vars(self)[key]
        return verdict

    def __iter__(self) -> Iterator[str]:
        return iter(QUESTIONS)

    def __len__(self) -> int:
        return len(QUESTIONS)


QUESTIONS: dict[str, type[Verdict]] = get_type_hints(Verdicts)
HEADLINES = {key: question for key, question in QUESTIONS.items() if question.HEADLINE}
