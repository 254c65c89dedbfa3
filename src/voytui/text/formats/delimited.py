"""CSV and TSV, parted by commas, semicolons, tabs or bars, with or without a header and title rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats.column_choice import hold_single_words, stand_apart
from voytui.text.formats.column_names import role_of, series_in
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.records import Table, read_table, require_few_cells
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

Row = list[str]

_MEGABYTES = 100
_DELIMITERS = "\t;|,"
_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
_SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 10
_FEWEST_BARE_ROWS = 3
_LONGEST_NAME = 40
_WORDS_IN_A_NAME = 3
_NEARLY_ALL = 0.9
# Rows of a wide table may stop this much short of its header, where their last cells are empty.
_RAGGEDNESS = 0.2
_WORD = re.compile(r"[^\s.]+")
_PREAMBLE = re.compile(r'(?:[ \t,;]*+\n|sep=.\n|"?# .*\n|#\n)*+')


@dataclass(frozen=True)
class _Shape:
    delimiter: str
    title_rows: int
    has_header: bool
    evenness: float
    """The share of rows that are as wide as the first."""


def _recognises(source: Source, options: ReadingOptions) -> bool:
    return _shape_of(source, options) is not None


def _read(source: Source, options: ReadingOptions) -> Transcription:
    shape = _shape_of(source, options)
    assert shape
    rows = _all_rows(source, shape.delimiter)[shape.title_rows :]
    header = rows.pop(0) if shape.has_header else []
    width = len(header) or (len(rows[0]) if shape.evenness >= _NEARLY_ALL else max(map(len, rows)))
    require_few_cells(len(rows), width, source.name)
    # Files that were joined repeat their header.
    rows = [row if len(row) == width else _fitted(row, width, shape) for row in rows if row != header]
    columns = [[row[place].strip() if place < len(row) else "" for row in rows] for place in range(width)]
    names = [name.strip() or str(place + 1) for place, name in enumerate(header or [""] * width)]
    format = "tsv" if shape.delimiter == "\t" else "csv"
    found = read_table(Table(names, columns, shape.has_header), format, source.name, options)
    return replace(found, tallies={"Left out {:,} title rows above the table.": shape.title_rows})


def _fitted(row: Row, width: int, shape: _Shape) -> Row:
    """The last cell may have unquoted delimiters, or run on to a line of its own."""
    if len(row) > width:
        return [*row[: width - 1], shape.delimiter.join(row[width - 1 :]).rstrip(shape.delimiter)]
    is_running_on = len(row) == 1 and len(row[0].split()) > 1
    return [""] * (width - 1) + row if is_running_on else row


def _without_preamble(body: str) -> str:
    preamble = _PREAMBLE.match(body)
    return body[preamble.end() :] if preamble else body


def _rows(body: str, delimiter: str, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    """Those that are not empty."""
    csv.field_size_limit(_MEGABYTES << 20)
    reader = csv.reader(
        io.StringIO(body),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=strict,
        skipinitialspace=True,
    )
    return (row for row in reader if any(row))


def _all_rows(source: Source, delimiter: str) -> list[Row]:
    body = _without_preamble(source.body)
    if not _is_quoted(body, delimiter):
        return list(_rows(body, delimiter, quoted=False))
    rows: list[Row] = []
    try:
        rows.extend(_rows(body, delimiter, strict=True))
    except csv.Error:
        # A stray quote is harmless unless it swallows the rows below it.
        lenient = list(_rows(body, delimiter))
        if any("\n" in cell for row in lenient[len(rows) :] for cell in row):
            raise VoytuiError(
                f"{source.name} is CSV with an unmatched quote in row {len(rows) + 1:,}. Mend it there."
            ) from None
        return lenient
    return rows


def _is_quoted(body: str, delimiter: str) -> bool:
    """Many files with tabs or bars quote nothing, so that a quote in them is the text's own."""
    if delimiter in ",;":
        return True
    mark = re.escape(delimiter)
    well_quoted = rf'(?<![^\n{mark}])"(?:(?:[^"{mark}]|"")*+"|(?:[^"\n]|"")*+")(?![^\n{mark}])'
    return not re.search(rf'"(?<![^\n{mark}]")', re.sub(well_quoted, "", body)) if '"' in body else False


