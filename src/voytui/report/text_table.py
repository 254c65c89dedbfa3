"""A table in plain text, kept within a width."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from voytui.display import printable
from voytui.document import Column, Drawing, Table
from voytui.report.cells import fitted, width_of

_GAP = "  "
_NARROWEST_TEXT = 18
"""Cells are not wrapped to less than this, as a column of single words is hard to read."""


@dataclass(eq=False)
class _Set:
    """A column as it will be printed."""

    title: str
    cells: list[str]
    right: bool
    width: int
    unwrapped: int
    """The least width at which only the title is wrapped."""
    least: int
    is_context: bool

    @classmethod
    def of(cls, column: Column, rows: range) -> "_Set":
        title = printable(column.title)
        cells = [column.cell(row) for row in rows]
        unwrapped = _widest([*cells, *title.split()])
        least = unwrapped
        if column.context:
            least = min(unwrapped, _NARROWEST_TEXT)
        elif not column.spec and not any(isinstance(column.values[row], Drawing) for row in rows):
            words = [word for cell in (title, *cells) for word in cell.split()]
            least = min(unwrapped, max(_widest(words), _NARROWEST_TEXT))
        width = _widest([title, *cells])
        return cls(title, cells, column.is_set_right, width, unwrapped, least, bool(column.context))


def table_lines(table: Table, width: int) -> list[str]:
    """Titles are wrapped first, then text. Columns that still do not fit follow below."""
    lines: list[str] = []
    columns = [_Set.of(column, table.printed_rows) for column in table.columns]
    for panel in _panels(columns, width):
        _narrow(panel, width)
        lines += ["", *_row(panel, [column.title for column in panel])]
        lines.append(_GAP.join("-" * column.width for column in panel))
        for cells in zip(*(column.cells for column in panel), strict=True):
            lines += _row(panel, list(cells))
    return lines[1:]


def _widest(texts: list[str]) -> int:
    return max(map(width_of, texts), default=0)


def _span(widths: list[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _panels(columns: list[_Set], width: int) -> Iterator[list[_Set]]:
    """Each opens with the first column, which names the rows."""
    panel = columns[:2]
    for column in columns[2:]:
        if _span([each.least for each in (*panel, column)]) > width:
            yield panel
            panel = columns[:1]
        panel.append(column)
    yield panel


def _narrow(panel: list[_Set], width: int) -> None:
    for _ in range(_span([column.width for column in panel]) - width):
        loose = [column for column in panel if column.width > column.unwrapped]
        loose = loose or [column for column in panel if column.width > column.least]
        if loose:
            max(loose, key=lambda column: column.width).width -= 1


def _row(panel: list[_Set], cells: list[str]) -> list[str]:
    stacks = [
        [cell] if column.is_context else _wrapped(cell, column.width)
        for cell, column in zip(cells, panel, strict=True)
    ]
    return [
        _GAP.join(
            fitted(part, column.width, column.right) for part, column in zip(parts, panel, strict=True)
        ).rstrip()
        for parts in zip_longest(*stacks, fillvalue="")
    ]


def _wrapped(cell: str, width: int) -> list[str]:
    """By the terminal's cells, which `textwrap` does not count."""
    if width_of(cell) <= width:
        return [cell]
    lines: list[str] = []
    for word in cell.split():
        if lines and width_of(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
