"""The naturalness verdict's part of a reference: its samples' features, and a model for each length."""

import zlib
from functools import cache, partial

import numpy as np

from voytui.arrays import Arrays, Floats
from voytui.controls import GENERATED, control_from
from voytui.engine.local_order import local_test
from voytui.models.natural import judge
from voytui.models.natural.balance import MISREAD
from voytui.models.natural.features import FEATURES, features_of
from voytui.models.natural.judge import LADDER, ORDER
from voytui.models.natural.kinds import MIDDLE, KindClassifier
from voytui.models.natural.model import LEAST_TEXTS, Model, can_fit
from voytui.reference.catalogue import BOOK
from voytui.reference.samples import NATURAL, Sample, pack
from voytui.text.model import Text, window_starts
from voytui.training.figure_store import digest_of, fingerprint, order_digest_of, probe_text
from voytui.training.parts import Build, Part, Source
from voytui.training.profiles import MEASURED_CONTROLS

_WINDOWS = 3
_WINDOW_WORDS = 8000
_SETS = (MEASURED_CONTROLS, [kind for kind in GENERATED if kind not in MEASURED_CONTROLS])
"""A text gives controls from each set, so a new generator leaves the first set's stored figures valid."""
_CONTROL_WORDS = (LADDER[-1], LADDER[-1], 8000, 8000)
"""One for each control that a text gives from a set. Short texts are the hard ones, so more are short."""
_SOURCE_WORDS = 64_000
_SPARE = 1.1
"""A control is made longer than it need be, as its long repeats are then taken out."""
_BITS = 7


def _samples(source: Source) -> list[tuple[str, Floats]]:
    """Each sample's kind, and its features at each rung that it reaches."""
    text = source.text.window(0, _SOURCE_WORDS)
    if len(text) < LADDER[0]:
        return []
    length = max(rung for rung in LADDER if rung <= min(_WINDOW_WORDS, len(text)))
    brief = source.is_one_of_many_translations
    later_starts = [] if brief else window_starts(len(text), length, _WINDOWS)[1:]
    windows = [text.window(0, LADDER[-1]), *(text.window(start, length) for start in later_starts)]
    samples = [
        (NATURAL, source.store.kept(judge.PART, (order_digest_of(each), _version()), partial(_climb, each)))
        for each in windows
    ]
    controls = [
        (kinds[(source.seed // 2 + 3 * number) % len(kinds)], words)
        for kinds in _SETS
        for number, words in enumerate(_CONTROL_WORDS[:1] if brief else _CONTROL_WORDS)
    ]
    if not brief and (source.credit.genre == BOOK or source.seed % 2):
        controls.insert(len(_CONTROL_WORDS), (MISREAD, LADDER[-1]))
    # Some controls depend on the spelling and the lines, as well as on the order.
    origin = (digest_of(text), zlib.crc32(text.line_starts.tobytes()))
    for number, (kind, words) in enumerate(controls):
        seed = source.seed + number
        key = (origin, words, seed, _version(), _generator_version(kind))
        figures = source.store.kept(judge.PART, key, partial(_climb_control, text, kind, words, seed))
        samples.append((kind, figures))
    return [(kind, figures["values"]) for kind, figures in samples if len(figures["values"])]


def _climb(text: Text) -> Arrays:
    rows = [list(features_of(text.window(0, length)).values()) for length in LADDER if length <= len(text)]
    return {"values": np.array(rows, np.float32)}


def _climb_control(text: Text, kind: str, words: int, seed: int) -> Arrays:
    longest = max(rung for rung in LADDER if rung <= min(words, len(text)))
    return _climb(control_from(text, kind, min(int(_SPARE * longest), len(text)), seed).without_repeats)


@cache
def _version() -> tuple[str, tuple[int, ...]]:
    return fingerprint(features_of(probe_text())), LADDER


@cache
def _generator_version(kind: str) -> list[str]:
    return [digest_of(control_from(probe_text(), kind, LADDER[0], seed)) for seed in (0, 1)]


def _measure(source: Source) -> Arrays:
    samples = _samples(source) if source.among >= LEAST_TEXTS else []
    figures = {f"{place} {kind}": values for place, (kind, values) in enumerate(samples)}
    if not samples or source.is_one_of_many_translations:
        return figures
    text = source.text.window(0, LADDER[-1])
    key = (digest_of(text), zlib.crc32(text.line_starts.tobytes()), _order_version())
    return {**figures, **source.store.kept("word-order", key, partial(_order_effects, text))}


def _order_effects(text: Text) -> Arrays:
    tests = [local_test(text.window(0, length)) if length <= len(text) else None for length in LADDER]
    return {ORDER: np.array([test.ratios.get("choice", np.nan) if test else np.nan for test in tests])}


@cache
def _order_version() -> tuple[str, tuple[int, ...]]:
    return fingerprint(local_test(probe_text()).t), LADDER


def _assemble(build: Build, by_text: list[Arrays]) -> Arrays:
    samples = [
        Sample(text, name.partition(" ")[2], place == 0, values)
        for text, figures in enumerate(by_text)
        for place, (name, values) in enumerate(figures.items())
        if name != ORDER
    ]
    if not samples:
        return {}
    arrays = dict(pack(samples, LADDER, list(FEATURES), _BITS))
    reference = build.reference.with_part(judge.PART, arrays)
    fitted: list[int] = []
    for length in arrays["lengths"].tolist():
        build.progress.report("Fitting the naturalness model", len(fitted), len(LADDER))
        at_length = reference.at(length, judge.PART)
        if not can_fit(at_length):
            break
        model = Model.fit(at_length, reference)
        arrays |= {**model.to_arrays(), **KindClassifier.fit(model).to_arrays(length)}
        fitted.append(length)
    if not fitted:
        return {}
    effects = np.array([figures[ORDER] for figures in by_text if ORDER in figures]).reshape(-1, len(LADDER))
    if reached := [each for each in effects.T if np.isfinite(each).sum() >= LEAST_TEXTS]:
        arrays[ORDER] = np.nanquantile(reached, (MIDDLE[0], 0.5, MIDDLE[1]), axis=1).T
    return arrays | {"fitted": np.array(fitted)}


PART = Part(judge.PART, _assemble, _measure)
