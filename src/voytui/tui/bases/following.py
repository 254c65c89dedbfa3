"""Where Enter leads from a table's row, by the keys of the row's data."""

from collections.abc import Callable
from typing import Any

from textual.message import Message

from voytui.engine.catalogue import MEASUREMENTS
from voytui.text.model import Text
from voytui.tui.messages import CompareWithLanguage, Go, to_word


def follow_row(text: Text, field: Callable[[str], Any]) -> Message | None:
    """To the word, the measurement or the language that the row has, if it has one."""
    word = field("word") or field("item")
    if word in text.index:
        return to_word(text.index[word])
    key = str(field("key")).removeprefix("raw_")
    if key in MEASUREMENTS:
        return Go("measures", key)
    if code := field("code"):
        return CompareWithLanguage(code)
    return None
