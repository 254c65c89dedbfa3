"""The top of the screen: what is open and how it was read, the progress of any work, and the tabs."""

from collections.abc import Mapping, Sequence

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from voytui.tui.content import plain
from voytui.tui.messages import Go

_BAR_CELLS = 10
_LONGEST_NAME = 32
_LONGEST_STAGE = 30


class Heading(Widget):
    ALLOW_SELECT = False

    def __init__(self, tabs: Mapping[str, str]) -> None:
        super().__init__()
        self._tabs = {name: f"{pressed} {name.title()}" for name, pressed in tabs.items()}
        self._about = Content()
        self._current = ""
        self._progress = Content()

    def show(self, tab: str, name: str, in_force: Sequence[str], facts: Sequence[str]) -> None:
        parts = [
            plain(name, "bold", _LONGEST_NAME),
            plain(" · ".join(in_force), "bold $text-warning"),
            Content(" · ".join(facts)),
        ]
        self._about = Content.styled("voytui ", "bold $text-primary") + Content("  ").join(
            filter(None, parts)
        )
        self._current = tab
        self.refresh()

    def show_progress(self, stage: str, share_done: float) -> None:
        """An empty stage clears it."""
        filled = int(_BAR_CELLS * share_done)
        bar = Content.assemble(("━" * filled, "$accent"), ("·" * (_BAR_CELLS - filled), "$foreground-muted"))
        progress = Content.assemble(" ", plain(stage, "", _LONGEST_STAGE), " ", bar) if stage else Content()
        if progress.plain != self._progress.plain:
            self._progress = progress
            self.refresh()

    def render(self) -> Content:
        room = max(self.size.width - self._progress.cell_length, 1)
        about = self._about.truncate(room, ellipsis=True, pad=True)
        return about + self._progress + "\n" + Content(" ").join(map(self._tab, self._tabs))

    def _tab(self, name: str) -> Content:
        style = "bold reverse" if name == self._current else "$foreground-muted"
        return Content.styled(self._tabs[name], style).stylize(Style.from_meta({"view": name}))

    def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("view"):
            self.post_message(Go(name))
