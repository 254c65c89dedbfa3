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
from voytui.tui.base import app_of, plain
from voytui.tui.keys import key
from voytui.tui.widgets.key_line import KeyLine
from voytui.tui.widgets.menu import Menu


class StartScreen(Screen[None]):
    HELP = (
        "Choose a sample, a recent file or any file of your own. A download uses the network, once, and "
        "keeps the text in your data folder."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("o", "pick", "Choose a file", show=True, id="start"),
        key("escape", "back", "Back"),
    ]

    def compose(self) -> ComposeResult:
        yield Static(
            Content.assemble(("voytui", "bold $primary"), "  a workbench for texts that nobody can read"),
            id="banner",
        )
        yield Menu(id="choices")
        yield Static(id="about")
        yield KeyLine()

    def on_mount(self) -> None:
        open_file, menu = app_of(self).open_file, self.query_one(Menu)
        self._choices: dict[str, tuple[Callable[[], object], str]] = {}

        def offer(name: str, detail: str, action: Callable[[], object], about: str = "") -> None:
            self._choices[number := str(len(self._choices))] = (action, about)
            menu.add(
                Content.assemble("  ", plain(name.ljust(16)), " ", plain(detail, "$foreground-muted")), number
            )

        menu.add_heading("Samples")
        for name, what in SAMPLES.items():
            offer(name, what, partial(open_file, sample_path(name)))
        menu.add_heading("Your files")
        offer("Choose a file…", "plain text, IVTFF, HTML or TEI", self.action_pick)
        for path in map(Path, recent_files()):
            offer(path.name, str(path.parent), partial(open_file, path))
        menu.add_heading("Public texts (downloaded when chosen)")
        for name, each in CATALOGUE.items():
            offer(name, each.credit, partial(self._download, name), f"{each.credit}. {each.licence}.")
        menu.action_first()

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        self.query_one("#about", Static).update(plain(self._choices[str(event.option_id)][1]))

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self._choices[str(event.option_id)][0]()

    def _download(self, name: str) -> None:
        about = self.query_one("#about", Static)
        about.update(f"Downloading {CATALOGUE[name].file}…")

        def failed(error: VoytuiError) -> None:
            about.update(plain(str(error), "$text-error"))

        Job(self, lambda *_: None).start(lambda _: fetch(name), app_of(self).open_file, failed)

    def action_pick(self) -> None:
        from voytui.tui.dialogs.files import FilePicker

        self.app.push_screen(FilePicker(app_of(self).open_file))

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
