"""`analyze`: the measurements, the laws and the verdicts of one text."""

import copy
import os
import shlex
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

import numpy as np

from voytui.arrays import defined
from voytui.engine import Measured, measure
from voytui.engine.layout import layout
from voytui.engine.shuffles import describe_null
from voytui.engine.words import COLUMNS, WordTable
from voytui.files import PathLike
from voytui.options import ReadingOptions, RunOptions, flag
from voytui.progress import Progress
from voytui.reference.store import Reference, load_reference
from voytui.studies.laws import clustering_findings, law_findings
from voytui.text.model import Text
from voytui.verdicts import Verdicts, judge
from voytui.version import __version__

SCHEMA = 1
Json = dict[str, Any]


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    measured: Measured
    options: RunOptions
    findings: Json
    """The parts of the report that are not in `measured`, as plain data."""
    given_reference: Reference | None = None

    @property
    def text(self) -> Text:
        return self.measured.text

    @property
    def words(self) -> WordTable:
        return self.measured.words

    @property
    def verdicts(self) -> Verdicts:
        verdicts: Verdicts = self.findings["verdicts"]
        return verdicts

    @property
    def reference(self) -> Reference:
        return self.given_reference or load_reference(self.options.reference)

    @property
    def inputs(self) -> list[str]:
        """The files that it came from, which an export must not overwrite."""
        return [path for path in (self.text.path, self.options.reference) if path]

    def to_dict(self) -> Json:
        """The JSON report. None is undefined."""
        measurements = {key: asdict(each) for key, each in self.measured.measurements.items()}
        measurements["B"]["types"] = self.measured.raw["B_types"]
        findings = copy.deepcopy(self.findings)
        findings["information"]["keywords"] = self.words.rows(self.words.keywords(by="information"))
        return {
            "schema": SCHEMA,
            "run": run_record(self.text, self.options)
            | {"reference_sha256": findings.pop("reference_sha256")},
            "text": text_record(self.text),
            "measurements": measurements,
            "keywords": self.words.rows(self.words.keywords()),
            "path_length_estimated": self.words.estimated,
            **findings,
        }


def analyze(
    text: Text,
    *,
    shuffles: int = 10,
    seed: int = 0,
    null: str = "text",
    jobs: int | None = None,
    reference: PathLike | Reference | None = None,
    power_law_p: bool = False,
    progress: Progress | None = None,
) -> Analysis:
    """Measure a text, fit its laws, and judge it against a reference (by default the shipped one)."""
    options, against = run_options(
        reference, shuffles=shuffles, seed=seed, null=null, jobs=jobs, power_law_p=power_law_p
    )
    progress = progress or Progress()
    measured = measure(text, shuffles=shuffles, seed=seed, null=null, jobs=jobs, progress=progress)
    findings: Json = {"reference_sha256": against.sha256, "null": describe_null(text, null)}
    findings |= judge(measured, against, jobs, progress)
    progress.report("Fitting the laws")
    findings |= {
        "laws": law_findings(measured, options, progress),
        "clustering": clustering_findings(text, against, progress),
    }
    progress.report("Testing keywords")
    for column in COLUMNS:
        measured.words[column]
    findings["information"] = {
        "scale": measured.words.information.scale,
        "bits_per_word": defined(np.nansum(measured.words["information"])) or None,
    }
    progress.report("Looking at lines")
    findings["layout"] = {
        place: {kind: [asdict(each) for each in found] for kind, found in kinds.items()}
        for place, kinds in layout(text).items()
    }
    return Analysis(measured, options, findings, against)


def run_options(reference: PathLike | Reference | None, **options: Any) -> tuple[RunOptions, Reference]:
    """The checked options, and the reference that they name."""
    checked, loaded = RunOptions(**options), load_reference(reference)
    if isinstance(reference, Reference):
        reference = None if reference.name == "shipped" else reference.name
    return replace(checked, reference=os.fspath(reference) if reference else None), loaded


def text_record(text: Text) -> Json:
    about = {
        name: getattr(text, name) for name in ("name", "format", "encoding", "tokenising", "transcriber")
    }
    return about | {"tokens": len(text), "types": text.types, "notes": list(text.notes)}


def option_record(reading: ReadingOptions, options: RunOptions) -> Json:
    """Every option that can change a result, which `jobs` cannot."""
    return asdict(reading) | {name: value for name, value in asdict(options).items() if name != "jobs"}


def run_record(text: Text, options: RunOptions) -> Json:
    return {"version": __version__, "sha256": text.sha256, **option_record(text.options, options)}


def repeat_command(text: Text, options: RunOptions) -> str:
    defaults = {declared.name: declared.default for declared in (*fields(text.options), *fields(options))}
    words = ["voytui", "report", text.name if text.path else "FILE"]
    for name, value in option_record(text.options, options).items():
        if value != defaults[name] or name in ("shuffles", "seed"):
            words += [flag(name)] if value is True else [flag(name), str(value)]
    return shlex.join(words)