def _shape_of(source: Source, options: ReadingOptions) -> _Shape | None:
    head = _without_preamble(source.body[: 5 * HEAD])
    asked = options.listed("column")
    is_expected = source.suffix in _SUFFIXES or bool(asked)
    shapes = [_shape(head, each, asked, is_expected) for each in _DELIMITERS if each in head]
    if best := max(filter(None, shapes), key=lambda each: (each.has_header, each.evenness), default=None):
        return best
    first = head.partition("\n")[0].strip(' "')
    is_one_column = is_expected and (role_of(first) in ("text", "word") or first in asked)
    return _Shape(",", 0, True, 1) if is_one_column else None


def _shape(head: str, delimiter: str, asked: list[str], is_expected: bool) -> _Shape | None:
    """How the file is laid out if this parts its cells. Prose has commas too, so it takes evidence."""
    if not is_expected and 2 * head.count(delimiter) < min(head.count("\n"), _SAMPLE_ROWS):
        return None
    rows = list(islice(_rows(head, delimiter, quoted=_is_quoted(head, delimiter)), _SAMPLE_ROWS))
    if len(head) > 4 * HEAD and 1 < len(rows) < _SAMPLE_ROWS:
        rows.pop()  # It is cut off.
    wide = [place for place, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]) if len(_filled(row)) > 1]
    if not wide:
        return None
    is_punctuation = delimiter in ",;" and 2 * head.count(delimiter + " ") > head.count(delimiter)
    named = [place for place in wide if _has_known_names(rows[place], asked, is_expected)]
    start = named[0] if named else wide[0]
    first, *below = rows[start:]
    slack = int(_RAGGEDNESS * len(first)) if named else 0
    evenness = sum(len(first) - slack <= len(row) <= len(first) for row in below) / max(1, len(below))
    is_even = evenness >= _NEARLY_ALL
    if named:
        is_table = is_expected or all(map(role_of, _filled(first))) or (is_even and _has_fields(first, below))
        return _Shape(delimiter, start, True, evenness) if is_table else None
    is_spaced = delimiter in ",;" and f"{first[0]}{delimiter} " in head
    if (
        is_even
        and not is_spaced
        and _heads(first, below)
        and (is_expected or len(below) >= _FEWEST_BARE_ROWS)
    ):
        return _Shape(delimiter, start, True, evenness)
    if is_punctuation or 2 * sum(len(row) > 1 for row in rows) <= len(rows):
        return None
    if is_expected:
        return _Shape(delimiter, start if len(_filled(rows[0])[0].split()) > 1 else 0, False, evenness)
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    is_table = not start and evenness == 1 and len(set(stand_apart(columns))) > 1
    return _Shape(delimiter, 0, False, evenness) if is_table else None


def _filled(row: Row) -> Row:
    return [cell.strip() for cell in row if cell.strip()] or [""]


def _could_be_names(cells: Sequence[str]) -> bool:
    is_short = all(len(cell) <= _LONGEST_NAME and not cell.isdigit() for cell in cells)
    return is_short and 2 * len(set(cells)) > len(cells)


def _has_known_names(row: Row, asked: list[str], is_expected: bool) -> bool:
    cells = _filled(row)
    if not _could_be_names(cells):
        return False
    if {cell.casefold() for cell in cells} & {name.casefold() for name in asked}:
        return True
    roles = Counter(filter(None, map(role_of, cells)))
    if is_expected:
        return bool(roles.keys() - {"remark"} or series_in(cells))
    return roles.total() + bool(series_in(cells)) > 1 and bool(roles.keys() - {"remark"})


def _has_fields(header: Row, below: list[Row]) -> bool:
    """It is not prose with tabs for its spaces, whose first line happens to speak of a page and a text."""
    columns = list(zip_longest(*below, fillvalue=""))
    numbered = (sum(bool(re.search(r"\d", cell)) for cell in column) for column in columns)
    return (
        bool(series_in(header)) or not hold_single_words(columns) or 2 * max(numbered, default=0) > len(below)
    )


def _heads(first: Row, below: list[Row]) -> bool:
    """It has short names with no digits, above a column of numbers or of many more words."""
    has_phrase = any(len(name.split()) > _WORDS_IN_A_NAME for name in first)
    if has_phrase or not _could_be_names(_filled(first)) or re.search(r"\d", "".join(first)):
        return False
    for name, column in zip(first, zip_longest(*below, fillvalue=""), strict=False):
        cells = list(filter(None, column))
        numbered = sum(bool(re.search(r"\d", cell)) for cell in cells)
        longer = sum(len(_WORD.findall(cell)) > 2 * len(name.split()) for cell in cells)
        if cells and max(numbered, longer) >= _NEARLY_ALL * len(cells) >= len(below) / 2:
            return True
    return False


READER = Reader("CSV or TSV", _recognises, _read, _MEGABYTES)
