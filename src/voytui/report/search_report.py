"""What a search found."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voytui.document import Column, Document, Listing, Section, Table
from voytui.report.drawings import bar
from voytui.report.provenance import describe_text, inputs_sections
from voytui.searching.matches import MARKS
from voytui.searching.rates import PER, Rate
from voytui.searching.strips import strip
from voytui.studies.records import InputRecord
from voytui.studies.searches import Search
from voytui.verdicts.wording import plural

_PRINTED_FORMS = 20
_CONCORDANCE_COLUMNS = (("place", "Place"), ("left", "Left"), ("match", "Match"), ("right", "Right"))


def search_document(found: Search) -> Document:
    """Return a summary of the matches, where they fall, their forms and a concordance."""
    sections = [Section(f"Search for {found.query}", [_summary(found)])]
    if found.total and found.kind != "place":
        forms = Table.of(
            "Forms", found.forms, ("form", "Form"), ("count", "Count", ",d"), printed=_PRINTED_FORMS
        )
        drawn = Listing(strip(np.array(found.strip)))
        lead = "From the text's start to its end:"
        sections.append(Section("Where it falls", [lead, drawn, rate_table(found.rates), forms]))
    if found.matches:
        sections.append(Section("Concordance", [replace(concordance_table(found), title="")]))
    sections += inputs_sections([InputRecord(found.run, found.text)], reference=False)
    return Document(found.text.name, describe_text(found.text), sections)


def _summary(found: Search) -> str:
    if found.kind == "place":
        return "That is a place in the text."
    if not found.total:
        return "Nothing matches. A query matches whole words: put * on each side to look inside them."
    rate = PER * found.total / found.text.tokens
    times = plural(found.total, "time")
    summary = (
        f"It occurs {times} in {plural(len(found.forms), 'form')}: {rate:,.1f} in {PER:,} {found.text.unit}s."
    )
    if found.shuffled_total is not None:
        summary += f" In a shuffled copy it occurs {plural(found.shuffled_total, 'time')}."
    return summary


def concordance_table(found: Search) -> Table:
    """Return a row for each match: its place, and the match between the words on either side."""
    table = Table.of("Concordance", found.matches, *_CONCORDANCE_COLUMNS, note=MARKS)
    place, left, match, right = table.columns
    return replace(
        table, columns=[place, replace(left, context="before"), match, replace(right, context="after")]
    )


def rate_table(rates: Sequence[Rate]) -> Table:
    """Return the matches per 1,000 words in each part, with a bar scaled to the highest rate."""
    table = Table.of(
        "Rate by part",
        rates,
        ("part", "Part"),
        ("matches", "Matches", ",d"),
        ("per_thousand", "In 1,000", ".1f"),
    )
    top = max(rate.per_thousand for rate in rates) or 1
    bars = [bar(rate.per_thousand / top) for rate in rates]
    words = Column("words", "Of words", [rate.words for rate in rates], ",d")
    return replace(table, columns=[*table.columns, Column("gauge", "", bars), words])
