"""The naturalness verdict's part of a reference: its samples' features, and a model for each length."""

import zlib
from functools import cache, partial

import numpy as np

from voytui.arrays import Arrays, Floats
from voytui.controls import GENERATED, control_from
from voytui.models.natural import judge
from voytui.models.natural.balance import MISREAD
from voytui.models.natural.features import FEATURES, features_of
from voytui.models.natural.judge import LADDER
from voytui.models.natural.model import LEAST_TEXTS, Model, can_fit
from voytui.reference.catalogue import BOOK
from voytui.reference.samples import NATURAL, Sample, pack
from voytui.text.model import Text, window_starts
from voytui.training.figure_store import digest_of, fingerprint, order_digest_of, probe_text
from voytui.training.parts import Build, Part, Source

_WINDOWS = 3
_WINDOW_WORDS = 8000
_CONTROL_WORDS = (LADDER[-1], LADDER[-1], 8000, 8000)
"""One for each control that a text gives. Short texts are the hard ones, so more controls are short."""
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
        (GENERATED[(source.seed // 2 + 3 * number) % len(GENERATED)], words)
        for number, words in enumerate(_CONTROL_WORDS[:1] if brief else _CONTROL_WORDS)
    ]
    if not brief and (source.credit.genre == BOOK or source.seed % 2):
        controls.append((MISREAD, LADDER[-1]))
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
    return {f"{place} {kind}": values for place, (kind, values) in enumerate(samples)}


def _assemble(build: Build, by_text: list[Arrays]) -> Arrays:
    samples = [
        Sample(text, name.partition(" ")[2], place == 0, values)
        for text, figures in enumerate(by_text)
        for place, (name, values) in enumerate(figures.items())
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
        arrays |= Model.fit(at_length, reference).to_arrays()
        fitted.append(length)
    return arrays | {"fitted": np.array(fitted)} if fitted else {}


PART = Part(judge.PART, _assemble, _measure)
