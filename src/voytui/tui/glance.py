"""A cached text's answers and keywords, kept apart so that the first paint has them before numpy loads."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content

from voytui.options import ReadingOptions, RunOptions
from voytui.settings.memory import STORED_OPTIONS, Memory
from voytui.studies.cache import CacheEntry
from voytui.text.stored import sha256_of
from voytui.tui.content import plain

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis

# Reading a larger file for its checksum would hold up the paint.
_LARGEST_FILE = 8 * 2**20
_KEYWORDS = 10
_LABEL_CELLS = 12
_OPENING_CELLS = 66
"""With its label, it fits 80 columns."""
DECIPHERED = "Deciphered"


@dataclass(frozen=True)
class Glance:
    answers: list[tuple[str, str, str]]
    caveat: str
    keywords: list[str]
    opening: list[str]


def answers_of(analysis: "Analysis") -> dict[str, tuple[str, str, str]]:
    """By verdict: the question, the answer in a word, and what was found and how sure it is."""
    verdicts = analysis.verdicts.items()
    return {name: (each.QUESTION, each.short_answer, each.brief) for name, each in verdicts if each.HEADLINE}


def answer_content(question: str, answer: str, brief: str) -> Content:
    """Return a question and its answer on one line, over the answer's two sentences."""
    return Content.assemble(
        (question, "bold"), "  ", plain(answer.upper(), "bold $text-accent"), "\n", plain(brief)
    )


def opening_lines(analysis: "Analysis") -> list[str]:
    """The opening as it is written, if that can stand above its reading, and the reading. Or nothing."""
    from voytui.document import Quotation
    from voytui.report.cells import quoted_lines

    exhibits = (each for verdict in analysis.verdicts.values() for each in verdict.exhibits())
    quotation = next((each for each in exhibits if isinstance(each, Quotation)), None)
    if not (quotation and quotation.words):
        return []
    return quoted_lines(quotation, _OPENING_CELLS)[: 2 if quotation.beneath else 1]


def opening_content(lines: list[str], label: str = DECIPHERED) -> Content:
    """Return the first words of the reading, under the same words as written if `lines` has those."""
    *written, read = lines
    style = "bold $text-success" if label == DECIPHERED else "bold $text-warning"
    return Content("\n").join(
        [
            *(plain("As written".ljust(_LABEL_CELLS) + line, "$foreground-muted") for line in written),
            plain(label.ljust(_LABEL_CELLS), style) + plain(read, "bold"),
        ]
    )


def save_glance(analysis: "Analysis") -> None:
    """Cache the answers in a form that the next first paint can show without numpy."""
    from voytui.verdicts import CAVEAT

    text = analysis.text
    glance = Glance(
        list(answers_of(analysis).values()),
        CAVEAT,
        [word[:24] for word in text.spelt(analysis.words.keywords(_KEYWORDS))],
        opening_lines(analysis),
    )
    _entry(text.sha256, text.options, analysis.options).write(glance)


def _entry(sha256: str, reading: ReadingOptions, run: RunOptions) -> CacheEntry[Glance]:
    return CacheEntry("glance", sha256.encode(), reading, run)


def load_glance(path: str, reading: ReadingOptions, run: RunOptions) -> Content | None:
    """None also for a text that will be read under a stored hypothesis, which these options lack."""
    if not (sha256 := sha256_of(path, _LARGEST_FILE)) or Memory(STORED_OPTIONS, sha256, path).recall():
        return None
    if not (glance := _entry(sha256, reading, run).read()):
        return None
    return Content("\n").join(
        [
            *([opening_content(glance.opening)] if glance.opening else []),
            *(answer_content(*each) for each in glance.answers),
            plain(glance.caveat, "$foreground-muted"),
            Content(),
            plain(f"Keywords: {', '.join(glance.keywords) or 'none'}"),
        ]
    )
