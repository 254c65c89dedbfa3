"""The one table widget: any `Table`, of any length, sortable by any column."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import Any, ClassVar

import numpy as np
from textual import events
from textual.binding import BindingType

from voytui.arrays import Ints
from voytui.display import printable
from voytui.document import Column, Table
from voytui.report.cells import fitted, width_of
from voytui.tui.content import copy
from voytui.tui.keys import key
from voytui.tui.widgets.rows import Piece, Rows

_SAMPLED_ROWS = 40
_SAMPLED_NUMBERS = 10
_GUTTER = 2
_NARROWEST = 8
_NARROWEST_TEXT = 20
_WIDEST_WORD = 24
_WIDEST_TEXT = 70
_WORD_KEYS = ("word", "item")


@dataclass(frozen=True)
class Special:
    """How the screen treats one column, where the table alone does not say."""

    draw: Callable[[int, int], str] | None = None
    """Gives the cell from the row and a width. Such a column shares the room that is left."""
    order: Callable[[], Ints] | None = None
    right: bool = False
    style: str | None = None
    exported: bool = True


_ORDINARY = Special()
_GAUGE = Special(style="drawn", exported=False)


class Computed(Sequence[Any]):
    """A column whose cells are worked out only when drawn."""

    def __init__(self, length: int, cell: Callable[[int], Any]) -> None:
        self._length = length
        self._cell = cell

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, row: Any) -> Any:
        return self._cell(range(self._length)[row])


class Grid(Rows):
    HEADER = 1
    KEEPS_ROWS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,h", "column(-1)", "Previous column", id="left"),
        key("right,l", "column(1)", "Next column", id="right"),
        key("left_square_bracket", "sort(False)", "Sort up by the column", id="sort_up"),
        key("right_square_bracket", "sort(True)", "Sort", show=True, id="sort_down"),
        key("y", "copy_word", "Copy the word"),
    ]

    def __init__(self, *, id: str | None = None, empty: str = "") -> None:
        super().__init__(id=id)
        self.table = Table("", [Column("", "", [])])
        self.empty = empty
        self.column = 0
        self.sorted_by: tuple[str, bool] | None = None
        self.order: Ints = np.arange(0)
        self._chosen = self.order
        self._special: Mapping[str, Special] = {}
        self._natural = [0]
        self._indented: set[int] = set()
        self._in_view = [(0, 0)]
        self._skipped = 0
        self._laid_out_for: object = None

    def is_marked(self, row: int) -> bool:
        return False

    @property
    def row(self) -> int | None:
        """The table's row under the cursor."""
        return int(self.order[self.cursor]) if self.count else None

    def value(self, column: str) -> Any:
        known = self.row is not None and any(each.key == column for each in self.table.columns)
        return self.table[column][self.row or 0] if known else None

    def field(self, name: str) -> Any:
        """From the data behind the cursor's row, whether or not a column shows it."""
        if self.row is None or not self.table.subjects:
            return self.value(name)
        subject = self.table.subjects[self.row]
        return subject.get(name) if isinstance(subject, Mapping) else getattr(subject, name, None)

    def show(
        self, table: Table, rows: Ints | None = None, special: Mapping[str, Special] | None = None
    ) -> None:
        """`rows` are those to show, in their unsorted order. A sort stays if its column does."""
        self.table = table
        self._special = {"gauge": _GAUGE, **(special or {})}
        self.column = min(self.column, len(table.columns) - 1)
        if self.sorted_by and self.sorted_by[0] not in [column.key for column in table.columns]:
            self.sorted_by = None
        self._chosen = np.arange(len(table)) if rows is None else rows
        self._natural = [self._natural_width(column) for column in table.columns]
        # Text that stood right after a number would read as part of it.
        self._indented = {
            place
            for place in range(1, len(table.columns))
            if table.columns[place - 1].spec
            and self._is_text(place)
            and not self._about(table.columns[place]).draw
        }
        for place in self._indented:
            self._natural[place] += 1
        self.choose(self._chosen)

    def reset(self) -> None:
        """Before a table that has nothing to do with the last."""
        self.sorted_by = None
        self.column = 0
        self.cursor = 0

    def choose(self, rows: Ints) -> None:
        self._chosen = rows
        self.order = self._sorted(*self.sorted_by) if self.sorted_by else rows
        self._laid_out_for = None
        self.set_count(len(self.order))

    def sort(self, column: str, descending: bool) -> None:
        self.sorted_by = (column, descending)
        self.choose(self._chosen)
        self.action_column([each.key for each in self.table.columns].index(column) - self.column)
        self.move_to(0)

    def move_to_row(self, row: int | None) -> None:
        found = np.flatnonzero(self.order == row)
        self.move_to(int(found[0]) if len(found) else 0)

    def exporter(self) -> Callable[[], Table]:
        """Makes the table as it is now filtered and sorted, which for a long one is background work."""
        columns = [column for column in self.table.columns if self._about(column).exported]
        return partial(replace(self.table, columns=columns).take, self.order)

    def _about(self, column: Column) -> Special:
        return self._special.get(column.key, _ORDINARY)

    def _sorted(self, name: str, descending: bool) -> Ints:
        column = next(each for each in self.table.columns if each.key == name)
        if order := self._about(column).order:
            keys = np.empty(len(self.table))
            keys[order()] = np.arange(len(keys))
        elif column.spec is None:
            folded = [str(value).casefold() for value in column.values]
            keys = np.unique(folded, return_inverse=True)[1].astype(float)
        else:
            keys = np.asarray(column.values, float)
        # NaN sorts last either way.
        return self._chosen[np.argsort((-keys if descending else keys)[self._chosen], kind="stable")]

    def _natural_width(self, column: Column) -> int:
        if self._about(column).draw:
            return 0
        if column.spec and isinstance(column.values, np.ndarray) and len(self.table):
            numbers = np.nan_to_num(column.values)
            rows = [*self._chosen[:_SAMPLED_NUMBERS].tolist(), int(numbers.argmax()), int(numbers.argmin())]
        else:
            spread = self._chosen[:: len(self._chosen) // _SAMPLED_ROWS + 1]
            rows = list({*self._chosen[:_SAMPLED_ROWS].tolist(), *spread.tolist()})
        widest = max((width_of(column.cell(row)) for row in rows), default=0)
        most = _WIDEST_WORD if column.key in (*_WORD_KEYS, "reading") else _WIDEST_TEXT
        if most == _WIDEST_TEXT and column is self.table.columns[-1]:
            most = widest
        # The title needs a cell for the sorting arrow.
        return max(width_of(column.title) + 1, min(widest, most))

    @property
    def visible_columns(self) -> list[tuple[int, int]]:
        """Each one's place and width. The first stays, and the rest scroll to show the chosen one."""
        if self._laid_out_for != (self.outer_size, self.column):
            self._laid_out_for = (self.outer_size, self.column)
            self._lay_out()
        return self._in_view

    def _lay_out(self) -> None:
        widths = self._widths()
        room = self.room - _GUTTER - widths[0]

        def overflows(first: int, last: int) -> bool:
            return sum(width + 1 for width in widths[first : last + 1]) > room

        self._skipped = max(0, min(self._skipped, self.column - 1)) if overflows(1, len(widths)) else 0
        while self._skipped < self.column - 1 and overflows(self._skipped + 1, self.column):
            self._skipped += 1
        self._in_view = [(0, widths[0])]
        for place in range(self._skipped + 1, len(widths)):
            # Text may be cut short, but half a number or half a gauge would mislead.
            least = min(widths[place], _NARROWEST) if self._is_text(place) else widths[place]
            if least >= room:
                break
            self._in_view.append((place, min(widths[place], room - 1)))
            room -= widths[place] + 1

    def _is_text(self, place: int) -> bool:
        column = self.table.columns[place]
        return not column.spec and self._about(column) is not _GAUGE

    def _widths(self) -> list[int]:
        widths = list(self._natural)
        spare = self.room - _GUTTER - sum(widths) - len(widths) + 1
        drawn = [place for place, column in enumerate(self.table.columns) if self._about(column).draw]
        for place in drawn:
            widths[place] = max(_NARROWEST, spare // len(drawn))
        texts = list(filter(self._is_text, range(len(widths))))
        if spare < 0 and texts and not drawn:
            # The widest text gives way first, down to a width that can still be read.
            widest = max(texts, key=widths.__getitem__)
            widths[widest] = max(min(widths[widest], _NARROWEST_TEXT), widths[widest] + spare)
        return widths

    def pieces(self, row: int) -> list[Piece]:
        if row < 0:
            return self._header()
        if row >= self.count:
            return [] if row else [(f"  {self.empty}", "muted")]
        here = row == self.cursor
        inverted = here and self.has_focus
        row = int(self.order[row])
        style = "cursor" if here else ""
        pieces = [("›" if here else " ", style), ("*" if self.is_marked(row) else " ", style)]
        for place, width in self.visible_columns:
            column = self.table.columns[place]
            about = self._about(column)
            text = about.draw(row, width) if about.draw else column.cell(row)
            if column.spec and len(text) > width:
                text = "#" * width
            if place in self._indented:
                text = f" {text}"
            own = about.style if about.style and not inverted else style
            pieces += [(fitted(text, width, bool(column.spec) or about.right), own), (" ", style)]
        return pieces

    def _header(self) -> list[Piece]:
        visible = self.visible_columns
        more = visible[-1][0] < len(self._natural) - 1
        pieces = [("«" if self._skipped else " ", "muted"), ("»" if more else " ", "muted")]
        for place, width in visible:
            column = self.table.columns[place]
            arrow = ""
            if self.sorted_by and self.sorted_by[0] == column.key:
                arrow = "▼" if self.sorted_by[1] else "▲"
            right = bool(column.spec) or self._about(column).right
            indent = " " if place in self._indented else ""
            label = arrow + column.title if right else indent + column.title + arrow
            title = fitted(printable(label), width, right)
            part = "chosen" if place == self.column and self.has_focus else "header"
            pieces += [(title, part), (" ", "header")]
        return pieces

    def row_text(self, row: int) -> str:
        cells = [
            column.cell(int(self.order[row])) for column in self.table.columns if self._about(column).exported
        ]
        return "\t".join(cells)

    def on_click(self, event: events.Click) -> None:
        if event.y == 0:
            places, widths = zip(*self.visible_columns, strict=True)
            ends = list(accumulate(width + 1 for width in widths))
            column = self.table.columns[places[min(bisect(ends, event.x - _GUTTER), len(ends) - 1)]]
            if self.sorted_by and self.sorted_by[0] == column.key:
                self.sort(column.key, not self.sorted_by[1])
            else:
                self.sort(column.key, descending=bool(column.spec))

    def action_column(self, step: int) -> None:
        self.column = max(0, min(self.column + step, len(self.table.columns) - 1))
        self.redraw()
        self.move_to(self.cursor)

    def action_sort(self, descending: bool) -> None:
        self.sort(self.table.columns[self.column].key, descending)

    def action_copy_word(self) -> None:
        if self.count:
            keys = (*_WORD_KEYS, self.table.columns[0].key)
            word = next(filter(None, map(self.value, keys)), "")
            copy(self, str(word))
