"""A short list to choose from, with the app's keys for moving."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from voytui.tui.base import plain
from voytui.tui.keys import key


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j", "cursor_down", "Down", id="down"),
        key("up,k", "cursor_up", "Up", id="up"),
        key("g,home", "first", "First row", id="top"),
        key("G,end", "last", "Last row", id="bottom"),
        key("enter", "select", "Open", show=True),
    ]

    def _move_page(self, direction: int) -> None:
        """`OptionList`'s own fails if the key comes before the list's first layout."""
        enabled = [index for index, option in enumerate(self.options) if not option.disabled]
        target = (self.highlighted or 0) + direction * max(self.size.height - 1, 1)
        self.highlighted = min(enabled, key=lambda index: abs(index - target), default=None)

    def add(self, prompt: Content, id: str | None = None) -> None:
        self.add_option(Option(prompt, id))

    def add_heading(self, title: str) -> None:
        self.add_option(Option(plain(title, "bold $text-primary"), disabled=True))
