"""The footer of keys."""

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widget import Widget


class KeyLine(Widget):
    """Textual's `Footer` mounts a widget for each key at each change of focus, which takes 40 ms."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh(), immediate=True)

    def render(self) -> Content:
        shown = [each.binding for each in self.screen.active_bindings.values() if each.binding.show]
        hints = [
            Content.assemble(
                (self.app.get_key_display(binding), "bold $text-accent"), f" {binding.description}"
            ).stylize(Style.from_meta({"key": binding.key}))
            for binding in {binding.action: binding for binding in reversed(shown)}.values()
        ][::-1]
        # Help and Quit come last, and must stay.
        while len(hints) > 2 and sum(hint.cell_length + 2 for hint in hints) - 2 > self.size.width:
            del hints[-3]
        return Content("  ").join(hints)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
