"""Choose one of many, by typing part of its name."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Input

from voytui.tui.dialogs.dialog import Dialog
from voytui.tui.keys import key
from voytui.tui.widgets.menu import Item, Menu

Choice = tuple[str, Callable[[], object]]
"""What the list says, and what choosing it does."""


class ListDialog(Dialog):
    """A line to type in, with a list that the arrows move through meanwhile."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("down", "move(1)", "Down", id="list_down"),
        key("up", "move(-1)", "Up", id="list_up"),
    ]

    def __init__(self, title: str, hint: str, placeholder: str) -> None:
        super().__init__(title, hint)
        self.line = Input(placeholder=placeholder, compact=True, select_on_focus=False)
        self.menu = Menu()
        self.menu.can_focus = False

    def action_move(self, step: int) -> None:
        self.menu.action_move(step)


class ChoiceDialog(ListDialog):
    HINT = "↑↓ choose · Enter run · Esc close"

    def __init__(self, title: str, choices: list[Choice]) -> None:
        super().__init__(title, self.HINT, "type to narrow the list")
        self._choices = choices

    def label_of(self, number: int) -> str:
        return self._choices[number][0]

    def body(self) -> Iterable[Widget]:
        self.on_input_changed()
        return self.line, self.menu

    def on_input_changed(self) -> None:
        typed = self.line.value.casefold()
        titles = {number: title.casefold() for number, (title, _) in enumerate(self._choices)}
        found = [number for number, title in titles.items() if typed in title]
        # What begins with the typed word comes first: German before Swiss German.
        found.sort(key=lambda at: (not titles[at].startswith(f"{typed} "), not titles[at].startswith(typed)))
        self.menu.show(Item(self.label_of(number), str(number)) for number in found)

    def on_input_submitted(self) -> None:
        self.menu.action_select()

    def on_rows_selected(self) -> None:
        if self.menu.current:
            self.close(self._choices[int(self.menu.current)][1])
