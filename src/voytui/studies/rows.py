"""A batch's output file, in JSON Lines or CSV. Only where each row lies is held in memory."""

import csv
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from voytui.display import csv_cell, csv_lines
from voytui.engine.catalogue import MEASUREMENTS
from voytui.errors import VoytuiError
from voytui.files import write_atomically
from voytui.serialise import Json

_CSV_HEADER = (
    "file",
    "error",
    "tokens",
    "types",
    "shuffled",
    "shuffled_p",
    "natural",
    "natural_p",
    "closest_kind",
    "language",
    "nearest_language",
    "nearest_probability",
    "h1",
    "h2",
    "h3",
    "keywords",
    *(f"X_{key}" if each.normalised else key for key, each in MEASUREMENTS.items()),
    "L_estimated",
    "paper_ranking",
    "sha256",
    "settings",
)


@dataclass(frozen=True)
class _Entry:
    offset: int
    sha256: str | None
    ranking: str


class RowFile:
    def __init__(self, path: Path, settings: Json) -> None:
        if path.suffix.lower() not in (".jsonl", ".csv"):
            raise VoytuiError(f"Cannot tell the format of {path}. End its name in .jsonl or .csv.")
        self._path, self._settings, self._csv = path, settings, path.suffix.lower() == ".csv"
        self._header = csv_lines([_CSV_HEADER]).encode() if self._csv else b""
        self._entries: dict[str, _Entry] = {}

    def __enter__(self) -> Self:
        whole = self._scan() if self._path.exists() else 0
        self._file = self._path.open("ab+")
        self._file.truncate(whole)
        self._file.write(b"" if whole else self._header)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def has(self, file: str, sha256: Callable[[], str | None]) -> bool:
        """Is there a report on this file as it is now? An error row is always tried again."""
        entry = self._entries.get(self._key(file))
        return bool(entry and entry.sha256 and entry.sha256 == sha256())

    def append(self, row: Json) -> None:
        line = csv_lines([self._flatten(row)]) if self._csv else json.dumps(row, allow_nan=False) + "\n"
        self._index(line.encode(), self._file.seek(0, 2))
        self._file.write(line.encode())
        self._file.flush()

    def rankings(self, files: list[str]) -> list[list[str]]:
        return [ranking.split("|") for file in files if (ranking := self._entries[self._key(file)].ranking)]

    def finish(self, files: list[str]) -> None:
        """Put these files' rows in order, after any that an earlier run wrote for other files."""
        ours = [self._entries.pop(self._key(file), None) for file in files]
        self._file.close()

        def lines() -> Iterator[bytes]:
            yield self._header
            with self._path.open("rb") as file:
                for entry in filter(None, [*self._entries.values(), *ours]):
                    file.seek(entry.offset)
                    yield file.readline()

        write_atomically(self._path, lines())

    def _key(self, file: str) -> str:
        return str(csv_cell(file)) if self._csv else file

    def _scan(self) -> int:
        """Index the rows that are there. Gives their length, which leaves out a row cut off by a crash."""
        foreign = VoytuiError(f"{self._path} exists and is not a batch's output. Choose another name.")
        with self._path.open("rb") as file:
            opening = file.read(len(self._header))
            if not self._header.startswith(opening):
                raise foreign
            whole = len(opening) if opening == self._header else 0
            for line in file:
                if not line.endswith(b"\n") and (self._csv or b'{"file": '.startswith(line[:9])):
                    break
                try:
                    self._index(line, whole)
                except (ValueError, KeyError, TypeError, AttributeError, csv.Error):
                    raise foreign from None
                whole += len(line)
        return whole

    def _index(self, line: bytes, offset: int) -> None:
        if self._csv:
            row: Json = dict(zip(_CSV_HEADER, next(csv.reader([line.decode()])), strict=True))
            run, ranking = (
                row["settings"] and json.loads(row["settings"]) | {"sha256": row["sha256"]},
                row["paper_ranking"],
            )
        else:
            row = json.loads(line)
            run, ranking = (None, "") if "error" in row else (row["run"], _ranking(row))
        if run and (changed := [name for name, value in self._settings.items() if run.get(name) != value]):
            raise VoytuiError(
                f"{self._path} holds rows made with another {changed[0]}. Choose another name, or delete it "
                "to start again."
            )
        self._entries[row["file"]] = _Entry(offset, run["sha256"] if run else None, ranking)

    def _flatten(self, row: Json) -> list[object]:
        if "error" in row:
            return [row["file"], row["error"], *[None] * (len(_CSV_HEADER) - 2)]
        shuffled, natural, language = (row["verdicts"][name] for name in ("shuffled", "natural", "language"))
        nearest = (language["ranking"] or [{}])[0]
        return [
            row["file"],
            None,
            row["text"]["tokens"],
            row["text"]["types"],
            shuffled["answer"],
            shuffled["p"],
            natural["answer"],
            natural["p"],
            natural["closest_kind"],
            language["answer"],
            nearest.get("code"),
            nearest.get("probability"),
            *(row["glyphs"]["statistics"][key]["value"] for key in ("h1", "h2", "h3")),
            " ".join(keyword["word"][:100] for keyword in row["keywords"][:10]),
            *(
                row["measurements"][key]["X" if each.normalised else "raw"]
                for key, each in MEASUREMENTS.items()
            ),
            row["measurements"]["L"]["estimated"],
            _ranking(row),
            row["run"]["sha256"],
            json.dumps(self._settings),
        ]


def _ranking(row: Json) -> str:
    return "|".join(each["code"] for each in row["verdicts"]["language"]["paper"])
