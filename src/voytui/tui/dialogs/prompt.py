"""Ask for a few lines of text."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Input, Static

from voytui.display import printable
from voytui.errors import VoytuiError
from voytui.tui.dialogs.dialog import Dialog
from voytui.tui.keys import key


class PromptDialog(Dialog):
    """`prepare` is given what was typed in each field, and returns what to do once the dialog has closed.

    If it refuses, the dialog stays and says why, so that nothing typed is lost.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,tab", "app.focus_next", "Next field", id="next_field", priority=True),
        key("up,shift+tab", "app.focus_previous", "Previous field", id="previous_field", priority=True),
    ]

    def __init__(
        self, title: str, fields: dict[str, str], prepare: Callable[..., Callable[[], object]], note: str = ""
    ) -> None:
        super().__init__(title, f"{'↑↓ move · ' if len(fields) > 1 else ''}Enter apply · Esc close")
        self.fields = fields
        self._prepare = prepare
        self.say(note, "$foreground-muted")

    def body(self) -> Iterable[Widget]:
        for label, value in self.fields.items():
            yield Static(label)
            yield Input(printable(value), compact=True, select_on_focus=len(self.fields) > 1)

    def on_input_submitted(self) -> None:
        try:
            act = self._prepare(*(line.value.strip() for line in self.query(Input)))
        except VoytuiError as error:
            self.say(str(error))
        else:
            self.close(act)
