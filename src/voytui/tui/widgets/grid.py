"""The one table widget: any `Table`, of any length, sortable by any column."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import Any, ClassVar

import numpy as np
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.strip import Strip

from voytui.arrays import Ints
from voytui.report.document import Column, Table
from voytui.text.display import printable
from voytui.tui.keys import key
from voytui.tui.widgets.rows import Rows, fitted

_SAMPLED_ROWS = 200
_GUTTER = 2
_NARROWEST = 8


@dataclass(frozen=True)
class Special:
    """How the screen treats one column, where the table alone does not say."""

    draw: Callable[[int, int], str] | None = None
    """Gives the cell from the row and a width. Such a column shares the room that is left."""
    order: Callable[[], Ints] | None = None
    right: bool = False
    style: str | None = None
    exported: bool = True


class Grid(Rows):
    HEADER = 1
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
        self.empty, self.column = empty, 0
        self.sorted_by: tuple[str, bool] | None = None
        self.marked: Callable[[int], bool] = lambda _: False
        self._special: Mapping[str, Special] = {}
        self._chosen = self.order = np.arange(0)
        self._natural: list[int] = []
        self._widths: list[int] = []

    @property
    def row(self) -> int | None:
        """The table's row under the cursor."""
        return int(self.order[self.cursor]) if self.count else None

    def value(self, column: str) -> Any:
        known = self.row is not None and any(each.key == column for each in self.table.columns)
        return self.table[column][self.row or 0] if known else None

    def show(
        self, table: Table, rows: Ints | None = None, special: Mapping[str, Special] | None = None
    ) -> None:
        """`rows` are those to show, in their unsorted order. A sort stays if its column does."""
        self.table, self._special = table, special or {}
        self.column = min(self.column, len(table.columns) - 1)
        if self.sorted_by and self.sorted_by[0] not in [column.key for column in table.columns]:
            self.sorted_by = None
        self._chosen = np.arange(len(table)) if rows is None else rows
        self._natural = [self._natural_width(column) for column in table.columns]
        self.choose(self._chosen)

    def choose(self, rows: Ints) -> None:
        self._chosen = rows
        self.order = self._sorted(*self.sorted_by) if self.sorted_by else rows
        self._lay_out()

    def sort(self, column: str, descending: bool) -> None:
        self.sorted_by = column, descending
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
        return self._special.get(column.key, Special())

    def _sorted(self, name: str, descending: bool) -> Ints:
        column = next(each for each in self.table.columns if each.key == name)
        if order := self._about(column).order:
            keys = np.empty(len(self.table))
            keys[order()] = np.arange(len(keys))
        elif column.spec is None:
            keys = np.unique([str(value).casefold() for value in column.values], return_inverse=True)[
                1
            ].astype(float)
        else:
            keys = np.asarray(column.values, float)
        # NaN sorts last either way.
        return self._chosen[np.argsort((-keys if descending else keys)[self._chosen], kind="stable")]

    def _natural_width(self, column: Column) -> int:
        if self._about(column).draw:
            return 0
        rows = [
            *self._chosen[:_SAMPLED_ROWS:4].tolist(),
            *self._chosen[:: len(self._chosen) // _SAMPLED_ROWS + 1].tolist(),
        ]
        if column.spec and isinstance(column.values, np.ndarray) and len(self.table):
            rows = [
                *rows[:20],
                int(np.nan_to_num(column.values).argmax()),
                int(np.nan_to_num(column.values).argmin()),
            ]
        widest = max((cell_len(column.cell(row)) for row in rows), default=0)
        return max(cell_len(column.title) + 1, min(widest, 24 if column.key in ("word", "item") else 70))

    def _lay_out(self) -> None:
        widths = list(self._natural)
        spare = self.scrollable_content_region.width - _GUTTER - sum(widths) - len(widths) + 1
        drawn = [place for place, column in enumerate(self.table.columns) if self._about(column).draw]
        for place in drawn:
            widths[place] = max(_NARROWEST, spare // len(drawn))
        texts = [
            place
            for place, column in enumerate(self.table.columns)
            if column.spec is None and column.key != "gauge"
        ]
        if spare < 0 and widths and texts and not drawn:
            # The widest text gives way first, down to a width that can still be read.
            widest = max(texts, key=widths.__getitem__)
            widths[widest] = max(min(widths[widest], 20), widths[widest] + spare)
        self._widths = widths
        self.set_count(len(self.order), _GUTTER + sum(widths) + len(widths) - 1)

    def on_resize(self) -> None:
        self._lay_out()
        self.call_after_refresh(self.reveal_cursor)

    def render_line(self, y: int) -> Strip:
        base, place = self.rich_style, y - 1 + self.scroll_offset.y
        if y == 0:
            base += self.style_of("header")
            segments = self._header(base)
        elif place < self.count:
            here = place == self.cursor
            segments = self._cells(
                int(self.order[place]), here, base + self.style_of("cursor") if here else base
            )
        else:
            segments = [Segment(f"  {self.empty}", base + self.style_of("muted"))] if place == 0 else []
        # The gutter and the first column stay in view while the rest scrolls.
        width, shift = self.size.width, self.scroll_offset.x
        fixed, rest = Strip(segments[:3]), Strip(segments[3:])
        return Strip.join([fixed, rest.crop(shift, shift + width)]).crop_extend(0, width, base)

    def _header(self, style: Style) -> list[Segment]:
        segments = [Segment(" " * _GUTTER, style)]
        for place, (column, width) in enumerate(zip(self.table.columns, self._widths, strict=False)):
            arrow = "▲▼"[self.sorted_by[1]] if self.sorted_by and self.sorted_by[0] == column.key else ""
            right = bool(column.spec) or self._about(column).right
            title = printable(arrow + column.title if right else column.title + arrow)
            chosen = Style(underline=True) if place == self.column and self.has_focus else None
            segments += [Segment(fitted(title, width, right), style + chosen), Segment(" ", style)]
        return segments

    def _cells(self, row: int, here: bool, style: Style) -> list[Segment]:
        segments = [Segment(("›" if here else " ") + ("*" if self.marked(row) else " "), style)]
        for column, width in zip(self.table.columns, self._widths, strict=False):
            about = self._about(column)
            text = about.draw(row, width) if about.draw else column.cell(row)
            if column.spec and len(text) > width:
                text = "#" * width
            own = self.style_of(about.style) if about.style and not (here and self.has_focus) else None
            segments += [
                Segment(fitted(text, width, bool(column.spec) or about.right), style + own),
                Segment(" ", style),
            ]
        return segments

    def row_text(self, row: int) -> str:
        cells = [
            column.cell(int(self.order[row])) for column in self.table.columns if self._about(column).exported
        ]
        return "\t".join(cells)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y == 0 and self._widths:
            ends = list(accumulate(width + 1 for width in self._widths))
            x = offset.x - _GUTTER
            x += self.scroll_offset.x if x >= ends[0] else 0
            column = self.table.columns[min(int(np.searchsorted(ends, x, "right")), len(ends) - 1)]
            again = self.sorted_by and self.sorted_by[0] == column.key
            self.sort(column.key, not self.sorted_by[1] if again and self.sorted_by else bool(column.spec))

    def action_column(self, step: int) -> None:
        self.column = max(0, min(self.column + step, len(self._widths) - 1))
        start, end = (
            sum(width + 1 for width in self._widths[1 : self.column]),
            sum(width + 1 for width in self._widths[: self.column + 1]),
        )
        needed = _GUTTER + end - 1 - self.scrollable_content_region.width
        self.scroll_to(
            x=max(0, needed, min(self.scroll_offset.x, start)), animate=False, force=True, immediate=True
        )
        self.refresh()
        self.post_message(self.Moved(self))

    def action_sort(self, descending: bool) -> None:
        self.sort(self.table.columns[self.column].key, descending)

    def action_copy_word(self) -> None:
        if self.count:
            self.copy(
                printable(
                    str(self.value("word") or self.value("item") or self.value(self.table.columns[0].key))
                )
            )
