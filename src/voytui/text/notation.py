"""The marks inside a transliterated line: IVTFF's, the older interlinear's and dotted files'."""

import re
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits

from voytui.text.model import UNREADABLE

_COMMENT = re.compile(r"<![^>\n]*+>?")
_DRAWING = re.compile(r"<[-~]>")
_TAG = re.compile(r"<(?:[%$]|@.=.)>")
_BRACES = re.compile(r"\{[^{}\n]*+\}")
_ALTERNATIVES = re.compile(r"\[([^\[\]:\n]*+):[^\[\]\n]*+\]")
_OLD_ALTERNATIVES = re.compile(r"\[([^\[\]|\n]*+)\|[^\[\]\n]*+\]")
_IVTFF_MARK = re.compile(r"<[-~%$!]|@\d{3};")


@dataclass(frozen=True)
class Notation:
    old: bool
    """Braces hold comments, and `-` and `=` end a word."""
    fillers: bool
    """`!` and `%` are padding and `*` is unreadable. In v101 all three are glyphs."""
    blanks_separate: bool = False


def uses_ivtff_marks(body: str) -> bool:
    """Return whether any inline mark is IVTFF's own, as against those of older transliterations."""
    return _IVTFF_MARK.search(body) is not None


def looks_like_eva(body: str) -> bool:
    """EVA is nearly all small letters; the other alphabets are full of digits and capitals."""
    sample = _BRACES.sub("", _COMMENT.sub("", body[:100_000]))
    return sum(map(sample.count, ascii_lowercase)) > 20 * sum(map(sample.count, ascii_uppercase + digits))


def without_comments(body: str) -> str:
    """Return the transliteration with its inline comments cut out, and nothing put in their place."""
    return _COMMENT.sub("", body)


def _without_padding(line: str) -> str:
    """Blanks mean nothing in IVTFF, but a line with more of them than dots was typed with spaces."""
    pieces = line.split()
    return (" " if len(pieces) > 1 + line.strip(". ").count(".") else "").join(pieces)


def plain_words(body: str, notation: Notation, uncertain_spaces: str) -> tuple[str, list[str]]:
    """The same lines as words with spaces between them, and notes on what was decided."""
    body, comments = _COMMENT.subn("", body)
    if notation.blanks_separate and "#" in body:
        is_a_glyph = re.search(r"#(?<=[^\s#]#)", body)
        body, remarks = re.subn(r"[ \t]#[ \t].*" if is_a_glyph else "#.*", "", body)
        comments += remarks
    if notation.old:
        body, braces = _BRACES.subn("", body)
        comments += braces
    if not notation.blanks_separate and (not body.isascii() or " " in body or "\t" in body):
        body = "\n".join(map(_without_padding, body.split("\n")))
    body, drawings = _DRAWING.subn(".", body)
    body, alternatives = _ALTERNATIVES.subn(r"\1", _TAG.sub("", body))
    body, older = _OLD_ALTERNATIVES.subn(r"\1", body)
    fillers = body.count("!") + body.count("%") if notation.fillers else 0
    commas = body.count(",")
    marks = {".": " ", ",": " " if uncertain_spaces == "split" else "", "{": "", "}": ""}
    if notation.old:
        marks |= {"-": " ", "=": " "}
    if notation.fillers:
        marks |= {"!": "", "%": " ", "*": UNREADABLE}
    for mark, meaning in marks.items():
        body = body.replace(mark, meaning)
    spaces = "word spaces" if uncertain_spaces == "split" else "no space"
    counted = (
        (comments, "Left out {:,} comments inside lines."),
        (fillers, "Left out {:,} alignment fillers."),
        (drawings, "Read {:,} interruptions by drawings as word spaces."),
        (alternatives + older, "Took the first of the alternative readings in {:,} places."),
        (commas, "Read {:,} uncertain spaces as " + spaces + "."),
    )
    return body, [note.format(count) for count, note in counted if count]
