"""`backwards`: the whole text, read from its last glyph to its first."""

from dataclasses import replace

import numpy as np

from voytui.errors import VoytuiError
from voytui.text.model import Text
from voytui.text.stream import Stream
from voytui.text.transforms import transformed


def apply(text: Text, argument: str) -> Text:
    """Return the text turned round, with as many tokens on each line as before."""
    if argument:
        raise VoytuiError("The step `backwards` takes nothing after its name.")
    turned = transformed(replace(text, line_of=np.zeros_like(text.line_of)), "reverse-lines")
    return text.retokenised(Stream(turned.ids, list(turned.vocabulary), text.line_of))
