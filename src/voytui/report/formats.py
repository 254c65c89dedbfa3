"""The output formats, and which one a file name asks for."""

from collections.abc import Sequence
from pathlib import Path

from voytui.errors import VoytuiError

REPORT_FORMATS = ("text", "json", "markdown", "html")
TABLE_FORMATS = ("csv", "latex")
FIGURE_FORMATS = ("svg", "pdf", "png")
NETWORK_FORMATS = ("graphml", "gexf")
_ALIASES = {"txt": "text", "md": "markdown", "htm": "html", "tex": "latex"}


def suffix_of(format: str) -> str:
    return "." + {"text": "txt", "markdown": "md", "latex": "tex"}.get(format, format)


def format_of(path: Path | None, allowed: Sequence[str], default: str | None = None) -> str:
    suffix = path.suffix.lower().lstrip(".") if path else ""
    format = _ALIASES.get(suffix, suffix)
    if format in allowed:
        return format
    if default and format not in (*REPORT_FORMATS[1:], *TABLE_FORMATS, *FIGURE_FORMATS, *NETWORK_FORMATS):
        return default
    endings = ", ".join(map(suffix_of, allowed))
    raise VoytuiError(f"Cannot write {path} in that format. End its name in one of {endings}.")
