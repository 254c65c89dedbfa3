"""The report of `voytui key`, and a cipher with its reading beneath it."""

from itertools import pairwise

import numpy as np

from voytui.arrays import run_starts
from voytui.ciphers.alignment import Alignment
from voytui.ciphers.key import Key
from voytui.ciphers.library import library_of
from voytui.document import Answer, Block, Document, Quotation, Section, Table
from voytui.report.citations import GRESHKO, HAUER
from voytui.report.provenance import describe_text, inputs_sections
from voytui.studies.analysis import Analysis
from voytui.studies.key_study import KeyStudy
from voytui.studies.records import InputRecord
from voytui.studies.study import Study
from voytui.verdicts.key_wording import entry_table

MOST_ALIGNED = 10_000
"""Signs, which fill some twenty printed pages."""
_LONGEST_WORD = 25
"""Signs. A longer run is cut, so that the page can wrap it."""


def key_document(study: KeyStudy) -> Document:
    """Return the language verdict, its reading and its evidence. An untrusted reading has a warning."""
    verdict = study.verdict
    doubtful: list[Block] = []
    if study.untrusted_reading:
        warning = "This may well be chance: a search of many languages always finds something like words."
        doubtful = [warning, Quotation(study.untrusted_reading.split())]
    works = [HAUER, GRESHKO] if verdict.cipher == "verbose" else [HAUER]
    sections = [
        Section("Verdict", [Answer(verdict.QUESTION, verdict.short_answer, verdict.summary)]),
        Section("The reading", verdict.reading_blocks()),
        Section("The best reading, which is not trusted", doubtful),
        Section(
            "Evidence",
            [key_table(study), verdict.passage_table(), verdict.language_table(), verdict.diagnosis_table()],
        ),
        *inputs_sections([InputRecord(study.run, study.text)], *works),
    ]
    return Document(study.text.name, describe_text(study.text), sections)


def key_table(study: KeyStudy) -> Table:
    """Return the entries of the verdict's key, or of the best key if an untrusted one was asked for."""
    best = study.verdict.best
    return entry_table(best.entries) if best and study.untrusted_key else study.verdict.key_table()


def interlinear_sections(result: Analysis | Study) -> list[Section]:
    """Return the cipher with its reading, line under line, if the result shows a key."""
    if isinstance(result, Analysis):
        verdict, text = result.verdicts.language, result.text.unsplit or result.text
        is_shown = bool(verdict.opening)
    elif isinstance(result, KeyStudy):
        verdict, text = result.verdict, result.searched
        is_shown = bool(verdict.opening or result.untrusted_key)
    else:
        return []
    if not (is_shown and (key := verdict.best)):
        return []
    library = result.library if isinstance(result, KeyStudy) else library_of(result.reference)
    alignment = Alignment.of(text, key, verdict.passages if key.trusted else (), library)
    written = alignment.unshifted or alignment
    notes = {
        "The key is not trusted, and this reading may well be chance.": not key.trusted,
        f"The signs are shown after the key's steps: {written.steps}.": written.steps,
        "The word spaces are restored by a model of the language, and some will be wrong.": alignment.spacing,
        "Clear text is in brackets.": alignment.signs.clear_text,
        f"Only the first {MOST_ALIGNED:,} signs are shown. `voytui key --reading` prints all of it.": (
            len(alignment) > MOST_ALIGNED
        ),
    }
    said = " ".join(note for note, holds in notes.items() if holds)
    return [Section("The cipher and its reading", [said, *_lines(written, alignment, key)], appendix=True)]


def _lines(written: Alignment, alignment: Alignment, key: Key) -> list[Quotation]:
    """Return each line, cut where an unread passage begins or ends, as a label and then its words."""
    codes = alignment.codes[:MOST_ALIGNED]
    signs = np.array(written.names, object)[written.codes[:MOST_ALIGNED]]
    letters = np.array(alignment.letters(key), object)[codes]
    joiner = "·" if alignment.signs.tokenising == "signs" else ""
    words = np.array(
        [start for word in alignment.words(key, 0, len(codes)) for start in word[::_LONGEST_WORD]]
    )
    starts = run_starts((2 * alignment.line_of + alignment.is_unread)[: len(codes)])
    lines = []
    for start, stop in pairwise([*starts.tolist(), len(codes)]):
        cuts = [slice(*each) for each in pairwise([start, *words[(start < words) & (words < stop)], stop])]
        label = str(alignment.signs.lines["label"][alignment.line_of[start]])
        lines.append(
            Quotation(
                [f"{label}:", *(joiner.join(signs[cut]) for cut in cuts)],
                ["(unread)" if alignment.is_unread[start] else "", *("".join(letters[cut]) for cut in cuts)],
            )
        )
    return lines
