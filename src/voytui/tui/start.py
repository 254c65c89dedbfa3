"""The start screen: samples, recent files, a file picker and downloads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from voytui.errors import VoytuiError
from voytui.fetch import CATALOGUE, fetch
from voytui.samples import SAMPLES, sample_path
from voytui.settings.memory import recent_files
from voytui.tui.background import Job
from voytui.tui.content import plain
from voytui.tui.keys import key
from voytui.tui.messages import OpenFile
from voytui.tui.widgets.key_line import KeyLine
from voytui.tui.widgets.menu import Item, Menu

_KIND_WIDTH = 10
_NAME_WIDTH = 16


class StartScreen(Screen[None]):
    HELP = (
        "Choose a sample, a recent file or any file of your own. A folder of page files opens as one text. "
        "A download uses the network, once, and keeps the text in your data folder."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("o", "pick", "Choose a file", show=True, id="start"),
        key("escape", "back", "Back"),
    ]

    def __init__(self, can_go_back: bool = False) -> None:
        super().__init__()
        self._can_go_back = can_go_back
        self._choices: list[tuple[Callable[[], object], str]] = []
        self._menu = Menu(id="choices")
        self._about = Static(id="about")

    def compose(self) -> ComposeResult:
        banner = Content.assemble(("voytui", "bold $primary"), "  a workbench for texts that nobody can read")
        yield Static(banner, id="banner")
        yield self._menu
        yield self._about
        yield KeyLine()

    def on_mount(self) -> None:
        items = []

        def offer(kind: str, name: str, detail: str, action: Callable[[], object], about: str = "") -> None:
            self._choices.append((action, about))
            items.append(Item(f"{kind:{_KIND_WIDTH}}{name:{_NAME_WIDTH}} {detail}", name))

        for name, what in SAMPLES.items():
            offer("Sample", name, what, partial(self._open_path, sample_path(name)))
        offer("Open", "Choose a file…", "text, IVTFF, XML, a table, or a folder of pages", self.action_pick)
        for path in map(Path, recent_files()):
            offer("Recent", path.name, str(path.parent), partial(self._open_path, path))
        for name, each in CATALOGUE.items():
            offer(
                "Download",
                name,
                each.credit,
                partial(self._download, name),
                f"{each.credit}. {each.licence}.",
            )
        self._menu.show(items)

    def on_rows_moved(self) -> None:
        self._about.update(plain(self._choices[self._menu.cursor][1]))

    def on_rows_selected(self) -> None:
        self._choices[self._menu.cursor][0]()

    def _open_path(self, path: Path) -> None:
        self.post_message(OpenFile(path))

    def _download(self, name: str) -> None:
        self._about.update(f"Downloading {CATALOGUE[name].file}…")

        def failed(error: VoytuiError) -> None:
            self._about.update(plain(str(error), "$text-error"))

        Job(self).start(lambda _: fetch(name), self._open_path, failed)

    def action_pick(self) -> None:
        from voytui.tui.dialogs.files import FilePicker

        self.app.push_screen(FilePicker(self._open_path))

    def action_back(self) -> None:
        if self._can_go_back:
            self.dismiss()
