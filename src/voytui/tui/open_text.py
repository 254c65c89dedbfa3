"""What the app knows of one open text, and the steps by which it learns more."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions, RunOptions
from voytui.progress import Progress
from voytui.text.stored import name_of
from voytui.tui.glance import save_glance

if TYPE_CHECKING:
    from voytui.document import Document, Plot
    from voytui.engine.concordance import Concordance
    from voytui.engine.words import WordTable
    from voytui.studies.analysis import Analysis
    from voytui.studies.study import Study
    from voytui.text.model import Text


@dataclass
class Reading:
    """One reading of the file. The keywords are known from the start; `analysis` comes later."""

    text: "Text"
    early_words: "WordTable"
    concordance: "Concordance"
    stars: set[str]
    analysis: "Analysis | None" = None
    studies: "list[tuple[str, Document, Study | None]]" = field(default_factory=list)
    _plots: "dict[str, Plot]" = field(default_factory=dict)

    def plot(self, name: str, analysis: "Analysis") -> "Plot":
        from voytui.report.plots import plot_maker

        if name not in self._plots:
            self._plots[name] = plot_maker(name)(analysis)
        return self._plots[name]

    @property
    def words(self) -> "WordTable":
        return self.analysis.words if self.analysis else self.early_words


@dataclass(eq=False)
class OpenText:
    path: str
    reading_options: ReadingOptions
    run_options: RunOptions
    use_cache: bool = True
    stored: bytes | None = None
    """What came through standard input, which cannot be read twice."""
    reading: Reading | None = None
    error: VoytuiError | None = None

    @property
    def name(self) -> str:
        return name_of(self.path)

    def study(
        self, asked: ReadingOptions, run: RunOptions, on_read: Callable[[Reading], None], progress: Progress
    ) -> "Analysis":
        """For a background thread. Calls `on_read` as soon as there are keywords to show."""
        progress.report("Reading")
        from voytui.engine.concordance import Concordance
        from voytui.engine.words import WordTable
        from voytui.reference.store import load_reference
        from voytui.settings.memory import add_recent, starred_words
        from voytui.studies.cache import analyze_cached, cached_analysis
        from voytui.text.loading import parse
        from voytui.text.source import read_source

        if run.reference:
            load_reference(run.reference)
        text = parse(read_source(self.path, asked.encoding, self.stored), asked)
        analysis = cached_analysis(text, run) if self.use_cache else None
        reading = Reading(
            text, WordTable(text), Concordance(text, run.seed), starred_words(text.sha256), analysis
        )
        reading.words.keywords()
        on_read(reading)
        if text.path:
            add_recent(text.path)
        reading.concordance.prepare()
        analysis = analysis or analyze_cached(text, run, progress, self.use_cache)
        if self.use_cache:
            save_glance(analysis)
        return analysis
