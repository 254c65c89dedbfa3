"""A bounded store of results, by content, options and version. Any failure here only means recomputing."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import user_folder, write_atomically
from voytui.options import ReadingOptions, RunOptions
from voytui.version import __version__

FORMAT = 1
MAX_BYTES = 200 * 2**20
_CHECKSUM_BYTES = 32


class CacheEntry:
    """`content` is anything that identifies the input."""

    def __init__(self, kind: str, content: bytes, reading: ReadingOptions, run: RunOptions) -> None:
        about = [FORMAT, __version__, _code_stamp(), asdict(reading), asdict(replace(run, jobs=None))]
        key = hashlib.sha256(json.dumps(about).encode() + content)
        if run.reference:
            # Without its reference no analysis can be made, so none is ever kept under this key.
            with suppress(OSError):
                key.update(Path(run.reference).read_bytes())
        self._path = user_folder("cache") / "results" / f"{key.hexdigest()[:40]}.{kind}"

    def read(self) -> bytes | None:
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        body = stored[:-_CHECKSUM_BYTES]
        if hashlib.sha256(body).digest() != stored[-_CHECKSUM_BYTES:]:
            return None
        with suppress(OSError):
            self._path.touch()
        return body

    def write(self, body: bytes) -> None:
        if len(body) < MAX_BYTES / 2:
            with suppress(OSError, VoytuiError):
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                write_atomically(self._path, body + hashlib.sha256(body).digest())
                _trim(self._path.parent)


@cache
def _code_stamp() -> list[tuple[int, int]]:
    """An install from git can change without a change of version."""
    files = (path for path in Path(__file__).parents[1].glob("*/*.*") if path.suffix in (".py", ".npz"))
    return sorted((each.st_size, each.st_mtime_ns) for each in map(Path.stat, files))


def _trim(folder: Path) -> None:
    """Drop the entries that were used longest ago."""
    entries, used = [(path, path.stat()) for path in folder.iterdir()], 0
    for entry, facts in sorted(entries, key=lambda pair: -pair[1].st_mtime_ns):
        used += facts.st_size
        if used > MAX_BYTES:
            entry.unlink(missing_ok=True)
