"""The screen of one open text. It reads and analyses the text, and does what its views ask."""

import gc
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions, RunOptions
from voytui.progress import Progress
from voytui.settings.memory import set_star
from voytui.tui import messages
from voytui.tui.background import Job, jobs_in
from voytui.tui.content import plain, tell
from voytui.tui.glance import load_glance
from voytui.tui.keys import NO_KEY, key
from voytui.tui.open_text import UNWRITABLE, OpenText, Reading, analyse, in_force
from voytui.tui.view_stack import ViewStack
from voytui.tui.views import TABS, VIEWS, WITH_READINGS, view_class
from voytui.tui.widgets.heading import Heading
from voytui.tui.widgets.key_line import KeyLine

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis
    from voytui.tui.key_commands import KeyCommands

_SECONDS_FOR_KEYS = 0.03
_PROGRESS_SECONDS = 0.1
_OBJECTS_BETWEEN_COLLECTIONS = 5000


class Workbench(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(key(pressed, f"view('{name}')", f"View: {name}", id=name) for name, pressed in TABS.items()),
        key("d", "readings", "Readings", show=True),
        key("d", "no_readings", "Readings", id="readings"),
        key("slash", "search", "Search", show=True),
        key("escape", "back", "Back", show=True),
        key("c", "command('choose_comparison')", "Compare", show=True, id="compare"),
        key("e", "command('export')", "Export", show=True, id="export"),
        key("r", "options", "Options", show=True),
        key("H", "hypotheses", "Try a hypothesis"),
        key("i", "image", "Open the page's image"),
        key(NO_KEY, "command('run_sensitivity')", "Sensitivity study", id="sensitivity"),
        key(NO_KEY, "command('ask_for_batch')", "Batch over a folder", id="batch"),
        key(NO_KEY, "words", "Words, commonest first"),
        key(NO_KEY, "view('verdicts', 'M')", "Measures", id="measures"),
        key(NO_KEY, "view('keywords', 'plot')", "Plot of the keywords", id="plots"),
        key(NO_KEY, "studies", "Last study, or layout"),
    ]

    def __init__(self, open_text: OpenText, all_texts: Sequence[OpenText]) -> None:
        super().__init__()
        self.open_text = open_text
        self._all_texts = all_texts
        self._asked = (open_text.reading_options, open_text.run_options)
        self._reading_job = Job(self)
        self._analysing_job = Job(self)
        self._preparing = True

    def compose(self) -> ComposeResult:
        text = self.open_text
        glance = load_glance(text.path, text.reading_options, text.run_options) if text.use_cache else None
        self._waiting = Static(glance or "", id="message")
        self.heading = Heading(TABS)
        self.stack = ViewStack(self._waiting)
        yield self.heading
        yield self.stack
        yield KeyLine()

    def on_mount(self) -> None:
        self.set_interval(_PROGRESS_SECONDS, self._draw_progress)
        self._draw_heading()
        self.heading.show_progress("Reading", 0)
        self.call_after_refresh(self.read)

    def on_screen_resume(self) -> None:
        self._draw_heading()

    @property
    def busy(self) -> bool:
        return self._preparing or bool(jobs_in(self))

    def read(self, asked: ReadingOptions | None = None, run: RunOptions | None = None) -> None:
        """Read and analyse the text. If new options fail, what was on screen stays."""
        self._ask_for(asked or self._asked[0], run or self._asked[1])
        self._preparing = True
        self._reading_job.cancel()
        first_view = self.stack.current

        def work(asked: ReadingOptions, run: RunOptions, progress: Progress) -> Reading:
            reading = self.open_text.read(asked, run, progress)
            view_class(first_view)
            return reading

        self._reading_job = Job(self).start(partial(work, *self._asked), self._was_read, self._was_refused)

    def _ask_for(self, asked: ReadingOptions, run: RunOptions) -> None:
        if not self.open_text.store_options(self._asked[0], asked):
            tell(self, UNWRITABLE, error=True)
        self._asked = (asked, run)

    def read_if_edited(self) -> None:
        if self.is_mounted and (self.open_text.error or self.open_text.is_edited):
            self.read()

    async def _was_read(self, reading: Reading) -> None:
        text = self.open_text
        self._analysing_job.cancel()
        if before := text.reading:
            reading.follow(before)
        if reading.news:
            tell(self, reading.news)
        self._asked = (reading.text.options, reading.run_options)
        text.reading = reading
        text.reading_options, text.run_options = self._asked
        text.error = None
        gc.unfreeze()
        await self.stack.start(reading)
        self._draw_heading()
        self.call_after_refresh(self._analyse, reading)

    def _analyse(self, reading: Reading) -> None:
        if reading is self.open_text.reading:
            on_done = partial(self._was_analysed, reading)
            on_error = partial(self._was_not_analysed, reading)
            self._analysing_job = Job(self).start(partial(analyse, reading), on_done, on_error)

    def _was_not_analysed(self, reading: Reading, error: VoytuiError) -> None:
        self._preparing = False
        reading.status = str(error)
        tell(self, str(error), error=True)
        self.on_redraw()

    def _was_refused(self, error: VoytuiError) -> None:
        text = self.open_text
        self._preparing = False
        if text.reading:
            self._ask_for(text.reading_options, text.run_options)
            tell(self, str(error), error=True)
            return
        text.reading_options, text.run_options = self._asked
        text.error = error
        advice = "\n\nPress r to change the reading options, o to open another file, or q to quit."
        self._waiting.update(Content.assemble(plain(str(error), "bold $text-error"), advice))
        self._draw_heading()

    def _was_analysed(self, reading: Reading, analysis: "Analysis") -> None:
        reading.take_in(analysis)
        self.on_redraw()
        Job(self).start(_import_views, lambda _: self._prepare_a_view())

    async def _prepare_a_view(self) -> None:
        """Make the other views ahead of need, with a pause for keys after each."""
        if await self.stack.prepare_one():
            self.set_timer(_SECONDS_FOR_KEYS, partial(self.call_later, self._prepare_a_view))
            return
        self._preparing = False
        # A collection that walked all these long-lived objects would hold a key up for 0.1 s.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def _draw_progress(self) -> None:
        latest = next((job for job in reversed(jobs_in(self)) if job.stage), Job(self))
        self.heading.show_progress(latest.stage, latest.share_done)

    def _draw_heading(self) -> None:
        text = self.open_text
        facts = []
        warnings = in_force(text.reading_options)
        if reading := text.reading:
            units = reading.unit + "s" * (len(reading.text) > 1)
            facts.append(f"{len(reading.text):,} {units}, {reading.text.types:,} distinct")
            if reading.shown_key and not reading.shown_key.trusted:
                warnings.append("readings not trusted")
        if len(self._all_texts) > 1:
            facts.append(f"text {self._all_texts.index(text) + 1} of {len(self._all_texts)} (t switches)")
        self.heading.show(VIEWS[self.stack.current], text.name, warnings, facts)

    async def on_go(self, event: messages.Go) -> None:
        await self.stack.go(event.view, event.target)
        self._draw_heading()

    async def _go_back(self) -> None:
        await self.stack.back()
        self._draw_heading()

    def on_show_study(self, event: messages.ShowStudy) -> None:
        self.on_redraw()
        self.action_view("verdicts", (event.title,))

    def on_redraw(self) -> None:
        self.stack.redraw()
        self._draw_heading()
        self.refresh_bindings()

    def on_star(self, event: messages.Star) -> None:
        if reading := self.open_text.reading:
            word = reading.text.vocabulary[event.word]
            reading.stars ^= {word}
            if not set_star(reading.text.sha256, reading.text.path, word, word in reading.stars):
                tell(self, UNWRITABLE, error=True)
            for view in self.stack.views.values():
                view.repaint()

    def on_compare_with_language(self, event: messages.CompareWithLanguage) -> None:
        self.action_command("compare_with_language", event.code)

    @property
    def key_commands(self) -> "KeyCommands":
        from voytui.tui.key_commands import KeyCommands

        assert self.open_text.reading
        return KeyCommands(self, self.open_text, self.open_text.reading, self._all_texts)

    def on_choose_language(self, event: messages.ChooseLanguage) -> None:
        self.key_commands.choose_language(event.seek)

    def on_save_key(self) -> None:
        self.key_commands.save()

    def action_command(self, name: str, *arguments: object) -> None:
        """Run the method of `Commands` that has this name."""
        from voytui.tui.commands import Commands

        if (reading := self.open_text.reading) and self.stack.shown:
            commands = Commands(self, self.open_text, reading, self._all_texts, self.stack.shown)
            getattr(commands, name)(*arguments)
        else:
            tell(self, "That needs a text that has been read.")

    def action_image(self) -> None:
        self.action_command("open_image", self.read)

    def action_view(self, name: str, target: object = None) -> None:
        self.post_message(messages.Go(name, target))

    def action_words(self) -> None:
        self.action_view("keywords", messages.WordChoice())

    def action_studies(self) -> None:
        if (reading := self.open_text.reading) and reading.studies:
            self.action_view("verdicts", (reading.studies[-1].title,))
        else:
            self.action_view("glyphs", ("Layout",))

    def action_hypotheses(self) -> None:
        from voytui.tui.hypotheses import Hypotheses

        self.action_view("key")
        self.call_later(Hypotheses(self, self.open_text, self._all_texts, self.read).offer)

    def action_search(self) -> None:
        if self.open_text.reading:
            self.post_message(messages.to_search(""))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The footer offers readings only where there is a key."""
        reading = self.open_text.reading
        return action != "readings" or bool(reading and reading.word_key)

    def action_readings(self) -> None:
        reading = self.open_text.reading
        assert reading
        reading.shows_readings = not reading.shows_readings
        self.on_redraw()
        if self.stack.current not in WITH_READINGS:
            tell(
                self,
                f"Readings are {'shown with the words and the text' if reading.shown_key else 'hidden'}.",
            )

    def action_no_readings(self) -> None:
        tell(self, "There is no key to read its words with. The Key view says more.")

    def action_back(self) -> None:
        self.call_later(self._go_back)

    def action_options(self) -> None:
        from voytui.tui.dialogs.options import OptionsDialog

        self.app.push_screen(OptionsDialog(*self._asked, self.read))


def _import_views(_: Progress) -> None:
    """For a background thread: what the first visit to each view would otherwise wait for."""
    for name in VIEWS:
        view_class(name)
    import_module("voytui.tui.commands")
    import_module("voytui.tui.hypotheses")
    import_module("voytui.tui.key_commands")
