"""The screen of one open text. It reads and analyses the text, and does what its views ask."""

import gc
from collections.abc import Callable, Sequence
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
from voytui.tui.background import Job
from voytui.tui.content import plain, tell
from voytui.tui.glance import load_glance
from voytui.tui.keys import key
from voytui.tui.open_text import OpenText, Reading, analyse, in_force
from voytui.tui.view_stack import ViewStack
from voytui.tui.views import TABS, VIEWS, WITH_READINGS, view_class
from voytui.tui.widgets.heading import Heading
from voytui.tui.widgets.key_line import KeyLine

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis
    from voytui.tui.commands import Commands
    from voytui.tui.key_commands import KeyCommands

_SECONDS_FOR_KEYS = 0.03
_PROGRESS_SECONDS = 0.1
_OBJECTS_BETWEEN_COLLECTIONS = 5000
_LONGEST_ECHO = 60


class Workbench(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(key(pressed, f"view('{name}')", f"View: {name}", id=name) for name, pressed in TABS.items()),
        key("d", "readings", "Readings", show=True),
        key("d", "readings_without_a_key", "Readings", id="readings"),
        key("slash", "search", "Search", show=True),
        key("escape", "back", "Back", show=True),
        key("c", "compare", "Compare", show=True),
        key("e", "export", "Export", show=True),
        key("r", "options", "Options", show=True),
        key("S", "sensitivity", "Sensitivity study"),
        key("B", "batch", "Batch over a folder"),
    ]

    def __init__(self, open_text: OpenText, all_texts: Sequence[OpenText]) -> None:
        super().__init__()
        self.open_text = open_text
        self._all_texts = all_texts
        self._asked = (open_text.reading_options, open_text.run_options)
        self._jobs: list[Job] = []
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
        self._ticker = self.set_interval(_PROGRESS_SECONDS, self._draw_progress, pause=True)
        self._draw_heading()
        self.heading.show_progress("Reading", 0)
        self.call_after_refresh(self.read)

    def on_screen_resume(self) -> None:
        self._draw_heading()

    @property
    def busy(self) -> bool:
        return self._preparing or any(job.running for job in self._jobs)

    def read(self, asked: ReadingOptions | None = None, run: RunOptions | None = None) -> None:
        """Read and analyse the text. If new options fail, what was on screen stays."""
        asked = asked or self._asked[0]
        run = run or self._asked[1]
        if self.open_text.has_unsaved_key and not self.open_text.keeps_its_key(asked, run):
            self.key_commands.ask_before("read the text again", partial(self._read, asked, run))
        else:
            self._read(asked, run)

    def _read(self, asked: ReadingOptions, run: RunOptions) -> None:
        self._asked = (asked, run)
        self._key_when_asked = self.open_text.reading.key_work.key if self.open_text.reading else None
        self._preparing = True
        self._reading_job.cancel()
        first_view = self.stack.current

        def work(asked: ReadingOptions, run: RunOptions, progress: Progress) -> Reading:
            reading = self.open_text.read(asked, run, progress)
            view_class(first_view)
            return reading

        on_done = partial(self._was_read, self._asked[0])
        self._reading_job = Job(self).start(partial(work, *self._asked), on_done, self._was_refused)

    def read_if_edited(self) -> None:
        if self.is_mounted and (self.open_text.error or self.open_text.is_edited):
            self.read()

    async def _was_read(self, asked: ReadingOptions, reading: Reading) -> None:
        text = self.open_text
        if text.would_lose_pins(reading, self._key_when_asked):
            self._asked = (text.reading_options, text.run_options)
            self._preparing = False
            self.read(asked, reading.run_options)
            return
        self._analysing_job.cancel()
        reading.studies = text.reading.studies if text.reading else []
        if before := text.reading:
            reading.trial = before.trial
            reading.shows_readings = before.shows_readings
        text.reading = reading
        text.reading_options = asked
        text.run_options = reading.run_options
        text.error = None
        gc.unfreeze()
        await self.stack.start(reading)
        self._draw_heading()
        self.call_after_refresh(self._analyse, reading)

    def _analyse(self, reading: Reading) -> None:
        if reading is self.open_text.reading:
            on_done = partial(self._was_analysed, reading)
            self._analysing_job = Job(self).start(partial(analyse, reading), on_done, self._was_refused)

    def _was_refused(self, error: VoytuiError) -> None:
        text = self.open_text
        self._preparing = False
        if text.reading:
            self._asked = (text.reading_options, text.run_options)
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

    def on_job_changed(self, event: Job.Changed) -> None:
        if event.job not in self._jobs:
            self._jobs.append(event.job)
        self._ticker.resume()
        if not event.job.running:
            self._draw_progress()

    def _draw_progress(self) -> None:
        self._jobs = [job for job in self._jobs if job.running]
        latest = next((job for job in reversed(self._jobs) if job.stage), Job(self))
        self.heading.show_progress(latest.stage, latest.share_done)
        if not self._jobs:
            self._ticker.pause()

    def _draw_heading(self) -> None:
        text = self.open_text
        facts = []
        warnings = in_force(text.reading_options)
        if reading := text.reading:
            facts.append(f"{len(reading.text):,} {reading.unit}s, {reading.text.types:,} distinct")
            if reading.shown_key and not reading.shown_key.trusted:
                warnings.append("readings not trusted")
        if len(self._all_texts) > 1:
            facts.append(f"text {self._all_texts.index(text) + 1} of {len(self._all_texts)} (t switches)")
        self.heading.show_text(text.name, warnings, facts)
        self.heading.show_tab(self.stack.current)

    async def on_switch(self, event: messages.Switch) -> None:
        await self.stack.switch(event.view)
        self.heading.show_tab(self.stack.current)

    async def on_go(self, event: messages.Go) -> None:
        await self.stack.follow(event.view, event.target)
        self.heading.show_tab(self.stack.current)

    async def on_back(self) -> None:
        await self.stack.back()
        self.heading.show_tab(self.stack.current)

    def on_redraw(self) -> None:
        self.stack.redraw()
        self._draw_heading()
        self.refresh_bindings()

    def on_reread(self, event: messages.Reread) -> None:
        self.read(event.options)

    def on_change_hypothesis(self, event: messages.ChangeHypothesis) -> None:
        from voytui.tui.hypotheses import Hypotheses

        Hypotheses(self, self.open_text, self._all_texts).change(event.what)

    def on_copy(self, event: messages.Copy) -> None:
        self.app.copy_to_clipboard(event.text)
        tell(self, f"Copied {event.text[:_LONGEST_ECHO]}")

    def on_star(self, event: messages.Star) -> None:
        if reading := self.open_text.reading:
            word = reading.text.vocabulary[event.word]
            reading.stars ^= {word}
            if not set_star(reading.text.sha256, reading.text.path, word, word in reading.stars):
                tell(
                    self, "Your data folder cannot be written, so stars last only until you quit.", error=True
                )
            for view in self.stack.views.values():
                view.repaint()

    def on_compare_with_language(self, event: messages.CompareWithLanguage) -> None:
        self._command(lambda commands: commands.compare_with_language(event.code))

    @property
    def key_commands(self) -> "KeyCommands":
        from voytui.tui.key_commands import KeyCommands

        assert self.open_text.reading
        return KeyCommands(self, self.open_text, self.open_text.reading, self._all_texts)

    def on_choose_language(self, event: messages.ChooseLanguage) -> None:
        self.key_commands.choose_language(event.seek)

    def on_save_key(self) -> None:
        self.key_commands.save()

    def _command(self, do: Callable[["Commands"], None]) -> None:
        from voytui.tui.commands import Commands

        if self.open_text.reading and self.stack.shown:
            do(Commands(self, self.open_text, self.open_text.reading, self._all_texts, self.stack.shown))
        else:
            tell(self, "That needs a text that has been read.")

    def action_view(self, name: str) -> None:
        self.post_message(messages.Switch(name))

    def action_search(self) -> None:
        if self.open_text.reading:
            self.post_message(messages.to_search(""))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The footer offers readings only where there is a key."""
        reading = self.open_text.reading
        return action != "readings" or bool(reading and reading.key_work.key)

    def action_readings(self) -> None:
        if reading := self.open_text.reading:
            news = reading.toggle_readings()
            self.on_redraw()
            if not (reading.key_work.key and self.stack.current in WITH_READINGS):
                tell(self, news)

    def action_readings_without_a_key(self) -> None:
        self.action_readings()

    def action_back(self) -> None:
        self.post_message(messages.Back())

    def action_options(self) -> None:
        from voytui.tui.dialogs.options import OptionsDialog

        self.app.push_screen(OptionsDialog(*self._asked, self.read))

    def action_compare(self) -> None:
        self._command(lambda commands: commands.choose_comparison())

    def action_export(self) -> None:
        self._command(lambda commands: commands.export())

    def action_sensitivity(self) -> None:
        self._command(lambda commands: commands.run_sensitivity())

    def action_batch(self) -> None:
        self._command(lambda commands: commands.ask_for_batch())


def _import_views(_: Progress) -> None:
    """For a background thread: what the first visit to each view would otherwise wait for."""
    for listed in VIEWS:
        view_class(listed.name)
    import_module("voytui.tui.commands")
    import_module("voytui.tui.hypotheses")
    import_module("voytui.tui.key_commands")
