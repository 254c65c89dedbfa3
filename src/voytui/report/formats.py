"""Which format, table or figure a user asks for."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from voytui.errors import VoytuiError

Maker = TypeVar("Maker")

REPORT_FORMATS = ("text", "json", "markdown", "html")
TABLE_FORMATS = ("csv", "latex")
FIGURE_FORMATS = ("svg", "pdf", "png")
NETWORK_FORMATS = ("graphml", "gexf")
ANALYSIS_FORMATS = (*REPORT_FORMATS, *TABLE_FORMATS, *FIGURE_FORMATS, *NETWORK_FORMATS, "bibtex")
_SUFFIXES = {"text": "txt", "markdown": "md", "latex": "tex", "bibtex": "bib"}
_FORMATS = {"htm": "html"} | {suffix: format for format, suffix in _SUFFIXES.items()}


def suffix_of(format: str) -> str:
    """Return the file suffix of this format, with its dot: `.md` for `markdown`."""
    return "." + _SUFFIXES.get(format, format)


def format_of(path: Path | None, allowed: Sequence[str], default: str | None = None) -> str:
    """Return the format that the suffix names, or `default` if it names none. Refuses one not `allowed`."""
    suffix = path.suffix.lower().lstrip(".") if path else ""
    format = _FORMATS.get(suffix, suffix)
    if format in allowed:
        return format
    if default and (format == "text" or format not in ANALYSIS_FORMATS):
        return default
    endings = ", ".join(map(suffix_of, allowed))
    raise VoytuiError(f"Cannot write {path} in that format. End its name in one of {endings}.")


def named(makers: Mapping[str, Maker], name: str | None, kind: str) -> Maker:
    """Return the maker of the table or figure of this name, by default the first. A refusal lists them."""
    if name and name not in makers:
        raise VoytuiError(f"There is no {kind} {name!r}. Give one of {', '.join(makers)}.")
    return makers[name or next(iter(makers))]
