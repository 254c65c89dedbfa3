"""A reference's error rates, each on texts that the model being tested was not fitted on."""

from collections.abc import Collection, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.progress import Progress
from voytui.reference.catalogue import find_texts
from voytui.reference.store import Reference
from voytui.serialise import INLINED, Result
from voytui.training.evaluation.ciphers import CipherRates
from voytui.training.evaluation.diagnosis import DiagnosisRates
from voytui.training.evaluation.keys import KeyRates
from voytui.training.evaluation.natural import NaturalRates
from voytui.training.evaluation.rates import Rates, Testing
from voytui.training.figure_store import FigureStore

EVALUATIONS: dict[str, type[Rates]] = {
    "natural": NaturalRates,
    "keys": KeyRates,
    "ciphers": CipherRates,
    "diagnosis": DiagnosisRates,
}


@dataclass(frozen=True)
class Evaluation(Result):
    reference: str
    texts: int
    languages: int
    fresh: bool
    """Whether the texts themselves were at hand, beside their stored figures."""
    rates: dict[str, Rates] = field(metadata=INLINED)


def evaluate(
    reference: Reference,
    folders: Iterable[PathLike] = (),
    *,
    only: Collection[str] = (),
    figures: Path | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Run each of `EVALUATIONS`, or `only` those named. Some tests need the `folders` of the build."""
    if unknown := set(only) - set(EVALUATIONS):
        raise VoytuiError(f"--only cannot be {min(unknown)!r}: it must be one of {', '.join(EVALUATIONS)}.")
    given = [Path(folder) for folder in folders]
    place_of = {credit.file: place for place, credit in enumerate(reference.credits)}
    paths = {place_of[each.file]: path.resolve() for path, each in find_texts(given) if each.file in place_of}
    if given and not paths:
        raise VoytuiError(
            "None of the reference's texts is in these folders. Give those that it was built from."
        )
    testing = Testing(reference, given, paths, FigureStore(figures), executor, jobs, progress or Progress())
    measured = {
        name: rates.measure(testing) for name, rates in EVALUATIONS.items() if name in only or not only
    }
    return Evaluation(
        reference.name,
        len(reference.credits),
        len(reference.language_names),
        fresh=bool(given),
        rates={name: rates for name, rates in measured.items() if rates},
    )
