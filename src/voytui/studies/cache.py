"""The one cache: a bounded store of results, by content, options and version.

Any failure here only means recomputing. It loads no numpy, as the app's first paint reads from it.
"""

import hashlib
import io
import json
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from voytui.errors import VoytuiError
from voytui.files import user_folder, write_atomically
from voytui.options import ReadingOptions, RunOptions
from voytui.progress import Progress
from voytui.version import __version__

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis
    from voytui.text.model import Text

Value = TypeVar("Value")

MAX_BYTES = 200 * 2**20
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_ARRAY_MAKERS = {"dtype", "ndarray", "_frombuffer", "_reconstruct", "scalar"}


class CacheEntry(Generic[Value]):
    """`content` is anything that identifies the input.

    `texts` are objects that the value refers to, and that whoever reads it has too. They are not stored.
    """

    def __init__(
        self,
        kind: str,
        content: bytes,
        reading: ReadingOptions,
        run: RunOptions,
        texts: Sequence["Text"] = (),
    ) -> None:
        about = [__version__, _code_stamp(), asdict(reading), asdict(replace(run, jobs=None))]
        key = hashlib.sha256(json.dumps(about).encode() + content)
        for named in (run.reference, reading.rules):
            # Without its files no analysis can be made, so none is ever kept under such a key.
            with suppress(OSError):
                key.update(Path(named).read_bytes() if named and Path(named).is_file() else b"")
        self._path = user_folder("cache") / "results" / f"{key.hexdigest()[:40]}.{kind}"
        self._texts = texts

    def read(self) -> Value | None:
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        body = stored[:-_CHECKSUM_BYTES]
        if hashlib.sha256(body).digest() != stored[-_CHECKSUM_BYTES:]:
            return None
        with suppress(OSError):
            self._path.touch()
        try:
            value: Value = _Reader(body, self._texts).load()
        except pickle.UnpicklingError:
            return None
        return value

    def write(self, value: Value) -> None:
        packed = io.BytesIO()
        _Writer(packed, self._texts).dump(value)
        body = packed.getvalue()
        if len(body) < MAX_BYTES / 2:
            with suppress(OSError, VoytuiError):
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                write_atomically(self._path, body + hashlib.sha256(body).digest())
                _trim(self._path.parent)

    def read_or_make(self, make: Callable[[], Value]) -> Value:
        value = self.read()
        if value is None:
            value = make()
            self.write(value)
        return value


def cached(kind: str, text: "Text", run: RunOptions, make: Callable[[], Value], use_cache: bool) -> Value:
    """What `make` gives for this text and these options. `kind` must tell it from all other work."""
    return _entry_for(kind, text, run).read_or_make(make) if use_cache else make()


def cached_analysis(text: "Text", options: RunOptions) -> "Analysis | None":
    """Return the stored analysis of this text under these options, if there is one."""
    return _entry_for("analysis", text, options).read()


def analyze_cached(
    text: "Text", options: RunOptions, progress: Progress, use_cache: bool = True
) -> "Analysis":
    """Return the stored analysis, or else make and store it."""
    from voytui.studies.analysis import analyze

    return cached(
        "analysis", text, options, lambda: analyze(text, **asdict(options), progress=progress), use_cache
    )


def _entry_for(kind: str, text: "Text", run: RunOptions) -> CacheEntry[Any]:
    words = "\n".join(text.vocabulary).encode(errors="replace") + text.ids.tobytes()
    return CacheEntry(kind, text.sha256.encode() + words, text.options, run, [text])


class _Writer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, texts: Sequence["Text"]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._numbers = {id(text): number for number, text in enumerate(texts)}

    def persistent_id(self, value: object) -> int | None:
        return self._numbers.get(id(value))


class _Reader(pickle.Unpickler):
    """Makes only voytui's own classes and arrays, so that a file in the cache is data and not a program."""

    def __init__(self, body: bytes, texts: Sequence["Text"]) -> None:
        super().__init__(io.BytesIO(body))
        self._texts = texts

    def persistent_load(self, number: int) -> "Text":
        return self._texts[number]

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if package == "numpy" and name in _ARRAY_MAKERS:
            return super().find_class(module, name)
        if package == "voytui" and name.isidentifier():
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not a result")


@cache
def _code_stamp() -> list[tuple[int, int]]:
    """An install from git can change without a change of version."""
    package = Path(__file__).parents[1]
    files = [*package.rglob("*.py"), *package.glob("reference/*.npz")]
    return sorted((each.st_size, each.st_mtime_ns) for each in map(Path.stat, files))


def _trim(folder: Path) -> None:
    """Drop the entries that were used longest ago."""
    entries = [(path, path.stat()) for path in folder.iterdir()]
    used = 0
    for entry, facts in sorted(entries, key=lambda pair: -pair[1].st_mtime_ns):
        used += facts.st_size
        if used > MAX_BYTES:
            entry.unlink(missing_ok=True)
