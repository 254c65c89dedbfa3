"""Ask for a few lines of text."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Input, Static

from voytui.display import printable
from voytui.tui.dialogs.dialog import Dialog
from voytui.tui.keys import key


class FormDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,tab", "app.focus_next", "Next field", id="next_field", priority=True),
        key("up,shift+tab", "app.focus_previous", "Previous field", id="previous_field", priority=True),
    ]


class PromptDialog(FormDialog):
    def __init__(self, title: str, fields: dict[str, str], accept: Callable[..., None], note: str) -> None:
        super().__init__(title, "↑↓ move · Enter run · Esc close")
        self._fields = fields
        self._accept = accept
        self._note = note

    def on_mount(self) -> None:
        self.say(self._note, "$foreground-muted")

    def body(self) -> Iterable[Widget]:
        for label, value in self._fields.items():
            yield Static(label)
            yield Input(printable(value), compact=True)

    def on_input_submitted(self) -> None:
        self.close(self._accept, *(line.value.strip() for line in self.query(Input)))
