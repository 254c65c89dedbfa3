"""A text's views, of which one shows, and the trail that Escape follows back."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.widget import Widget

from voytui.tui.open_text import Reading
from voytui.tui.views import HOME, VIEWS, view_class
from voytui.tui.widgets.boxes import Box

if TYPE_CHECKING:
    from voytui.tui.bases.view import View


@dataclass(frozen=True)
class _Step:
    view: str
    place: object
    focused: Widget | None


class ViewStack(Box):
    """Only its screen's message handlers call it, so that no two changes overlap."""

    def __init__(self, waiting: Widget) -> None:
        super().__init__(waiting, id="views")
        self.current = HOME
        self.views: dict[str, View] = {}
        self._reading: Reading | None = None
        self._trail: list[_Step] = []

    @property
    def shown(self) -> "View | None":
        return self.views.get(self.current)

    async def start(self, reading: Reading) -> None:
        self._reading = reading
        self.views = {}
        with self.app.batch_update():
            await self.remove_children()
            await self.go(VIEWS[self.current], None)

    async def go(self, name: str, target: object) -> None:
        """With no target, show the view as it was left, and forget the trail."""
        if target is None:
            self._trail.clear()
        elif self.shown:
            self._trail.append(_Step(self.current, self.shown.place(), self.screen.focused))
        if (view := await self._bring_up(name)) and target is not None:
            view.show(target)

    async def back(self) -> None:
        if self.shown and self.shown.step_back(bool(self._trail)):
            return
        step = self._trail.pop() if self._trail else None
        view = await self._bring_up(step.view if step else HOME)
        if view and step:
            view.restore(step.place)
            if step.focused:
                self.screen.set_focus(step.focused)

    def redraw(self) -> None:
        """The view on screen now, and each of the others before it is next shown."""
        for view in self.views.values():
            view.is_stale = True
        if self.shown:
            self.shown.catch_up()

    async def prepare_one(self) -> bool:
        """Make or redraw a view ahead of need. False if all are ready."""
        for name in VIEWS:
            if name not in self.views or self.views[name].is_stale:
                return bool(await self._caught_up(name))
        return False

    async def _bring_up(self, name: str) -> "View | None":
        self.current = name
        with self.app.batch_update():
            for other, each in self.views.items():
                each.display = other == name
            if view := await self._caught_up(name):
                view.take_focus()
        return view

    async def _caught_up(self, name: str) -> "View | None":
        """None until the text is read, and once the app is quitting, when nothing more gets mounted."""
        if not (self._reading and self.app.is_running):
            return None
        if name not in self.views:
            view = view_class(name)(self._reading)
            view.display = name == self.current
            await self.mount(view)
            if not self.app.is_running:
                return None
            self.views[name] = view
        self.views[name].catch_up()
        return self.views[name]
