"""Ways of writing that a scribe or a cipher clerk might have used. `options.TRANSFORMS` names them."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from voytui.errors import VoytuiError
from voytui.text.glyphs import glyphs_of
from voytui.text.model import Text
from voytui.text.stream import BREAK, Stream

VOWELS = frozenset("aeiouæœøıəɛɔɨʉ" + "αεηιουω" + "аеиоуыэюяієѣ" + "աեէըիոօ" + "აეიოუ")
_CONSONANTS_WITH_A_MARK = frozenset("йў")
_VOWEL_POINTS = dict.fromkeys([*range(0x5B0, 0x5BC), *range(0x64B, 0x651), 0x652])
# Scribes' own signs, though here each stands for whatever this text has most often.
_SIGNS_FOR_ENDINGS = "ꝰꝫꝝꝭꝷꝸꝵꝲꝳꝴ"
_SIGNS_FOR_BEGINNINGS = "ꝯꝑꝓꝗꝙ"
_AFFIX_LENGTHS = (3, 2)


def transformed(text: Text, name: str) -> Text:
    """Adds a note on what was done."""
    if not text.has_words and name not in ("drop-vowels", "reverse-lines", "remove-spaces"):
        raise VoytuiError(
            f"--transform {name} changes words, and {text.name} is by then read as {text.tokenising}. "
            "Leave it out, or put it before remove-spaces."
        )
    changed, note = _TRANSFORMS[name](text)
    return replace(changed, notes=(*text.notes, note))


def _respelt(text: Text, change: Callable[[list[str]], list[str]]) -> Text:
    split = glyphs_of(text).findall
    spellings = ["".join(change(split(word))) for word in text.vocabulary]
    return text.retokenised(Stream(text.ids, spellings, text.line_of).respell(spellings).without(""))


def is_vowel(glyph: str) -> bool:
    """Return whether the glyph's letters are all `VOWELS`, whatever their case and accents."""
    letters = [each for each in unicodedata.normalize("NFD", glyph.lower()) if each.isalpha()]
    return bool(letters) and VOWELS.issuperset(letters) and glyph.lower() not in _CONSONANTS_WITH_A_MARK


def _drop_vowels(text: Text) -> tuple[Text, str]:
    vowels = set(filter(is_vowel, set(glyphs_of(text).findall(BREAK.join(text.vocabulary)))))
    changed = _respelt(
        text, lambda word: [each.translate(_VOWEL_POINTS) for each in word if each not in vowels]
    )
    if changed.vocabulary == text.vocabulary:
        raise VoytuiError(
            f"--transform drop-vowels knows no vowel in {text.name}. Name them instead, as in --replace a=,o="
        )
    lost = len(text) - len(changed)
    return (
        changed,
        f"Dropped the vowels, and with them {lost:,} whole tokens." if lost else "Dropped the vowels.",
    )


def _sort_letters(text: Text) -> tuple[Text, str]:
    def alphabetical(glyph: str) -> str:
        return unicodedata.normalize("NFD", glyph)

    return _respelt(text, lambda word: sorted(word, key=alphabetical)), "Sorted the letters of each word."


def _reverse(text: Text) -> tuple[Text, str]:
    return _respelt(text, lambda word: word[::-1]), "Spelt each word backwards."


def _reverse_lines(text: Text) -> tuple[Text, str]:
    backwards, _ = _reverse(text)
    order = np.lexsort((-np.arange(len(text)), text.line_of))
    return backwards.take(order), "Turned each line round, as if read from its other end."


def _abbreviate(text: Text) -> tuple[Text, str]:
    split = glyphs_of(text).findall
    words = Counter(dict(zip(map(tuple, map(split, text.vocabulary)), text.counts.tolist(), strict=True)))
    present = set("".join(text.vocabulary))
    beginnings = _signs_for_beginnings(words, [sign for sign in _SIGNS_FOR_BEGINNINGS if sign not in present])
    backwards = Counter({word[::-1]: count for word, count in words.items()})
    endings = _signs_for_beginnings(backwards, [sign for sign in _SIGNS_FOR_ENDINGS if sign not in present])

    def shortened(word: list[str]) -> list[str]:
        return _with_sign(_with_sign(word[::-1], endings)[::-1], beginnings)

    signs = [f"{sign} {''.join(glyphs)}-" for glyphs, sign in beginnings.items()]
    signs += [f"{sign} -{''.join(glyphs[::-1])}" for glyphs, sign in endings.items()]
    return _respelt(text, shortened), f"Abbreviated the commonest beginnings and endings: {', '.join(signs)}."


def _signs_for_beginnings(words: Counter[tuple[str, ...]], signs: list[str]) -> dict[tuple[str, ...], str]:
    """A sign for each of the beginnings that save the most writing."""
    saved: Counter[tuple[str, ...]] = Counter()
    for word, count in words.items():
        for length in _AFFIX_LENGTHS:
            if len(word) >= length:
                saved[word[:length]] += count * (length - 1)
    return {glyphs: sign for (glyphs, _), sign in zip(saved.most_common(len(signs)), signs, strict=False)}


def _with_sign(word: list[str], signs: dict[tuple[str, ...], str]) -> list[str]:
    for length in _AFFIX_LENGTHS:
        if sign := signs.get(tuple(word[:length])):
            return [sign, *word[length:]]
    return word


def _remove_spaces(text: Text) -> tuple[Text, str]:
    note = "Removed the spaces, so that each glyph is a token."
    if not text.has_words:
        return text, note
    glyphs = Stream(text.ids, list(text.vocabulary), text.line_of).rewrite(glyphs_of(text).findall)
    return text.retokenised(glyphs, tokenising="characters"), note


_TRANSFORMS = {
    "drop-vowels": _drop_vowels,
    "sort-letters": _sort_letters,
    "reverse": _reverse,
    "reverse-lines": _reverse_lines,
    "abbreviate": _abbreviate,
    "remove-spaces": _remove_spaces,
}
