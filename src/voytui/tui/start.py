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
        self._choices: dict[str, tuple[Callable[[], object], str]] = {}
        self._about = Static(id="about")

    def compose(self) -> ComposeResult:
        banner = Content.assemble(("voytui", "bold $primary"), "  a workbench for texts that nobody can read")
        yield Static(banner, id="banner")
        yield Menu(id="choices")
        yield self._about
        yield KeyLine()

    def on_mount(self) -> None:
        items = []

        def offer(name: str, detail: str, action: Callable[[], object], about: str = "") -> None:
            number = str(len(self._choices))
            self._choices[number] = (action, about)
            items.append(Item(name.ljust(_NAME_WIDTH), number, detail))

        items.append(Item("Samples"))
        for name, what in SAMPLES.items():
            offer(name, what, partial(self._open_path, sample_path(name)))
        items.append(Item("Your files"))
        offer("Choose a file…", "text, IVTFF, XML, a table, or a folder of pages", self.action_pick)
        for path in map(Path, recent_files()):
            offer(path.name, str(path.parent), partial(self._open_path, path))
        items.append(Item("Public texts (downloaded when chosen)"))
        for name, each in CATALOGUE.items():
            offer(name, each.credit, partial(self._download, name), f"{each.credit}. {each.licence}.")
        self.query_one(Menu).show(items)

    def on_menu_highlighted(self, event: Menu.Highlighted) -> None:
        self._about.update(plain(self._choices[event.id][1]))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self._choices[event.id][0]()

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
