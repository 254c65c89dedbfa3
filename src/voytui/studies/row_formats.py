"""A batch's row as a line of JSON Lines or of CSV, and back."""

import csv
import io
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from voytui.display import csv_cell, csv_lines
from voytui.engine.catalogue import MEASUREMENTS
from voytui.serialise import SCHEMA, Json
from voytui.studies.analysis import Analysis
from voytui.verdicts import QUESTIONS

_KEYWORDS = 10
_LONGEST_KEYWORD = 100
_ENTROPIES = ("h1", "h2", "h3")
_MEASURED = {f"X_{key}" if each.normalised else key: key for key, each in MEASUREMENTS.items()}
# Programs may read these by position, so any other column comes after them.
_FIXED_COLUMNS = (
    *("file", "error", "tokens", "types"),
    *("shuffled", "shuffled_p", "natural", "natural_p", "closest_kind"),
    *("language", "nearest_language", "nearest_probability"),
    *(*_ENTROPIES, "keywords", *_MEASURED, "L_estimated", "paper_ranking", "sha256", "settings"),
)
# A row that has its schema was written to the end.
_LAST_COLUMNS = ("path", "schema")


@dataclass(frozen=True)
class Row:
    """What a worker makes of one file: an error, or else the JSON report and its main figures."""

    file: str
    error: str | None = None
    report: Json | None = None
    cells: Mapping[str, object] | None = None


@dataclass(frozen=True)
class StoredRow:
    """What resuming needs of a row that is in the output."""

    name: str
    path: str
    """Where the file is from the output's folder, percent-encoded. Empty if its name says that."""
    schema: int = SCHEMA
    sha256: str | None = None
    """None in an error's row, which has no settings either."""
    settings: Json | None = None
    ranking: str = ""


def cells_of(analysis: Analysis, report: Json) -> dict[str, object]:
    cells: dict[str, object] = {"tokens": len(analysis.text), "types": analysis.text.types}
    cells |= {**analysis.verdicts.answers(), **analysis.verdicts.figures()}
    cells |= {key: report["glyphs"]["statistics"][key]["value"] for key in _ENTROPIES}
    cells["keywords"] = " ".join(each["word"][:_LONGEST_KEYWORD] for each in report["keywords"][:_KEYWORDS])
    for column, key in _MEASURED.items():
        measurement = analysis.measured[key]
        cells[column] = measurement.raw if column == key else measurement.X
    cells["L_estimated"] = analysis.measured.estimated
    return cells | {"paper_ranking": _ranking(report), "sha256": analysis.text.sha256}


def _ranking(report: Json) -> str:
    return "|".join(each["code"] for each in report["verdicts"]["language"]["paper"])


class RowFormat(Protocol):
    """`columns` is the header of the file in hand. A line that is no whole row raises one of `NO_ROW`."""

    def columns_in(self, first_line: bytes) -> list[str]: ...
    def completed(self, columns: Sequence[str]) -> list[str]: ...
    def header(self, columns: Sequence[str]) -> bytes: ...
    def name(self, file: str) -> str: ...
    def opening(self, file: str) -> bytes: ...
    def line(self, row: Row, path: str, settings: Json, columns: Sequence[str]) -> bytes: ...
    def read(self, line: bytes, columns: Sequence[str]) -> StoredRow: ...
    def widened(self, line: bytes, columns: Sequence[str], wider: Sequence[str]) -> bytes: ...
    def may_be_cut(self, line: bytes, columns: Sequence[str]) -> bool: ...


NO_ROW = (ValueError, KeyError, TypeError, AttributeError, RecursionError, csv.Error)


