"""A glyph-for-glyph cipher."""

from voytui.controls.request import Request
from voytui.text.glyphs import glyphs_of
from voytui.text.model import UNREADABLE

_PRIVATE_USE = 0xF0000


def make(request: Request) -> list[str]:
    """The text's letters change places, none keeping its own."""
    text = request.source.window(0, request.count)
    split = glyphs_of(text).findall
    spelt = [split(word) for word in text.vocabulary]
    glyphs = sorted({glyph for word in spelt for glyph in word} - {UNREADABLE})
    request.random.shuffle(glyphs)
    if all(len(glyph) == 1 for glyph in glyphs):
        letters = [glyph for glyph in glyphs if glyph.isalnum() or text.tokenising != "prose"]
        key = dict(zip(letters, letters[1:] + letters[:1], strict=True))
    else:
        # Clusters of several code points could fuse when moved, so they get new signs.
        key = {glyph: chr(_PRIVATE_USE + number) for number, glyph in enumerate(glyphs)}
    enciphered = ["".join(key.get(glyph, glyph) for glyph in word) for word in spelt]
    return [enciphered[word] for word in text.ids.tolist()]
