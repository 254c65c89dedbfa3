import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from voytui.tui.app import VoytuiApp


@pytest.fixture
def anyio_backend():
    return "asyncio"


class User:
    """Presses keys and reads the screen."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def row(self):
        """The cells under the cursor of the list that has the focus."""
        left, top, right, bottom = self.app.focused.region.corners
        cursor = (line[left:right] for line in self.lines[top:bottom] if line[left] == "›")
        return next(cursor).strip("›*▐ ").split()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
        await self.pilot.pause()

    def burst(self, *keys):
        """All at once, as when the terminal was slow."""
        for key in keys:
            self.app.post_message(events.Key(key, {"slash": "/"}.get(key, key if len(key) == 1 else None)))

    async def type(self, text):
        await self.press(*text)

    async def sees(self, *texts):
        for _ in range(1000):
            if all(text in self.screen for text in texts):
                return
            await asyncio.sleep(0.02)
        pytest.fail(f"{texts} never showed:\n" + "\n".join(self.lines))


@pytest.fixture
def launch():
    @asynccontextmanager
    async def run(*files, size=(140, 45), until="Reading notes", **options):
        app = VoytuiApp(list(map(str, files)), options)
        async with app.run_test(size=size, notifications=True) as pilot:
            user = User(app, pilot)
            await user.sees(until)
            while until == "Reading notes" and app.screen.busy:
                await asyncio.sleep(0.02)
            await pilot.pause()
            yield user

    return run