class JsonLines:
    def columns_in(self, first_line: bytes) -> list[str]:
        return []

    def completed(self, columns: Sequence[str]) -> list[str]:
        return []

    def header(self, columns: Sequence[str]) -> bytes:
        return b""

    def name(self, file: str) -> str:
        return file

    def opening(self, file: str) -> bytes:
        return f'{{"file": {json.dumps(file)}, '.encode()

    def line(self, row: Row, path: str, settings: Json, columns: Sequence[str]) -> bytes:
        record: Json = {"file": row.file}
        if path:
            record["path"] = path
        record |= row.report or {"error": row.error}
        return json.dumps(record, allow_nan=False).encode() + b"\n"

    def read(self, line: bytes, columns: Sequence[str]) -> StoredRow:
        record = json.loads(line)
        name = os.fspath(record["file"])
        path = os.fspath(record.get("path", ""))
        if record.keys() - {"path"} == {"file", "error"}:
            return StoredRow(name, path)
        if record["schema"] > SCHEMA:
            return StoredRow(name, path, record["schema"])
        return StoredRow(
            name, path, record["schema"], record["run"]["sha256"], record["run"], _ranking(record)
        )

    def widened(self, line: bytes, columns: Sequence[str], wider: Sequence[str]) -> bytes:
        return line

    def may_be_cut(self, line: bytes, columns: Sequence[str]) -> bool:
        try:
            json.loads(line)
        except NO_ROW:
            return True
        return False


class Csv:
    def columns_in(self, first_line: bytes) -> list[str]:
        columns = _cells(first_line)
        if not set(columns) >= set(_FIXED_COLUMNS) or len(set(columns)) < len(columns):
            raise ValueError("not a batch's header")
        return columns

    def completed(self, columns: Sequence[str]) -> list[str]:
        """With any that an earlier version, which asked fewer questions, did not write."""
        verdicts = (column for question in QUESTIONS.values() for column in question.COLUMNS)
        wanted = dict.fromkeys([*(columns or _FIXED_COLUMNS), *verdicts])
        return [*(column for column in wanted if column not in _LAST_COLUMNS), *_LAST_COLUMNS]

    def header(self, columns: Sequence[str]) -> bytes:
        return csv_lines([columns]).encode()

    def name(self, file: str) -> str:
        return str(csv_cell(os.fsencode(file).decode("utf-8", "backslashreplace")))

    def opening(self, file: str) -> bytes:
        return csv_lines([[self.name(file), ""]]).encode().rstrip(b"\n")

    def line(self, row: Row, path: str, settings: Json, columns: Sequence[str]) -> bytes:
        cells = {"file": self.name(row.file), "error": row.error, "path": path, "schema": SCHEMA}
        whole = {**row.cells, "settings": json.dumps(settings), **cells} if row.cells else cells
        return csv_lines([map(whole.get, columns)]).encode()

    def read(self, line: bytes, columns: Sequence[str]) -> StoredRow:
        cells = _named_cells(line, columns)
        name = cells["file"]
        path = cells.get("path", "")
        schema = int(cells["schema"])
        if cells["error"] or schema > SCHEMA:
            return StoredRow(name, path, schema)
        settings = dict(json.loads(cells["settings"]))
        return StoredRow(name, path, schema, cells["sha256"], settings, cells["paper_ranking"])

    def widened(self, line: bytes, columns: Sequence[str], wider: Sequence[str]) -> bytes:
        if columns == wider:
            return line
        written = io.StringIO()
        # Not `csv_lines`: these cells are text by now, and it would mark every negative number as such.
        csv.writer(written, lineterminator="\n").writerow(map(_named_cells(line, columns).get, wider))
        return written.getvalue().encode()

    def may_be_cut(self, line: bytes, columns: Sequence[str]) -> bool:
        """A header is written whole, so only a line after one may be."""
        return bool(columns)


def _cells(line: bytes) -> list[str]:
    return next(csv.reader([line.decode("utf-8-sig")], strict=True))


def _named_cells(line: bytes, columns: Sequence[str]) -> dict[str, str]:
    """The first schema had no column for its number."""
    return {"schema": "1"} | dict(zip(columns, _cells(line), strict=True))


FORMATS: dict[str, RowFormat] = {".jsonl": JsonLines(), ".csv": Csv()}
