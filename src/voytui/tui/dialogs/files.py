"""The file picker."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App
from textual_fspicker import FileOpen, Filters

from voytui.text.display import printable


def pick_file(app: App[Any], chosen: Callable[[Path], None]) -> None:
    # The picker would pass a name's control characters on to the terminal.
    showable = Filters(("All files", lambda path: printable(path.name) == path.name))
    app.push_screen(
        FileOpen(".", "Open a text", filters=showable), lambda path: chosen(path) if path else None
    )
