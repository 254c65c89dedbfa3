"""`Reader`: how one format is told from the others, and how it is read."""

from collections.abc import Callable
from dataclasses import dataclass

from voytui.errors import VoytuiError
from voytui.files import MAX_BYTES
from voytui.options import ReadingOptions
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

HEAD = 20_000
"""So many characters tell a file's format."""


@dataclass(frozen=True)
class Reader:
    title: str
    recognises: Callable[[Source, ReadingOptions], bool]
    read: Callable[[Source, ReadingOptions], Transcription]
    megabytes: int = MAX_BYTES >> 20
    """The largest file that it takes."""
    is_wrapper: bool = False
    """People paste other formats into this one, as they do a transliteration into a web page."""


def require_size(size: int, megabytes: int, title: str, name: str) -> None:
    """Refuse a file of `size` bytes if it is over the limit of the format called `title`."""
    if size > megabytes << 20:
        raise VoytuiError(
            f"{name} is over the limit of {megabytes} MB for {title}. "
            "Split it into parts, or save its text as plain text."
        )
