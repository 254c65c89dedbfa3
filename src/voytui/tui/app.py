"""The app: its settings, its open texts and its screens."""

import asyncio
import os
import signal
from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.screen import ModalScreen, Screen

from voytui.errors import VoytuiError
from voytui.settings.config import Settings, load_settings, save_theme, split_options
from voytui.tui.background import Job, jobs_in
from voytui.tui.content import tell
from voytui.tui.keyboard import Keyboard
from voytui.tui.keys import NO_KEY, key
from voytui.tui.messages import OpenFile
from voytui.tui.open_text import OpenText
from voytui.tui.start import StartScreen
from voytui.tui.workbench import Workbench

_WIDE_COLUMNS = 120
_TALL_ROWS = 36
_PALETTE_TITLE_WIDTH = 30
_POLL_SECONDS = 0.05
_KILLED = 128
"""With a signal's number added, the exit status that shells give a process which that signal ended."""


class VoytuiApp(App[None]):
    TITLE = "voytui"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("o", "start", "Open another text"),
        key("t", "next_text", "Next open text"),
        key(NO_KEY, "next_theme", "Light or dark theme"),
        key("ctrl+z", "suspend_process", "Suspend", id="suspend", priority=True),
        key("question_mark,f1", "help", "Help", show=True),
        key("q", "quit", "Quit", show=True),
    ]

    def __init__(
        self,
        files: Sequence[str] = (),
        options: dict[str, Any] | None = None,
        settings: Settings | None = None,
        piped: bytes | None = None,
    ) -> None:
        super().__init__()
        self.settings = settings or load_settings()
        self.texts: list[OpenText] = []
        self.benches: list[Workbench] = []
        self.keyboard = Keyboard(self, super().on_event)
        self._text_options = self.settings.defaults | (options or {})
        self._use_cache = not self._text_options.pop("no_cache", False)
        self._typed = set(options or ())
        self._first_files = files
        self._piped = piped
        self.animation_level = "none"
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE_COLUMNS, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (_TALL_ROWS, "-tall")]
        if self.settings.theme in self.available_themes:
            self.theme = self.settings.theme

    def on_mount(self) -> None:
        self.set_keymap(self.settings.keys)
        for file in self._first_files:
            self._add_text(file)
        self.push_screen(self.benches[0] if self.benches else StartScreen())
        self.run_worker(self.keyboard.run())
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))
        if os.name == "posix" and not self.is_headless:
            # Quitting restores the terminal and finishes any export, which dying at once would not.
            for number in (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, self._quit_on_signal, number)
        if self.settings.problem:
            tell(self, self.settings.problem, error=True)
        elif self.settings.theme not in (None, *self.available_themes):
            tell(self, f"The settings name an unknown theme, {self.settings.theme}.", error=True)
        self.watch(self, "theme", self._save_theme, init=False)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.keyboard.take(event)
        else:
            await super().on_event(event)

    def _quit_on_signal(self, number: int) -> None:
        """Python waits for an export's thread before it exits."""
        self.exit(return_code=_KILLED + number)

    async def action_quit(self) -> None:
        if writing := [job for job in jobs_in(self) if job.must_finish]:
            tell(self, "Finishing the export, then quitting.")
            self.run_worker(self._quit_after(writing))
        else:
            self.exit()

    async def _quit_after(self, writing: list[Job]) -> None:
        """After a failure the app stays, so that the user sees it and can save elsewhere."""
        while any(job.running for job in writing):
            await asyncio.sleep(_POLL_SECONDS)
        if not any(job.error for job in writing):
            self.exit(message="The export was finished first.")

    def on_unmount(self) -> None:
        for job in jobs_in(self):
            job.cancel()

    def on_open_file(self, event: OpenFile) -> None:
        wanted = os.path.realpath(event.path)
        bench = next((each for each in self.benches if os.path.realpath(each.open_text.path) == wanted), None)
        self._bring_up(bench or self._add_text(str(event.path)))
        if bench:
            bench.read_if_edited()

    def _add_text(self, path: str) -> Workbench:
        stored = self._piped if path == "-" else None
        text = OpenText(path, *split_options(self._text_options), self._use_cache, stored, self._typed)
        bench = Workbench(text, self.texts)
        self.texts.append(text)
        self.benches.append(bench)
        self.install_screen(bench, f"text-{len(self.benches)}")
        return bench

    def _bring_up(self, bench: Workbench) -> None:
        # Textual keeps a screen of its own at the bottom.
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(bench)

    def _save_theme(self, theme: str) -> None:
        try:
            save_theme(theme)
        except VoytuiError as error:
            tell(self, str(error), error=True)

    def action_start(self) -> None:
        if not isinstance(self.screen, StartScreen):
            self.push_screen(StartScreen(can_go_back=True))

    def action_next_text(self) -> None:
        if isinstance(self.screen, Workbench) and len(self.benches) > 1:
            self._bring_up(self.benches[(self.benches.index(self.screen) + 1) % len(self.benches)])
        else:
            tell(self, "Press o to open another text; t then switches between them.")

    def action_next_theme(self) -> None:
        self.theme = "textual-light" if self.current_theme.dark else "textual-dark"

    def action_help(self) -> None:
        from voytui.tui.dialogs.help import HelpDialog

        self.push_screen(HelpDialog(self.screen))

    def action_command_palette(self) -> None:
        """Every key of the screen, and each theme. Textual's palette crashes on a doubled Enter."""
        from voytui.tui.dialogs.choice import Choice, ChoiceDialog

        if isinstance(self.screen, ModalScreen):
            return
        named = {each.binding.description: each for each in self.screen.active_bindings.values()}
        choices: list[Choice] = []
        for title, (node, binding, *_) in named.items():
            has_no_key = binding.key_display is not None
            if binding.id not in (None, "command_palette") and (
                isinstance(node, Screen | App) or binding.show or has_no_key
            ):
                label = title.ljust(_PALETTE_TITLE_WIDTH) + (
                    "" if has_no_key else self.get_key_display(binding)
                )
                choices.append((label, partial(self.call_later, self.run_action, binding.action, node)))
        for name in self.available_themes:
            choices.append((f"Theme: {name}", partial(setattr, self, "theme", name)))
        self.push_screen(ChoiceDialog("Commands", choices))
