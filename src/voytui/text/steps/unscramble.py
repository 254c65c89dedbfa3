"""`unscramble WORD WORD…`: each word that has the glyphs of a listed word takes that word's order."""

from voytui.errors import VoytuiError
from voytui.text.glyphs import glyphs_of
from voytui.text.model import Text
from voytui.text.stream import Stream


def apply(text: Text, argument: str) -> Text:
    """Return the text with its anagrams of the listed words put in order. Other words stay as they are.

    >>> apply(Text.from_words(["eht", "tac", "hte"]), "the").words
    ['the', 'tac', 'the']
    """
    if not text.has_words:
        raise VoytuiError(f"The step `unscramble` needs words, and {text.name} is read as {text.tokenising}.")
    if not argument.strip():
        raise VoytuiError(
            "The step `unscramble` needs words in their right order, as in `unscramble the and`."
        )
    split = glyphs_of(text).findall
    in_order = {tuple(sorted(split(word))): word for word in reversed(argument.split())}
    spellings = [in_order.get(tuple(sorted(split(word))), word) for word in text.vocabulary]
    return text.retokenised(Stream(text.ids, spellings, text.line_of).respell(spellings))
