"""An `Analysis` to and from the cache."""

import io
import json
from dataclasses import asdict

import numpy as np

from voytui.engine import Measured
from voytui.engine.powerlaws import PowerLaw
from voytui.engine.words import WordTable
from voytui.options import RunOptions
from voytui.progress import Progress
from voytui.settings.cache import CacheEntry
from voytui.studies.analysis import Analysis, analyze
from voytui.text.model import Text


def cached_analysis(text: Text, options: RunOptions) -> Analysis | None:
    stored = _entry(text, options).read()
    return _unpacked(stored, text, options) if stored else None


def analyze_cached(text: Text, options: RunOptions, progress: Progress, use_cache: bool = True) -> Analysis:
    if use_cache and (found := cached_analysis(text, options)):
        return found
    analysis = analyze(text, **asdict(options), progress=progress)
    if use_cache:
        _entry(text, options).write(_packed(analysis))
    return analysis


def _entry(text: Text, options: RunOptions) -> CacheEntry:
    return CacheEntry("analysis", text.sha256.encode() + text.ids.tobytes(), text.options, options)


def _unpacked(stored: bytes, text: Text, options: RunOptions) -> Analysis:
    arrays = dict(np.load(io.BytesIO(stored), allow_pickle=False))
    about = json.loads(arrays.pop("about").tobytes())
    measured = Measured(
        text=text,
        shuffles=options.shuffles,
        seed=options.seed,
        null=options.null,
        words=WordTable(text, arrays, about["words_estimated"]),
        raw=about["raw"],
        shuffled={key: np.array(values) for key, values in about["shuffled"].items()},
        frequency_law=about["frequency_law"] and PowerLaw(**about["frequency_law"]),
        estimated=about["estimated"],
    )
    return Analysis(measured, options, about["findings"])


def _packed(analysis: Analysis) -> bytes:
    measured, body = analysis.measured, io.BytesIO()
    about = {
        "raw": measured.raw,
        "shuffled": {key: values.tolist() for key, values in measured.shuffled.items()},
        "frequency_law": measured.frequency_law and asdict(measured.frequency_law),
        "estimated": measured.estimated,
        "words_estimated": measured.words.estimated,
        "findings": analysis.findings,
    }
    described = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez(body, allow_pickle=False, about=described, **measured.words.known)
    return body.getvalue()
