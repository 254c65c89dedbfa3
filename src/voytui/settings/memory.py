"""Starred words and recent files.

Each is a small file of its own, so that two copies of the app cannot undo each other's changes and
one damaged file costs one entry.

A star is kept twice: under the file's path, where it outlasts an edit, and under its checksum, where it
outlasts a move. The path's record has the last word, and so also notes the stars that were taken off.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import user_folder, write_atomically

FORMAT = 2
"""Format 1 kept stars under the checksum alone, and had no `present`."""
_RECENT = 8
_NAME_LENGTH = 24


def starred_words(sha256: str, path: str | None = None) -> set[str]:
    """For the file with this checksum, at this path. It brings the two records into step."""
    by_content = _recall(_content_folder(sha256))
    if path is None:
        return set(by_content)
    by_path = _recall(_path_folder(path))
    stars = {word for word, present in (by_content | by_path).items() if present}
    for word in by_content.keys() | by_path.keys():
        if word not in by_path or by_path[word] != (word in by_content):
            set_star(sha256, path, word, word in stars)
    return stars


def set_star(sha256: str, path: str | None, word: str, starred: bool) -> bool:
    """False if it could not be saved."""
    folder = _content_folder(sha256)
    saved = _remember(folder, word) if starred else _forget(folder, word)
    return saved and (path is None or _remember(_path_folder(path), word, starred))


def recent_files() -> list[str]:
    return [path for path in _recall(user_folder("data") / "recent") if Path(path).exists()][:_RECENT]


def add_recent(path: str) -> None:
    folder = user_folder("data") / "recent"
    _remember(folder, path)
    for old in list(_recall(folder))[2 * _RECENT :]:
        _forget(folder, old)


def _content_folder(sha256: str) -> Path:
    return user_folder("data") / "stars" / sha256


def _path_folder(path: str) -> Path:
    return user_folder("data") / "stars" / f"path-{_digest(os.path.normcase(os.path.realpath(path)))}"


def _digest(value: str) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:_NAME_LENGTH]


def _remember(folder: Path, value: str, present: bool = True) -> bool:
    entry = json.dumps({"format": FORMAT, "value": value, "present": present})
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(folder / f"{_digest(value)}.json", entry)
    except (OSError, VoytuiError):
        return False
    return True


def _forget(folder: Path, value: str) -> bool:
    try:
        (folder / f"{_digest(value)}.json").unlink(missing_ok=True)
    except OSError:
        return False
    return True


def _recall(folder: Path) -> dict[str, bool]:
    """Each value, newest first, and whether it is present."""
    found = []
    with suppress(OSError):
        for path in folder.glob("*.json"):
            with suppress(OSError, ValueError, KeyError, TypeError):
                entry = json.loads(path.read_bytes())
                found.append((path.stat().st_mtime_ns, str(entry["value"]), bool(entry.get("present", True))))
    return {value: present for _, value, present in sorted(found, reverse=True)}
