"""Files that voytui writes, which must read back as the same tokens."""

from dataclasses import replace

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats import tokens
from voytui.text.loading import parse
from voytui.text.model import Text
from voytui.text.source import Source


def written_exactly(text: Text) -> str:
    """As a plain file. Where that would be read otherwise, a first line says what its tokens are."""
    plain = text.written()
    if _reads_back(plain, text):
        return plain
    spaced = replace(text, tokenising="signs").written()
    return f"{tokens.HEADER} {text.tokenising}\n{spaced}"


def _reads_back(plain: str, text: Text) -> bool:
    try:
        found = parse(Source(text.name, None, "", plain), ReadingOptions())
    except VoytuiError:
        return False
    return found.has_words == text.has_words and found.words == text.words
