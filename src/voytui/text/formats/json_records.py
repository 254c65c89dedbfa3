"""JSON and JSON Lines, at any depth, as a table with a column for each key."""

import json
import re
from collections.abc import Iterator
from typing import Any

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats.column_names import PLACES, role_of
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.records import Table, read_table
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

_MEGABYTES = 100
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_OPENING = re.compile(rf"\s*+(?:\[\s*+)*+\{{\s*+{_STRING}\s*+:|\s*+(?:\[\s*+)++{_STRING}\s*+[,\]]")
# Comments are not JSON, but people put them above it.
_BETWEEN_VALUES = re.compile(r"(?:\s++|(?://|#).*+|/\*(?s:.*?)\*/)*+")
_UNNAMED = "text"
_PAGE_LISTS = ("pages", "folios", "leaves")
_OWN_NAMES = ("id", "name", "n", "number", "label")
_PLACE_KEY = re.compile(r"[^\W\d]{0,6}[ _-]?\d[\w.]{0,12}")

Record = dict[str, str]


def _recognises(source: Source, _: ReadingOptions) -> bool:
    head = source.body[_next_value(source.body, 0) :][:HEAD]
    is_named = source.suffix in (".json", ".jsonl", ".ndjson") and head.startswith(("{", "[", '"'))
    return is_named or _OPENING.match(head) is not None


def _read(source: Source, options: ReadingOptions) -> Transcription:
    try:
        values = list(_values(source.body))
        records = list(_records(_by_rows(values[0] if len(values) == 1 else values), "", {}))
    except json.JSONDecodeError as error:
        raise VoytuiError(
            f"{source.name} is not valid JSON: {error.msg.removesuffix(' at')} at line {error.lineno:,}, "
            f"column {error.colno:,}. Mend it there."
        ) from None
    except RecursionError:
        raise VoytuiError(f"{source.name} is JSON that is nested too deeply. Flatten it.") from None
    format = "json" if len(values) == 1 else "jsonl"
    table = Table.of_records(records, source.name, options.listed("column"))
    return read_table(table, format, source.name, options)


def _values(body: str) -> Iterator[Any]:
    """One value, or one after another. Numbers stay as they were written."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
    position = 0
    while (position := _next_value(body, position)) < len(body):
        value, position = decoder.raw_decode(body, position)
        yield value


def _next_value(body: str, position: int) -> int:
    between = _BETWEEN_VALUES.match(body, position)
    return between.end() if between else position


def _by_rows(value: Any) -> Any:
    """A table that is stored by columns, or as lists under a header, as a list of objects."""
    if isinstance(value, dict) and len(value) > 1 and any(map(role_of, value)):
        columns = [list(each.values()) if isinstance(each, dict) else each for each in value.values()]
        if all(isinstance(each, list) and len(each) == len(columns[0]) > 1 for each in columns):
            return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        names = value[0]
        if 2 * sum(isinstance(name, str) and bool(role_of(name)) for name in names) > len(names):
            return [dict(zip(map(str, names), row, strict=False)) for row in value[1:]]
    return value


def _cell(value: Any) -> str | None:
    """A string as it is, and a list of words as one line; None for what holds rows of its own."""
    if isinstance(value, dict):
        return None
    if not isinstance(value, list):
        return value if isinstance(value, str) else ""
    if not all(isinstance(item, str) for item in value):
        return None
    are_lines = 2 * sum(" " in item or "." in item[1:-1] for item in value) > len(value)
    return ("\n" if are_lines else " ").join(value)


def _records(value: Any, path: str, place: Record, is_listed: bool = False) -> Iterator[Record]:
    """A nested key is named by its path, as `pages.lines.text`. Rows inherit their page from above."""
    if (cell := _cell(value)) is not None:
        yield place | {path or _UNNAMED: cell}
    elif isinstance(value, list):
        for item in value:
            yield from _records(item, path, place, is_listed=True)
    elif not is_listed and all(map(_PLACE_KEY.fullmatch, value)):
        # The keys are places, as in {"f1r": …, "f1v": …}.
        for key, item in value.items():
            yield from _records(item, path, place | {"line" if "page" in place else "page": key})
    else:
        yield from _object_records(value, path, place)


def _object_records(value: dict[str, Any], path: str, place: Record) -> Iterator[Record]:
    prefix = f"{path}." if path else ""
    cells = {key: _cell(item) for key, item in value.items()}
    own = {prefix + key: cell for key, cell in cells.items() if cell is not None}
    if path.rpartition(".")[2] in _PAGE_LISTS:
        name = next(filter(None, map(cells.get, _OWN_NAMES)), None)
        place = place | {"page": name} if name else place
    if own:
        yield place | own
    if len(own) < len(cells):
        place = place | {key: cell for key, cell in own.items() if role_of(key) in PLACES and " " not in cell}
        for key, cell in cells.items():
            if cell is None:
                yield from _records(value[key], prefix + key, place)


READER = Reader("JSON", _recognises, _read, _MEGABYTES)
