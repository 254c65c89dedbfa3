"""Does a text that is written out read back as the same tokens?"""

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.loading import parse
from voytui.text.model import Text
from voytui.text.source import Source

_TRIED = 200_000


def advice_on_reading_back(text: Text) -> str | None:
    """None where it does with no options. Only the opening of a very long text is tried."""
    text = text.window(0, _TRIED)
    written = text.written()
    if _reads_back(text, written, None):
        return None
    tokens = "glyphs" if text.has_words else text.tokenising
    if _reads_back(text, written, tokens):
        return f"To read this back as the same tokens, give --tokens {tokens}."
    return "Read back, this would give other tokens. To study it, give the original file with these options."


def _reads_back(text: Text, written: str, tokens: str | None) -> bool:
    try:
        found = parse(Source(text.name, None, "", written), ReadingOptions(tokens=tokens))
    except VoytuiError:
        return False
    return found.has_words == text.has_words and found.words == text.words
