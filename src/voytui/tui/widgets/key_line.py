"""The footer of keys."""

from typing import Any

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.style import Style
from textual.widget import Widget

_EASILY_GUESSED = ("back", "sort_down")
"""The first to go from a line that is too long."""
_ALWAYS_SHOWN = 2
"""Help and Quit, which come last."""


class KeyLine(Widget):
    """Textual's `Footer` mounts a widget for each key at each change of focus, which takes 40 ms."""

    ALLOW_SELECT = False
    _offered: tuple[Binding, ...] = ()

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._update_keys, immediate=True)
        self._update_keys(self.screen)

    def _update_keys(self, screen: Screen[Any]) -> None:
        offered = tuple(each.binding for each in screen.active_bindings.values() if each.binding.show)
        if offered != self._offered:
            self._offered = offered
            self.refresh()

    def render(self) -> Content:
        first_keys: dict[str, Binding] = {}
        for binding in self._offered:
            first_keys.setdefault(binding.action, binding)
        kept = list(first_keys.values())
        droppable = sorted(kept[:-_ALWAYS_SHOWN], key=lambda binding: binding.id in _EASILY_GUESSED)
        while droppable and self._line(kept).cell_length > self.size.width:
            kept.remove(droppable.pop())
        return self._line(kept)

    def _line(self, bindings: list[Binding]) -> Content:
        return Content("  ").join(map(self._hint, bindings))

    def _hint(self, binding: Binding) -> Content:
        pressed = self.app.get_key_display(binding)
        hint = Content.assemble((pressed, "bold $text-accent"), f" {binding.description}")
        return hint.stylize(Style.from_meta({"key": binding.key}))

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
