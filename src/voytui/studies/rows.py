"""A batch's output file, which a later run resumes. Only where each row lies is held in memory."""

import csv
import json
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from voytui.errors import VoytuiError
from voytui.files import write_atomically
from voytui.options import FILE_OPTIONS, ReadingOptions, RunOptions, flag
from voytui.serialise import SCHEMA, Json
from voytui.studies.row_formats import NO_ROW, Csv, JsonLines, Row
from voytui.text.stored import sha256_of

_BACKUP_MARK = ".voytui-"
_DEFAULTS = {declared.name: declared.default for declared in (*fields(ReadingOptions), *fields(RunOptions))}


@dataclass(eq=False)
class _Entry:
    offset: int
    size: int
    name: str
    location: str
    sha256: str | None
    """None in an error's row."""
    other_version: str | None
    """The version of voytui that made the row, if this one would not make the same."""
    ranking: str


def location_of(file: str | Path) -> str:
    """The same for every spelling of one file's path."""
    return os.path.normcase(os.path.realpath(file))


def is_backup(file: Path, output: Path) -> bool:
    """Return whether the file is named as a kept copy of this batch's output is."""
    return file.suffix == output.suffix and file.name.startswith(output.stem + _BACKUP_MARK)


def _is_json(stored: bytes) -> bool:
    with suppress(*NO_ROW):
        json.loads(stored)
        return True
    return False


