"""Starred words and recent files.

Each is a small file of its own, so that two copies of the app cannot undo each other's changes and
one damaged file costs one entry.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import user_folder, write_atomically

FORMAT = 1
_RECENT = 8


def starred_words(sha256: str) -> set[str]:
    """For the file with this checksum."""
    return set(_recall(user_folder("data") / "stars" / sha256))


def set_star(sha256: str, word: str, starred: bool) -> bool:
    """False if it could not be saved."""
    return _remember(user_folder("data") / "stars" / sha256, word, starred)


def recent_files() -> list[str]:
    return [path for path in _recall(user_folder("data") / "recent") if Path(path).is_file()][:_RECENT]


def add_recent(path: str) -> None:
    folder = user_folder("data") / "recent"
    _remember(folder, path, True)
    for old in _recall(folder)[2 * _RECENT :]:
        _remember(folder, old, False)


def _remember(folder: Path, value: str, present: bool) -> bool:
    entry = folder / f"{hashlib.sha256(ascii(value).encode()).hexdigest()[:24]}.json"
    try:
        if present:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_atomically(entry, json.dumps({"format": FORMAT, "value": value}))
        else:
            entry.unlink(missing_ok=True)
    except (OSError, VoytuiError):
        return False
    return True


def _recall(folder: Path) -> list[str]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for entry in folder.glob("*.json"):
            with suppress(OSError, ValueError, KeyError, TypeError):
                found.append((entry.stat().st_mtime_ns, str(json.loads(entry.read_bytes())["value"])))
    return [value for _, value in sorted(found, reverse=True)]
