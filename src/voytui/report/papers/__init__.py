"""Each paper's own figures for a text, which the app shows in one place and reports as appendices."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from voytui.document import Plot, Table
from voytui.report.papers import amancio, espitia
from voytui.studies.analysis import Analysis


@dataclass(frozen=True)
class Paper:
    title: str
    summary: Callable[[Analysis], str]
    """What the paper's own rules say of the text."""
    tables: Mapping[str, Callable[[Analysis], Table]]
    figures: Mapping[str, Callable[[Analysis], Plot]]


PAPERS = (
    Paper("Amancio et al. (2013)", amancio.summary, amancio.TABLES, amancio.FIGURES),
    Paper("Espitia and Larralde (2019)", espitia.summary, espitia.TABLES, espitia.FIGURES),
)
