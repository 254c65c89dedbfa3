"""A batch's output file, which a later run resumes. Only where each row lies is held in memory."""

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
from voytui.studies.row_formats import FORMATS, NO_ROW, Row
from voytui.text.stored import sha256_of

_BACKUP_MARK = ".voytui-"
_DEFAULTS = {declared.name: declared.default for declared in (*fields(ReadingOptions), *fields(RunOptions))}


@dataclass(eq=False)
class _Entry:
    offset: int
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
    return file.suffix == output.suffix and file.name.startswith(output.stem + _BACKUP_MARK)


class RowFile:
    """The rows of `path`, for a run on `files`. The caller is the file's sole writer.

    Rows about other files are always kept. `waiting` holds the files that have no row yet, or one that
    is out of date. `backup` is a copy of the whole file, made if another version's rows will be replaced.
    """

    def __init__(self, path: Path, settings: Json, files: Sequence[str]) -> None:
        if path.suffix.lower() not in FORMATS:
            raise VoytuiError(f"Cannot tell the format of {path}. End its name in .jsonl or .csv.")
        self._path = path
        self._folder = Path(location_of(path)).parent
        self._format = FORMATS[path.suffix.lower()]
        self._settings = settings
        self._files = files
        self._columns: list[str] = []
        self._others = self._scan() if path.exists() else []
        self._ours: dict[str, _Entry] = {}
        self.waiting: list[str] = []
        self.backup: Path | None = None
        self._claim_rows()
        self._rewrite(self._format.completed(self._columns))

    def append(self, row: Row) -> None:
        if row.error and row.file in self._ours:
            return
        line = self._format.line(row, self._path_cell(row.file), self._settings, self._columns)
        with self._path.open("ab") as file:
            self._ours[row.file] = self._entry(line, file.tell())
            file.write(line)

    def rankings(self) -> list[list[str]]:
        entries = (self._ours[file] for file in self._files)
        return [entry.ranking.split("|") for entry in entries if entry.ranking and not entry.other_version]

    def finish(self) -> None:
        """Put this run's rows in its order, after those about other files."""
        self._rewrite(self._columns)

    def _claim_rows(self) -> None:
        """Move each file's row from `_others` to `_ours`, or drop it if it will be made again."""
        by_location = defaultdict(list)
        strays = defaultdict(list)
        for entry in self._others:
            by_location[entry.location].append(entry)
            # The output or its texts have moved, or the row does not say which folder it was made in.
            if not os.path.lexists(entry.location):
                strays[entry.name, entry.sha256].append(entry)
        claimed: set[_Entry] = set()
        for file in self._files:
            name = self._format.name(file)
            sha256 = sha256_of(file) if self._others else None
            entries = [*by_location[location_of(file)], *strays[name, sha256], *strays[name, None]]
            reports = [entry for entry in entries if entry.sha256]
            fresh = [entry for entry in reports if entry.sha256 == sha256 and not entry.other_version]
            # A file that cannot be read just now, as on a drive that is unplugged, keeps its report.
            kept = fresh if os.access(file, os.R_OK) else reports
            if kept:
                self._ours[file] = kept[-1]
            if not fresh:
                self.waiting.append(file)
            claimed.update(entries)
        replaced = claimed - set(self._ours.values())
        if versions := {entry.other_version for entry in replaced if entry.other_version}:
            self.backup = self._copy_aside(min(versions))
        self._others = [entry for entry in self._others if entry not in claimed]

    def _copy_aside(self, version: str) -> Path:
        stem = self._path.stem + _BACKUP_MARK + re.sub(r"[^0-9a-z.]", "", version)
        names = (self._path.with_stem(f"{stem}-{number}" if number > 1 else stem) for number in count(1))
        return shutil.copyfile(self._path, next(name for name in names if not os.path.lexists(name)))

    def _rewrite(self, columns: list[str]) -> None:
        entries = [*self._others, *(self._ours[file] for file in self._files if file in self._ours)]

        def lines() -> Iterator[bytes]:
            header = self._format.header(columns)
            yield header
            if not entries:
                return
            offset = len(header)
            with self._path.open("rb") as file:
                for entry in dict.fromkeys(entries):
                    file.seek(entry.offset)
                    line = self._format.widened(
                        file.readline().rstrip(b"\r\n") + b"\n", self._columns, columns
                    )
                    entry.offset = offset
                    offset += len(line)
                    yield line

        write_atomically(self._path, lines())
        self._columns = columns

    def _scan(self) -> list[_Entry]:
        entries = []
        with self._path.open("rb") as file:
            offset = 0
            for number, line in enumerate(file, 1):
                try:
                    if number == 1:
                        self._columns = self._format.columns_in(line)
                    if line.strip() and not (number == 1 and self._columns):
                        entries.append(self._entry(line, offset))
                except NO_ROW:
                    if not self._was_cut_off(line):
                        raise self._foreign(number) from None
                offset += len(line)
        return entries

    def _was_cut_off(self, line: bytes) -> bool:
        """Is it the start of a row that this run will write again? Nothing else is ever dropped."""
        if line.endswith(b"\n") or not self._format.may_be_cut(line, self._columns):
            return False
        openings = map(self._format.opening, self._files)
        return any(line.startswith(opening) or opening.startswith(line) for opening in openings)

    def _foreign(self, number: int) -> VoytuiError:
        if number == 1:
            return VoytuiError(f"{self._path} exists and is not a batch's output. Choose another name.")
        return VoytuiError(
            f"Line {number:,} of {self._path} is not a batch's output. Remove it, or choose another name."
        )

    def _entry(self, line: bytes, offset: int) -> _Entry:
        row = self._format.read(line, self._columns)
        if row.schema > SCHEMA:
            raise VoytuiError(f"{self._path} was written by a newer voytui. Upgrade, or choose another name.")
        where = os.fsdecode(unquote_to_bytes(row.path)) or row.name
        other_version = None if row.settings is None else self._other_version(row.settings)
        return _Entry(
            offset, row.name, location_of(self._folder / where), row.sha256, other_version, row.ranking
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
