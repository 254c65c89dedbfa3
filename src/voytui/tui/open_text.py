"""What the app knows of one open text, and the steps by which it learns more."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voytui.display import unit_of
from voytui.errors import VoytuiError
from voytui.files import files_under
from voytui.options import FILE_OPTIONS, ReadingOptions, RunOptions
from voytui.progress import Progress
from voytui.settings.memory import STORED_OPTIONS, Memory, add_recent, digest, starred_words
from voytui.text.stored import name_of
from voytui.tui.glance import save_glance

if TYPE_CHECKING:
    from voytui.ciphers.key import Key
    from voytui.document import Document
    from voytui.engine.words import WordTable
    from voytui.searching.concordance import Concordance
    from voytui.studies.analysis import Analysis
    from voytui.studies.comparison import Pair
    from voytui.studies.comparison.moves import Target
    from voytui.studies.decipherment import Decipherment
    from voytui.studies.study import Study
    from voytui.text.model import Text
    from voytui.text.source import Source

Stamp = list[tuple[Path, int, int]]
UNWRITABLE = "Your data folder cannot be written, so stars, pins and hypotheses last only until you quit."
_HYPOTHESIS = ("rules", "replace", "transform")
_STORED = (_HYPOTHESIS, ("images",))
"""The reading options that are stored with a text. A group is restored unless any of it was typed."""


@dataclass
class StudyRun:
    title: str
    """Short, and enough to tell it from the others."""
    run_on: str
    document: "Document"
    study: "Study | None" = None
    """What goes into the exported report."""
    pair: "Pair | None" = None
    """The pair of a comparison whose detail is shown."""


@dataclass
class Trial:
    """Where the trying of hypotheses stands. It outlasts the new reading that each one needs."""

    target: "Target | None" = None
    """What they should bring the text closer to."""
    line: int = 0


@dataclass
class KeyWork:
    """What the user has done with the key."""

    memory: Memory
    steps: list["Decipherment"] = field(default_factory=list)
    """Empty until the analysis is in. The last is in force, and the others are there to go back to."""

    @property
    def key(self) -> "Key | None":
        return self.steps[-1].key if self.steps else None

    def go_to(self, steps: list["Decipherment"]) -> bool:
        """Take these steps in place of the present ones, and return whether the change could be stored."""
        before = self.steps[-1].stored
        after = steps[-1].stored
        self.steps = steps
        changed = {name for name, _ in before.items() ^ after.items()}
        return self.memory.keep({name: after.get(name) for name in changed})


@dataclass(eq=False)
class Reading:
    """One reading of the file. The keywords are known from the start; `analysis` comes later."""

    text: "Text"
    run_options: RunOptions
    use_cache: bool
    early_words: "WordTable"
    concordance: "Concordance"
    stars: set[str]
    key_work: KeyWork
    news: str = ""
    """What the user should be told of how it was read."""
    analysis: "Analysis | None" = None
    status: str = "Measuring…"
    """What stands in for the answers until the analysis is in, or why it failed."""
    studies: list[StudyRun] = field(default_factory=list)
    trial: Trial = field(default_factory=Trial)
    shows_readings: bool = False
    """Whether words are to have their readings beside them, if there is a key."""

    def follow(self, before: "Reading") -> None:
        """Take over what outlasts a new reading of the same file."""
        self.studies = before.studies
        self.trial = before.trial
        self.shows_readings = before.shows_readings
        if before.key_work.steps and self._what_a_key_rests_on == before._what_a_key_rests_on:
            self.key_work = before.key_work

    @property
    def _what_a_key_rests_on(self) -> object:
        return self.key_work.memory, replace(self.text.options, images=None), self.run_options.reference

    def take_in(self, analysis: "Analysis") -> None:
        from voytui.studies.decipherment import Decipherment

        self.analysis = analysis
        if not self.key_work.steps:
            stored = self.key_work.memory.recall()
            self.key_work.steps = [Decipherment.restored(self.text, analysis.verdicts.language, stored)]

    @property
    def decipherment(self) -> "Decipherment | None":
        return self.key_work.steps[-1] if self.key_work.steps else None

    @property
    def shown_key(self) -> "Key | None":
        return self.word_key if self.shows_readings else None

    @property
    def word_key(self) -> "Key | None":
        """The key, unless it has steps, such as a transposition, under which no word can be read alone."""
        key = self.key_work.key
        return key if key and all(step.startswith("clear ") for step in key.steps) else None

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
        if value != declared.default and declared.name != "images":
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
    typed: Collection[str] = ()
    """The options given on the command line, which stored ones do not override."""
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

    def store_options(self, before: ReadingOptions, after: ReadingOptions) -> bool:
        """Keep with the text any of the stored options that changed. Return whether that could be done."""
        if not self.reading:
            return True
        old, new = vars(before), vars(after)
        groups = [group for group in _STORED if any(old[name] != new[name] for name in group)]
        values = new | {"rules": after.rules and str(Path(after.rules).absolute())}
        memory = Memory(STORED_OPTIONS, self.reading.text.sha256, self.reading.text.path)
        return memory.keep({name: values[name] for group in groups for name in group})

    def _parse(self, source: "Source", asked: ReadingOptions) -> tuple["Text", str]:
        """The first reading takes up the stored options. Also gives what to tell the user of them."""
        from voytui.text.loading import parse

        stored = {} if self.reading else Memory(STORED_OPTIONS, source.sha256, source.path).recall()
        names = [name for group in _STORED if set(group).isdisjoint(self.typed) for name in group]
        restored: dict[str, Any] = {name: stored[name] for name in names if name in stored}
        if not restored:
            return parse(source, asked), ""
        try:
            text = parse(source, replace(asked, **restored))
        except VoytuiError as error:
            return parse(source, asked), f"Your last hypothesis could not be applied. {error}"
        return text, "Your last hypothesis is in force. H changes or undoes it." if text.original else ""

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
        from voytui.studies.cache import cached_analysis
        from voytui.text.source import read_source

        if run.reference:
            from voytui.reference.store import load_reference

            load_reference(run.reference)
        text, news = self._parse(read_source(self.path, asked.encoding, self.stored), asked)
        progress.check()
        self._read_at = self._stamp(text.options)
        # Under another hypothesis the same glyph is another sign, so each has pins of its own.
        glyphs = digest([sorted(text.rules.items()), text.options.transform])
        reading = Reading(
            text,
            run,
            self.use_cache,
            WordTable(text),
            Concordance(text, run.seed),
            starred_words(text.sha256, text.path),
            KeyWork(Memory(f"keys/{glyphs}", text.sha256, text.path)),
            news,
        )
        if self.use_cache and (analysis := cached_analysis(text, run)):
            reading.take_in(analysis)
        reading.words.keywords()
        return reading


def analyse(reading: Reading, progress: Progress) -> "Analysis":
    """For a background thread, once the keywords are on screen."""
    progress.report("Measuring")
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
