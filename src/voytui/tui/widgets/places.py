"""Where something falls in the text, and where it falls in a shuffled copy."""

from textual.content import Content
from textual.widget import Widget

from voytui.arrays import Ints
from voytui.searching.matches import histogram
from voytui.searching.strips import place_marks, section_marks, strip
from voytui.text.model import Text

_LABEL_WIDTH = 9


class Places(Widget):
    def __init__(self, text: Text) -> None:
        super().__init__()
        self._text = text
        self._headline = Content()
        self._positions: tuple[Ints, ...] = ()
        self.styles.height = 5 if "section" in text.lines else 4

    def show(self, headline: Content, *positions: Ints) -> None:
        """The positions in the text and in the shuffled copy, or none for the headline alone."""
        self._headline = headline
        self._positions = positions
        self.refresh()

    def render(self) -> Content:
        if not self._positions:
            return self._headline
        text = self._text
        width = max(self.size.width - _LABEL_WIDTH, 1)
        real, chance = (histogram(each, len(text), width) for each in self._positions)
        tallest = int(max(real.max(), chance.max()))
        lines = [
            self._headline,
            Content.assemble("in text".ljust(_LABEL_WIDTH), (strip(real, tallest), "$text-primary")),
            Content.assemble("shuffled".ljust(_LABEL_WIDTH), (strip(chance, tallest), "$foreground-muted")),
        ]
        scales = {
            "section": section_marks(text, width),
            "page" if "page" in text.lines else "line": place_marks(text, width),
        }
        for title, marks in scales.items():
            if marks:
                lines.append(Content.styled(title.ljust(_LABEL_WIDTH) + marks, "$foreground-muted"))
        return Content("\n").join(lines)
