"""Paper 2's results for one text, as plain data."""

from dataclasses import asdict
from typing import Any

from voytui.arrays import Ints
from voytui.engine import Measured
from voytui.engine.clustering import clustering_at, largest_cut
from voytui.engine.laws import Line, fit_line, rank_frequency, vocabulary_growth
from voytui.engine.powerlaws import PowerLaw, fit_power_law, goodness_of_fit
from voytui.options import RunOptions
from voytui.papers.espitia import gaussians
from voytui.progress import Progress
from voytui.reference.store import Reference
from voytui.text.model import Text


def law_findings(measured: Measured, options: RunOptions, progress: Progress) -> dict[str, Any]:
    def line(fit: Line | None, sign: int) -> dict[str, Any]:
        return {"exponent": fit and sign * fit.slope, "error": fit and fit.error, "scale": fit and fit.scale}

    def power_law(sample: Ints, law: PowerLaw | None) -> dict[str, Any]:
        if law is None:
            return dict.fromkeys(("exponent", "error", "x_min", "tail", "distance", "p"))
        p = (
            goodness_of_fit(sample, law, seed=options.seed, jobs=options.jobs, progress=progress)
            if options.power_law_p
            else None
        )
        return asdict(law) | {"p": p}

    text, degrees = measured.text, measured.words["degree"]
    return {
        "zipf": line(fit_line(*rank_frequency(text.counts)), -1),
        "heaps": line(fit_line(*vocabulary_growth(text.ids)), 1),
        "frequency": power_law(text.counts, measured.frequency_law),
        "degree": power_law(degrees, fit_power_law(degrees)),
    }


def clustering_findings(text: Text, reference: Reference, progress: Progress) -> dict[str, Any]:
    at = clustering_at(text, largest_cut(text), progress)
    densities = {
        code: each.density(at.nu0, at.nu1) for code, each in gaussians(reference, at.vocabulary).items()
    }
    return {
        **{name: getattr(at, name) for name in ("vocabulary", "tokens", "nu0", "nu1", "hapax0", "hapax1")},
        "densities": dict(sorted(densities.items(), key=lambda pair: -pair[1])),
        "names": {code: reference.language_names.get(code, "random spaces") for code in densities},
    }
