"""Ask before pins that no file has are lost."""

from collections.abc import Callable, Iterable

from textual.widget import Widget

from voytui.tui.dialogs.dialog import Dialog
from voytui.tui.widgets.menu import Item, Menu


class UnsavedDialog(Dialog):
    def __init__(self, warning: str, choices: dict[str, Callable[[], object]]) -> None:
        super().__init__("The key is not saved", "↑↓ choose · Enter · Esc stay")
        self._warning = warning
        self._choices = choices
        self.menu = Menu()

    def body(self) -> Iterable[Widget]:
        self.menu.show(Item(title, title) for title in self._choices)
        self.say(self._warning, "bold $text-warning")
        return [self.menu]

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self.close(self._choices[event.id])
