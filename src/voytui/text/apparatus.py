"""What editors and transcribers add to a text: comment lines, labels, folio marks and chapter numbers."""

import re
from collections import Counter
from itertools import pairwise

import regex

from voytui.text.letters import LETTER, LETTERS
from voytui.text.plain import sample_of
from voytui.text.wordless import is_rows, is_wordless

_PAGE_LINE = r"<f\d{1,3}[rv]\d?>[ \t]*+(?:[<{].*)?$"
_WORD = regex.compile(rf"[{LETTERS}]{{2,}}+")
_MOST = 0.5
# Marked lines are text where they are this much of the file, in the letters of the rest.
_BULK = 1 / 3
_SAME_LETTERS = 0.95
_LEAST_WORDS = 15
_TOO_FEW_TO_TELL = 2

_LEAST_LABELS = 3
_LONGEST_LABEL = 50
_EVERY_LINE = 0.8
"""Nearly all: a label on this share of the lines is a habit, though headings and the like lack it."""
_LINES_TO_TRY = 400
_LINES_TO_SEE_A_RISE = 20
_LABEL_END = r"[a-z]?[.:,)\]|]?(?:[ \t]++[-–—:|](?=\s))?(?:[ \t]++|$)"
_ENCLOSED = r"(?:<[^<>\n]{1,60}>|\[[^\[\]\n]{0,40}\d[a-z]?\]|[^\t\n]{0,40}\d[a-z]?[.:]?\t)[ \t]*+"
_NUMBERED = [rf"(?:\S{{1,20}}+[ \t]++){{{before}}}\S{{0,20}}\d{_LABEL_END}" for before in range(4)]
_FOUND_BY_GREP = r"\S{1,60}?:\d++:"
_NAMED = r"(?:\S{1,20}[:>][ \t]|\w{1,20}\t|#)"
_CLOSING = re.compile(
    r"(?m)(?:\t[^\t\n]{0,40}\d\W{0,2}|[(\[][^()\[\]\n]{0,40}\d[)\]]|(//|\|\|) ?[^/|\n]{0,40}\d ?\1)[ \t]*+$"
)
_EVERY_VERSE = 0.2
"""A closing label ends a verse and not a line, so one line in five is enough for a habit."""

_FOLIO_MARK = re.compile(r"[\[(|](?:f(?:ol)?\.? ?)?\d{1,4}[rv][ab]?[\])|]")
_TAG = re.compile(r"<[A-Z]{4,20}(?:[ :][^<>\n]{0,200})?>")
_NUMERAL_HEADING = re.compile(
    r"\n[ \t]*+((?i:chapter|book|part|canto|chapitre|cap[ií]t[uo]lo|caput|kapitel|liber) )?([IVXLC]{1,8})"
    r"(?=\.?[ \t]*+\n|(?(1)[.:]|(?!)))"
)
_CHARACTERS_A_CHAPTER = 50
"""Roman numerals that come more often than one in so many characters are a code, and no headings."""
_SHORTEST_BOOK = 500


def strip_comments(body: str, letters: str, notes: list[str]) -> str:
    """Blank the lines that open with `#` or `;`, unless they are text, and those that name a page."""
    total = 0
    if "<f" in body:
        body, total = re.subn(rf"(?m)^[ \t]*+{_PAGE_LINE}", "", body)
    for sign in "#;":
        if sign in body and sign not in letters and re.search(rf"\n[ \t]*+{sign}", f"\n{body}"):
            body, count = _strip_marked(body, sign, notes)
            total += count
    if total:
        notes.append(f"Left out {total:,} comment lines.")
    return body


def _strip_marked(body: str, sign: str, notes: list[str]) -> tuple[str, int]:
    rest = sample_of(re.sub(rf"(?m)^[ \t]*+{sign}.*", "", body))
    is_a_glyph = re.search(rf"{sign}[^\s\d#]|\w#\w", rest)
    marked = re.compile(rf"(?m)^[ \t]*+{sign}(?:[ \t].*)?$" if is_a_glyph else rf"(?m)^[ \t]*+{sign}.*")
    stands_alone = re.search(rf"\S {sign} ", rest)
    # The sign alone is a word of the text, unless a comment at the top shows the habit.
    is_a_word = (is_a_glyph or stands_alone) if sign == ";" else (is_a_glyph and stands_alone)
    if is_a_word and not marked.match(body):
        return body, 0
    if stands_alone or is_wordless(rest):
        known = {sign, *rest, *rest.split()}
        comments = {line for line in marked.findall(body) if not _is_made_of(line, known)}
        if len(comments) < len(set(marked.findall(body))):
            return "\n".join("" if line in comments else line for line in body.split("\n")), len(comments)
    if not rest.strip() and (len(body.split()) >= _LEAST_WORDS or is_rows(body)):
        return body, 0
    # Where words are spelt with the sign, a comment is told by letters that the cipher lacks.
    if re.search(rf"[^\s{sign}]{sign}[^\s{sign}]", rest) and set("".join(marked.findall(body))) <= set(rest):
        return body, 0
    # What stands above the text is a header, and says nothing about the lines below.
    first_text = re.search(rf"(?m)^[ \t]*+[^\s{sign}]", body)
    start = first_text.start() if first_text else 0
    if _are_text(marked.findall(body, start), rest):
        notes.append(f"Read the lines that open with {sign} as text, as they are written like the rest.")
        return body, 0
    return marked.subn("", body)


def _is_made_of(line: str, known: set[str]) -> bool:
    """Has this row of characters or of spaced signs next to nothing that the rest has not?"""
    chunks = line.split()
    signs = chunks if len(chunks) > 1 else list(line.strip())
    return len(set(signs)) > _TOO_FEW_TO_TELL and sum(map(known.__contains__, signs)) >= _EVERY_LINE * len(
        signs
    )


