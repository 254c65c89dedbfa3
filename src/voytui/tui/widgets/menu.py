"""A list to choose from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import BindingType
from textual.geometry import Size

from voytui.display import printable
from voytui.report.cells import fitted
from voytui.tui.keys import key
from voytui.tui.widgets.rows import Piece, Rows


@dataclass(frozen=True)
class Item:
    title: str
    id: str


class Menu(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "select", "Open", show=True)]
    items: Sequence[Item] = ()

    @property
    def current(self) -> str | None:
        """The id of the item under the cursor."""
        return self.items[self.cursor].id if self.items else None

    def show(self, items: Iterable[Item], at: str | None = None) -> None:
        """The cursor goes to the item with the id `at`, or else to the first."""
        self.items = list(items)
        if len(self.items) != self.count and self.styles.is_auto_height:
            self.refresh(layout=True)
        self.set_count(len(self.items))
        self.highlight(at)

    def highlight(self, id: str | None) -> None:
        self.move_to(next((row for row, item in enumerate(self.items) if item.id == id), 0))

    def action_move(self, rows: int) -> None:
        """Past either end, the cursor comes round to the other."""
        self.move_to((self.cursor + rows) % max(self.count, 1))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.count

    def row_text(self, row: int) -> str:
        return printable(self.items[row].title)

    def pieces(self, row: int) -> list[Piece]:
        if row >= self.count:
            return []
        pointer, style = ("›", "cursor") if row == self.cursor else (" ", "")
        return [(fitted(f"{pointer} {self.row_text(row)}", self.room), style)]
