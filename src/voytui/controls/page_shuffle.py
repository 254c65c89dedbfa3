"""Words shuffled within each page: only the change of vocabulary along the text is left."""

import numpy as np

from voytui.controls.line_shuffle import shuffled_within
from voytui.controls.request import Request

PAGE_WORDS = 200
"""The length of a page, in a text that has none."""


def make(request: Request) -> list[str]:
    """Return the source's words shuffled within pages, or within blocks of `PAGE_WORDS` if it has none."""
    text = request.source
    if "page" in text.lines:
        pages = np.unique(text.lines["page"], return_inverse=True)[1][text.line_of]
    else:
        pages = np.arange(len(text)) // PAGE_WORDS
    return shuffled_within(request, pages)
