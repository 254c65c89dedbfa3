"""Cut a text into tokens, choosing from the text what a token is."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from itertools import filterfalse

import numpy as np

from voytui.text import apparatus, gaps, prose, wordless
from voytui.text.census import Census
from voytui.text.glyphs import glyph_pattern
from voytui.text.letters import DAMAGED, DIVIDERS, LETTER, is_letter, is_punctuation, normalised
from voytui.text.model import UNREADABLE
from voytui.text.plain import sample_of
from voytui.text.plan import NONE, SPACE, WIDE_SPACE, Plan, marks_in
from voytui.text.signs import Role, Signs, decide_signs, signs_as_glyphs
from voytui.text.stream import Stream
from voytui.text.word_limit import require_prose_within_limit, require_within_limit

_BLANKS = r" \u200b\x00-\x1f\x7f-\x9f\ud800-\udfff"
_POINTS = ".," + DIVIDERS
_RARE_GLYPH = re.compile(r"@\d{3};")
_BESIDES_NUMBERS = re.compile(r"[^\d\s.,]")
_RULE = re.compile(r"([^\w\s])\1{3,}")
_FEW_LETTERS = 1 / 3
_GLANCE = 5000
_MOST = 0.5
# Words with a letter recur. Words with a gap seldom do, as no two are damaged alike.
_RECURRING = 0.5
_LEAST_RECURRING = 6
_MANY_MARKS = 3
"""So many other marks show an alphabet that uses marks, in which `?` is likely a glyph too."""
_ENOUGH_TO_TELL = 25
_MOST_CODES = 600
"""A nomenclator's. More different numbers are a code book's or a table's, which no key reads."""


@dataclass(frozen=True)
class Tokens:
    stream: Stream
    plan: Plan
    unreadable: str = UNREADABLE
    """The sign that stands for an unreadable glyph."""
    glyphs: tuple[str, ...] = ()
    """Groups of characters that are one glyph each."""
    is_prose: bool = False
    """They were cut from prose, even if they are its characters."""


def tokenise(body: str, plan: Plan, name: str, notes: list[str]) -> Tokens:
    """Cut the text by the parts that the plan has, and choose the others. Adds notes on what was decided."""
    if plan.sign_width:
        return _characters(
            Tokens(_chunks(body.replace(marks_in(plan.word_gap) or " ", " "), name), plan), name
        )
    if plan.tokens is None and plan.sign_gap != NONE:
        plan = _with_sign_gap(body, plan)
    if plan.sign_gap not in (None, NONE):
        return _parted_signs(body, plan, name, notes)
    if plan.tokens == "prose" or (plan.tokens is None and _is_mostly_letters(body)):
        require_prose_within_limit(body, name)
    if plan.word_gap is None:
        found_gap = SPACE if plan.tokens == "glyphs" else gaps.word_gap(body)
        plan = replace(plan, word_gap=SPACE if found_gap in marks_in(plan.letters) else found_gap)
    if divider := marks_in(plan.word_gap):
        body = gaps.with_spaces(body, divider, notes)
    if plan.tokens == "glyphs":
        return _glyph_words(_chunks(body, name), plan, _POINTS)
    if plan.tokens == "signs":
        return _signs(_chunks(body, name), plan, notes)
    if plan.tokens is None and (plan.word_gap == NONE or _is_unspaced(body)):
        return _unspaced(body, plan, name, notes)
    return _words(body, plan, name, notes)


def _with_sign_gap(body: str, plan: Plan) -> Plan:
    """The text may show two gaps. And where another gap is named for words, spaces may part signs."""
    if found := gaps.two_gaps(body):
        return replace(plan, sign_gap=plan.sign_gap or found[0], word_gap=plan.word_gap or found[1])
    if plan.sign_gap or plan.word_gap in (None, SPACE):
        return plan
    is_spaced = " " in body and wordless.are_signs(Stream.split(sample_of(body)))
    return replace(plan, sign_gap=SPACE) if is_spaced or plan.word_gap == WIDE_SPACE else plan


def characters(body: str, plan: Plan, glyphs: tuple[str, ...], name: str, notes: list[str]) -> Tokens:
    """Each glyph is a token. The plan is that of the words, and `glyphs` are the format's groups."""
    if plan.tokens is None and _is_unspaced(body):
        return _unspaced(body, plan, name, notes)
    words = tokenise(body, plan, name, notes)
    return _characters(replace(words, glyphs=glyphs or words.glyphs), name)


def _is_unspaced(body: str) -> bool:
    return wordless.is_unspaced_script(body) or wordless.is_rows(body)


def _unspaced(body: str, plan: Plan, name: str, notes: list[str]) -> Tokens:
    if wordless.is_unspaced_script(body) or wordless.rows_are_prose(body):
        return _characters(_words(body, replace(plan, tokens="prose"), name, notes), name)
    # In a row of glyphs a point is a glyph, and so is a question mark.
    return _characters(Tokens(_chunks(body, name), plan, DAMAGED), name)


