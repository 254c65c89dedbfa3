"""Typed access to the app, for the screens and widgets that it imports."""

from typing import TYPE_CHECKING, cast

from textual.content import Content
from textual.dom import DOMNode

from voytui.display import isolated, printable

if TYPE_CHECKING:
    from voytui.tui.app import VoytuiApp


def app_of(node: DOMNode) -> "VoytuiApp":
    return cast("VoytuiApp", node.app)


def plain(text: str, style: str = "", longest: int | None = None) -> Content:
    """Users' text for a widget: never markup, never a control character."""
    return Content.styled(isolated(printable(text, longest)), style)
