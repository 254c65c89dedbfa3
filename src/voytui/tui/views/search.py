"""All that a pattern or a phrase matches, taken together."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from voytui.document import Column, Table
from voytui.errors import VoytuiError
from voytui.report.search_report import rate_table
from voytui.searching.matches import MARKS, Matches, find_place
from voytui.searching.query import escaped
from voytui.searching.rates import rates
from voytui.tui.bases.view import View
from voytui.tui.content import plain
from voytui.tui.keys import key
from voytui.tui.messages import Back, to_search, to_text, to_word
from voytui.tui.open_text import Reading
from voytui.tui.widgets.boxes import SideBySide
from voytui.tui.widgets.concordance import ConcordanceGrid
from voytui.tui.widgets.grid import Computed, Grid
from voytui.tui.widgets.places import Places
from voytui.tui.widgets.rows import Rows
from voytui.tui.widgets.search import SYNTAX_HELP, SearchLine
from voytui.verdicts.wording import plural

_INVITATION = "Type a word, a phrase, a pattern, or the name of a page."


class SearchView(View):
    HELP = (
        f"Finds whole words. {SYNTAX_HELP}\n\n"
        "The strips show where the matches fall, and where they fall in a shuffled copy. Below are each "
        "match in context, how common they are in each part of the text, and their different forms. "
        f"{MARKS}\n\nTab moves between the lists, and Enter opens a row."
    )
    BINDINGS: ClassVar[list[BindingType]] = [key("slash", "search", "Search", show=True)]

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.search = SearchLine(reading)
        self.search.display = True
        self.places = Places(reading.text)
        self.concordance = ConcordanceGrid(reading.concordance)
        self.rates = Grid(id="rates")
        self.forms = Grid()
        self._lists = SideBySide(self.rates, self.forms, id="related")
        self._matches: Matches | None = None

    def compose(self) -> ComposeResult:
        yield self.search
        yield self.places
        yield self.concordance
        yield self._lists

    def on_mount(self) -> None:
        self._say(plain(_INVITATION, "$foreground-muted"))

    def _say(self, headline: Content) -> None:
        self._matches = None
        self.places.show(headline)
        self.concordance.visible = False
        self._lists.visible = False

    def on_input_changed(self) -> None:
        query = self.search.value.strip()
        self.search.forget()
        if not query:
            self._say(plain(_INVITATION, "$foreground-muted"))
        elif find_place(self.reading.text, query) is not None:
            self._say(plain(f"Enter goes to {query} in the text."))
        else:
            self.search.look_up(self.search.terms, self._show_matches, self._refuse)

    def _refuse(self, error: VoytuiError) -> None:
        self._say(plain(str(error), "$text-error"))

    def _show_matches(self, matches: Matches) -> None:
        if not len(matches):
            term, *others = self.search.terms
            hint = f" {term.anywhere()} looks inside words." if term.is_plain and not others else ""
            self._say(plain(f"Nothing matches.{hint}"))
            return
        self._matches = matches
        firsts, counts = matches.forms()
        chance = self.reading.concordance.by_chance(matches)
        facts = [
            plural(len(firsts), "form"),
            f"{1000 * len(matches) / len(matches.text):.3g} in 1,000 {self.reading.unit}s",
        ]
        if matches.length > 1:
            facts.append(f"{len(chance):,} in a shuffled copy")
        total = (plural(len(matches), "time"), "bold $text-accent")
        self.places.show(Content.assemble(total, " · ", " · ".join(facts)), matches.positions, chance)
        self.concordance.show_matches(matches)
        self.rates.show(rate_table(rates(matches)))
        wordings = Computed(len(firsts), lambda row: matches.wording(firsts[row]))
        self.forms.show(
            Table("Forms", [Column("word", "Form", wordings), Column("count", "Count", counts, ",d")])
        )
        for grid in (self.concordance, self.rates, self.forms):
            grid.move_to(0)
        self.concordance.visible = True
        self._lists.visible = True

    def on_input_submitted(self) -> None:
        position = find_place(self.reading.text, self.search.value)
        if position is not None:
            self.post_message(to_text(position, 0))
        elif self._matches:
            self.screen.set_focus(self.concordance)

    def on_search_line_abandoned(self) -> None:
        self.post_message(Back())

    def on_rows_selected(self, event: Rows.Selected) -> None:
        if not self._matches:
            return
        if event.rows is self.forms:
            words = self.forms.value("word").split(" ")
            if len(words) == 1:
                self.post_message(to_word(self.reading.text.index[words[0]]))
            else:
                self.post_message(to_search(" ".join(map(escaped, words))))
        elif (number := self.rates.field("first")) is not None:
            self.concordance.move_to_row(number)
            self.screen.set_focus(self.concordance)

    def show(self, target: str) -> None:
        """A query, or an empty one to have the user type it."""
        self.search.set_quietly(target)
        self.on_input_changed()
        self.screen.set_focus(self.concordance if self._matches else self.search)

    def place(self) -> Any:
        return self.search.value, self.concordance.row

    def restore(self, place: Any) -> None:
        query, row = place
        if query != self.search.value:
            self.show(query)
            self.concordance.move_to_row(row)

    def action_search(self) -> None:
        self.search.open()
