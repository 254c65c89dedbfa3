"""Analyses kept on disk by content, options and version. Any failure here only means recomputing."""

import hashlib
import io
import json
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy as np

from voytui.engine import Measured
from voytui.engine.powerlaws import PowerLaw
from voytui.engine.words import WordTable
from voytui.errors import VoytuiError
from voytui.files import user_folder, write_atomically
from voytui.progress import Progress
from voytui.reference.store import SHIPPED
from voytui.studies.analysis import Analysis, analyze, option_record
from voytui.text.model import Text
from voytui.text.run_options import RunOptions
from voytui.version import __version__

FORMAT = 1
MAX_BYTES = 200 * 2**20


def cached_analysis(text: Text, options: RunOptions) -> Analysis | None:
    entry = _entry(text, options)
    return _read(entry, text, options) if entry else None


def analyze_cached(text: Text, options: RunOptions, progress: Progress, use_cache: bool = True) -> Analysis:
    entry = _entry(text, options) if use_cache else None
    if entry and (found := _read(entry, text, options)):
        return found
    analysis = analyze(text, **asdict(options), progress=progress)
    if entry:
        with suppress(OSError, VoytuiError):
            _write(entry, analysis)
            _trim(entry.parent)
    return analysis


@cache
def _code_stamp() -> list[tuple[int, int]]:
    """An install from git can change without a change of version."""
    package = SHIPPED.parents[1]
    return sorted(
        (each.st_size, each.st_mtime_ns) for each in map(Path.stat, [SHIPPED, *package.glob("*/*.py")])
    )


def _entry(text: Text, options: RunOptions) -> Path | None:
    try:
        reference = (
            hashlib.sha256(Path(options.reference).read_bytes()).hexdigest() if options.reference else ""
        )
    except OSError:
        return None
    about = [
        FORMAT,
        __version__,
        _code_stamp(),
        text.sha256,
        len(text),
        option_record(text.options, options),
        reference,
    ]
    key = hashlib.sha256(json.dumps(about).encode() + text.ids.tobytes()).hexdigest()
    return user_folder("cache") / "analyses" / f"{key[:40]}.npz"


def _read(entry: Path, text: Text, options: RunOptions) -> Analysis | None:
    try:
        stored = entry.read_bytes()
    except OSError:
        return None
    body, checksum = stored[:-32], stored[-32:]
    if hashlib.sha256(body).digest() != checksum:
        return None
    with suppress(OSError):
        entry.touch()
    arrays = dict(np.load(io.BytesIO(body), allow_pickle=False))
    about = json.loads(arrays.pop("about").tobytes())
    measured = Measured(
        *(text, options.shuffles, options.seed, options.null),
        words=WordTable(text, arrays, about["words_estimated"]),
        raw=about["raw"],
        shuffled={key: np.array(values) for key, values in about["shuffled"].items()},
        frequency_law=about["frequency_law"] and PowerLaw(**about["frequency_law"]),
        estimated=about["estimated"],
    )
    return Analysis(measured, options, about["findings"])


def _write(entry: Path, analysis: Analysis) -> None:
    measured, body = analysis.measured, io.BytesIO()
    about = {
        "raw": measured.raw,
        "shuffled": {key: values.tolist() for key, values in measured.shuffled.items()},
        "frequency_law": measured.frequency_law and asdict(measured.frequency_law),
        "estimated": measured.estimated,
        "words_estimated": measured.words.estimated,
        "findings": analysis.findings,
    }
    np.savez(
        body,
        allow_pickle=False,
        about=np.frombuffer(json.dumps(about).encode(), np.uint8),
        **measured.words.known,
    )
    if body.tell() < MAX_BYTES / 2:
        entry.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(entry, body.getvalue() + hashlib.sha256(body.getvalue()).digest())


def _trim(folder: Path) -> None:
    """Drop the entries that were used longest ago."""
    used = 0
    for entry, facts in sorted(
        ((path, path.stat()) for path in folder.iterdir()), key=lambda pair: -pair[1].st_mtime
    ):
        used += facts.st_size
        if used > MAX_BYTES:
            entry.unlink(missing_ok=True)
