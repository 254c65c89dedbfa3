"""Espitia and Larralde's results for one text: its laws, and its place on their map."""

from dataclasses import dataclass, field

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.engine import Measured
from voytui.engine.clustering import PUBLISHED_CUT, Clustering, clustering_at, largest_cut, tokens_at
from voytui.engine.laws import fit_line, rank_frequency, survival, vocabulary_growth
from voytui.engine.network import build_network
from voytui.engine.powerlaws import PowerLaw, fit_power_law, goodness_of_fit
from voytui.options import RunOptions
from voytui.papers.espitia import Gaussian, gaussians, hits
from voytui.progress import Progress
from voytui.reference.store import Reference
from voytui.serialise import INLINED, UNREPORTED
from voytui.text.model import Text

Curve = tuple[Floats | Ints, Floats | Ints]
_NO_CURVE = (np.empty(0), np.empty(0))


@dataclass(frozen=True, kw_only=True)
class Law:
    """Undefined where the text has too few points to fit."""

    points: Curve = field(metadata=UNREPORTED)
    fitted: Curve = field(default=_NO_CURVE, metadata=UNREPORTED)
    exponent: float | None = None
    error: float | None = None


@dataclass(frozen=True, kw_only=True)
class LineLaw(Law):
    scale: float | None = None


@dataclass(frozen=True, kw_only=True)
class TailLaw(Law):
    x_min: int | None = None
    tail: int | None = None
    distance: float | None = None
    p: float | None = None


@dataclass(frozen=True)
class Laws:
    zipf: LineLaw
    heaps: LineLaw
    frequency: TailLaw
    degree: TailLaw


@dataclass(frozen=True)
class MapPlace:
    """The text among the languages' Gaussians over (ν(0), ν(1))."""

    at: Clustering = field(metadata=INLINED)
    scored: Clustering = field(metadata=UNREPORTED)
    """The same, or under `split_compounds` that of the text with compounds whole, as the Gaussians' are."""
    densities: dict[str, float]
    """By language code and `random`, the densest first."""
    names: dict[str, str]
    gaussians: dict[str, Gaussian] = field(metadata=UNREPORTED)
    hits: list[bool] = field(metadata=UNREPORTED)
    """Whether the map names the language of each held-out book, at the same cut."""


def fit_laws(measured: Measured, options: RunOptions, progress: Progress) -> Laws:
    """Return Zipf's and Heaps' laws, and the power laws of counts and degrees, for the whole text."""
    return _fit(measured.text.ids, measured.words["degree"], measured.frequency_law, options, progress)


def fit_laws_at_cut(text: Text, options: RunOptions, progress: Progress) -> Laws | None:
    """As the paper has them. None for a text that does not pass its cut."""
    if text.types <= PUBLISHED_CUT:
        return None
    ids = text.ids[: tokens_at(text, PUBLISHED_CUT)]
    degrees = build_network(ids, PUBLISHED_CUT).degree
    return _fit(ids, degrees, fit_power_law(np.bincount(ids)), options, progress)


def _fit(
    ids: Ints, degrees: Ints, of_counts: PowerLaw | None, options: RunOptions, progress: Progress
) -> Laws:
    counts = np.bincount(ids)
    return Laws(
        zipf=_line_law(rank_frequency(counts), sign=-1),
        heaps=_line_law(vocabulary_growth(ids), sign=1),
        frequency=_tail_law(counts, of_counts, options, progress),
        degree=_tail_law(degrees, fit_power_law(degrees), options, progress),
    )


def _line_law(points: Curve, sign: int) -> LineLaw:
    line = fit_line(*points)
    if line is None:
        return LineLaw(points=points)
    ends = points[0][[0, -1]].astype(float)
    fitted = (ends, line.scale * ends**line.slope)
    return LineLaw(
        points=points, fitted=fitted, exponent=sign * line.slope, error=line.error, scale=line.scale
    )


def _tail_law(sample: Ints, law: PowerLaw | None, options: RunOptions, progress: Progress) -> TailLaw:
    values, shares = survival(sample)
    if law is None:
        return TailLaw(points=(values, shares))
    p = None
    if options.power_law_p:
        p = goodness_of_fit(sample, law, seed=options.seed, jobs=options.jobs, progress=progress)
    in_tail = values >= law.x_min
    fitted = (values[in_tail], shares[in_tail][0] * law.survival(values[in_tail]))
    return TailLaw(points=(values, shares), fitted=fitted, **vars(law), p=p)


def place_on_map(text: Text, reference: Reference, progress: Progress) -> MapPlace:
    """Return the text's ν(0) and ν(1), and the density there of each language's Gaussian."""
    at = clustering_at(text, largest_cut(text), progress)
    scored = clustering_at(text.unsplit, largest_cut(text.unsplit), progress) if text.unsplit else at
    known = gaussians(reference, scored.vocabulary)
    point = np.array([scored.nu0, scored.nu1])
    densities = {code: float(each.density(point)) for code, each in known.items()}
    return MapPlace(
        at,
        scored,
        densities=dict(sorted(densities.items(), key=lambda pair: -pair[1])),
        names={code: reference.language_names.get(code, "random spaces") for code in known},
        gaussians=known,
        hits=hits(reference, scored.vocabulary),
    )
