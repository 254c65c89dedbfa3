"""One question's answer, which leads to its evidence."""

from typing import ClassVar

from textual.binding import BindingType

from voytui.tui.keys import key
from voytui.tui.messages import Go
from voytui.tui.widgets.prose import Prose


class Answer(Prose, can_focus=True):
    """Its id is the question's key."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j", "app.focus_next", "Down", id="down"),
        key("up,k", "app.focus_previous", "Up", id="up"),
        key("enter", "select", "Evidence", show=True),
    ]

    def action_select(self) -> None:
        self.post_message(Go("verdicts", self.id))

    def on_click(self) -> None:
        self.action_select()
