"""What the app knows of one open text, and the steps by which it learns more."""

from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from voytui.display import unit_of
from voytui.errors import VoytuiError
from voytui.files import files_under
from voytui.options import FILE_OPTIONS, ReadingOptions, RunOptions
from voytui.progress import Progress
from voytui.text.stored import name_of
from voytui.tui.glance import save_glance

if TYPE_CHECKING:
    from voytui.document import Document
    from voytui.engine.words import WordTable
    from voytui.models.keys.key import Key
    from voytui.searching.concordance import Concordance
    from voytui.studies.analysis import Analysis
    from voytui.studies.comparison.moves import Target
    from voytui.studies.decipherment import Decipherment
    from voytui.studies.study import Study
    from voytui.text.model import Text

Stamp = list[tuple[Path, int, int]]


@dataclass(frozen=True)
class StudyRun:
    title: str
    """Short, and enough to tell it from the others."""
    run_on: str
    document: "Document"
    study: "Study | None" = None
    """What goes into the exported report."""


@dataclass
class Trial:
    """Where the trying of hypotheses stands. It outlasts the new reading that each one needs."""

    target: "Target | None" = None
    """What they should bring the text closer to."""
    setting: str | None = None
    line: int = 0


@dataclass
class KeyWork:
    """What the user has done with the key."""

    steps: list["Decipherment"] = field(default_factory=list)
    """Empty until the analysis is in. The last is in force, and the others are there to go back to."""
    saved: "Key | None" = None

    @property
    def key(self) -> "Key | None":
        return self.steps[-1].key if self.steps else None

    @property
    def is_unsaved(self) -> bool:
        """Whether there are pins that no file has."""
        key = self.key
        return bool(key and key.pins and not (self.saved and key.pins.items() <= self.saved.letters.items()))


@dataclass(eq=False)
class Reading:
    """One reading of the file. The keywords are known from the start; `analysis` comes later."""

    text: "Text"
    run_options: RunOptions
    use_cache: bool
    early_words: "WordTable"
    concordance: "Concordance"
    stars: set[str]
    analysis: "Analysis | None" = None
    studies: list[StudyRun] = field(default_factory=list)
    trial: Trial = field(default_factory=Trial)
    key_work: KeyWork = field(default_factory=KeyWork)
    shows_readings: bool = False
    """Whether words are to have their readings beside them, if there is a key."""

    def take_in(self, analysis: "Analysis") -> None:
        from voytui.studies.decipherment import Decipherment

        self.analysis = analysis
        if not self.key_work.steps:
            self.key_work.steps.append(Decipherment(self.text, (analysis.verdicts.language,)))

    @property
    def decipherment(self) -> "Decipherment | None":
        return self.key_work.steps[-1] if self.key_work.steps else None

    def toggle_readings(self) -> str:
        """Says what came of it."""
        if self.decipherment and not self.key_work.key:
            is_readable = self.decipherment.search.readable
            return "The text is already readable." if is_readable else "No key is trusted. K says why."
        self.shows_readings = not self.shows_readings
        if not self.shows_readings:
            return "Readings are hidden."
        if self.decipherment:
            return "Readings are shown beside the words and under the text."
        return "Readings will show as soon as a key is found."

    @property
    def shown_key(self) -> "Key | None":
        return self.key_work.key if self.shows_readings else None

    @property
    def analysis_as_left(self) -> "Analysis | None":
        """With the user's key in place of the one that was found."""
        if not (self.analysis and self.decipherment):
            return self.analysis
        verdicts = replace(self.analysis.verdicts, language=self.decipherment.verdict)
        return replace(self.analysis, verdicts=verdicts)

    @property
    def words(self) -> "WordTable":
        return self.analysis.words if self.analysis else self.early_words

    @property
    def unit(self) -> str:
        """What a token is called."""
        return unit_of(self.text.tokenising)


