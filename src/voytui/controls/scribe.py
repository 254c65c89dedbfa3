"""A scribe's habits together. Each text draws how strong each one is, up to these chances for a word."""

from voytui.controls.request import Request
from voytui.text.model import WORDS_PER_MADE_LINE

_RESPELT = 0.4
_ABBREVIATED = 0.4
_MARKED_AT_LINE_EDGE = 0.8
_WRONG_SPACE = 0.15
_DOUBLED = 0.02
_SUSPENSION = "ꝰ"


def make(request: Request) -> list[str]:
    """Return the source's words, some respelt, abbreviated, marked at line edges, misspaced or doubled."""
    random = request.random
    limits = (_RESPELT, _ABBREVIATED, _MARKED_AT_LINE_EDGE, _WRONG_SPACE, _DOUBLED)
    respelt, abbreviated, marked, wrong_space, doubled = (random.uniform(0.2, 1) * most for most in limits)
    words = request.glyphs_by_word()
    alphabet = sorted({glyph for word in words for glyph in word if glyph[0].isalnum()}) or [_SUSPENSION]
    variant = dict(zip(alphabet, random.sample(alphabet, len(alphabet)), strict=True))
    flourishes = random.choices(alphabet, k=3)
    written: list[str] = []
    for position, word in enumerate(map(list, words)):
        if random.random() < respelt:
            place = random.randrange(len(word))
            word[place] = variant.get(word[place], word[place])
        if len(word) > 4 and random.random() < abbreviated:
            word[-random.randint(2, 3) :] = [_SUSPENSION]
        if position % WORDS_PER_MADE_LINE == 0 and random.random() < marked:
            word.insert(0, random.choice(flourishes))
        if (position + 1) % WORDS_PER_MADE_LINE == 0 and random.random() < marked:
            word[-1] = random.choice(flourishes)
        if len(word) > 1 and random.random() < wrong_space / 2:
            word.insert(random.randrange(1, len(word)), " ")
        space = "" if random.random() < wrong_space / 2 else " "
        written += [*word, space] * (2 if random.random() < doubled else 1)
    return "".join(written).split()
