"""`beaufort lemon`: subtract each letter from a keyword's. An alphabet may follow, as for `vigenere`."""

from voytui.text.model import Text
from voytui.text.steps import vigenere


def apply(text: Text, argument: str) -> Text:
    """Return the keyword less the text, in small letters."""
    return vigenere.apply(text, argument, direction=-1)
