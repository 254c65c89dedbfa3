"""One view a file, and the list of them. They need numpy, so they load after the first paint."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voytui.tui.bases.view import View


@dataclass(frozen=True)
class Listed:
    name: str
    """The view `words` is the class `WordsView` in `words.py`."""
    key: str | None = None
    """None for a view that has no tab, and to which only other views lead."""


VIEWS = (
    Listed("overview", "1"),
    Listed("keywords", "2"),
    Listed("words", "3"),
    Listed("measures", "4"),
    Listed("verdicts", "5"),
    Listed("plots", "6"),
    Listed("text", "7"),
    Listed("studies", "8"),
    Listed("glyphs", "9"),
    Listed("pages", "0"),
    Listed("key", "K"),
    Listed("hypotheses", "H"),
    Listed("papers", "P"),
    Listed("word"),
    Listed("search"),
)
TABS = {each.name: each.key for each in VIEWS if each.key}
WITH_READINGS = ("overview", "keywords", "words", "text", "word")
HOME = VIEWS[0].name


def view_class(name: str) -> "type[View]":
    view: type[View] = getattr(import_module(f"{__name__}.{name}"), f"{name.title()}View")
    return view
