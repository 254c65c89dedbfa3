"""The part that holds each text's measurements at a ladder of lengths, and some controls'."""

from collections.abc import Callable
from functools import cache

import numpy as np

from voytui.arrays import Arrays, Floats
from voytui.controls import control_from, generate
from voytui.engine import measure
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.clustering import VOCABULARY_CUTS, clustering_at
from voytui.engine.glyphs import glyph_statistics
from voytui.engine.similar_words import similar_word_statistics
from voytui.engine.word_structure import structure_statistics
from voytui.reference.profile import SHUFFLES, Profile, word_profile_of
from voytui.reference.samples import NATURAL, Sample, pack
from voytui.reference.store import PROFILES
from voytui.text.model import Text, window_starts
from voytui.training.figure_store import FigureStore, digest_of, fingerprint, order_digest_of, probe_text
from voytui.training.parts import Build, Part, Source

LADDER = (313, 625, 1250, 2500, 5000, 10_000, 20_000, 40_000)
MEASURED_CONTROLS = (
    *("shuffle", "page-shuffle", "line-shuffle", "random-spaces", "markov", "long-markov"),
    *("drifting-markov", "copying", "self-citation", "grille", "verbose-cipher"),
)
"""The generators whose measurements are kept. A text's control is picked by its place here."""
_WINDOWS = 2
_WINDOW_WORDS = 10_000
_CONTROLS_PER_CORPUS_GENRE = 35
_SPACED_WORDS = 60_000
_BITS = 11
_NU_FIGURES = ("nu0", "nu1", "hapax0", "hapax1")
_D = "D "


def _network(window: Text) -> Profile:
    measured = measure(window, shuffles=SHUFFLES, jobs=1)
    distances = {
        _D + key: np.inf if each.epsilon == 0 and each.X != 1 else each.D or 0
        for key, each in measured.measurements.items()
    }
    return word_profile_of(measured) | distances


def _clustering(text: Text) -> Profile:
    at_cuts = {cut: clustering_at(text, cut) for cut in VOCABULARY_CUTS if cut <= text.types}
    figures = {f"{name} {cut}": getattr(at, name) for cut, at in at_cuts.items() for name in _NU_FIGURES}
    return {name: figure for name, figure in figures.items() if figure is not None}


# Each group of figures is kept by itself, under the digest of what it depends on.
_GROUPS: dict[str, tuple[Callable[[Text], Profile], Callable[[Text], str]]] = {
    "network": (_network, order_digest_of),
    "glyphs": (glyph_statistics, digest_of),
    "structure": (structure_statistics, digest_of),
    "similar": (similar_word_statistics, digest_of),
    "clustering": (_clustering, order_digest_of),
}
_BY_WINDOW = ("network", "glyphs", "structure", "similar")


@cache
def _version(group: str) -> str:
    return fingerprint(_GROUPS[group][0](probe_text()))


def _kept(group: str, text: Text, store: FigureStore) -> Profile:
    compute, digest = _GROUPS[group]
    if store.folder is None:
        return compute(text)

    def as_arrays() -> Arrays:
        figures = compute(text)
        return {"names": np.array(list(figures), str), "values": np.array(list(figures.values()), float)}

    arrays = store.kept(group, (digest(text), _version(group)), as_arrays)
    return dict(zip(arrays["names"].tolist(), arrays["values"].tolist(), strict=True))


def _climb(sample: Text, store: FigureStore) -> list[Profile]:
    windows = [sample.window(0, length) for length in LADDER if length <= len(sample)]
    return [
        {name: value for group in _BY_WINDOW for name, value in _kept(group, window, store).items()}
        for window in windows
    ]


def _measure(source: Source) -> Arrays:
    text = source.text
    if source.is_one_of_many_translations:
        return {}
    length = max(rung for rung in LADDER if rung <= min(_WINDOW_WORDS, len(text)))
    later_starts = window_starts(len(text), length, _WINDOWS)[1:]
    samples = [(NATURAL, text), *((NATURAL, text.window(start, length)) for start in later_starts)]
    turn, kind = divmod(source.seed // 2, len(MEASURED_CONTROLS))
    if turn % source.peers < _CONTROLS_PER_CORPUS_GENRE:
        control = control_from(text, MEASURED_CONTROLS[kind], min(len(text), LADDER[-1]), source.seed)
        samples.append((MEASURED_CONTROLS[kind], control))
    climbs = [_climb(sample, source.store) for _, sample in samples]
    names = list(dict.fromkeys(name for climb in climbs for profile in climb for name in profile))
    spaced = generate("random-spaces", text.window(0, _SPACED_WORDS), seed=source.seed)
    return {
        "names": np.array(names),
        "kinds": np.array([kind for kind, _ in samples]),
        "nu": np.array([_nu(text, source.store), _nu(spaced, source.store)]),
        **{
            f"sample{place}": np.array([[profile.get(name, np.nan) for name in names] for profile in climb])
            for place, climb in enumerate(climbs)
        },
    }


def _nu(text: Text, store: FigureStore) -> Floats:
    figures = _kept("clustering", text, store)
    return np.array(
        [[figures.get(f"{name} {cut}", np.nan) for name in _NU_FIGURES] for cut in VOCABULARY_CUTS]
    )


def _columns(figures: Arrays, place: int, wanted: list[str]) -> Floats:
    """One sample's values by rung, with NaN for a figure that its text does not have."""
    values = figures[f"sample{place}"].reshape(-1, len(figures["names"]))
    column_of = {name: column for column, name in enumerate(figures["names"].tolist())}
    padded = np.column_stack([values, np.full(len(values), np.nan)])
    return padded[:, [column_of.get(name, -1) for name in wanted]]


def _assemble(_build: Build, by_text: list[Arrays]) -> Arrays:
    measured = {text: figures for text, figures in enumerate(by_text) if figures}
    names = dict.fromkeys(name for figures in measured.values() for name in figures["names"].tolist())
    features = [name for name in names if not name.startswith(_D)]
    samples = []
    distances = np.full((len(by_text), len(LADDER), len(MEASUREMENTS)), np.nan)
    nu = np.full((len(by_text), 2, len(VOCABULARY_CUTS), len(_NU_FIGURES)), np.nan, np.float32)
    for text, figures in measured.items():
        for place, kind in enumerate(figures["kinds"].tolist()):
            samples.append(Sample(text, kind, place == 0, _columns(figures, place, features)))
        opening = _columns(figures, 0, [_D + key for key in MEASUREMENTS])
        distances[text, : len(opening)] = opening
        nu[text] = figures["nu"]
    packed = pack(samples, LADDER, features, _BITS)
    distances = np.minimum(distances[:, : len(packed["lengths"])], 1e4)
    return {**packed, "distances": distances.astype(np.float16), "nu": nu}


PART = Part(PROFILES, _assemble, _measure)
