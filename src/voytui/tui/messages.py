"""What widgets and views ask for. Each is posted, and bubbles up to the screen that can do it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from textual.message import Message


@dataclass
class Go(Message):
    """Show a view. A target goes to the view's `show`, and leaves a trail for Escape."""

    view: str
    target: object = None


@dataclass(frozen=True)
class WordChoice:
    """The Keywords view's target."""

    query: str = ""
    sort_by: str = "count"
    ids: Sequence[int] | None = None
    """Only these words, for a choice that no query can make."""
    title: str = ""
    """What `ids` have in common."""


def to_words(choice: WordChoice) -> Go:
    """Return the message that opens the Keywords view on these words."""
    return Go("keywords", choice)


def to_search(sought: int | str) -> Go:
    """To one word's detail, by its id, or to all that a query matches."""
    return Go("search", sought)


@dataclass
class Star(Message):
    """Star a word, or take its star off."""

    word: int


class Redraw(Message):
    """Something in the `Reading` has changed that other views show too."""


@dataclass
class ShowStudy(Message):
    """It is new, or has changed."""

    title: str


@dataclass
class CompareWithLanguage(Message):
    code: str


@dataclass
class ChooseLanguage(Message):
    seek: Callable[[str | None], None]
    """Is given the language's code, or None for any."""


class SaveKey(Message):
    """As a rules file."""


@dataclass
class OpenFile(Message):
    path: Path