def _characters(words: Tokens, name: str) -> Tokens:
    if not words.glyphs:
        require_within_limit(sum(len(word) * count for word, count in words.stream.tally().items()), name)
    stream = words.stream.rewrite(glyph_pattern(words.glyphs).findall)
    return replace(words, stream=stream, plan=replace(words.plan, tokens="characters", word_gap=NONE))


def of_one_width(tokens: Tokens, width: int, breaks: list[int], notes: list[str]) -> Tokens:
    """Join characters into signs, across blanks and lines. The count starts anew at the lines in `breaks`."""
    stream = tokens.stream
    starts = np.unique([0, *stream.line_of.searchsorted(breaks), len(stream.codes)])
    lengths = np.diff(starts)
    places = np.arange(len(stream.codes)) - np.repeat(starts[:-1], lengths)
    if short := np.count_nonzero(lengths % width):
        notes.append(f"{short:,} runs of cipher end in a sign of fewer than {width} characters.")
    signs = stream.joined(np.append(places[1:] % width > 0, False))
    return _marking_gaps(signs, replace(tokens.plan, tokens="signs"))


def _parted_signs(body: str, plan: Plan, name: str, notes: list[str]) -> Tokens:
    """A mark parts signs, and another may part words."""
    word_gap = plan.word_gap or SPACE
    if plan.tokens == "signs" or word_gap in (NONE, plan.sign_gap):
        for mark in filter(None, map(marks_in, (word_gap, plan.sign_gap))):
            body = body.replace(mark, " ")
        return _signs(_chunks(body, name), plan, notes)
    require_within_limit(body.count(marks_in(plan.sign_gap) or " "), name)
    body, glyphs = gaps.spelt_out(body, plan.sign_gap or SPACE, word_gap)
    notes.append(f"Read {plan.sign_gap} as parting glyphs and {word_gap} as parting words.")
    plan = replace(plan, tokens="glyphs", word_gap=word_gap)
    return replace(_marking_gaps(_between(_chunks(body, name), ""), plan), glyphs=glyphs)


def _chunks(body: str, name: str) -> Stream:
    chunks = Stream.split(body)
    types = normalised(chunks.types, name)
    # Chunks that this makes equal become one in the rewriting that follows.
    return replace(chunks, types=types)


def _words(body: str, plan: Plan, name: str, notes: list[str]) -> Tokens:
    as_prose = plan.tokens == "prose"
    has_letters = as_prose or _is_mostly_letters(body)
    decided: list[str] = []
    as_written = apparatus.strip_tags(body, notes)
    body = apparatus.strip_chapter_numbers(as_written, decided)
    chunks = _chunks(body, name)
    if not as_prose and wordless.are_signs(chunks):
        return _signs(chunks, plan, notes)
    if not has_letters and not _BESIDES_NUMBERS.search(body):
        return _glyph_words(chunks, plan, _POINTS)
    census = Census(chunks)
    if not has_letters or (not as_prose and "@" in body and _RARE_GLYPH.search(body)):
        marks = signs_as_glyphs(census, ";" if has_letters else "").having(Role.PUNCTUATION)
        notes += [f"Read these signs as punctuation: {' '.join(marks)}"] if marks else []
        return _glyph_words(chunks, plan, marks)

    signs = replace(decide_signs(census, as_prose), syllabic=gaps.is_syllabic(body))
    if plan.letters is not None:
        others = {sign: role for sign, role in signs.roles.items() if role is not Role.LETTER}
        signs = replace(signs, roles=others | dict.fromkeys(marks_in(plan.letters), Role.LETTER))
    if not signs.keeps_case:
        notes += decided
    elif decided:
        chunks = _chunks(as_written, name)
    plan = replace(plan, letters=signs.having(Role.LETTER))
    if signs.keeps_case and not signs.punctuated:
        return _glyph_words(chunks, plan, _POINTS)
    numbers = not as_prose and prose.numbers_are_words(chunks, census)
    notes += _notes_on(signs, chunks, numbers)
    words = prose.cut_words(chunks, census, signs, numbers, notes)
    plan = replace(plan, tokens="glyphs" if signs.keeps_case else "prose")
    codes = _codes_among(words) if numbers and not any(map(str.isdecimal, plan.letters or "")) else ()
    return replace(_marking_gaps(words, plan), is_prose=not signs.keeps_case, glyphs=codes)


def _codes_among(words: Stream) -> tuple[str, ...]:
    """A code's number is one glyph. Digit by digit, a key would spell a false word with it."""
    numbers = tuple(word for word in words.types if word.isdecimal())
    return numbers if len(numbers) <= _MOST_CODES else ()


