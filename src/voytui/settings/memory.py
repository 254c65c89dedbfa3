"""What is kept with a text (stars, pins and hypotheses), and the recent files.

Each entry is a small file of its own, so that two copies of the app cannot undo each other's changes and
one damaged file costs one entry.

A text's entries are kept twice: under the file's path, where they outlast an edit, and under its checksum,
where they outlast a move. The path's record has the last word, and so also notes what was taken off.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import user_folder, write_atomically

FORMAT = 2
"""An entry is `value`, `present` and, for all but stars and recent files, `data`.

Format 1 kept stars under the checksum alone, and had no `present`.
"""
STORED_OPTIONS = "options"
"""The kind of entry that holds the reading options which a user set in the app, such as a hypothesis."""
_RECENT = 8
_NAME_LENGTH = 24

Entries = Mapping[str, str | None]
"""The data under each name. None is a name that was taken off."""


@dataclass(frozen=True)
class Memory:
    """One kind of entry for the file with this checksum, at this path. Standard input has no path."""

    kind: str
    sha256: str
    path: str | None

    def recall(self) -> dict[str, str]:
        """Return the data under each name, and bring the two records into step."""
        by_content = _recall(self._folder(self.sha256))
        by_path = _recall(self._path_folder) if self.path else by_content
        entries = by_content | by_path
        stale = [name for name in entries if name not in by_path or by_path[name] != by_content.get(name)]
        self.keep({name: entries[name] for name in stale})
        return {name: data for name, data in entries.items() if data is not None}

    def keep(self, changes: Entries) -> bool:
        """Store these entries, leave the others alone, and return whether that could be done."""
        by_content = self._folder(self.sha256)
        saved = []
        for name, data in changes.items():
            saved.append(_forget(by_content, name) if data is None else _remember(by_content, name, data))
            if self.path:
                saved.append(_remember(self._path_folder, name, data))
        return all(saved)

    def _folder(self, name: str) -> Path:
        return user_folder("data") / self.kind / name

    @property
    def _path_folder(self) -> Path:
        return self._folder(f"path-{digest(os.path.normcase(os.path.realpath(self.path or '')))}")


def starred_words(sha256: str, path: str | None = None) -> set[str]:
    """Return the stars of the file with this checksum, at this path."""
    return set(Memory("stars", sha256, path).recall())


def set_star(sha256: str, path: str | None, word: str, starred: bool) -> bool:
    """Return whether it could be saved."""
    return Memory("stars", sha256, path).keep({word: "" if starred else None})


def recent_files() -> list[str]:
    """Return the paths last opened that are still there, newest first."""
    return [path for path in _recall(user_folder("data") / "recent") if Path(path).exists()][:_RECENT]


def add_recent(path: str) -> None:
    """Put this path first among the recent files."""
    folder = user_folder("data") / "recent"
    _remember(folder, path, "")
    for old in list(_recall(folder))[2 * _RECENT :]:
        _forget(folder, old)


def digest(value: object) -> str:
    """Return a file name that stands for this value."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:_NAME_LENGTH]


def _remember(folder: Path, name: str, data: str | None) -> bool:
    entry = {"format": FORMAT, "value": name, "present": data is not None} | ({"data": data} if data else {})
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(folder / f"{digest(name)}.json", json.dumps(entry))
    except (OSError, VoytuiError):
        return False
    return True


def _forget(folder: Path, name: str) -> bool:
    try:
        (folder / f"{digest(name)}.json").unlink(missing_ok=True)
    except OSError:
        return False
    return True


def _recall(folder: Path) -> dict[str, str | None]:
    """Each entry, newest first. One that is damaged, or from a later voytui, is passed over."""
    found = {}
    with suppress(OSError):
        for path in folder.glob("*.json"):
            with suppress(OSError, ValueError, KeyError, TypeError):
                entry = json.loads(path.read_bytes())
                if entry["format"] <= FORMAT:
                    data = str(entry.get("data", "")) if entry.get("present", True) else None
                    found[path.stat().st_mtime_ns, str(entry["value"])] = data
    return {name: found[time, name] for time, name in sorted(found, reverse=True)}
