"""The report of `voytui key`."""

from voytui.document import Answer, Block, Document, Quotation, Section, Table
from voytui.report.citations import HAUER
from voytui.report.provenance import describe_text, inputs_sections
from voytui.studies.key_study import KeyStudy
from voytui.studies.records import InputRecord
from voytui.verdicts.key_wording import entry_table


def key_document(study: KeyStudy) -> Document:
    verdict = study.verdict
    doubtful: list[Block] = []
    if study.untrusted_reading:
        warning = "This may well be chance: a search of many languages always finds something like words."
        doubtful = [warning, Quotation(study.untrusted_reading.split())]
    sections = [
        Section("Verdict", [Answer(verdict.QUESTION, verdict.short_answer, verdict.summary)]),
        Section("The reading", verdict.reading_blocks()),
        Section("The best reading, which is not trusted", doubtful),
        Section(
            "Evidence",
            [key_table(study), verdict.passage_table(), verdict.language_table(), verdict.diagnosis_table()],
        ),
        *inputs_sections([InputRecord(study.run, study.text)], HAUER),
    ]
    return Document(study.text.name, describe_text(study.text), sections)


def key_table(study: KeyStudy) -> Table:
    best = study.verdict.best
    return entry_table(best.entries) if best and study.untrusted_key else study.verdict.key_table()
