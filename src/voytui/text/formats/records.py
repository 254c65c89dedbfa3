"""From a table, whatever file it came in, to lines of text with their places."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats.column_choice import Column, asked_columns, hold_single_words, plain_columns
from voytui.text.formats.column_names import PLACES, role_of, series_in
from voytui.text.formats.line_writer import BEFORE_THE_FIRST_PAGE, LONGEST_NAME, numbered_on_pages
from voytui.text.formats.named_glyphs import spell_out
from voytui.text.formats.transcribers import choose_transcriber
from voytui.text.formats.transcription import Transcription
from voytui.text.model import Columns

MAX_CELLS = 50_000_000
_SPARSEST = 100
"""No table of a text has this many empty cells for each that is filled."""
_SAMPLE = 2000
_NAMED_IN_NOTE = 5
_PADDING = re.compile(r"[^\w?]{1,3}|NA|N/A|NaN|nan|null|NULL|None")
_NO_DECIMALS = re.compile(r"^(\d+)\.0$")
_SIGN_NUMBER = re.compile(r"\d{1,4}[^\s\d\-+.:/\[\]]{0,6}")
_BETWEEN_SIGNS = re.compile(r"(?:[^\S\n]|[-+.:/\[\]])+")
_LEAST_SIGN_NUMBERS = 0.9


@dataclass(frozen=True)
class Table:
    names: Sequence[str]
    columns: Sequence[Column]
    has_header: bool = True

    @classmethod
    def of_records(cls, records: Sequence[Mapping[str, str]], file: str, asked: Sequence[str]) -> "Table":
        uses = Counter(name for record in records for name in record)
        names = list(uses)
        if len(records) * len(names) > _SPARSEST * uses.total():
            # Records keep bringing new keys, and a column for each would take time by the square.
            telling = [name for name in names if role_of(name) or name in asked][:_SPARSEST]
            names = [name for name in names if _SPARSEST * uses[name] >= len(records) or name in telling]
            if not names:
                raise VoytuiError(f"{file} has other keys in each record. Keep its text under one key.")
        require_few_cells(len(records), len(names), file)
        return cls(names, [[record.get(name, "").strip() for record in records] for name in names])


def require_few_cells(rows: int, columns: int, file: str) -> None:
    """Refuse a table of more than `MAX_CELLS` cells, counting the empty ones."""
    if rows * columns > MAX_CELLS:
        raise VoytuiError(
            f"{file} has {rows:,} rows of {columns:,} columns, over the limit of "
            f"{MAX_CELLS // 10**6} million cells. Keep only the columns of its text and pages."
        )


def read_table(table: Table, format: str, file: str, options: ReadingOptions) -> Transcription:
    """Return the text of the chosen columns, with the pages and other places that the rest give."""
    if not any(map(any, table.columns)):
        raise VoytuiError(f"{file} is a table with no rows. Check that it is the right file.")
    asked = options.listed("column")
    if asked:
        chosen = asked_columns(table.names, table.columns, asked, file)
    else:
        chosen = plain_columns(table.names, table.columns, table.has_header, file)
    notes = [_choice_note(table, chosen, bool(asked))]
    glyphs: dict[str, None] = {}
    texts = _row_texts([table.columns[place] for place in chosen], glyphs, notes)
    places = _places(table, chosen, texts)
    kept = list(map(bool, texts))
    if not any(kept):
        raise VoytuiError(f"{file} has nothing in that column. Name another --column.")
    transcriber = None
    obeyed: tuple[str, ...] = ("column",)
    if (codes := places.pop("transcriber", None)) and (options.transcriber or _repeats_lines(places, codes)):
        transcriber = choose_transcriber(list(compress(codes, kept)), options.transcriber, notes)
        kept = [is_kept and code == (transcriber or "") for is_kept, code in zip(kept, codes, strict=True)]
        obeyed += ("transcriber",)
    places = {role: list(compress(cells, kept)) for role, cells in places.items()}
    lines, columns = _lines(list(compress(texts, kept)), places)
    found = Transcription(
        "\n".join(lines),
        format,
        columns,
        tuple(notes),
        tokens="glyphs" if glyphs else None,
        glyphs=tuple(glyphs),
        obeyed=obeyed,
        transcriber=transcriber,
    )
    return found if options.tokens not in (None, "signs") else _with_sign_numbers_parted(found)


def _choice_note(table: Table, chosen: list[int], is_asked: bool) -> str:
    names = [table.names[place] for place in chosen]
    is_run = len(names) > _NAMED_IN_NOTE and (not table.has_header or len(series_in(names)) == len(names))
    listed = f"{names[0]} to {names[-1]}" if is_run else ", ".join(names)
    why = "as asked" if is_asked else "plainly the text; --column chooses others"
    return f"Read the column{'s' if len(names) > 1 else ''} {listed}, {why}."


def _row_texts(columns: list[Column], glyphs: dict[str, None], notes: list[str]) -> Column:
    """With a word in each cell, short rows are padded, and commas may part a word's glyphs."""
    if len(columns) == 1:
        return columns[0]
    # Programs that take a code number for a quantity write 12 as 12.0.
    spellings = {cell: _NO_DECIMALS.sub(r"\1", cell) for column in columns for cell in column}
    last, count = Counter(columns[-1]).most_common(1)[0]
    if 2 * count > len(columns[-1]) and _PADDING.fullmatch(last):
        spellings[last] = ""
        notes.append(f"Left out the cells that hold only {last}, as padding.")
    if hold_single_words(columns) and 2 * sum("," in cell[1:-1] for cell in spellings) > len(spellings):
        spellings = {cell: spell_out(word.split(","), glyphs) for cell, word in spellings.items()}
        notes.append("Read each cell as one word, in which commas part the glyphs.")
    return [" ".join(filter(None, map(spellings.__getitem__, row))) for row in zip(*columns, strict=True)]


