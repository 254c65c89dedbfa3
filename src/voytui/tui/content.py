"""Users' text for the screen: never markup, never a control character."""

from textual.content import Content
from textual.message_pump import MessagePump

from voytui.display import isolated, printable

_LONGEST_NOTICE = 600
_LONGEST_ECHO = 60
_NOTICE_SECONDS = 3
_ERROR_SECONDS = 12


def plain(text: str, style: str = "", longest: int | None = None) -> Content:
    """Return users' text as content that is never read as markup or as control codes."""
    return Content.styled(isolated(printable(text, longest)), style)


def copy(node: MessagePump, text: str) -> None:
    """To the clipboard, with tabs kept."""
    node.app.copy_to_clipboard("\t".join(map(printable, text.split("\t"))))
    tell(node, f"Copied {text[:_LONGEST_ECHO]}")


def tell(node: MessagePump, message: str, error: bool = False) -> None:
    """Show a passing notice."""
    node.app.notify(
        printable(message, _LONGEST_NOTICE),
        severity="error" if error else "information",
        timeout=_ERROR_SECONDS if error else _NOTICE_SECONDS,
        markup=False,
    )
