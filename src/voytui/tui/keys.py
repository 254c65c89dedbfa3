"""Bindings, each with an id that the settings file can remap."""

from textual.binding import Binding

NO_KEY = ""
"""For an action that is run from the palette, until the settings file gives it a key."""


def key(
    keys: str,
    action: str,
    description: str,
    *,
    show: bool = False,
    id: str | None = None,
    priority: bool = False,
) -> Binding:
    """The id is the action's name unless given, so one setting remaps a key in every view."""
    id = id or action.removeprefix("app.").partition("(")[0]
    if keys == NO_KEY:
        return Binding(f"no_key_for_{id}", action, description, show=False, key_display="^p", id=id)
    return Binding(keys, action, description, show=show, priority=priority, id=id)


STAR_KEY = key("s,space", "star", "Star", show=True)
PLOT_KEY = key("p", "plot", "Plot", show=True)
VERTICAL_KEYS = [
    key("down,j", "move(1)", "Down", id="down"),
    key("up,k", "move(-1)", "Up", id="up"),
    key("pagedown", "page(1)", "Page down", id="page_down"),
    key("pageup", "page(-1)", "Page up", id="page_up"),
    key("g,home", "top", "First row"),
    key("G,end", "bottom", "Last row"),
]
