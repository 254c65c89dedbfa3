"""The report on a sensitivity study."""

from voytui.display import listed
from voytui.document import Block, Document, Section, Table
from voytui.report.citations import AMANCIO, HAUER
from voytui.report.provenance import inputs_sections
from voytui.studies.stability import STILL_A_KEYWORD, Sensitivity
from voytui.verdicts import QUESTIONS

_TITLES = {"shuffled_local": "Shuffled within lines?"}


def sensitivity_document(study: Sensitivity) -> Document:
    """Return how each verdict and top keyword fares over the reruns, and a table of those runs."""
    blocks: list[Block] = [study.summary, _verdict_table(study), _keyword_table(study), _run_table(study)]
    return Document(
        listed(record.text.name for record in study.inputs),
        "Which results survive the choices made in reading",
        [Section("Sensitivity", blocks), *inputs_sections(study.inputs, AMANCIO, HAUER)],
    )


def _title(key: str) -> str:
    if key in QUESTIONS:
        return QUESTIONS[key].TITLE
    return _TITLES.get(key, key.replace("_", " ").capitalize())


def _named(study: Sensitivity, answer: str | None) -> str:
    return study.names.get(answer, answer) if answer else "none"


def _verdict_table(study: Sensitivity) -> Table:
    rows = [
        {
            "question": _title(key),
            "stable": each.stable,
            "answers": "; ".join(_named(study, answer) for answer in each.answers),
        }
        for key, each in study.verdicts.items()
    ]
    return Table.of("Verdicts", rows, ("question", "Question"), ("stable", "Stable"), ("answers", "Answers"))


def _keyword_table(study: Sensitivity) -> Table:
    note = f"A keyword is stable if it is among the top {STILL_A_KEYWORD} in every run."
    if other_alphabets := listed(dict.fromkeys(run.file for run in study.runs if not run.same_alphabet)):
        note += f" Not followed into {other_alphabets}, whose words are mostly different."
    return Table.of(
        "Keywords",
        study.keywords,
        ("word", "Word"),
        ("rank", "Rank", "d"),
        ("best", "Best", "d"),
        ("worst", "Worst", "d"),
        ("stable", "Stable"),
        note=note,
    )


def _run_table(study: Sensitivity) -> Table:
    rows = [
        {"file": run.file, "change": run.change, "tokens": run.tokens, "h2": run.outcome.h2}
        | {key: _named(study, answer) for key, answer in run.outcome.answers.items()}
        | run.outcome.figures
        for run in study.runs
    ]
    files = [("file", "File")] if len(study.inputs) > 1 else []
    return Table.of(
        "Runs",
        rows,
        *files,
        ("change", "Change"),
        ("tokens", "Words", ",d"),
        *((key, _title(key)) for key in study.verdicts),
        ("natural_p", "Natural: p", "p"),
        ("h2", "h2", ".2f"),
        note="h2 is how hard a glyph is to guess from the one before, in bits.",
    )
