"""The file picker. textual-fspicker reads folders' names as markup and lets control characters through."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from textual.widget import Widget

from voytui.display import printable
from voytui.tui.dialogs.choice import ListDialog
from voytui.tui.widgets.menu import Item

_AS_ONE_TEXT = "Open this folder as one text, with a page for each file"
_WHOLE = "whole"


class FilePicker(ListDialog):
    def __init__(
        self, chosen: Callable[[Path], None], title: str = "Open a text", whole_folders: bool = True
    ) -> None:
        super().__init__(title, "↑↓ choose · Enter open · Esc close", "part of a name, or a path")
        self._folder = Path.cwd()
        self._listed = self._folder
        self._chosen = chosen
        self._whole_folders = whole_folders

    def body(self) -> Iterable[Widget]:
        self.on_input_changed()
        return self.line, self.menu

    def on_input_changed(self) -> None:
        # Terminals put a dropped file's path in quotes.
        typed, name = os.path.split(self.line.value.strip().strip("'\""))
        try:
            folder = (self._folder / Path(typed).expanduser()).resolve()
            found = _entries(folder, name)
        except (OSError, RuntimeError, ValueError):
            self.menu.show([])
            self.say(f"Cannot list {printable(typed or str(self._folder))}. Type another path.")
            return
        items = [Item(f"..{os.sep}", str(folder.parent))] if name in ("", ".", "..") else []
        if self._whole_folders and not name:
            items.insert(0, Item(_AS_ONE_TEXT, _WHOLE))
        items += [Item(each.name + os.sep if each.is_dir() else each.name, each.path) for each in found]
        self._listed = folder
        self.menu.show(items, at=str(folder.parent))
        self.say(f"In {folder}", "$foreground-muted")

    def on_input_submitted(self) -> None:
        self.menu.action_select()

    def on_rows_selected(self) -> None:
        path = Path(self.menu.current or "")
        if self.menu.current == _WHOLE:
            self.close(self._chosen, self._listed)
        elif path.is_dir():
            self._folder = path.resolve()
            self.line.value = ""
            self.on_input_changed()
        else:
            self.close(self._chosen, path)


def _entries(folder: Path, name: str) -> list[os.DirEntry[str]]:
    """Those whose names hold this one: an exact match first, then folders. Hidden ones only if asked for."""
    with os.scandir(folder) as entries:
        found = [each for each in entries if name.casefold() in each.name.casefold()]
    if not name.startswith("."):
        found = [each for each in found if not each.name.startswith(".")]
    return sorted(found, key=lambda each: (each.name != name, not each.is_dir(), each.name.casefold()))
