"""A batch's row as one kind of record, which JSON Lines or CSV stores."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from voytui.display import csv_cell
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
# Released versions wrote these too, so they are never a user's own.
_FORMER_COLUMNS = (
    "branch",
    "writing",
    "natural_distance",
    "natural_score",
    "shuffled_local",
    "shuffled_local_p",
)
NO_ROW = (ValueError, KeyError, TypeError, AttributeError, RecursionError, csv.Error)
"""What reading raises for anything but a whole row."""


@dataclass(frozen=True)
class Row:
    """What a worker makes of one file: an error, or else the JSON report and its main values."""

    file: str
    error: str | None = None
    report: Json | None = None
    cells: Mapping[str, object] | None = None


def cells_of(analysis: Analysis, report: Json) -> dict[str, object]:
    """Return the main values of a report, by CSV column."""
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


class JsonLines:
    """A row is the JSON report with its `file`, or an error."""

    columns: Sequence[str] = ()

    def split(self, lines: Iterable[bytes]) -> Iterable[bytes]:
        return lines

    def name(self, file: str) -> str:
        return file

    def record(self, row: Row, path: str, settings: Json, earlier: Json) -> Json:
        """Return the row, with any keys that the user added to the `earlier` one."""
        record = {
            "file": row.file,
            **({"path": path} if path else {}),
            **(row.report or {"error": row.error}),
        }
        if row.report and earlier.get("run", {}).get("version") == settings["version"]:
            record |= {key: value for key, value in earlier.items() if key not in (*record, "path")}
        return record

    def dumps(self, record: Json) -> bytes:
        return json.dumps(record, allow_nan=False).encode() + b"\n"

    def loads(self, stored: bytes) -> Json:
        return dict(json.loads(stored))

    def run_of(self, record: Json) -> Json | None:
        """Return the row's settings, with its `sha256` and `ranking`; None for an error."""
        if record.keys() - {"path"} == {"file", "error"}:
            return None
        return {**record["run"], "ranking": _ranking(record)}


@dataclass(frozen=True)
class Csv:
    """A row has a report's main values. The methods are those of `JsonLines`."""

    columns: Sequence[str] = _FIXED_COLUMNS

    @classmethod
    def of_header(cls, line: bytes) -> "Csv":
        columns = _cells(line)
        if not set(columns) >= set(_FIXED_COLUMNS) or len(set(columns)) < len(columns):
            raise ValueError("not a batch's header")
        return cls(columns)

    def completed(self) -> "Csv":
        """With any columns that an earlier version, which asked fewer questions, did not write."""
        wanted = dict.fromkeys([*self.columns, *_verdict_columns()])
        return Csv([*(column for column in wanted if column not in _LAST_COLUMNS), *_LAST_COLUMNS])

    def split(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """A cell in quotes may have several lines."""
        taken: list[bytes] = []

        def take(line: bytes) -> str:
            taken.append(line)
            return line.decode("utf-8-sig", "replace")

        for _ in csv.reader(map(take, lines)):
            yield b"".join(taken)
            taken.clear()

    def name(self, file: str) -> str:
        return str(csv_cell(os.fsencode(file).decode("utf-8", "backslashreplace")))

    def record(self, row: Row, path: str, settings: Json, earlier: Json) -> Json:
        ours = {*_FIXED_COLUMNS, *_FORMER_COLUMNS, *_verdict_columns()}
        cells: Json = {"file": self.name(row.file), "error": row.error, "path": path, "schema": SCHEMA}
        if row.cells:
            cells |= {**row.cells, "settings": json.dumps(settings)}
        users = {column: cell for column, cell in earlier.items() if column not in ours}
        return users | {column: csv_cell(cell) for column, cell in cells.items()}

    def dumps(self, record: Json) -> bytes:
        written = io.StringIO()
        csv.writer(written, lineterminator="\n").writerow(map(record.get, self.columns))
        return written.getvalue().encode()

    def loads(self, stored: bytes) -> Json:
        # The first schema had no column for its number.
        record: Json = dict(zip(self.columns, _cells(stored), strict=True))
        return record | {"schema": int(record.get("schema", 1))}

    def run_of(self, record: Json) -> Json | None:
        if record["error"]:
            return None
        return {
            **json.loads(record["settings"]),
            "sha256": record["sha256"],
            "ranking": record["paper_ranking"],
        }


def _verdict_columns() -> list[str]:
    return [column for question in QUESTIONS.values() for column in question.COLUMNS]


def _cells(stored: bytes) -> list[str]:
    return next(csv.reader(io.StringIO(stored.decode("utf-8-sig"), newline=""), strict=True))