def _places(table: Table, chosen: list[int], texts: Column) -> dict[str, Column]:
    """The first column for each role that is filled beside the text. A page holds until the next is named."""
    places: dict[str, Column] = {}
    for place, (name, column) in enumerate(zip(table.names, table.columns, strict=True)):
        role = role_of(name)
        if role and role in (*PLACES, "label") and place not in chosen and any(compress(column, texts)):
            places.setdefault(role, [" ".join(cell[:LONGEST_NAME].split()) for cell in column])
    if "page" in places:
        page = BEFORE_THE_FIRST_PAGE
        places["page"] = [page := cell or page for cell in places["page"]]
    return places


def _repeats_lines(places: Mapping[str, Column], codes: Column) -> bool:
    """Several transcribers have read one line, and did not share the pages out."""
    where = [places[role] for role in ("page", "paragraph", "line") if role in places] or [
        places.get("label", [])
    ]
    lines = list(zip(*where, strict=True))
    return len(set(zip(lines, codes, strict=False))) > len(set(lines))


def _lines(texts: Column, places: Mapping[str, Column]) -> tuple[list[str], Columns]:
    """Rows that name one line are joined, as where each has a word. A cell with several lines is parted."""
    address = [places[role] for role in ("page", "paragraph", "line") if role in places]
    labels = [".".join(filter(None, each)) for each in zip(*address, strict=True)] if "line" in places else []
    pieces: list[list[str]] = []
    rows = []
    for row, text in enumerate(texts):
        if labels and row and labels[row] == labels[row - 1] and places["line"][row] and "\n" not in text:
            pieces[-1].append(text)
            continue
        for line in text.replace("\r", "\n").split("\n"):
            if line.strip():
                pieces.append([line])
                rows.append(row)
    columns = {role: np.array(cells)[rows] for role, cells in places.items() if role != "line"}
    if labels:
        columns["label"] = np.array(labels)[rows]
    elif "page" in columns:
        columns["label"] = np.array(numbered_on_pages(columns["page"].tolist()))
    # Paragraphs are as named, or else the pages, or else the rows.
    starts = np.zeros(len(rows), bool)
    for values in [columns[role] for role in ("page", "paragraph") if role in columns] or [np.array(rows)]:
        starts[1:] |= values[1:] != values[:-1]
    columns["paragraph"] = np.cumsum(starts)
    return [" ".join(line) for line in pieces], columns


def _with_sign_numbers_parted(found: Transcription) -> Transcription:
    """Undeciphered scripts are published as a catalogue's numbers with hyphens between: `+410-017+`."""
    sample = found.body[: 10 * _SAMPLE]
    signs = _BETWEEN_SIGNS.sub(" ", sample).split()
    numbers = sum(bool(_SIGN_NUMBER.fullmatch(sign)) for sign in signs)
    if numbers <= _LEAST_SIGN_NUMBERS * len(signs) or 3 * sample.count("-") < len(signs):
        return found
    note = "Read each number as one sign, and the marks between numbers as spaces."
    return replace(
        found, body=_BETWEEN_SIGNS.sub(" ", found.body), notes=(*found.notes, note), tokens="signs"
    )
