"""The detail of a word or a search: its places against chance, its concordance, and related lists."""

from typing import cast

import numpy as np
from textual.app import ComposeResult
from textual.content import Content

from voytui.arrays import Ints
from voytui.display import isolated, printable
from voytui.document import Column, Table, formatted
from voytui.report.search_report import rate_table
from voytui.searching.matches import Matches
from voytui.searching.query import escaped
from voytui.searching.rates import rates
from voytui.tui.content import plain
from voytui.tui.messages import Go, to_search
from voytui.tui.open_text import Reading
from voytui.tui.widgets.boxes import Box, SideBySide
from voytui.tui.widgets.concordance import ConcordanceGrid
from voytui.tui.widgets.grid import Computed, Grid, Special
from voytui.tui.widgets.places import Places
from voytui.tui.widgets.rows import Rows
from voytui.tui.widgets.word_grid import reading_of
from voytui.verdicts.wording import plural

_LONGEST_WORD = 30
_FIGURES = (("intermittency", ".2f"), ("selectivity", ".2f"), ("q", "p"))
_RELATED = ("Before it", "After it", "Spelt alike", "Bursts with")


class Detail(Box):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self.word: int | None = None
        self.places = Places(reading.text)
        self.concordance = ConcordanceGrid(reading.concordance)
        self._related = [Grid(empty="none") for _ in _RELATED]
        self._rates = Grid(id="rates")
        self._forms = Grid()
        self._lists = SideBySide(*self._related, self._rates, self._forms, id="related")
        self.grids = [self.concordance, *self._related, self._rates, self._forms]

    def compose(self) -> ComposeResult:
        yield from (self.places, self.concordance, self._lists)

    @property
    def has_matches(self) -> bool:
        return self.concordance.visible

    def say(self, headline: Content) -> None:
        """In place of any matches."""
        self.word = None
        self.places.show(headline)
        self.concordance.visible = False
        self._lists.visible = False

    def _list(self, matches: Matches, lists: list[Grid]) -> None:
        self.concordance.show_matches(matches)
        self.concordance.visible = True
        self._lists.visible = True
        for grid in self.grids:
            grid.display = grid is self.concordance or grid in lists
            grid.cursor = 0

    def show_word(self, word: int) -> None:
        self.word = word
        index = self._reading.concordance
        self.show_places()
        self._list(index.occurrences(word), self._related)
        alike = index.spelt_alike(word)
        found = (
            index.neighbours(word, -1),
            index.neighbours(word, 1),
            (alike, self._reading.text.counts[alike]),
            index.bursting_with(word),
        )
        for grid, title, (words, values) in zip(self._related, _RELATED, found, strict=True):
            self._show_related(grid, title, words, values)

    def _show_related(self, grid: Grid, title: str, words: Ints, values: np.ndarray) -> None:
        """`values` are counts, or correlations."""
        reading = self._reading
        spelt = Computed(len(words), lambda row: reading.text.vocabulary[words[row]])
        is_count = values.dtype.kind != "f"
        measure = (
            Column("count", "n", values, ",d") if is_count else Column("correlation", "r", values, ".2f")
        )
        key = reading.shown_key

        def draw(row: int, width: int) -> str:
            word = printable(spelt[row], 2 * width)
            return f"{isolated(word)} → {printable(reading_of(word, key))}" if key else word

        special = Special(draw, order=lambda: np.argsort(reading.concordance.alphabetical[words]))
        grid.show(Table(title, [Column("word", title, spelt), measure]), special={"word": special})

    def show_places(self) -> None:
        if (word := self.word) is None:
            return
        reading = self._reading
        spelt = reading.text.vocabulary[word]
        known = reading.words.known
        facts = [plural(int(reading.text.counts[word]), "time")]
        for name, spec in _FIGURES:
            if name in known and not np.isnan(known[name][word]):
                facts.append(f"{name} {formatted(known[name][word], spec)}")
        headline = plain(spelt, "bold $text-accent", _LONGEST_WORD)
        if key := reading.shown_key:
            doubt = "" if key.trusted else " (not trusted)"
            headline += " reads " + plain(reading_of(spelt, key), "bold", _LONGEST_WORD) + doubt
        headline += f"{' *' if spelt in reading.stars else ''}  {' · '.join(facts)}"
        index = reading.concordance
        self.places.show(headline, index.positions(word), index.positions(word, in_shuffle=True))

    def show_matches(self, matches: Matches, remark: str = "") -> None:
        if not len(matches):
            self.say(plain("Nothing matches."))
            return
        self.word = None
        firsts, counts = matches.forms()
        chance = self._reading.concordance.by_chance(matches)
        facts = [
            remark,
            plural(len(firsts), "form"),
            f"{1000 * len(matches) / len(matches.text):.3g} in 1,000 {self._reading.unit}s",
            f"{len(chance):,} in a shuffled copy" if matches.length > 1 else "",
        ]
        total = plain(plural(len(matches), "time"), "bold $text-accent")
        self.places.show(total + " · " + " · ".join(filter(None, facts)), matches.positions, chance)
        self._list(matches, [self._rates, self._forms])
        self._rates.show(rate_table(rates(matches)))
        wordings = Column("word", "Form", Computed(len(firsts), lambda row: matches.wording(firsts[row])))
        self._forms.show(Table("Forms", [wordings, Column("count", "Count", counts, ",d")]))

    def on_rows_moved(self, event: Rows.Moved) -> None:
        event.stop()

    def on_rows_selected(self, event: Rows.Selected) -> None:
        event.stop()
        grid = cast(Grid, event.rows)
        if grid is self.concordance:
            self.post_message(Go("text", (self.concordance.matches, grid.row)))
        elif grid is not self._rates:
            form = grid.value("word")
            word = self._reading.text.index.get(form)
            self.post_message(to_search(" ".join(map(escaped, form.split(" "))) if word is None else word))
        elif (number := grid.field("first")) is not None:
            self.concordance.move_to_row(number)
            self.screen.set_focus(self.concordance)
