"""One view a file, and the list of them. They need numpy, so they load after the first paint."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voytui.tui.bases.view import View

_TABBED = ("overview", "keywords", "verdicts", "text", "glyphs", "pages", "key", "papers")
TABS = {name: str(number) for number, name in enumerate(_TABBED, 1)}
"""Each view's key. The view `text` is the class `TextView` in `text.py`."""
VIEWS = {name: name for name in TABS} | {"search": "text"}
"""Each view, and the tab that it stands under."""
WITH_READINGS = ("overview", "keywords", "text", "search")
HOME = "overview"


def view_class(name: str) -> "type[View]":
    """Return the view of this name. Its module is imported only when it is first opened."""
    view: type[View] = getattr(import_module(f"{__name__}.{name}"), f"{name.title()}View")
    return view
