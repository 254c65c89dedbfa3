"""A `Heatmap` in the terminal, in shades that need no colour."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import ClassVar

import numpy as np
from textual import events
from textual.binding import BindingType
from textual.geometry import Region
from textual.strip import Strip

from voytui.arrays import Floats, Ints, ratio
from voytui.display import isolated, printable
from voytui.document import Heatmap, formatted
from voytui.report.cells import fitted, width_of
from voytui.tui.keys import key
from voytui.tui.widgets.rows import Piece, Rows

_SHADES = " ·░▒▓█"
_WIDEST_NAME = 9
_ROOMY_CELL = 3
_WIDEST_CELL = 6
_WIDEST_PART_NAME = 24
_WIDEST_PART_CELL = 12
_LINES_A_BAND = 5
_DARKEST_PERCENTILE = 98


class _Map(Rows):
    """Its first line describes what the cursor is on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,h", "column(-1)", "Previous column", id="left"),
        key("right,l", "column(1)", "Next column", id="right"),
        key("enter", "select", "Open", show=True),
    ]
    column = 0
    _widest_name = _WIDEST_NAME

    def __init__(self, describe: Callable[[], str]) -> None:
        super().__init__()
        self.heatmap = Heatmap("", [], [], np.zeros((0, 0)), "", "")
        self._describe = describe
        self._margin = 0

    def show(self, heatmap: Heatmap) -> None:
        self.heatmap = heatmap
        self._margin = min(max(map(width_of, [*heatmap.rows, *heatmap.bands, ""])), self._widest_name) + 1
        self.go_to_column(self.column)

    def go_to_column(self, column: int) -> None:
        self.column = max(0, min(column, len(self.heatmap.columns) - 1))
        self.redraw()

    def action_column(self, step: int) -> None:
        self.go_to_column(self.column + step)

    def row_text(self, row: int) -> str:
        return printable(self._describe()) if self.count else ""

    def _row_name(self, name: str, part: str) -> list[Piece]:
        return [(fitted(printable(name), self._margin - 1, right=True), part), (" ", "")]


