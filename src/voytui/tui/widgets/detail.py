"""One word's detail: its places against chance, its concordance, and the words related to it."""

import numpy as np
from textual.app import ComposeResult
from textual.content import Content

from voytui.arrays import Ints
from voytui.display import isolated, printable
from voytui.document import Column, Table, figure
from voytui.tui.content import plain
from voytui.tui.messages import to_word
from voytui.tui.open_text import Reading
from voytui.tui.widgets.boxes import Box, SideBySide
from voytui.tui.widgets.concordance import ConcordanceGrid
from voytui.tui.widgets.grid import Computed, Grid, Special
from voytui.tui.widgets.places import Places
from voytui.tui.widgets.rows import Rows
from voytui.tui.widgets.word_grid import reading_of
from voytui.verdicts.wording import plural

_LONGEST_WORD = 30
_FIGURES = (("keyword score", "omega", ".2f"), ("q", "q", "p"), ("neighbours", "degree", ",.0f"))


class RelatedWords(Grid):
    def __init__(self, reading: Reading, title: str) -> None:
        super().__init__(empty="none")
        self._reading = reading
        self._heading = title
        self._words: Ints = np.arange(0)

    def show_words(self, words: Ints, values: np.ndarray) -> None:
        """`values` are counts, or correlations."""
        self._words = words
        vocabulary = self._reading.text.vocabulary
        index = self._reading.concordance
        spelt = Computed(len(words), lambda row: vocabulary[words[row]])
        if values.dtype.kind == "f":
            measure = Column("correlation", "r", values, ".2f")
        else:
            measure = Column("count", "n", values, ",d")
        key = self._reading.shown_key

        def draw(row: int, width: int) -> str:
            word = printable(spelt[row], 2 * width)
            return f"{isolated(word)} → {printable(reading_of(word, key))}" if key else word

        special = Special(
            draw=draw,
            order=lambda: np.argsort(index.alphabetical[words]),
        )
        table = Table(self._heading, [Column("word", self._heading, spelt), measure])
        self.show(table, special={"word": special})

    def action_select(self) -> None:
        if self.row is not None:
            self.post_message(to_word(int(self._words[self.row])))


class WordDetail(Box):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self.word: int | None = None
        self.places = Places(reading.text)
        self.concordance = ConcordanceGrid(reading.concordance)
        titles = ("Before it", "After it", "Spelt alike", "Bursts with")
        self.related = [RelatedWords(reading, title) for title in titles]
        self.grids: list[Grid] = [self.concordance, *self.related]

    def compose(self) -> ComposeResult:
        yield self.places
        yield self.concordance
        yield SideBySide(*self.related, id="related")

    def show(self, word: int | None) -> None:
        self.word = word
        self.visible = word is not None
        if word is None:
            return
        index = self._reading.concordance
        self.show_places()
        self.concordance.show_matches(index.occurrences(word))
        before, after, alike, together = self.related
        before.show_words(*index.neighbours(word, -1))
        after.show_words(*index.neighbours(word, 1))
        spelt_alike = index.spelt_alike(word)
        alike.show_words(spelt_alike, self._reading.text.counts[spelt_alike])
        together.show_words(*index.bursting_with(word))
        for grid in self.grids:
            grid.cursor = 0

    def show_places(self) -> None:
        if (word := self.word) is None:
            return
        reading = self._reading
        spelt = reading.text.vocabulary[word]
        known = reading.words.known
        facts = [plural(int(reading.text.counts[word]), "time")]
        for title, name, spec in _FIGURES:
            if name in known and not np.isnan(known[name][word]):
                facts.append(f"{title} {figure(known[name][word], spec)}")
        star = " *" if spelt in reading.stars else ""
        headline = plain(spelt, "bold $text-accent", _LONGEST_WORD)
        if key := reading.shown_key:
            doubt = "" if key.trusted else " (not trusted)"
            headline += Content.assemble(
                " reads ", plain(reading_of(spelt, key), "bold", _LONGEST_WORD), doubt
            )
        headline += f"{star}  {' · '.join(facts)}"
        index = reading.concordance
        self.places.show(headline, index.positions(word), index.positions(word, in_shuffle=True))

    def on_rows_moved(self, event: Rows.Moved) -> None:
        event.stop()
