"""Sentences that say so when they are cut short."""

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

_MORE = Content.styled("… (? has the rest)", "$text-accent")


class Prose(Widget):
    """The help gives the whole of any that is cut short."""

    def __init__(self, text: str = "", *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.whole = Content(text)
        self._wrapped: dict[int, list[Content]] = {}

    def update(self, content: Content) -> None:
        width = self.size.width
        rows = len(self._lines_at(width))
        self.whole = content
        self._wrapped = {}
        keeps_its_height = width > 0 and rows == len(self._lines_at(width))
        self.refresh(layout=self.styles.is_auto_height and not keeps_its_height)

    def _lines_at(self, width: int) -> list[Content]:
        if width not in self._wrapped:
            self._wrapped[width] = self.whole.wrap(width) if width > 0 else []
        return self._wrapped[width]

    @property
    def is_cut_short(self) -> bool:
        return self.is_on_screen and self.size.height < len(self._lines_at(self.size.width))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines_at(width))

    def render(self) -> Content:
        width, height = self.size
        lines = self._lines_at(width)
        if 0 < height < len(lines):
            last = lines[height - 1].truncate(max(width - _MORE.cell_length, 0)).rstrip()
            lines = [*lines[: height - 1], last + _MORE]
        return Content("\n").join(lines)
