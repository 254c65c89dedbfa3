"""Try a guess about the writing: the text under it, and whether it moved toward a target."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Rule, Static

from voytui.document import Column, Table
from voytui.errors import VoytuiError
from voytui.studies.comparison.families import FAMILIES
from voytui.studies.comparison.moves import Move, Target, move_toward, shared_words
from voytui.text.interlinear import tokens_on_line
from voytui.tui.bases.view import WAITING, View
from voytui.tui.content import plain
from voytui.tui.messages import ChangeHypothesis, Reread
from voytui.tui.open_text import Reading
from voytui.tui.widgets.grid import Grid
from voytui.tui.widgets.menu import Item, Menu
from voytui.tui.widgets.reader import Reader

_UNDO = "undo"
_LABEL_WIDTH = 16
_INVITATION = "Change the text above. Every view then shows it as changed, until you undo that."
_NO_TARGET = "Choose a target, to see whether this brings the text closer to it."


class HypothesesView(View):
    HELP = (
        "Try a guess about the writing. Replace glyphs merges, renames or drops them: k=t merges k into t, "
        "q= drops q, and dy<end>=us holds only at a word's end. A rules file, such as a published key, does "
        "the same. Transforms rewrite the words, for example without their vowels. Every view then shows the "
        "changed text, and here it stands under the original: Tab goes to it.\n\n"
        "A target is another text or a reference language. The table gives the distance to it before and "
        "after, in which two real texts are 1 apart on average. The distance ignores what the glyphs are "
        "called, so a simple key moves only the share of words that the two have in common."
    )

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.menu = Menu()
        self.summary = Static(classes="summary")
        self.grid = Grid(id="move")
        self.grid.display = False
        self.reader = Reader(reading.text)
        self._measured_for: Target | None = None

    def compose(self) -> ComposeResult:
        yield self.menu
        yield self.summary
        yield self.grid
        yield Rule()
        yield self.reader

    def on_mount(self) -> None:
        text = self.reading.text
        if line := self.reading.trial.line:
            self.reader.go_to_token(min(tokens_on_line(text, line).start, len(text) - 1))

    def draw(self) -> None:
        text = self.reading.text
        target = self.reading.trial.target
        options = text.options
        settings = {
            "replace": ("Replace glyphs", options.replace, "such as k=t, q="),
            "rules": ("Rules file", options.rules and Path(options.rules).name, "such as a published key"),
            "transform": ("Transforms", options.transform, "such as dropping the vowels"),
            "target": ("Target", target and target.name, "a text or a language to move toward"),
        }
        items = [
            Item(f"{label:{_LABEL_WIDTH}} {value}", name)
            if value
            else Item(label.ljust(_LABEL_WIDTH), name, example)
            for name, (label, value, example) in settings.items()
        ]
        self.menu.show(
            [*items, Item("Undo all changes", _UNDO)] if text.original else items,
            self.menu.current or self.reading.trial.setting,
        )
        if not target:
            self._say(_NO_TARGET if text.original else _INVITATION)
        elif target is not self._measured_for:
            self._measured_for = target
            self.grid.display = False
            self._say(WAITING)
            work = partial(move_toward, target, text, self.reading.run_options, self.reading.use_cache)
            self.in_background(work, self._show_move, self._refuse)

    def _say(self, sentence: str, style: str = "") -> None:
        self.explanation = " ".join([sentence, *self.reading.text.changes])
        self.summary.update(plain(sentence, style) + plain(self.explanation[len(sentence) :], "$text-muted"))

    def _refuse(self, error: VoytuiError) -> None:
        self._say(str(error), "$text-error")

    def _show_move(self, move: Move) -> None:
        self._say(move.summary, "bold")
        self.grid.display = True
        self.grid.show(_table_of(move))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        text = self.reading.text
        self.reading.trial.setting = event.id
        self.reading.trial.line = int(text.line_of[min(self.reader.token_at_cursor(), len(text) - 1)])
        if event.id == _UNDO:
            self.post_message(Reread(replace(text.options, rules=None, replace=None, transform=None)))
        else:
            self.post_message(ChangeHypothesis(event.id))


def _table_of(move: Move) -> Table:
    pairs = [move.before, *filter(None, [move.after])]
    columns = [
        Column("text", "", ["As read", "Changed"][: len(pairs)]),
        Column("distance", "Distance", list(map(move.distance, pairs)), ".2f"),
        *(
            Column(name, FAMILIES[name].title, [pair.by[name] for pair in pairs], ".2f")
            for name in move.families
        ),
    ]
    if any(pair.vocabulary for pair in pairs):
        columns.insert(2, Column("shared_words", "Shared", list(map(shared_words, pairs)), ".0%"))
    return Table(f"Distance from {move.target}", columns)
