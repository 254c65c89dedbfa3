"""Keys in their order: each is acted on in full before the next is routed.

Textual routes a key at once, so a quickly typed `/qok` would reach `q` and quit.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.widgets import Input

_MOUNT_POLL_SECONDS = 0.002
_MOST_ROUNDS = 3


class Keyboard:
    def __init__(self, app: App[Any], route: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._route = route
        self._waiting: asyncio.Queue[events.Key | events.Paste] = asyncio.Queue()
        self.is_idle = True

    def take(self, event: events.Key | events.Paste) -> None:
        self.is_idle = False
        self._waiting.put_nowait(event)

    async def run(self) -> None:
        app = self._app
        while True:
            event = await self._waiting.get()
            while app.is_running and not app.screen.is_mounted:
                await asyncio.sleep(_MOUNT_POLL_SECONDS)
            if app.is_running:
                await self._act_on(event)
            self.is_idle = self._waiting.empty()

    async def _act_on(self, event: events.Key | events.Paste) -> None:
        app = self._app
        on_the_way_up = self._focus_and_ancestors()
        bound = app.screen.active_bindings.get(event.key) if isinstance(event, events.Key) else None
        # All that the key does is painted once.
        with app.batch_update():
            if bound and not isinstance(app.focused, Input):
                # This spares the key its trip through every ancestor's queue.
                await app.run_action(bound.binding.action, bound.node)
            else:
                await self._route(event)
            await _settled(on_the_way_up)
            if app.is_running and self._focus_and_ancestors() != on_the_way_up:
                await _settled(self._focus_and_ancestors())
        if app.is_running:
            app.screen.check_idle()

    def _focus_and_ancestors(self) -> list[DOMNode]:
        return (self._app.focused or self._app.screen).ancestors_with_self


async def _settled(nodes: list[DOMNode]) -> None:
    """Follow the messages up, and again while any has caused more, as Enter in a dialog does."""
    for _ in range(_MOST_ROUNDS):
        for node in nodes:
            await _caught_up(node)
            if node.message_queue_size:
                await _caught_up(node)
        if not any(node.message_queue_size for node in nodes):
            return


async def _caught_up(node: DOMNode) -> None:
    """Returns once the node has handled the messages that it has now, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    if node.is_running and node.call_later(lambda: reached.set_result(None)):
        # The app has no task of its own, and outlasts this one.
        closed = [] if isinstance(node, App) else [node.task]
        await asyncio.wait([reached, *closed], return_when=asyncio.FIRST_COMPLETED)
