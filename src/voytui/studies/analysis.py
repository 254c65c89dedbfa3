"""`analyze`: the measurements, the laws and the verdicts of one text."""

import os
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from voytui.arrays import defined
from voytui.engine import Measured, measure
from voytui.engine.alphabet import Alphabet
from voytui.engine.layout import Preference, layout
from voytui.engine.shuffles import describe_null
from voytui.engine.words import WordTable
from voytui.files import PathLike
from voytui.options import RunOptions
from voytui.papers.parzen import Sets, sets_of
from voytui.progress import Progress, alongside
from voytui.reference.store import Reference, load_reference
from voytui.serialise import SCHEMA, UNREPORTED, Json, Result, plain
from voytui.studies.glyph_study import GlyphStudy, glyph_study
from voytui.studies.laws import Laws, MapPlace, fit_laws, fit_laws_at_cut, place_on_map
from voytui.studies.page_study import PageStudy, page_study
from voytui.studies.records import run_record, text_record
from voytui.studies.study import Study
from voytui.text.model import Text
from voytui.verdicts import Verdicts
from voytui.verdicts.evidence import Judged, gather_evidence
from voytui.verdicts.ranges import GlyphRanges, MeasurementRange, glyph_ranges, measurement_ranges

_REPORTED_GLYPHS = 50
_SHARED_KEYS = ("schema", "run", "text")


@dataclass(frozen=True)
class InformationRanking:
    """Montemurro and Zanette's."""

    scale: int | None
    bits_per_word: float | None
    keywords: list[Json]
    """Rows of the word table."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Analysis(Result):
    """All that `analyze` finds in one text. Its fields are keys of the JSON report, unless so marked.

    Examples
    --------
    >>> import voytui
    >>> analysis = voytui.analyze(voytui.Text.from_words("a b a c a b b".split()))
    >>> analysis.verdicts.shuffled.answer, analysis.to_dict()["text"]["types"]
    ('undecided', 3)
    """

    measured: Measured = field(metadata=UNREPORTED)
    options: RunOptions = field(metadata=UNREPORTED)
    reference_sha256: str = field(metadata=UNREPORTED)
    given_reference: Reference | None = field(metadata=UNREPORTED)
    """None if it is the one that `options` names, which a cached analysis then need not load."""
    paper_sets: dict[str, Sets] = field(metadata=UNREPORTED)
    null: str
    verdicts: Verdicts
    judged: Judged
    ranges: dict[str, MeasurementRange]
    glyphs: GlyphRanges
    laws: Laws
    laws_at_cut: Laws | None
    clustering: MapPlace
    information: InformationRanking
    layout: dict[str, dict[str, list[Preference]]]
    structure: GlyphStudy = field(metadata=UNREPORTED)
    pages: PageStudy = field(metadata=UNREPORTED)

    @property
    def text(self) -> Text:
        return self.measured.text

    @property
    def words(self) -> WordTable:
        return self.measured.words

    @property
    def reference(self) -> Reference:
        return self.given_reference or load_reference(self.options.reference)

    @property
    def sources(self) -> list[str]:
        """The files that it came from, which an export must not overwrite."""
        return [*self.text.sources, *filter(None, [self.options.reference])]

    def to_dict(self) -> Json:
        """The JSON report. None is undefined."""
        measurements = plain(self.measured.measurements)
        measurements["B"]["types"] = self.measured.raw["B_types"]
        return {
            "schema": SCHEMA,
            "run": plain(run_record(self.text, self.options)) | {"reference_sha256": self.reference_sha256},
            "text": plain(text_record(self.text)),
            "measurements": measurements,
            "keywords": self.words.rows(self.words.keywords()),
            "path_length_estimated": self.words.estimated,
            **super().to_dict(),
            "structure": _findings(_commonest(self.structure)),
            "pages": _findings(replace(self.pages, pages=[]), "pages"),
        }


def _commonest(study: GlyphStudy) -> GlyphStudy:
    return replace(study, glyphs=study.glyphs[:_REPORTED_GLYPHS], pairs=study.pairs[:_REPORTED_GLYPHS])


def _findings(study: Study, *left_out: str) -> Json:
    """A study's JSON, without what the report has already."""
    return {key: value for key, value in study.to_dict().items() if key not in (*_SHARED_KEYS, *left_out)}


