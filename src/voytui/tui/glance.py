"""A cached text's answers and keywords, kept apart so that the first paint has them before numpy loads."""

import json
from typing import TYPE_CHECKING

from textual.content import Content

from voytui.options import ReadingOptions, RunOptions
from voytui.settings.cache import CacheEntry
from voytui.text.stored import sha256_of
from voytui.tui.base import plain

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis

# Reading a larger file for its checksum would hold up the paint.
_LARGEST_FILE = 8 * 2**20
_KEYWORDS = 10


def answer_content(question: str, answer: str, summary: str) -> Content:
    return Content.assemble(
        (question, "bold"), "  ", plain(answer.upper(), "bold $text-accent"), "\n", plain(summary)
    )


def save_glance(analysis: "Analysis") -> None:
    from voytui.report.analysis_report import answers
    from voytui.verdicts import CAVEAT

    text = analysis.text
    glance = {
        "answers": [(each.question, each.answer, each.summary) for each in answers(analysis).values()],
        "caveat": CAVEAT,
        "keywords": [word[:24] for word in text.spelt(analysis.words.keywords(_KEYWORDS))],
    }
    CacheEntry("glance", text.sha256.encode(), text.options, analysis.options).write(
        json.dumps(glance).encode()
    )


def load_glance(path: str, reading: ReadingOptions, run: RunOptions) -> Content | None:
    if not (sha256 := sha256_of(path, _LARGEST_FILE)):
        return None
    if not (stored := CacheEntry("glance", sha256.encode(), reading, run).read()):
        return None
    glance = json.loads(stored)
    return Content("\n").join(
        [
            *(answer_content(*each) for each in glance["answers"]),
            plain(glance["caveat"], "$foreground-muted"),
            Content(),
            plain(f"Keywords: {', '.join(glance['keywords']) or 'none'}"),
        ]
    )
