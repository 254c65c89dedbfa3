"""Type replacements for glyphs. A slip is named before the dialog closes, so that nothing typed is lost."""

from collections.abc import Callable, Iterable

from textual.widget import Widget
from textual.widgets import Input

from voytui.display import printable
from voytui.errors import VoytuiError
from voytui.text.rules import parse_replacements
from voytui.tui.dialogs.dialog import Dialog

_HOW = (
    "With commas between: k=t merges k into t, ch=c makes one glyph of two, q= drops q, x=<space> parts "
    "words, and dy<end>=us holds only at a word's end. All act at once."
)


class ReplacementsDialog(Dialog):
    def __init__(self, typed: str, accept: Callable[[str], None]) -> None:
        super().__init__("Replace glyphs", "Enter apply · Esc close")
        self._line = Input(printable(typed), "k=t, p=f", compact=True, select_on_focus=False)
        self._accept = accept

    def body(self) -> Iterable[Widget]:
        yield self._line

    def on_mount(self) -> None:
        self.say(_HOW, "$foreground-muted")

    def on_input_submitted(self) -> None:
        typed = self._line.value.strip(", ")
        try:
            parse_replacements(typed)
        except VoytuiError as error:
            self.say(str(error))
        else:
            self.close(self._accept, typed)