def _are_text(lines: list[str], rest: str) -> bool:
    """Do these lines use the words of the rest, or make up much of the file in its letters?"""
    sample = sample_of("\n".join(line.lstrip("#; \t") for line in lines)).lower()
    words = _WORD.findall(sample)
    others = Counter(_WORD.findall(rest.lower()))
    known = [word for word in words if word in others]
    if len(known) > _MOST * len(sample.split()) and len(set(known)) > _TOO_FEW_TO_TELL:
        return True
    # In a short text few words recur, so lines that are as long as the rest are held to its own rate.
    recurring = sum(count for count in others.values() if count > 1) / max(1, others.total())
    usual_length = others.total() / max(1, len(re.findall(r"(?m)^.*\S", rest)))
    is_as_long = len(words) >= max(_LEAST_WORDS, _EVERY_LINE * usual_length * len(lines))
    if is_as_long and len(known) > _MOST * recurring * len(words):
        return True
    alphabet = set("".join(others))
    letters = "".join(words)
    is_bulk = len(words) >= max(_LEAST_WORDS, _BULK * (len(words) + others.total()))
    return is_bulk and sum(letter in alphabet for letter in letters) >= _SAME_LETTERS * len(letters)


def strip_labels(body: str, groups: int | None, notes: list[str]) -> tuple[str, int]:
    """The text without its lines' labels, and how many groups between blanks a label has.

    Unless `groups` says, a label opens nearly every line, and is enclosed, counts up or never changes.
    """
    if groups is not None:
        return re.sub(rf"(?m)^(?:[ \t]*+\S++){{,{groups}}}", "", body), groups
    lines = [line.strip() for line in sample_of(body).split("\n", _LINES_TO_TRY)[:_LINES_TO_TRY]]
    lines = list(filter(None, lines)) if body.count("\n") >= _LEAST_LABELS - 1 else []
    for shape in (_ENCLOSED, _FOUND_BY_GREP, *_NUMBERED, _NAMED):
        found = filter(None, map(re.compile(shape).match, lines))
        labels = [label[0] for label in found if label.end() < len(label.string)]
        if len(labels) < max(_LEAST_LABELS, _EVERY_LINE * len(lines)):
            continue
        if len(set(labels)) == 1 if shape == _NAMED else _counts_up(labels, enclosed=shape == _ENCLOSED):
            body, count = re.subn(rf"(?m)^[ \t]*+{shape}", "", body)
            notes.append(f"Left out the labels that open {count:,} lines, such as {labels[0].strip()}")
            return body, len(labels[0].split())
    return _strip_closing_labels(body, lines, notes), 0


def _strip_closing_labels(body: str, lines: list[str], notes: list[str]) -> str:
    """As editions of Sanskrit end each verse: `// MBh_1.12 //`."""
    ending = [line[-_LONGEST_LABEL:] for line in lines if any(map(str.isdecimal, line[-4:]))]
    labels = [label[0] for label in map(_CLOSING.search, ending) if label]
    is_habit = len(labels) >= max(_LEAST_LABELS, _EVERY_VERSE * len(lines))
    # Bare numbers are no words in any case, and may be a cipher's.
    if not (is_habit and LETTER.search(labels[0]) and _counts_up(labels, enclosed=False)):
        return body
    body, count = _CLOSING.subn("", body)
    notes.append(f"Left out the labels that end {count:,} lines, such as {labels[0].strip()}")
    return body


def _counts_up(labels: list[str], enclosed: bool) -> bool:
    numbers = [[int(number[-9:]) for number in re.findall(r"\d+", label)] for label in labels]
    if enclosed:
        return all(numbers)
    steps = list(pairwise(numbers))
    by_one = sum(after[-1] == before[-1] + 1 for before, after in steps)
    rising = sum(after[-1] > before[-1] for before, after in steps)
    # A label's words are a name, which changes seldom.
    names = ["".join(LETTER.findall(re.sub(r"\d[a-z]\b", "", label))) for label in labels]
    is_named_alike = sum(before == after for before, after in pairwise(names)) > _MOST * len(steps)
    is_rising = len(steps) >= _LINES_TO_SEE_A_RISE and rising > _EVERY_LINE * len(steps)
    return is_named_alike and (by_one > _MOST * len(steps) or is_rising)


def strip_tags(body: str, notes: list[str]) -> str:
    """Folio marks such as `[1r]`, and tags such as `<CATCHWORD et>`."""
    count = 0
    if any(mark in body for mark in "[(|"):
        body, count = _FOLIO_MARK.subn("", body)
    if "<" in body and len(_TAG.findall(body)) > _MOST * body.count("<"):
        body, tags = _TAG.subn("", body)
        count += tags
    if count:
        notes.append(f"Left out {count:,} folio marks and tags.")
    return body


def strip_chapter_numbers(body: str, notes: list[str]) -> str:
    """Roman numerals on a line of their own, or after the word for a chapter."""
    numerals = [heading[2] for heading in _NUMERAL_HEADING.finditer(f"\n{body}\n")]
    # A lone "I" is a word, and a text made of numerals is a code.
    if "II" not in numerals or len(numerals) * _CHARACTERS_A_CHAPTER > len(body) + _SHORTEST_BOOK:
        return body
    notes.append(f"Left out {len(numerals):,} Roman chapter numbers.")
    return _NUMERAL_HEADING.sub(lambda heading: f"\n{heading[1] or ''}", f"\n{body}\n")[1:-1]
