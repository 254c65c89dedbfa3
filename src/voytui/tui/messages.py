"""What widgets and views ask for. Each is posted, and bubbles up to the screen that can do it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from textual.message import Message

from voytui.options import ReadingOptions


@dataclass
class Switch(Message):
    """Show a view as it was left, and forget the trail."""

    view: str


@dataclass
class Go(Message):
    """Follow something to its evidence, leaving a trail for Escape. The view's `show` gets the target."""

    view: str
    target: object = None


@dataclass
class Back(Message):
    """Take a step back along the trail."""


@dataclass(frozen=True)
class WordChoice:
    """The words view's target."""

    query: str = ""
    sort_by: str = "count"
    ids: Sequence[int] | None = None
    """Only these words, for a choice that no query can make."""
    title: str = ""
    """What `ids` have in common."""


def to_word(word: int) -> Go:
    return Go("word", word)


def to_words(choice: WordChoice) -> Go:
    return Go("words", choice)


def to_search(query: str) -> Go:
    return Go("search", query)


def to_text(position: int, length: int = 1) -> Go:
    """Light these tokens, and their like. With a length of 0, only go there."""
    return Go("text", (position, length))


@dataclass
class Star(Message):
    """Star a word, or take its star off."""

    word: int


@dataclass
class Copy(Message):
    text: str


@dataclass
class Redraw(Message):
    """Something in the `Reading` has changed that other views show too."""


@dataclass
class Reread(Message):
    options: ReadingOptions


@dataclass
class ChangeHypothesis(Message):
    what: str
    """`replace`, `rules`, `transform` or `target`."""


@dataclass
class CompareWithLanguage(Message):
    code: str


@dataclass
class ChooseLanguage(Message):
    seek: Callable[[str | None], None]
    """Is given the language's code, or None for any."""


@dataclass
class SaveKey(Message):
    """As a rules file."""


@dataclass
class OpenFile(Message):
    path: Path
