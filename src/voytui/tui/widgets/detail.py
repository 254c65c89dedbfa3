"""One word's detail: its places against chance, its concordance, and the words related to it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from voytui.arrays import Ints
from voytui.display import printable
from voytui.document import Column, Table, figure
from voytui.tui.base import plain
from voytui.tui.open_text import Reading
from voytui.tui.widgets.grid import Grid, Special
from voytui.tui.widgets.rows import Rows
from voytui.tui.widgets.strips import place_marks, section_marks, strip

_EXPORTED_CONTEXT = 8
_LABEL = 9


class _Computed(Sequence[Any]):
    """A column whose cells are worked out only when drawn."""

    def __init__(self, length: int, cell: Callable[[int], Any]) -> None:
        self._length, self._cell = length, cell

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, row: Any) -> Any:
        return self._cell(range(self._length)[row])


class Places(Widget):
    """The word's figures, and where it falls in the text and in a shuffled copy."""

    word: int | None = None

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self.styles.height = 5 if "section" in reading.text.lines else 4

    def render(self) -> Content:
        if self.word is None:
            return Content()
        reading, word, width = self._reading, self.word, max(self.size.width - _LABEL, 1)
        text, known = reading.text, reading.words.known
        figures = [
            ("Ω", "omega", ".2f"),
            ("q", "q", "p"),
            ("selectivity", "selectivity", ".2f"),
            ("degree", "degree", ",d"),
        ]
        facts = "".join(
            f" · {title} {figure(known[key][word], spec)}" for title, key, spec in figures if key in known
        )
        star = " *" if text.vocabulary[word] in reading.stars else ""
        real, chance = (reading.concordance.histogram(word, width, in_shuffle=each) for each in (False, True))
        tallest = int(max(real.max(), chance.max()))
        lines = [
            Content.assemble(
                plain(text.vocabulary[word], "bold $text-accent", 30),
                f"{star}  {text.counts[word]:,} times{facts}",
            ),
            Content.assemble("in text".ljust(_LABEL), (strip(real, tallest), "$text-primary")),
            Content.assemble("shuffled".ljust(_LABEL), (strip(chance, tallest), "$foreground-muted")),
        ]
        for title, marks in (
            ("section", section_marks(text, width)),
            ("folio" if "page" in text.lines else "line", place_marks(text, width)),
        ):
            lines += [Content.styled(title.ljust(_LABEL) + marks, "$foreground-muted")] if marks else []
        return Content("\n").join(lines)


class WordDetail(Vertical):
    def __init__(self, reading: Reading, go: Callable[[str, object], None]) -> None:
        super().__init__()
        self._reading, self._go = reading, go
        self.word: int | None = None
        self.places, self.concordance = Places(reading), Grid(id="concordance")
        self.related = {
            name: Grid(id=name, empty="none") for name in ("before", "after", "alike", "together")
        }
        self.grids = [self.concordance, *self.related.values()]

    def compose(self) -> ComposeResult:
        yield self.places
        yield self.concordance
        yield Horizontal(*self.related.values(), id="related")

    def show(self, word: int | None) -> None:
        self.word = self.places.word = word
        self.places.refresh()
        self.visible = word is not None
        if word is None:
            return
        index = self._reading.concordance
        self._show_concordance(word)
        alike = index.spelt_alike(word)
        self._list("before", "Before it", "n", ",d", *index.neighbours(word, -1))
        self._list("after", "After it", "n", ",d", *index.neighbours(word, 1))
        self._list("alike", "Spelt alike", "n", ",d", alike, self._reading.text.counts[alike])
        self._list("together", "Bursts with", "r", ".2f", *index.bursting_with(word))
        for grid in self.grids:
            grid.move_to(0)

    def _list(self, name: str, title: str, measure: str, spec: str, words: Ints, values: np.ndarray) -> None:
        text, alphabetical = self._reading.text, self._reading.concordance.alphabetical
        spelt = _Computed(len(words), lambda row: text.vocabulary[words[row]])
        table = Table(
            title,
            [
                Column("word", title, spelt),
                Column("count" if measure == "n" else "correlation", measure, values, spec),
            ],
        )
        special = Special(
            draw=lambda row, _: printable(spelt[row], 60), order=lambda: np.argsort(alphabetical[words])
        )
        self.related[name].show(table, special={"word": special})

    def _show_concordance(self, word: int) -> None:
        text, index = self._reading.text, self._reading.concordance
        positions = index.positions(word)

        def context(side: int, row: int, width: int = 3 * _EXPORTED_CONTEXT) -> str:
            at, reach = int(positions[row]), width // 3
            ids = text.ids[max(0, at - reach) : at] if side < 0 else text.ids[at + 1 : at + 1 + reach]
            return " ".join(printable(each, 60) for each in text.spelt(ids))

        cells: dict[str, tuple[str, Callable[[int], str]]] = {
            "place": ("Place" if "page" in text.lines else "Line", lambda row: text.place(positions[row])),
            "left": ("Left", partial(context, -1)),
            "word": ("Word", lambda _: text.vocabulary[word]),
            "right": ("Right", partial(context, 1)),
        }
        in_order = partial(np.arange, len(positions))
        self.concordance.show(
            Table(
                "Concordance",
                [Column(key, title, _Computed(len(positions), cell)) for key, (title, cell) in cells.items()],
            ),
            special={
                "place": Special(order=in_order, style="muted"),
                "left": Special(partial(context, -1), partial(index.context_order, word, -1), right=True),
                "word": Special(order=in_order, style="lit"),
                "right": Special(partial(context, 1), partial(index.context_order, word, 1)),
            },
        )

    def on_rows_moved(self, event: Rows.Moved) -> None:
        event.stop()

    def on_rows_selected(self, event: Rows.Selected) -> None:
        event.stop()
        if event.rows is self.concordance and self.word is not None:
            self._go("text", int(self._reading.concordance.positions(self.word)[self.concordance.row]))
        elif isinstance(event.rows, Grid):
            self._go("word", self._reading.text.index[event.rows.value("word")])
