"""A list to choose from, with headings that the cursor passes over."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import BindingType
from textual.geometry import Size
from textual.message import Message

from voytui.display import isolated, printable
from voytui.report.cells import fitted, width_of
from voytui.tui.keys import key
from voytui.tui.widgets.rows import Piece, Rows


@dataclass(frozen=True)
class Item:
    title: str
    id: str | None = None
    """None for a heading."""
    detail: str = ""


class Menu(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "select", "Open", show=True)]

    @dataclass
    class Highlighted(Message):
        menu: "Menu"
        id: str

    @dataclass
    class Chosen(Message):
        id: str

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.items: list[Item] = []

    @property
    def current(self) -> str | None:
        """The id of the item under the cursor."""
        return self.items[self.cursor].id if self.items else None

    def show(self, items: Iterable[Item], at: str | None = None) -> None:
        """The cursor goes to the item with the id `at`, or else to the first."""
        self.items = list(items)
        if len(self.items) != self.count:
            self.refresh(layout=True)
        self.set_count(len(self.items))
        self.cursor = 0
        self.highlight(at)

    def highlight(self, id: str | None) -> None:
        self.move_to(next((row for row, item in enumerate(self.items) if id and item.id == id), 0))

    def move_to(self, row: int, centre: bool = False) -> None:
        choices = [number for number, item in enumerate(self.items) if item.id is not None]
        if not choices:
            return
        if row >= self.cursor:
            row = next((number for number in choices if number >= row), choices[-1])
        else:
            row = next((number for number in reversed(choices) if number <= row), choices[0])
        if row == choices[0]:
            self.top = 0
        super().move_to(row, centre)

    def action_move(self, rows: int) -> None:
        """Past either end, the cursor comes round to the other."""
        before = self.cursor
        super().action_move(rows)
        if self.cursor == before:
            self.move_to(0 if rows > 0 else self.count - 1)

    def announce_move(self) -> None:
        if self.current is not None:
            self.post_message(self.Highlighted(self, self.current))

    def action_select(self) -> None:
        if self.current is not None:
            self.post_message(self.Chosen(self.current))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.count

    def row_text(self, row: int) -> str:
        return printable(self.items[row].title)

    def pieces(self, row: int) -> list[Piece]:
        if row >= self.count:
            return []
        item = self.items[row]
        title = self.row_text(row)
        if item.id is None:
            return [(fitted(f" {title}", self.room), "header")]
        detail = printable(item.detail)
        if row == self.cursor:
            return [(fitted(f"› {title} {detail}".rstrip(), self.room), "cursor")]
        room = self.room - width_of(f"  {title} ")
        if not detail or room < 1:
            return [(fitted(f"  {title}", self.room), "")]
        return [(isolated(f"  {title} "), ""), (fitted(detail, room), "muted")]