class CellMap(_Map):
    """Every cell of a table, with a cursor on one. It scrolls both ways."""

    HEADER = 2
    _left = 0
    _cell = 2

    def __init__(self, describe_share: Callable[[], str] | None = None) -> None:
        """Values that are not shares are shaded against the largest, and their names get more room."""
        super().__init__(describe_share or self._describe_cell)
        self._shares = describe_share is not None
        self._widest_name = _WIDEST_NAME if self._shares else _WIDEST_PART_NAME
        self.column = 1

    def _describe_cell(self) -> str:
        shown = self.heatmap
        value = formatted(shown.values[self.cursor, self.column], ".2f")
        return f"{shown.rows[self.cursor]} and {shown.columns[self.column]}: {shown.scale} {value}"

    def show(self, heatmap: Heatmap) -> None:
        self.set_count(len(heatmap.rows))
        widest = _WIDEST_CELL if self._shares else _WIDEST_PART_CELL
        self._cell = min(max(map(width_of, [*heatmap.columns, " "])) + 1, widest)
        super().show(heatmap)

    def _darkness(self, row: int) -> Floats:
        values: Floats = np.nan_to_num(self.heatmap.values[row]).clip(0)
        if self._shares:
            # Roots, as most shares are small.
            return np.sqrt(values)
        return values / (np.nan_to_num(self.heatmap.values).max() or 1.0)

    def _columns(self) -> range:
        across = max(1, (self.room - self._margin - 1) // self._width)
        self._left = max(self.column - across + 1, min(self._left, self.column))
        return range(self._left, min(self._left + across, len(self.heatmap.columns)))

    @property
    def _width(self) -> int:
        roomy = _ROOMY_CELL * len(self.heatmap.columns) < self.room - self._margin
        return max(self._cell, _ROOMY_CELL) if roomy else self._cell

    def pieces(self, row: int) -> list[Piece]:
        if row == -self.HEADER:
            return [(isolated(self.row_text(self.cursor)), "header")]
        if row >= self.count:
            return []
        if row < 0:
            return self._column_names()
        pieces = self._row_name(self.heatmap.rows[row], "cursor" if row == self.cursor else "")
        shades = np.ceil(self._darkness(row) * (len(_SHADES) - 1)).astype(int)
        for column in self._columns():
            if (row, column) == (self.cursor, self.column):
                pieces.append(("[".ljust(self._width - 1) + "]", "lit"))
            elif shades[column] > 1:
                pieces.append((_SHADES[shades[column]] * self._width, "drawn"))
            else:
                pieces.append((_SHADES[shades[column]].ljust(self._width), "muted"))
        return pieces

    def _column_names(self) -> list[Piece]:
        names = self.heatmap.columns
        shown = self._columns()
        return [
            *self._row_name("«" if shown.start else "", "muted"),
            *(
                (
                    fitted(printable(names[each]), self._width - 1) + " ",
                    "cursor" if each == self.column else "",
                )
                for each in shown
            ),
            ("»" if shown.stop < len(names) else "", "muted"),
        ]

    def on_click(self, event: events.Click) -> None:
        if self._margin <= event.x < self.room:
            self.go_to_column(self._left + (event.x - self._margin) // self._width)


class SquareMap(_Map):
    """The same items both ways, shrunk to fit. The cursor is on one item, the `column`."""

    _fitted_for: object = None
    _lines: Sequence[str] = ()

    def show(self, heatmap: Heatmap) -> None:
        self.count = min(len(heatmap.rows), 1)
        self._fitted_for = None
        super().show(heatmap)

    def render_lines(self, crop: Region) -> list[Strip]:
        """A short screen shows only the first bands."""
        self.HEADER = 2 + min(len(self.heatmap.bands), self.size.height // _LINES_A_BAND)
        return super().render_lines(crop)

    def _firsts(self, cells: int) -> Ints:
        """The first item in each of so many cells."""
        return np.arange(cells) * len(self.heatmap.rows) // cells

    @property
    def _across(self) -> Ints:
        return self._firsts(max(1, self.room - self._margin))

    @property
    def _down(self) -> Ints:
        return self._firsts(max(1, min(self.page_height, len(self.heatmap.rows))))

    def _cell_of(self, firsts: Ints, item: int) -> int:
        return int(firsts.searchsorted(firsts[firsts.searchsorted(item, "right") - 1]))

    def _shaded(self) -> Sequence[str]:
        if self._fitted_for != self.size:
            self._fitted_for = self.size
            known = np.isfinite(self.heatmap.values)
            sums = self._pooled(np.where(known, self.heatmap.values, 0))
            means = ratio(sums, self._pooled(known.astype(float)))
            darkest = max(np.percentile(np.nan_to_num(means), _DARKEST_PERCENTILE), np.finfo(float).eps)
            levels = np.ceil(np.clip(np.nan_to_num(means / darkest, nan=1), 0, 1) * (len(_SHADES) - 1))
            self._lines = ["".join(_SHADES[level] for level in line) for line in levels.astype(int).tolist()]
        return self._lines

    def _pooled(self, values: Floats) -> Floats:
        return np.add.reduceat(np.add.reduceat(values, self._down), self._across, axis=1)

    def pieces(self, row: int) -> list[Piece]:
        if not self.count or row >= len(self._down):
            return []
        if row == -self.HEADER:
            return [(isolated(self.row_text(0)), "header")]
        if row == -1:
            return self._row_name("", "") + self._ruler()
        if row < 0:
            name, labels = list(self.heatmap.bands.items())[row + self.HEADER - 1]
            return self._row_name(name, "muted") + self._band(labels)
        chosen = row == self._cell_of(self._down, self.column)
        name = self.heatmap.rows[self.column if chosen else self._down[row]]
        return [*self._row_name(name, "cursor" if chosen else ""), (self._shaded()[row], "drawn")]

    def _ruler(self) -> list[Piece]:
        across = self._across
        cells: list[Piece] = [("─", "muted")] * len(across)
        for cut in self.heatmap.cuts:
            cells[self._cell_of(across, cut)] = ("┬", "")
        cells[self._cell_of(across, self.column)] = ("▼", "lit")
        return cells

    def _band(self, labels: Sequence[str]) -> list[Piece]:
        """Each run opens with its label or, if that does not fit, with its initial."""
        pieces: list[Piece] = []
        for label, run in groupby(labels[item] for item in self._across.tolist()):
            length = len(list(run))
            whole = printable(label[:1].upper() + label[1:])
            shown = whole if width_of(whole) <= length else fitted(whole[:1], 1)
            pieces += [(shown, ""), (("╌" if label else " ") * (length - width_of(shown)), "muted")]
        return pieces

    def action_move(self, rows: int) -> None:
        down = self._down
        self.go_to_column(int(down[np.clip(self._cell_of(down, self.column) + rows, 0, len(down) - 1)]))

    def action_page(self, pages: int) -> None:
        """To the next change, or the one before."""
        stops = [0, *self.heatmap.cuts, len(self.heatmap.columns) - 1]
        beyond = [stop for stop in stops if (stop - self.column) * pages > 0]
        self.go_to_column(min(beyond, key=lambda stop: abs(stop - self.column), default=self.column))

    def action_top(self) -> None:
        self.go_to_column(0)

    def action_bottom(self) -> None:
        self.go_to_column(len(self.heatmap.columns))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if self._margin <= event.x < self.room:
            self.go_to_column(int(self._across[event.x - self._margin]))
        elif 0 <= event.y - self.HEADER < len(self._down):
            self.go_to_column(int(self._down[event.y - self.HEADER]))
        if event.chain > 1:
            self.action_select()
