"""What a notebook shows of a text or a result."""

from dataclasses import replace

from voytui.document import Answer, Block, Bullets, Document, Quotation, Section
from voytui.engine import Measured
from voytui.report.analysis_report import keyword_blocks, verdict_section
from voytui.report.as_html import to_html
from voytui.report.provenance import describe_text
from voytui.report.study_reports import study_document, study_sections
from voytui.report.tables import measured_table
from voytui.studies.analysis import Analysis
from voytui.studies.records import text_record
from voytui.studies.study import Study
from voytui.text.model import Text
from voytui.verdicts import Verdicts
from voytui.verdicts.verdict import Verdict

_OPENING_WORDS = 60
_LONGEST_WORD = 60


def notebook_html(shown: object) -> str | None:
    """A text or a result as a piece of HTML, which is what a notebook displays of it.

    Parameters
    ----------
    shown : Text, Measured, Analysis, a verdict or a study

    Returns
    -------
    str or None
        None for anything else.

    Examples
    --------
    >>> import voytui
    >>> "daiin" in voytui.notebook_html(voytui.Text.from_words(["daiin", "chol"]))
    True
    """
    document = _document(shown)
    return to_html(document, whole_page=False) if document else None


def _document(shown: object) -> Document | None:
    match shown:
        case Text():
            opening = [word[:_LONGEST_WORD] for word in shown.spelt(shown.ids[:_OPENING_WORDS])]
            return _about(shown, Section("", [Quotation(opening), Bullets(shown.notes)]))
        case Measured():
            return _about(shown.text, Section("", [measured_table(shown)]))
        case Analysis():
            return _about(shown.text, verdict_section(shown), Section("Keywords", keyword_blocks(shown)))
        case Verdict():
            return Document("", "", [Section("", [*_answer(shown), *shown.tables()])])
        case Verdicts():
            return Document("", "", [Section("", _answer(verdict)) for verdict in shown.values()])
        case Study():
            return replace(study_document(shown), sections=study_sections(shown))
    return None


def _about(text: Text, *sections: Section) -> Document:
    return Document(text.name, describe_text(text_record(text)), list(sections))


def _answer(verdict: Verdict) -> list[Block]:
    return [Answer(verdict.QUESTION, verdict.short_answer, verdict.summary), *verdict.exhibits()]
