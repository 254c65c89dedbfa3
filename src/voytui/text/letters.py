"""What Unicode and custom say of characters, before the text has its say."""

import re
import unicodedata
from functools import cache

import regex

from voytui.errors import VoytuiError
from voytui.text.stream import BREAK

DAMAGED = "\ufffd"
# Private-use glyphs and the signs of alchemy and astrology stand for letters or words in manuscripts.
_MANUSCRIPT_SIGNS = r"\p{Co}\u2609-\u260d\u263d-\u2653\u26b3-\u26bc\U0001f700-\U0001f77f"
_TONE_MARKS = r"\u02c2-\u02ff\ua700-\ua721\ua789\ua78a"
LETTERS = rf"\p{{L}}\p{{M}}{_TONE_MARKS}{_MANUSCRIPT_SIGNS}{DAMAGED}"
"""The inside of a character class."""
AFTER_A_LETTER = "\u055a\u055b\u055c\u055e\u055f\u05f3\u200d"
"""Armenian stress and question marks, the Hebrew geresh and the joiner, which may also end a word."""
JOINERS = "-'’‘`\xb4\u1fbd\u1fbf\u2010\u2011\u05f4\u200c"
"""Between two letters, these never part a word."""
AND_SIGNS = "&\u204a\u2e52"
DIVIDERS = "\xb7\u1361\u16eb\u16ec\u16ed\u2e31•∙⋅‧"
BRACKETS = ("()", "[]", "<>", "{}", "⟨⟩", "〈〉", "⟦⟧", "⌈⌉", "⸢⸣")

LETTER = regex.compile(f"[{LETTERS}]")
# Unicode calls these punctuation, but nobody punctuates with them; and the reverse.
_NOT_PUNCTUATION = "#%@\\" + AND_SIGNS
PUNCTUATION_TOO = "|<>∙⋅"
_INVISIBLE = "\xad\u034f\u061c\u180e\u200e\u200f\u202a-\u202e\u2060-\u2069"
_FIRST_LIGATURE = "\ufb00"
_PRESENTATION = re.compile(f"[{_INVISIBLE}{_FIRST_LIGATURE}-\ufdef\ufe70-\ufefc]")
_MOST_MARKS = 200
_MARK_PILE = regex.compile(rf"\p{{M}}{{{_MOST_MARKS}}}")
_VARIANTS = {
    "’": "'",
    "‘": "'",
    "\u2010": "-",
    "\u2011": "-",
    "\u05f4": '"',
    "\u017f": "s",
    "ŀ": "l·",
    "\u0640": "",
}
_TYPED_APOSTROPHE = re.compile(
    r"[`\xb4](?<=\w.)(?=\w)|[\u02bc\u1fbd\u1fbf](?<=[\u0370-\u03ff\u1f00-\u1ffc].)"
)


@cache
def is_letter(character: str) -> bool:
    """Return whether the character is one of `LETTERS`, whatever use a text makes of it."""
    return LETTER.match(character) is not None


@cache
def is_punctuation(character: str) -> bool:
    """Return whether it is punctuation or a control by its Unicode category, or by custom if listed."""
    if character in _NOT_PUNCTUATION or is_letter(character):
        return False
    return character in PUNCTUATION_TOO or unicodedata.category(character)[0] in "PC"


def normalised(types: list[str], name: str) -> list[str]:
    """Without the differences that nobody sees: decomposed accents, ligatures and invisible marks."""
    as_written = BREAK.join(types)
    if as_written.isascii():
        return types
    joined = _PRESENTATION.sub(_plain_form, as_written.replace(f"\xad{BREAK}", f"¬{BREAK}"))
    # Unicode normalisation takes quadratic time on a pile of marks.
    if max(map(len, types)) >= _MOST_MARKS and _MARK_PILE.search(joined):
        raise VoytuiError(f"{name} has 200 or more combining marks on one letter. Check its encoding.")
    composed = unicodedata.normalize("NFC", joined)
    return types if composed == as_written else composed.split(BREAK)


def _plain_form(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0]) if found[0] >= _FIRST_LIGATURE else ""


def folded(written: str, turkish: bool = False, letters: str = "") -> str:
    """In small letters, and with one form for each letter or mark that printers vary, but for `letters`."""
    if turkish:
        written = re.sub(r"(?m)I(?!$)|(?<=\w)I", "ı", written)
    written = written.replace("İ", "i").lower()
    for variant, usual in _VARIANTS.items():
        written = written.replace(variant, usual)
    is_typed = "`" not in letters and any(mark in written for mark in "`\xb4\u02bc\u1fbd\u1fbf")
    return _TYPED_APOSTROPHE.sub("'", written) if is_typed else written


def has_dotless_i(written: str) -> bool:
    """Return whether i is written as in Turkish: ı and inner İ are over an eighth as common as i and I."""
    signs = written.count("ı") + len(re.findall(r"İ(?<=\wİ)", written))
    return signs * 8 > written.count("i") + written.count("I")
