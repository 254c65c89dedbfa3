"""The top of the screen: what is open and how it was read, the tabs, and the progress of any work."""

from collections.abc import Mapping, Sequence

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

from voytui.tui.content import plain
from voytui.tui.messages import Switch

_BAR_CELLS = 10
_LONGEST_NAME = 32
_LONGEST_STAGE = 30


class Heading(Widget):
    """Tabs that do not fit go on a second line. The progress bar takes the line with the most room."""

    ALLOW_SELECT = False

    def __init__(self, tabs: Mapping[str, str]) -> None:
        super().__init__()
        self._tabs = {name: f"{pressed} {name.title()}" for name, pressed in tabs.items()}
        self._about = Content()
        self._current = ""
        self._progress = Content()

    def show_text(self, name: str, in_force: Sequence[str], facts: Sequence[str]) -> None:
        parts = [plain(name, "bold", _LONGEST_NAME)]
        if in_force:
            parts.append(plain(" · ".join(in_force), "bold $text-warning"))
        parts.append(Content(" · ".join(facts)))
        self._about = Content.styled("voytui ", "bold $text-primary") + Content("  ").join(parts)
        self.refresh()

    def show_tab(self, name: str) -> None:
        if name != self._current:
            self._current = name
            self.refresh()

    def show_progress(self, stage: str, share_done: float) -> None:
        """An empty stage clears it."""
        filled = int(_BAR_CELLS * share_done)
        bar = Content.assemble(("━" * filled, "$accent"), ("·" * (_BAR_CELLS - filled), "$foreground-muted"))
        progress = Content.assemble(" ", plain(stage, "", _LONGEST_STAGE), " ", bar) if stage else Content()
        if progress.plain != self._progress.plain:
            self._progress = progress
            self.refresh()

    def _tab_lines(self, width: int) -> list[list[str]]:
        lines: list[list[str]] = [[]]
        for name in self._tabs:
            if lines[-1] and len(" ".join(self._tabs[each] for each in (*lines[-1], name))) > width:
                lines.append([])
            lines[-1].append(name)
        return lines[:2]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 + len(self._tab_lines(width))

    def render(self) -> Content:
        width = self.size.width
        lines = [self._about, *(Content(" ").join(map(self._tab, names)) for names in self._tab_lines(width))]
        if self._progress:
            room = max(width - self._progress.cell_length, 1)
            roomy = [number for number, line in enumerate(lines) if line.cell_length <= room]
            number = roomy[0] if roomy else 0
            lines[number] = lines[number].truncate(room, ellipsis=True, pad=True) + self._progress
        return Content("\n").join(lines)

    def _tab(self, name: str) -> Content:
        style = "bold reverse" if name == self._current else "$foreground-muted"
        return Content.styled(self._tabs[name], style).stylize(Style.from_meta({"view": name}))

    def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("view"):
            self.post_message(Switch(name))
