"""Help for whatever has the focus, with the keys that work there."""

from collections.abc import Iterable
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from voytui.settings.config import settings_path
from voytui.tui.content import plain
from voytui.tui.dialogs.dialog import Dialog
from voytui.tui.keys import key
from voytui.tui.widgets.prose import Prose


class HelpDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [key("question_mark,q", "close", "Close", id="help")]

    def __init__(self, screen: Screen[Any]) -> None:
        super().__init__("Help", "↑↓ scroll · Esc close")
        around = (screen.focused or screen).ancestors_with_self
        explanations = [each.whole.plain for each in screen.query(Prose) if each.is_cut_short]
        general = next((node.HELP for node in around if node.HELP), "")
        self._about = list(filter(None, [*explanations, general]))
        self._keys: dict[tuple[str, str], list[str]] = {}
        for each in screen.active_bindings.values():
            if each.binding.id:
                self._keys.setdefault((each.binding.description, each.binding.id), []).append(
                    screen.app.get_key_display(each.binding)
                )

    def body(self) -> Iterable[Widget]:
        lines = [
            *(plain(paragraph) + "\n" for about in self._about for paragraph in about.split("\n\n")),
            Content.styled(f"{'Keys':14}{'Action':26}Id, for [keys]", "bold"),
        ]
        lines += [
            Content.assemble(
                (" ".join(keys).ljust(14), "$text-accent"), f"{description:26}", (id, "$foreground-muted")
            )
            for (description, id), keys in self._keys.items()
        ]
        lines += [
            Content(),
            plain("^p is Ctrl+P, the palette, which lists every command."),
            plain(f"Settings: {settings_path()}"),
        ]
        yield VerticalScroll(Static(Content("\n").join(lines)))