class RowFile:
    """The rows of `path`, for a run on `files`. The caller is the file's sole writer.

    Rows about other files are always kept. `waiting` holds the files that have no row yet, or one that
    is out of date; such a row stays until its successor is written, which takes over the user's own cells.
    `backup` is a copy of the whole file, made if another version's rows will be replaced.
    """

    def __init__(self, path: Path, settings: Json, files: Sequence[str]) -> None:
        if path.suffix.lower() not in (".jsonl", ".csv"):
            raise VoytuiError(f"Cannot tell the format of {path}. End its name in .jsonl or .csv.")
        self._path = path
        self._folder = Path(location_of(path)).parent
        self._format = Csv() if path.suffix.lower() == ".csv" else JsonLines()
        self._settings = settings
        self._files = files
        self._others = self._scan() if path.exists() else []
        self._ours: dict[str, _Entry] = {}
        self.waiting: list[str] = []
        self.backup: Path | None = None
        self._claim_rows()
        self.tidy()

    def append(self, row: Row) -> None:
        """Write the row for one of the `waiting` files."""
        old = self._ours.get(row.file)
        # A file that cannot be read just now, as on a drive that is unplugged, keeps its report.
        if row.error and old and old.sha256 and not os.access(row.file, os.R_OK):
            return
        earlier = self._format.loads(self._stored(old)) if old else {}
        stored = self._format.dumps(
            self._format.record(row, self._path_cell(row.file), self._settings, earlier)
        )
        with self._path.open("ab") as file:
            entry = self._entry(stored, file.tell())
            file.write(stored)
        self._ours[row.file] = entry

    def rankings(self) -> list[list[str]]:
        entries = (self._ours[file] for file in self._files)
        return [entry.ranking.split("|") for entry in entries if entry.ranking and not entry.other_version]

    def tidy(self) -> None:
        """Drop replaced rows, and put this run's in its order, after those about other files."""
        entries = dict.fromkeys(
            [*self._others, *(self._ours[file] for file in self._files if file in self._ours)]
        )
        old = self._format
        new = old.completed() if isinstance(old, Csv) else old

        def rows() -> Iterator[bytes]:
            header = new.dumps({column: column for column in new.columns}) if new.columns else b""
            yield header
            offset = len(header)
            for entry in entries:
                stored = self._stored(entry).rstrip(b"\r\n") + b"\n"
                stored = stored if new == old else new.dumps(old.loads(stored))
                entry.offset = offset
                entry.size = len(stored)
                offset += entry.size
                yield stored

        write_atomically(self._path, rows())
        self._format = new

    def _stored(self, entry: _Entry) -> bytes:
        with self._path.open("rb") as file:
            file.seek(entry.offset)
            return file.read(entry.size)

    def _claim_rows(self) -> None:
        """Move each file's row from `_others` to `_ours`, and list the files that need a new one."""
        by_location = defaultdict(list)
        strays = defaultdict(list)
        for entry in self._others:
            by_location[entry.location].append(entry)
            # The output or its texts have moved, or the row does not say which folder it was made in.
            if not os.path.lexists(entry.location):
                strays[entry.name, entry.sha256].append(entry)
        claimed: set[_Entry] = set()
        versions: set[str] = set()
        for file in self._files:
            name = self._format.name(file)
            sha256 = sha256_of(file) if self._others else None
            entries = [*by_location[location_of(file)], *strays[name, sha256], *strays[name, None]]
            fresh = [
                entry for entry in entries if sha256 and entry.sha256 == sha256 and not entry.other_version
            ]
            if entries:
                self._ours[file] = (fresh or [entry for entry in entries if entry.sha256] or entries)[-1]
            if not fresh:
                self.waiting.append(file)
            claimed.update(entries)
            if sha256:
                versions.update(entry.other_version for entry in entries if entry.other_version)
        if versions:
            self.backup = self._copy_aside(min(versions))
        self._others = [entry for entry in self._others if entry not in claimed]

    def _copy_aside(self, version: str) -> Path:
        stem = self._path.stem + _BACKUP_MARK + re.sub(r"[^0-9a-z.]", "", version)
        names = (self._path.with_stem(f"{stem}-{number}" if number > 1 else stem) for number in count(1))
        return shutil.copyfile(self._path, next(name for name in names if not os.path.lexists(name)))

    def _scan(self) -> list[_Entry]:
        entries = []
        offset = 0
        number = 1
        with self._path.open("rb") as file, suppress(csv.Error):
            for stored in self._format.split(file):
                try:
                    if isinstance(self._format, Csv) and not offset:
                        self._format = Csv.of_header(stored)
                    elif stored.strip(b" \t,\r\n"):
                        entries.append(self._entry(stored, offset))
                except NO_ROW:
                    if not self._was_cut_off(stored, offset):
                        break
                offset += len(stored)
                number += stored.count(b"\n")
        if offset < self._path.stat().st_size:
            raise self._foreign(number)
        return entries

    def _was_cut_off(self, stored: bytes, offset: int) -> bool:
        """Is it the start of a row that this run will write again? Nothing else is ever dropped."""
        is_csv = isinstance(self._format, Csv)
        if stored.endswith(b"\n") or (not offset if is_csv else _is_json(stored)):
            return False
        names = (self._format.dumps({"file": self._format.name(file)}) for file in self._files)
        openings = (name.rstrip(b",\n" if is_csv else b"}\n") + b"," for name in names)
        return any(stored.startswith(opening) or opening.startswith(stored) for opening in openings)

    def _foreign(self, number: int) -> VoytuiError:
        if number == 1:
            return VoytuiError(f"{self._path} exists and is not a batch's output. Choose another name.")
        return VoytuiError(
            f"Line {number:,} of {self._path} is not a batch's output. Remove it, or choose another name."
        )

    def _entry(self, stored: bytes, offset: int) -> _Entry:
        record = self._format.loads(stored)
        if record.get("schema", SCHEMA) > SCHEMA:
            raise VoytuiError(f"{self._path} was written by a newer voytui. Upgrade, or choose another name.")
        name = record["file"]
        location = location_of(self._folder / (os.fsdecode(unquote_to_bytes(record.get("path", ""))) or name))
        if (run := self._format.run_of(record)) is None:
            return _Entry(offset, len(stored), name, location, None, None, "")
        return _Entry(
            offset, len(stored), name, location, run["sha256"], self._other_version(run), run["ranking"]
        )

    def _path_cell(self, file: str) -> str:
        location = location_of(file)
        if location_of(self._folder / self._format.name(file)) == location:
            return ""
        with suppress(ValueError):  # No path leads from one Windows drive to another.
            location = os.path.relpath(location, self._folder)
        return quote(os.fsencode(location), safe="/\\: ")

    def _other_version(self, stored: Json) -> str | None:
        """Refuses a row that was made with other options, as one table must not mix them."""
        version = str(stored["version"])
        same_version = version == self._settings["version"]
        outdated = not same_version
        for name, value in self._settings.items():
            was = stored.get(name, _DEFAULTS.get(name))
            option = name.removesuffix("_sha256")
            if name in FILE_OPTIONS:
                # Such a file is known by its checksum, however its path is typed.
                differs = bool(was) != bool(value)
            elif name in _DEFAULTS or (same_version and self._settings.get(option) and option != name):
                differs = was != value
            else:
                outdated |= was != value
                differs = False
            if differs:
                raise VoytuiError(
                    f"{self._path} holds rows made with another {option}. Give the same {flag(option)} to "
                    "resume it, or choose another name."
                )
        return version if outdated else None
