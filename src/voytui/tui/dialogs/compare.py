"""Choose what to compare a text with: one thing, or several to rank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Literal

from textual.binding import BindingType

from voytui.tui.dialogs.choice import ChoiceDialog
from voytui.tui.keys import key
from voytui.tui.open_text import OpenText


@dataclass(frozen=True, eq=False)
class Candidate:
    kind: Literal["parts", "text", "control", "language"]
    code: str
    """The kind of part or of control, the language's code, or the text's path."""
    name: str
    label: str
    source: OpenText | None = None


class CompareDialog(ChoiceDialog):
    BINDINGS: ClassVar[list[BindingType]] = [key("tab", "mark", "Mark", id="mark", priority=True)]
    HINT = "↑↓ choose · Tab mark several · Enter run · Esc close"

    def __init__(self, candidates: Sequence[Candidate], run: Callable[[list[Candidate]], object]) -> None:
        def finish(last: Candidate) -> None:
            """What has been typed since the last mark counts as one more."""
            counts = last not in self._marked and (self.line.value or not self._marked)
            run([*self._marked, last] if counts else self._marked)

        super().__init__("Compare with", [(each.label, partial(finish, each)) for each in candidates])
        self._candidates = candidates
        self._marked: list[Candidate] = []

    def label_of(self, number: int) -> str:
        return f"{'[x]' if self._candidates[number] in self._marked else '[ ]'} {super().label_of(number)}"

    def action_mark(self) -> None:
        """Then the whole list is back, for the next choice."""
        if (at := self.menu.current) is None:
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
        self.on_input_changed()
        self.menu.highlight(at)
        names = ", ".join(each.name for each in self._marked)
        self.say(f"Enter compares: {names}" if names else "", "$text-muted")
