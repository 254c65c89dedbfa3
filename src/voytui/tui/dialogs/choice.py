"""Choose one of many, by typing part of its name."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Input

from voytui.tui.base import plain
from voytui.tui.dialogs.dialog import Dialog
from voytui.tui.keys import key
from voytui.tui.widgets.menu import Menu


class ListDialog(Dialog):
    """A line to type in, with a list that the arrows move through meanwhile."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("down", "move(1)", "Down", id="list_down"),
        key("up", "move(-1)", "Up", id="list_up"),
    ]

    def __init__(self, title: str, hint: str, placeholder: str) -> None:
        super().__init__(title, hint)
        self.line, self.menu = Input(placeholder=placeholder, compact=True, select_on_focus=False), Menu()
        self.menu.can_focus = False

    def action_move(self, step: int) -> None:
        self.menu.action_cursor_down() if step > 0 else self.menu.action_cursor_up()


class ChoiceDialog(ListDialog):
    def __init__(self, title: str, choices: list[tuple[str, Callable[[], object]]]) -> None:
        super().__init__(title, "↑↓ choose · Enter run · Esc close", "type to narrow the list")
        self._choices = choices

    def body(self) -> Iterable[Widget]:
        self.on_input_changed()
        return self.line, self.menu

    def on_input_changed(self) -> None:
        self.menu.clear_options()
        for number, (title, _) in enumerate(self._choices):
            if self.line.value.casefold() in title.casefold():
                self.menu.add(plain(title), str(number))
        self.menu.action_first()

    def on_input_submitted(self) -> None:
        self.menu.action_select()

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self.close(self._choices[int(str(event.option_id))][1])
