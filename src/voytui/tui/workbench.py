"""The screen of one open text: its views, its progress, and the trail that Escape follows back."""

import asyncio
import gc
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions, RunOptions
from voytui.progress import Progress
from voytui.tui.background import Job
from voytui.tui.base import app_of, plain
from voytui.tui.glance import load_glance
from voytui.tui.keys import key
from voytui.tui.open_text import OpenText, Reading
from voytui.tui.widgets.key_line import KeyLine

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis
    from voytui.tui.views.view import View

Result = TypeVar("Result")

TABS = ("overview", "keywords", "words", "measures", "verdicts", "plots", "text", "studies")
_VIEWS = (*TABS, "word")
_BAR = 16
_PAUSE = 0.03


def _view_class(name: str) -> "type[View]":
    view: type[View] = getattr(import_module(f"voytui.tui.views.{name}"), f"{name.title()}View")
    return view


def _load_views(reading: Reading, analysis: "Analysis") -> None:
    """For a background thread: what the first visit to each view would otherwise wait for."""
    from voytui.report.plots import PLOTS

    for name in _VIEWS:
        _view_class(name)
    import_module("voytui.tui.commands")
    for name in PLOTS:
        reading.plot(name, analysis)


class Workbench(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            key(str(number), f"view('{name}')", f"View: {name}", id=name)
            for number, name in enumerate(TABS, 1)
        ),
        key("escape", "back", "Back", show=True),
        key("c", "command('compare')", "Compare", show=True, id="compare"),
        key("e", "command('export')", "Export", show=True, id="export"),
        key("r", "command('options')", "Options", show=True, id="options"),
        key("S", "command('sensitivity')", "Sensitivity study", id="sensitivity"),
        key("B", "command('batch')", "Batch over a folder", id="batch"),
    ]

    def __init__(self, open_text: OpenText) -> None:
        super().__init__()
        self.open_text = open_text
        self.current = TABS[0]
        self.views: dict[str, View] = {}
        # Keys run on the app's queue and results on this screen's, so neither may meet a half-mounted view.
        self._using_views = asyncio.Lock()
        self._trail: list[tuple[str, Any, Widget | None]] = []
        self._jobs: list[Job] = []
        self._reading_job: Job | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Static(id="tabs")
        text = self.open_text
        glance = text.use_cache and load_glance(text.path, text.reading_options, text.run_options)
        yield Container(Static(glance or "", id="message"), id="views")
        yield Static(id="progress")
        yield KeyLine()

    def on_mount(self) -> None:
        self._draw_heading()
        self._show_progress("Reading", 0, 1)
        self.call_after_refresh(self.read)

    def on_screen_resume(self) -> None:
        self._draw_heading()

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._jobs) or not self._jobs

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancel()

    def run(
        self,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], object],
        on_error: Callable[[VoytuiError], object] | None = None,
    ) -> Job:
        """Do work in the background, under the progress bar."""
        job = Job(self, self._show_progress)
        self._jobs = [*(each for each in self._jobs if each.running), job]

        def finish(callback: Callable[[Any], object], outcome: object) -> object:
            self.query_one("#progress").display = self.busy
            return callback(outcome)

        job.start(work, partial(finish, on_done), partial(finish, on_error or self.complain))
        return job

    def complain(self, error: VoytuiError) -> None:
        app_of(self).tell(str(error), error=True)

    def read(self, asked: ReadingOptions | None = None, run: RunOptions | None = None) -> None:
        """Read and analyse the text. If new options fail, what was on screen stays."""
        asked, run = asked or self.open_text.reading_options, run or self.open_text.run_options
        earlier = self._reading_job

        def on_read(reading: Reading) -> None:
            if earlier:
                earlier.cancel()
            _view_class(self.current if self.current in TABS else TABS[0])
            self.call_later(self._start_showing, reading, asked, run)

        self._reading_job = self.run(
            partial(self.open_text.study, asked, run, on_read), self._analysed, self._failed
        )

    async def _start_showing(self, reading: Reading, asked: ReadingOptions, run: RunOptions) -> None:
        async with self._using_views:
            text = self.open_text
            reading.studies = text.reading.studies if text.reading else []
            text.reading, text.reading_options, text.run_options, text.error = reading, asked, run, None
            self._trail.clear()
            self.views = {}
            gc.unfreeze()
            with self.app.batch_update():
                await self.query_one("#views").remove_children()
                await self._switch(self.current if self.current in TABS else TABS[0])

    async def _analysed(self, analysis: "Analysis") -> None:
        reading = self.open_text.reading
        if reading and reading.text is analysis.text:
            reading.analysis = analysis
            async with self._using_views:
                await self._view(self.current, reading)
            job = Job(self, lambda *_: None)
            job.start(
                lambda _: _load_views(reading, analysis), lambda _: self._prepare_a_view(), self.complain
            )

    async def _prepare_a_view(self) -> None:
        """Make the other views ahead of need, with a pause for keys after each."""
        if self.open_text.reading and (waiting := [name for name in _VIEWS if name not in self.views]):
            async with self._using_views:
                await self._view(waiting[0], self.open_text.reading)
            self.set_timer(_PAUSE, lambda: self.call_later(self._prepare_a_view))
        else:
            # A collection that walked all these long-lived objects would hold a key up for 0.1 s.
            gc.freeze()
            gc.set_threshold(5000)

    async def _view(self, name: str, reading: Reading) -> "View | None":
        """None once the app is quitting, when nothing more gets mounted."""
        if name not in self.views and self.app.is_running:
            self.views[name] = _view_class(name)(reading, self)
            self.views[name].display = name == self.current
            await self.query_one("#views").mount(self.views[name])
        if not self.app.is_running:
            return None
        self.views[name].catch_up()
        return self.views[name]

    def _failed(self, error: VoytuiError) -> None:
        if self.open_text.reading:
            self.complain(error)
            return
        self.open_text.error = error
        advice = "\n\nPress r to change the reading options, o to open another file, or q to quit."
        self.query_one("#message", Static).update(
            Content.assemble(plain(str(error), "bold $text-error"), advice)
        )

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        filled, bar = _BAR * done // total, self.query_one("#progress", Static)
        bar.update(
            Content.assemble(
                ("━" * filled, "$accent"), ("·" * (_BAR - filled), "$foreground-muted"), " ", plain(stage)
            ),
            layout=False,
        )
        bar.display = True

    def _draw_heading(self) -> None:
        benches, reading = app_of(self).benches, self.open_text.reading
        facts = [f"{len(reading.text):,} words, {reading.text.types:,} distinct"] if reading else []
        if len(benches) > 1:
            facts.append(f"text {benches.index(self) + 1} of {len(benches)} (t switches)")
        title = Content.assemble(
            ("voytui ", "bold $text-primary"), plain(self.open_text.name, "bold", 40), "  ", " · ".join(facts)
        )
        self.query_one("#title", Static).update(title, layout=False)
        styles = dict.fromkeys(TABS, "$foreground-muted") | {self.current: "bold reverse"}
        tabs = [
            f"[@click=screen.view('{name}')][{styles[name]}]{number} {name.title()}[/][/]"
            for number, name in enumerate(TABS, 1)
        ]
        self.query_one("#tabs", Static).update(" ".join(tabs), layout=False)

    async def _switch(self, name: str) -> "View | None":
        if not self.app.is_running:
            return None
        self.current, reading = name, self.open_text.reading
        self._draw_heading()
        if reading is None:
            return None
        with self.app.batch_update():
            for other, each in self.views.items():
                each.display = other == name
            if view := await self._view(name, reading):
                view.take_focus()
        return view

    async def action_view(self, name: str) -> None:
        async with self._using_views:
            self._trail.clear()
            await self._switch(name)

    def go(self, name: str, target: object) -> None:
        """Follow something to its evidence, leaving a trail."""

        async def follow() -> None:
            async with self._using_views:
                self._trail.append((self.current, self.views[self.current].place(), self.focused))
                if view := await self._switch(name):
                    view.show(target)

        self.call_next(follow)

    async def action_back(self) -> None:
        async with self._using_views:
            if self.current in self.views and self.views[self.current].step_back(bool(self._trail)):
                return
            name, place, focused = self._trail.pop() if self._trail else (TABS[0], None, None)
            if (view := await self._switch(name)) and focused:
                view.restore(place)
                self.set_focus(focused)

    async def action_command(self, name: str) -> None:
        from voytui.tui.commands import COMMANDS

        async with self._using_views:
            COMMANDS[name](self)
