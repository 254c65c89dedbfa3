"""`Measured` and `Reference` to verdicts: one question a file, each with its plain-language summary."""

from typing import Any, TypedDict

from voytui.engine import Measured
from voytui.progress import Progress
from voytui.reference.store import Reference
from voytui.verdicts.evidence import gather_evidence
from voytui.verdicts.language import LanguageVerdict, language_verdict
from voytui.verdicts.natural import NaturalVerdict, natural_verdict
from voytui.verdicts.ranges import glyph_findings, measurement_ranges
from voytui.verdicts.shuffled import ShuffledVerdict, shuffled_verdict
from voytui.verdicts.style import StyleVerdict, style_verdict

QUESTIONS = {
    "shuffled": "Is it distinct from shuffled words?",
    "natural": "Does it behave like a natural language?",
    "language": "Which language is nearest?",
    "style": "Which reference book is nearest in style?",
}
CAVEAT = "No verdict here can show that a text has, or lacks, meaning."


class Verdicts(TypedDict):
    shuffled: ShuffledVerdict
    natural: NaturalVerdict
    language: LanguageVerdict
    style: StyleVerdict


def judge(measured: Measured, reference: Reference, jobs: int | None, progress: Progress) -> dict[str, Any]:
    """The report's `verdicts`, and the `judged`, `ranges` and `glyphs` that they rest on."""
    evidence = gather_evidence(measured, reference, jobs, progress)
    progress.report("Comparing with the reference")
    verdicts = Verdicts(
        shuffled=shuffled_verdict(measured),
        natural=natural_verdict(evidence),
        language=language_verdict(evidence),
        style=style_verdict(evidence),
    )
    return {
        "verdicts": verdicts,
        "judged": {"tokens": evidence.length, "windows": len(evidence.profiles), "notes": evidence.notes},
        "ranges": measurement_ranges(evidence),
        "glyphs": glyph_findings(evidence),
    }
