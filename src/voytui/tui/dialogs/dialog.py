"""What every dialog shares: a titled box that Escape closes."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from voytui.tui.content import plain
from voytui.tui.keys import key


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "close", "Close", id="back")]

    def __init__(self, title: str, hint: str) -> None:
        super().__init__()
        self._heading = title
        self._hint = hint
        self.message = Static(classes="message")

    def on_mount(self) -> None:
        if not self.focused:
            self.focus_next()

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        box = Vertical(*self.body(), self.message, classes="box")
        box.border_title = plain(self._heading)
        box.border_subtitle = plain(self._hint)
        yield box

    def say(self, message: str, style: str = "$text-error") -> None:
        self.message.update(plain(message, style))

    def close(self, then: Callable[..., object], *arguments: object) -> None:
        """Only once, as a second quick Enter would close the screen underneath."""
        if self.app.screen is self:
            self.dismiss()
            then(*arguments)

    def action_close(self) -> None:
        self.close(lambda: None)