def _is_mostly_letters(body: str) -> bool:
    sample = sample_of(body)
    characters = _RULE.sub("", "".join(sample[:: len(sample) // _GLANCE + 1].split()))
    return len(LETTER.findall(characters)) > _FEW_LETTERS * len(characters)


def _glyph_words(chunks: Stream, plan: Plan, points: str = "") -> Tokens:
    """Whatever stands between spaces and those points that are no letters, exactly as written."""
    words = _between(chunks, "".join(point for point in points if point not in marks_in(plan.letters)))
    letters = "".join(sorted(filterfalse(is_letter, set("".join(words.types)) - {UNREADABLE})))
    return _marking_gaps(words, replace(plan, tokens="glyphs", letters=letters))


def _between(chunks: Stream, points: str) -> Stream:
    spelt = "".join(chunks.types)
    is_clean = spelt.isascii() and spelt.isprintable() and not any(point in spelt for point in points)
    if is_clean and len({"", *chunks.types}) > len(chunks.types):
        return chunks
    return chunks.rewrite(re.compile(rf"\n|[^{re.escape(points)}{_BLANKS}]+").findall)


def _signs(chunks: Stream, plan: Plan, notes: list[str]) -> Tokens:
    """A stop may belong to a sign's name, but not where it follows a number, or most of the signs."""
    signs = _between(chunks, "")
    stops = "".join(stop for stop in ",;." if stop not in marks_in(plan.letters))
    bare = [sign[0] + sign[1:].rstrip(stops) for sign in signs.types]
    is_list = signs.counts[list(map(str.__ne__, bare, signs.types))].sum() > _MOST * len(signs.codes)
    names = zip(bare, signs.types, strict=True)
    signs = signs.respell(short if is_list or short[-1].isdecimal() else whole for short, whole in names)
    gap = plan.sign_gap or (plan.word_gap if marks_in(plan.word_gap) else SPACE)
    plan = replace(plan, tokens="signs", word_gap=NONE, sign_gap=gap)
    return _marking_gaps(wordless.without_headings(signs, notes), plan)


def _marking_gaps(words: Stream, plan: Plan) -> Tokens:
    """`?` is an unreadable glyph, unless the words that hold it recur as other words do."""
    spelt = "".join(words.types)
    if UNREADABLE in spelt and _is_a_glyph(words.tally()):
        return Tokens(words, plan, DAMAGED)
    if DAMAGED in spelt:
        words = words.respell(word.replace(DAMAGED, UNREADABLE) for word in words.types)
    return Tokens(words, plan)


def _is_a_glyph(counts: Counter[str]) -> bool:
    # A word that is wholly unreadable is always written alike.
    holding = [count for word, count in counts.items() if UNREADABLE in word and word.strip(UNREADABLE)]
    recurring = sum(count for count in holding if count > 1)
    usual = sum(count for count in counts.values() if count > 1) / counts.total()
    expected = _RECURRING * usual * sum(holding)
    marks = set(filter(is_punctuation, set("".join(counts)))) - set("?-'.,")
    if len(marks) >= _MANY_MARKS:
        # Among other marks it is one more, until the text shows that it is not.
        return expected < _ENOUGH_TO_TELL or recurring >= _RECURRING * expected
    return recurring >= max(_LEAST_RECURRING, expected)


def _notes_on(signs: Signs, chunks: Stream, numbers: bool) -> list[str]:
    roles = {
        Role.LETTER: "Read these signs as letters, as words are spelt with them: {}",
        Role.WORD: "Read these signs as words, as they stand alone: {}",
        Role.DIRT: "Kept these signs only inside words, as misreadings or marks of spelling: {}",
        Role.SILENT: "Read words across these signs, which only interrupt them: {}",
    }
    notes = [note.format(" ".join(signs.having(role))) for role, note in roles.items() if signs.having(role)]
    if signs.keeps_case:
        notes.append("Capitals were kept, as glyphs of their own.")
    left_out = _without_letters(chunks, signs.having(Role.LETTER, Role.WORD))
    if numbers:
        notes.append(f"Read {left_out.pop('numbers', 0):,} numbers as words, as a code's numbers would be.")
    for kind, count in left_out.items():
        notes.append(f"Left out {count:,} {kind}; --tokens glyphs would keep them.")
    return notes


def _without_letters(chunks: Stream, kept: str) -> Counter[str]:
    """How many chunks are numbers, and how many are symbols."""
    kinds: Counter[str] = Counter()
    counts = chunks.counts
    for code in [code for code, chunk in enumerate(chunks.types) if not chunk[:1].isalpha()]:
        chunk = chunks.types[code]
        count = int(counts[code])
        if LETTER.search(chunk) or any(sign in kept for sign in chunk):
            continue
        if any(map(str.isnumeric, chunk)):
            kinds["numbers"] += count
        elif any(unicodedata.category(sign)[0] == "S" for sign in set(chunk)):
            kinds["free-standing symbols"] += count
    return kinds
