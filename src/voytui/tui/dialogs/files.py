"""The file picker. textual-fspicker reads folders' names as markup and lets control characters through."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from textual.widget import Widget

from voytui.display import printable
from voytui.tui.base import plain
from voytui.tui.dialogs.choice import ListDialog
from voytui.tui.widgets.menu import Menu

_MOST_SHOWN = 300


class FilePicker(ListDialog):
    def __init__(self, chosen: Callable[[Path], None]) -> None:
        super().__init__("Open a text", "↑↓ choose · Enter open · Esc close", "part of a name, or a path")
        self._folder, self._chosen = Path.cwd(), chosen

    def body(self) -> Iterable[Widget]:
        self.on_input_changed()
        return self.line, self.menu

    def on_input_changed(self) -> None:
        # Terminals put a dropped file's path in quotes.
        typed, name = os.path.split(self.line.value.strip().strip("'\""))
        self.menu.clear_options()
        try:
            folder = (self._folder / Path(typed).expanduser()).resolve()
            found = [path for path in folder.iterdir() if name.casefold() in path.name.casefold()]
            found = [path for path in found if name.startswith(".") or not path.name.startswith(".")]
            found.sort(key=lambda path: (path.name != name, not path.is_dir(), path.name.casefold()))
            for path in [folder / ".."] * (name in "..") + found[:_MOST_SHOWN]:
                self.menu.add(plain(path.name + os.sep * path.is_dir()), str(path))
        except (OSError, RuntimeError, ValueError):
            self.say(f"Cannot list {printable(typed or str(self._folder))}. Type another path.")
            return
        more = f" (the first {_MOST_SHOWN}; type to narrow)" * (len(found) > _MOST_SHOWN)
        self.say(f"In {folder}{more}", "$foreground-muted")
        self.menu.action_first()

    def on_input_submitted(self) -> None:
        self.menu.action_select()

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        path = Path(str(event.option_id))
        if path.is_dir():
            self._folder, self.line.value = path.resolve(), ""
            self.on_input_changed()
        else:
            self.close(self._chosen, path)
