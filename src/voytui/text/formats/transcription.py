"""`Transcription`: what a file says, once its format is out of the way and before it is cut into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voytui.text.model import Columns

ILLEGIBLE = "\ufffd"
"""Stands in a word for what the transcriber could not read."""


@dataclass(frozen=True)
class Transcription:
    body: str
    """The text, with a line for each row of `columns`."""
    format: str = "plain"
    columns: Columns = field(default_factory=dict)
    """What the format knows of each line, such as `label`, `page` and `paragraph`. Often nothing."""
    notes: tuple[str, ...] = ()
    tallies: Mapping[str, int] = field(default_factory=dict)
    """Notes with a `{:,}` for a count, which the pages of a folder add up. `transcribe` makes them notes."""
    tokens: str | None = None
    """The tokenising that the format implies, or None where it must be chosen from the text."""
    typed_freely: bool = False
    """No markup has told text from the rest, so comment lines, labels and dotted words may remain."""
    glyphs: tuple[str, ...] = ()
    """Groups of characters that the format defines as one glyph each, such as STA's `K1`."""
    named_glyphs: Mapping[str, str] = field(default_factory=dict)
    """The private-use character that stands for each glyph which the file only names."""
    obeyed: tuple[str, ...] = ()
    """The options of selection that the reader has applied itself."""
    first_line: int = 0
    """The first line of the main text, which ends any word that the file before it left broken."""
    broken_line: int | None = None
    """The line whose last word goes on in the next file."""
    starts_in_word: bool = False
    transcriber: str | None = None
    name: str = "text"
    encoding: str | None = None
    path: str | None = None
    sha256: str | None = None
