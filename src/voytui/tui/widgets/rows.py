"""A cursor over any number of rows, of which only those on screen are drawn."""

from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView

from voytui.text.display import isolated
from voytui.tui.base import app_of
from voytui.tui.keys import VERTICAL_KEYS, key


def fitted(text: str, width: int, right: bool = False) -> str:
    """Exactly this many cells wide. Text set to the right loses its start, and other text its end."""
    if right:
        text = text[-2 * width :] if width else ""
        while (excess := cell_len(text) - width) > 0:
            text = text[(excess + 1) // 2 :]
        return " " * -excess + isolated(text)
    if cell_len(text) > width:
        text = set_cell_size(text, max(width - 1, 0)) + "…"[:width]
    return isolated(text) + " " * (width - cell_len(text))


class Rows(ScrollView, can_focus=True):
    HEADER = 0
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        "rows--header",
        "rows--cursor",
        "rows--muted",
        "rows--lit",
        "rows--drawn",
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        *VERTICAL_KEYS,
        key("enter", "select", "Open"),
        key("Y", "copy_row", "Copy the row"),
    ]

    @dataclass
    class Moved(Message):
        rows: "Rows"

    @dataclass
    class Selected(Message):
        rows: "Rows"

    cursor = 0
    count = 0

    def style_of(self, part: str) -> Style:
        return self.get_component_rich_style(f"rows--{part}", partial=True)

    def set_count(self, count: int, width: int) -> None:
        self.count, self.cursor = count, max(0, min(self.cursor, count - 1))
        self.virtual_size = Size(width, count + self.HEADER)
        self.refresh()

    @property
    def page_height(self) -> int:
        return max(1, self.scrollable_content_region.height - self.HEADER)

    def move_to(self, row: int, centre: bool = False) -> None:
        self.cursor = max(0, min(row, self.count - 1))
        self.reveal_cursor(centre)
        self.refresh()
        self.post_message(self.Moved(self))

    def reveal_cursor(self, centre: bool = False) -> None:
        top = self.cursor - self.page_height // 2 if centre else self.scroll_offset.y
        top = max(0, self.cursor - self.page_height + 1, min(top, self.cursor))
        if self.size.height:
            self.scroll_to(y=top, animate=False, force=True, immediate=True)

    def row_text(self, row: int) -> str:
        raise NotImplementedError

    def copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        app_of(self).tell(f"Copied {text[:60]}")

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if (
            offset
            and offset.y >= self.HEADER
            and (row := offset.y - self.HEADER + self.scroll_offset.y) < self.count
        ):
            self.move_to(row)
            if event.chain > 1:
                self.action_select()

    def action_move(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + pages * self.page_height, animate=False, immediate=True)
        self.move_to(self.cursor + pages * self.page_height)

    def action_top(self) -> None:
        self.move_to(0)

    def action_bottom(self) -> None:
        self.move_to(self.count - 1)

    def action_select(self) -> None:
        if self.count:
            self.post_message(self.Selected(self))

    def action_copy_row(self) -> None:
        if self.count:
            self.copy(self.row_text(self.cursor))
