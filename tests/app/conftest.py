import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.errors import NoWidget
from textual.strip import Strip

from voytui.tui.app import VoytuiApp

PATIENCE_SECONDS = 60
POLL_SECONDS = 0.02
NAMED_KEYS = {"/": "slash", "[": "left_square_bracket", "]": "right_square_bracket", "?": "question_mark"}


@pytest.fixture
def anyio_backend():
    return "asyncio"


class User:
    """Presses keys and reads the screen."""

    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def strips(self):
        """Each widget that shows, painted from the back to the front."""
        screen = self.app.screen
        width, height = screen.size
        rows = [Strip.blank(width) for _ in range(height)]
        placed = []
        for widget in screen.walk_children():
            if all(node.display for node in widget.ancestors_with_self) and widget.visible:
                try:
                    placed.append((screen.find_widget(widget), widget))
                except NoWidget:
                    continue
        for place, widget in sorted(placed, key=lambda pair: pair[0].order):
            seen = place.visible_region
            if seen.area:
                for y, line in enumerate(widget.render_lines(seen.translate(-place.region.offset)), seen.y):
                    rows[y] = Strip.join([rows[y].crop(0, seen.x), line, rows[y].crop(seen.right, width)])
        return rows

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def screen(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def row(self):
        """The cells under the cursor of the list that has the focus."""
        left, top, right, bottom = self.app.focused.region.corners
        cursor = (line[left:right] for line in self.lines[top:bottom] if line[left] == "›")
        return next(cursor).strip("›*▐ ").split()

    def burst(self, *keys):
        """All at once, as when the terminal was slow."""
        for key in keys:
            self.app.post_message(events.Key(NAMED_KEYS.get(key, key), key if len(key) == 1 else None))

    async def press(self, *keys):
        self.burst(*keys)
        received = asyncio.Event()
        self.app.call_later(received.set)
        await self.until(lambda: received.is_set() and self.app.keyboard.is_idle)
        await self.pilot.pause(0)

    async def type(self, text):
        await self.press(*text)

    async def command(self, name):
        await self.press("ctrl+p", *name, "enter")

    async def turn_to(self, view, sheet, panel=None):
        """By the arrows, and then into the panel."""
        await self.press(view)
        shown = self.app.screen.stack.shown
        for menu, title in ((shown.menu, sheet), (shown.panel_menu, panel)):
            if title:
                await self.until(lambda: title in [item.id for item in menu.items], title)  # noqa: B023
                while menu.current != title:
                    await self.press("right" if menu.has_focus else "down")
        await self.press("enter")

    async def until(self, condition, what="That"):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.app.is_running and not condition():
            if time.monotonic() > deadline:
                pytest.fail(f"{what} never came:\n" + "\n".join(line.rstrip() for line in self.lines))
            await asyncio.sleep(POLL_SECONDS)

    async def sees(self, *texts):
        await self.until(lambda: all(map(self.screen.__contains__, texts)), texts)
        assert self.app.is_running

    async def waits(self):
        await self.until(lambda: not self.app.screen.busy, "The end of the work")
        await self.pilot.pause(0)


@pytest.fixture
def launch():
    @asynccontextmanager
    async def run(*files, size=(140, 45), until=None, **options):
        """By default it waits for the analysis."""
        app = VoytuiApp(list(map(str, files)), options)
        async with app.run_test(size=size, notifications=True) as pilot:
            user = User(app, pilot)
            await (user.waits() if until is None else user.sees(until))
            yield user

    return run


@pytest.fixture
def short(file, compendium):
    """English that is quick to analyse."""
    return file(compendium.window(0, 600).written(), "short.txt")
