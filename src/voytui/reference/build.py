"""Build a reference from folders of texts."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from os import PathLike as OsPath
from pathlib import Path

import numpy as np

from voytui.arrays import Floats
from voytui.controls import generate
from voytui.engine import measure
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.clustering import VOCABULARY_CUTS, clustering_at
from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import CONTROL_KINDS
from voytui.progress import Progress, on_executor
from voytui.reference.catalogue import find_texts
from voytui.reference.profile import SHUFFLES, Profile, profile_of
from voytui.reference.store import NATURAL, Reference
from voytui.text.loading import load
from voytui.text.model import Text, window_starts

LADDER = (313, 625, 1250, 2500, 5000, 10_000, 20_000, 40_000)
GENERATED = tuple(kind for kind in CONTROL_KINDS if kind != "substitution")
_WINDOWS, _WINDOW_WORDS = 3, 10_000


@dataclass(frozen=True)
class _Figures:
    digest: str
    samples: list[tuple[str, list[Profile]]]
    distances: Floats
    nu: Floats


def measure_reference(
    folders: PathLike | Iterable[PathLike],
    *,
    executor: Executor | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Reference:
    """Measure every text, and a control made from each, at a ladder of lengths."""
    progress = progress or Progress()
    texts = find_texts([folders] if isinstance(folders, str | OsPath) else folders)
    tasks = [(path.resolve(), number) for number, (path, _) in enumerate(texts)]
    figures: dict[int, _Figures] = {}
    for number, result in on_executor(_measure_text, tasks, executor, jobs):
        figures[number] = result
        progress.report("Measuring reference texts", len(figures), len(texts))
    ordered = [figures[number] for number in range(len(texts))]
    samples = [
        (text, place, *sample)
        for text, each in enumerate(ordered)
        for place, sample in enumerate(each.samples)
    ]
    features = tuple(
        dict.fromkeys(name for *_, profiles in samples for profile in profiles for name in profile)
    )
    rungs = max(len(each.samples[0][1]) for each in ordered)
    values = np.full((len(samples), rungs, len(features)), np.nan)
    for row, (*_, profiles) in enumerate(samples):
        for rung, profile in enumerate(profiles[:rungs]):
            values[row, rung] = [profile.get(name, np.nan) for name in features]
    return Reference(
        credits=[credit for _, credit in texts],
        digests=[each.digest for each in ordered],
        lengths=list(LADDER[:rungs]),
        features=features,
        values=values,
        text=np.array([sample[0] for sample in samples]),
        kind=np.array([sample[2] for sample in samples]),
        opening=np.array([sample[1] == 0 for sample in samples]),
        distances=np.array([each.distances[:rungs] for each in ordered]),
        nu=np.array([each.nu for each in ordered]),
        name="unsaved",
    )


def digest_of(text: Text) -> str:
    words = "\n".join(text.vocabulary).encode() + text.ids.astype("<i4").tobytes()
    return hashlib.sha256(words).hexdigest()[:16]


def control_from(text: Text, number: int, words: int, seed: int) -> tuple[str, Text]:
    """The kinds take turns. Every other imitation follows EVA's habits, and the rest the text's own."""
    kind, alternate = GENERATED[number % len(GENERATED)], number // len(GENERATED) % 2
    if kind in ("self-citation", "grille"):
        return kind, generate(kind, text if alternate else None, words=words, seed=seed)
    if kind == "verbose-cipher":
        return kind, generate(kind, text if alternate else None, words=words, seed=seed, plaintext=text)
    if kind == "random-spaces":
        return kind, generate(kind, text.window(0, 3 * words), seed=seed).window(0, words)
    # A walk over a short stretch reuses its pairs more than one over the whole text.
    return kind, generate(
        kind, text.window(0, 8000) if kind == "markov" and alternate else text, words=words, seed=seed
    )


def _measure_text(task: tuple[Path, int]) -> _Figures:
    path, number = task
    text = load(path)
    if len(text) < LADDER[1]:
        raise VoytuiError(
            f"{path} has {len(text):,} words, and a reference text needs {LADDER[1]}. Remove it."
        )
    distances = np.full((len(LADDER), len(MEASUREMENTS)), np.nan)

    def climb(sample: Text, opening: bool = False) -> list[Profile]:
        profiles = []
        for rung, length in enumerate(length for length in LADDER if length <= len(sample)):
            measured = measure(sample.window(0, length), shuffles=SHUFFLES, seed=number, jobs=1)
            profiles.append(profile_of(measured))
            if opening:
                distances[rung] = [
                    np.inf if each.epsilon == 0 and each.X != 1 else each.D or 0
                    for each in measured.measurements.values()
                ]
        return profiles

    samples = [(NATURAL, climb(text, opening=True))]
    length = max(rung for rung in LADDER if rung <= min(_WINDOW_WORDS, len(text)))
    samples += [
        (NATURAL, climb(text.window(start, length)))
        for start in window_starts(len(text), length, _WINDOWS)[1:]
    ]
    kind, control = control_from(text, number, min(len(text), LADDER[-1]), number)
    samples.append((kind, climb(control)))
    spaced = generate("random-spaces", text.window(0, 60_000), seed=number)
    return _Figures(digest_of(text), samples, distances, np.array([_nu(text), _nu(spaced)]))


def _nu(text: Text) -> Floats:
    cuts = (clustering_at(text, cut) if cut <= text.types else None for cut in VOCABULARY_CUTS)
    return np.array([(at.nu0, at.nu1, at.hapax0, at.hapax1) if at else [None] * 4 for at in cuts], float)