def analyze(
    text: Text,
    *,
    shuffles: int = RunOptions.shuffles,
    seed: int = RunOptions.seed,
    null: str = RunOptions.null,
    jobs: int | None = None,
    reference: PathLike | Reference | None = None,
    power_law_p: bool = RunOptions.power_law_p,
    progress: Progress | None = None,
) -> Analysis:
    """All that voytui finds in one text: its measurements, keywords, laws and structure, and the verdicts.

    Parameters
    ----------
    text : Text
    shuffles : int
        How many shuffled copies to compare with.
    seed : int
        The seed of every random choice.
    null : {"text", "section", "page", "line"}
        Words are shuffled only within these units.
    jobs : int, optional
        Cores to use, all by default. It changes no result.
    reference : path or Reference, optional
        The real texts to judge against. By default the shipped ones.
    power_law_p : bool
        Whether to test both power laws on 1,000 synthetic sets.
    progress : Progress, optional
        Is told each stage, and can cancel the work.

    Returns
    -------
    Analysis

    Examples
    --------
    >>> import voytui
    >>> analysis = voytui.analyze(voytui.load(voytui.sample_path("manuscript"), max_words=2500))
    >>> analysis.verdicts.language.answer
    'eng'
    """
    options, against = run_options(
        reference, shuffles=shuffles, seed=seed, null=null, jobs=jobs, power_law_p=power_law_p
    )
    progress = progress or Progress()
    measured = measure(text, shuffles=shuffles, seed=seed, null=null, jobs=jobs, progress=progress)
    evidence = gather_evidence(measured, against, jobs, progress)
    with alongside(partial(Verdicts.judge, evidence), jobs) as verdicts:
        progress.report("Fitting the laws")
        laws = fit_laws(measured, options, progress)
        laws_at_cut = fit_laws_at_cut(text, options, progress)
        clustering = place_on_map(text, against, progress)
        progress.report("Testing keywords")
        information = _information_ranking(measured.words)
        progress.report("Looking at glyphs, pages and lines")
        preferences = layout(text)
        alphabet = Alphabet.of(text)
        structure = glyph_study(alphabet, options.seed, against)
        pages = page_study(alphabet, options.seed)
        progress.report("Comparing with the reference")
        ranges = measurement_ranges(evidence)
    return Analysis(
        measured=measured,
        options=options,
        reference_sha256=against.sha256,
        given_reference=reference if isinstance(reference, Reference) else None,
        null=describe_null(text, null),
        verdicts=verdicts.result(),
        judged=evidence.judged,
        ranges=ranges,
        paper_sets={key: sets_of(evidence.framework, key) for key in ranges},
        glyphs=glyph_ranges(evidence),
        laws=laws,
        laws_at_cut=laws_at_cut,
        clustering=clustering,
        information=information,
        layout=preferences,
        structure=structure,
        pages=pages,
    )


def _information_ranking(words: WordTable) -> InformationRanking:
    return InformationRanking(
        scale=words.information.scale,
        bits_per_word=defined(np.nansum(words["information"])) or None,
        keywords=words.rows(words.keywords(by="information")),
    )


def run_options(reference: PathLike | Reference | None, **options: Any) -> tuple[RunOptions, Reference]:
    """The checked options, and the reference that they name."""
    checked = RunOptions(**options)
    loaded = load_reference(reference)
    if isinstance(reference, Reference):
        reference = None if reference.name == "shipped" else reference.name
    return replace(checked, reference=os.fspath(reference) if reference else None), loaded
