"""The app: its settings, its open texts and its screens."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.screen import ModalScreen, Screen
from textual.widgets import Input

from voytui.display import printable
from voytui.errors import VoytuiError
from voytui.settings.config import Settings, load_settings, save_theme, split_options
from voytui.tui.keys import key
from voytui.tui.open_text import OpenText
from voytui.tui.start import StartScreen
from voytui.tui.workbench import Workbench

_EDITING = ("cursor", "delete", "home", "end", "submit")


class VoytuiApp(App[None]):
    TITLE = "voytui"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("o", "start", "Open another text"),
        key("t", "next_text", "Next open text"),
        key("T", "next_theme", "Light or dark theme"),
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
        self._options = self.settings.defaults | (options or {})
        self._use_cache = not self._options.pop("no_cache", False)
        self._files, self._piped = files, piped
        self.benches: list[Workbench] = []
        self.animation_level = "none"
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
        if self.settings.theme in self.available_themes:
            self.theme = self.settings.theme

    @property
    def texts(self) -> list[OpenText]:
        return [bench.open_text for bench in self.benches]

    def on_mount(self) -> None:
        self.set_keymap(self.settings.keys)
        for file in self._files:
            self._add(file)
        self.push_screen(self.benches[0] if self.benches else StartScreen())
        if self.settings.problem:
            self.tell(self.settings.problem, error=True)
        elif self.settings.theme not in (None, *self.available_themes):
            self.tell(f"The settings name an unknown theme, {self.settings.theme}.", error=True)
        self.watch(self, "theme", self._save_theme, init=False)

    async def on_event(self, event: events.Event) -> None:
        """Act on each key before routing the next, or a quickly typed `/qok` would reach `q` and quit."""
        if isinstance(event, events.Key):
            while self.is_running and not self.screen.is_mounted:
                await asyncio.sleep(0.002)
            if not self.is_running or (not event.is_forwarded and await self._act_on(event.key)):
                return
        await super().on_event(event)

    async def _act_on(self, key: str) -> bool:
        if not (bound := self.screen.active_bindings.get(key)):
            return False
        action, field = bound.binding.action, self.focused
        if not isinstance(field, Input):
            return await self.run_action(action, bound.node)
        # An edit takes its turn with the letters in the field's queue.
        return (
            bound.node is field and action.startswith(_EDITING) and field.call_later(field.run_action, action)
        )

    def on_unmount(self) -> None:
        for bench in self.benches:
            bench.cancel()

    def tell(self, message: str, error: bool = False) -> None:
        self.notify(
            printable(message, 600),
            severity="error" if error else "information",
            timeout=12 if error else 3,
            markup=False,
        )

    def open_file(self, path: str | Path) -> None:
        same = [
            bench for bench in self.benches if Path(bench.open_text.path).resolve() == Path(path).resolve()
        ]
        self._show(same[0] if same else self._add(str(path)))
        if same and same[0].open_text.error:
            same[0].read()

    def _add(self, path: str) -> Workbench:
        stored = self._piped if path == "-" else None
        self.benches.append(Workbench(OpenText(path, *split_options(self._options), self._use_cache, stored)))
        self.install_screen(self.benches[-1], f"text-{len(self.benches)}")
        return self.benches[-1]

    def _show(self, bench: Workbench) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(bench)

    def _save_theme(self, theme: str) -> None:
        try:
            save_theme(theme)
        except VoytuiError as error:
            self.tell(str(error), error=True)

    def action_start(self) -> None:
        if not isinstance(self.screen, StartScreen):
            self.push_screen(StartScreen())

    def action_next_text(self) -> None:
        if isinstance(self.screen, Workbench) and len(self.benches) > 1:
            self._show(self.benches[(self.benches.index(self.screen) + 1) % len(self.benches)])
        else:
            self.tell("Press o to open another text; t then switches between them.")

    def action_next_theme(self) -> None:
        self.theme = "textual-light" if self.current_theme.dark else "textual-dark"

    def action_help(self) -> None:
        from voytui.tui.dialogs.help import HelpDialog

        self.push_screen(HelpDialog(self.screen))

    def action_command_palette(self) -> None:
        """Every key of the screen, and each theme. Textual's palette crashes on a doubled Enter."""
        from voytui.tui.dialogs.choice import ChoiceDialog

        if isinstance(self.screen, ModalScreen):
            return
        named = {each.binding.description: each for each in self.screen.active_bindings.values()}
        choices: list[tuple[str, Callable[[], object]]] = [
            (
                f"{title:30}{self.get_key_display(binding)}",
                partial(self.call_later, self.run_action, binding.action, node),
            )
            for title, (node, binding, *_) in named.items()
            if isinstance(node, Screen | App) and binding.id not in (None, "command_palette")
        ]
        choices += [
            (f"Theme: {name}", partial(setattr, self, "theme", name)) for name in self.available_themes
        ]
        self.push_screen(ChoiceDialog("Commands", choices))
