"""What the hypothesis in force did to the text: its h2, and its distance to a target."""

from functools import partial

from textual.app import ComposeResult

from voytui.document import Column, Table
from voytui.engine.glyphs import glyph_statistics
from voytui.progress import Progress
from voytui.studies.comparison.families import FAMILIES
from voytui.studies.comparison.moves import Move, Target, move_toward, shared_words
from voytui.text.model import Text
from voytui.tui.background import Job
from voytui.tui.content import plain
from voytui.tui.open_text import Reading
from voytui.tui.widgets.boxes import Box
from voytui.tui.widgets.grid import Grid
from voytui.tui.widgets.prose import Prose

HYPOTHESIS_HELP = (
    "H tries a guess about the writing: replacements for glyphs, a rules file such as a published key, or a "
    "transform. Every view then shows the changed text. h2 is how hard a glyph is to guess from the one "
    "before. A target is another text or a language. The distance to it, in which two real texts are 1 apart "
    "on average, ignores what the glyphs are called, so a simple key moves only the share of words in common."
)
_INVITATION = "H tries a hypothesis: replaced glyphs, a published key or a transform."


class HypothesisPanel(Box):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self._job = Job(self)
        self._measured: dict[Target | None, str] = {}
        self.summary = Prose()
        self.grid = Grid(id="move")
        self.grid.display = False

    def compose(self) -> ComposeResult:
        yield self.summary
        yield self.grid

    def draw(self) -> None:
        reading = self._reading
        target = reading.trial.target
        self.set_class(not (reading.text.original or target), "-idle")
        if self.has_class("-idle"):
            self.summary.update(plain(_INVITATION, "$text-muted"))
            return
        if target not in self._measured:
            self._measured = {target: "Measuring…"}
            self.grid.display = False
            self._job.cancel()
            self._job = Job(self).start(partial(self._measure, target), self._was_measured)
        found = " ".join([self._measured[target], *reading.text.changes]).strip()
        self.summary.update(plain("Hypothesis: ", "bold $text-accent") + plain(found))

    def _measure(self, target: Target | None, progress: Progress) -> tuple[str, Move | None]:
        reading = self._reading
        h2 = _change_of_h2(reading.text)
        if not target:
            return h2, None
        return h2, move_toward(target, reading.text, reading.run_options, reading.use_cache, progress)

    def _was_measured(self, found: tuple[str, Move | None]) -> None:
        h2, move = found
        self._measured = {self._reading.trial.target: f"{h2} {move.summary}" if move else h2}
        if move:
            self.grid.display = True
            self.grid.show(_table_of(move))
        self.draw()


def _change_of_h2(text: Text) -> str:
    """Empty without a hypothesis, and for a text too short to have the statistic."""
    if not text.original:
        return ""
    before, after = (glyph_statistics(each).get("h2") for each in (text.original, text))
    return "" if before is None or after is None else f"h2 was {before:.2f} bits, and is now {after:.2f}."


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
