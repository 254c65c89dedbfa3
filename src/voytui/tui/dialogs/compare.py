"""Choose what to compare a text with: one thing, or several to rank."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from textual.binding import BindingType
from textual.widget import Widget

from voytui.tui.dialogs.choice import ListDialog
from voytui.tui.keys import key
from voytui.tui.open_text import OpenText
from voytui.tui.widgets.menu import Item, Menu


@dataclass(frozen=True, eq=False)
class Candidate:
    kind: Literal["parts", "text", "control", "language"]
    code: str
    """The kind of part or of control, the language's code, or the text's path."""
    name: str
    label: str
    source: OpenText | None = None


class CompareDialog(ListDialog):
    BINDINGS: ClassVar[list[BindingType]] = [key("tab", "mark", "Mark", id="mark", priority=True)]

    def __init__(self, candidates: Sequence[Candidate], run: Callable[[list[Candidate]], object]) -> None:
        super().__init__(
            "Compare with", "↑↓ choose · Tab mark several · Enter run · Esc close", "type to narrow the list"
        )
        self._candidates = candidates
        self._run = run
        self._marked: list[Candidate] = []

    def body(self) -> Iterable[Widget]:
        self._list()
        return self.line, self.menu

    def _list(self, at: str | None = None) -> None:
        typed = self.line.value.casefold()
        items = [
            Item(f"{'[x]' if each in self._marked else '[ ]'} {each.label}", str(number))
            for number, each in enumerate(self._candidates)
            if typed in each.label.casefold()
        ]
        self.menu.show(items, at)

    def action_mark(self) -> None:
        """Then the whole list is back, for the next choice."""
        at = self.menu.current
        if at is None:
            return
        chosen = self._candidates[int(at)]
        if chosen in self._marked:
            self._marked.remove(chosen)
        else:
            # A text is cut in one way at a time.
            self._marked = [each for each in self._marked if not each.kind == chosen.kind == "parts"]
            self._marked.append(chosen)
        with self.line.prevent(self.line.Changed):
            self.line.value = ""
        self._list(at)
        names = ", ".join(each.name for each in self._marked)
        self.say(f"Enter compares: {names}" if names else "", "$text-muted")

    def on_input_changed(self) -> None:
        self._list()

    def on_input_submitted(self) -> None:
        """What has been typed since the last mark counts as one more."""
        chosen = list(self._marked)
        if self.menu.current is not None and (self.line.value or not chosen):
            chosen.append(self._candidates[int(self.menu.current)])
        self._finish(chosen)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self._finish([*self._marked, self._candidates[int(event.id)]])

    def _finish(self, chosen: list[Candidate]) -> None:
        if chosen:
            self.close(self._run, list(dict.fromkeys(chosen)))