def in_force(options: ReadingOptions) -> list[str]:
    """The filters, rules and other options that are not at their defaults, as in "currier A"."""
    phrases = []
    for declared in fields(options):
        value = getattr(options, declared.name)
        if value != declared.default:
            name = declared.name.replace("_", " ")
            shown = Path(value).name if declared.name in FILE_OPTIONS else value
            phrases.append(name if value is True else f"{name} {shown}")
    return phrases


@dataclass(eq=False)
class OpenText:
    path: str
    reading_options: ReadingOptions
    run_options: RunOptions
    """Those of what is shown, or while nothing is, the last that were asked for."""
    use_cache: bool = True
    stored: bytes | None = None
    """What came through standard input, which cannot be read twice."""
    reading: Reading | None = None
    error: VoytuiError | None = None
    _read_at: Stamp = field(default_factory=list)

    @property
    def name(self) -> str:
        return name_of(self.path)

    def files(self, options: ReadingOptions | None = None) -> list[str]:
        """The text, and the files that its options name."""
        given = vars(options or self.reading_options) | vars(self.run_options)
        return [self.path, *filter(None, map(given.get, FILE_OPTIONS))]

    @property
    def is_edited(self) -> bool:
        return self._stamp(self.reading_options) != self._read_at

    @property
    def has_unsaved_key(self) -> bool:
        return bool(self.reading and self.reading.key_work.is_unsaved)

    def would_lose_pins(self, new: Reading, given_up: "Key | None") -> bool:
        """Were any made while the new reading was under way, which the user was not asked about?"""
        work = self.reading.key_work if self.reading else new.key_work
        return work is not new.key_work and work.is_unsaved and work.key is not given_up

    def keeps_its_key(self, asked: ReadingOptions, run: RunOptions) -> bool:
        """Would a new reading have the same glyphs and languages, so that work on the key still holds?"""
        is_asked_alike = asked == self.reading_options and run.reference == self.run_options.reference
        return is_asked_alike and not self.is_edited

    def _stamp(self, options: ReadingOptions) -> Stamp:
        stamp = []
        for given in map(Path, self.files(options)):
            with suppress(OSError):
                for path in files_under(given) if given.is_dir() else [given]:
                    facts = path.stat()
                    stamp.append((path, facts.st_size, facts.st_mtime_ns))
        return stamp

    def read(self, asked: ReadingOptions, run: RunOptions, progress: Progress) -> Reading:
        """For a background thread: as much as the keywords need."""
        progress.report("Reading")
        from voytui.engine.words import WordTable
        from voytui.searching.concordance import Concordance
        from voytui.settings.memory import starred_words
        from voytui.studies.cache import cached_analysis
        from voytui.text.loading import parse
        from voytui.text.source import read_source

        if run.reference:
            from voytui.reference.store import load_reference

            load_reference(run.reference)
        stamp = self._stamp(asked)
        kept = self.reading.key_work if self.reading and self.keeps_its_key(asked, run) else KeyWork()
        text = parse(read_source(self.path, asked.encoding, self.stored), asked)
        progress.check()
        self._read_at = stamp
        reading = Reading(
            text,
            run,
            self.use_cache,
            WordTable(text),
            Concordance(text, run.seed),
            starred_words(text.sha256, text.path),
            key_work=kept,
        )
        if self.use_cache and (analysis := cached_analysis(text, run)):
            reading.take_in(analysis)
        reading.words.keywords()
        return reading


def analyse(reading: Reading, progress: Progress) -> "Analysis":
    """For a background thread, once the keywords are on screen."""
    progress.report("Measuring")
    from voytui.settings.memory import add_recent
    from voytui.studies.cache import analyze_cached
    from voytui.text.glyphs import spell

    if reading.text.path:
        add_recent(reading.text.path)
    reading.concordance.prepare()
    analysis = reading.analysis or analyze_cached(
        reading.text, reading.run_options, progress, reading.use_cache
    )
    # Done here, so that taking the analysis in holds no key up.
    import_module("voytui.studies.decipherment")
    spell(reading.text)
    if reading.use_cache:
        save_glance(analysis)
    return analysis
