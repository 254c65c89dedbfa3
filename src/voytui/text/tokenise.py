"""Cut a text into tokens, choosing from the text what a token is."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace

from voytui.text import apparatus, prose, wordless
from voytui.text.census import Census
from voytui.text.glyphs import glyph_pattern
from voytui.text.letters import DAMAGED, DIVIDERS, LETTER, is_punctuation, normalised
from voytui.text.model import UNREADABLE
from voytui.text.plain import sample_of, with_spaces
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
_ENOUGH_TO_TELL = 25


@dataclass(frozen=True)
class Tokens:
    stream: Stream
    tokenising: str
    unreadable: str = UNREADABLE
    """The sign that stands for an unreadable glyph."""


def tokenise(body: str, asked: str | None, name: str, notes: list[str]) -> Tokens:
    """As `prose`, `glyphs` or `signs`, or else as the text suggests. Adds notes on what was decided."""
    if asked == "glyphs":
        return _marking_gaps(_glyph_words(_chunks(body, name)), "glyphs")
    if asked == "signs":
        return _signs(_chunks(with_spaces(body, notes), name), notes)
    if asked == "prose" or _is_mostly_letters(body):
        require_prose_within_limit(body, name)
    body = with_spaces(body, notes)
    if asked == "prose":
        return _words(body, name, notes, as_prose=True)
    if wordless.is_unspaced_script(body) or wordless.is_rows(body):
        return characters(body, None, (), name, notes)
    return _words(body, name, notes)


def characters(
    body: str, words_as: str | None, glyphs: tuple[str, ...], name: str, notes: list[str]
) -> Tokens:
    """Each glyph is a token. `words_as` is what the format implies, and `glyphs` are its groups."""
    if words_as or not (wordless.is_unspaced_script(body) or wordless.is_rows(body)):
        words = tokenise(body, words_as, name, notes)
    elif wordless.is_unspaced_script(body) or wordless.rows_are_prose(body):
        words = _words(body, name, notes, as_prose=True)
    else:
        # In a row of glyphs a point is a glyph, and so is a question mark.
        words = Tokens(_chunks(body, name), "glyphs", DAMAGED)
    stream = words.stream
    if not glyphs:
        require_within_limit(sum(len(word) * count for word, count in stream.tally().items()), name)
    return Tokens(stream.rewrite(glyph_pattern(glyphs).findall), "characters", words.unreadable)


def _chunks(body: str, name: str) -> Stream:
    chunks = Stream.split(body)
    types = normalised(chunks.types, name)
    # Chunks that this makes equal become one in the rewriting that follows.
    return replace(chunks, types=types)


def _words(body: str, name: str, notes: list[str], as_prose: bool = False) -> Tokens:
    has_letters = as_prose or _is_mostly_letters(body)
    decided: list[str] = []
    as_written = apparatus.strip_tags(body, notes)
    body = apparatus.strip_chapter_numbers(as_written, decided)
    chunks = _chunks(body, name)
    if not as_prose and wordless.are_signs(chunks):
        return _signs(chunks, notes)
    if not has_letters and not _BESIDES_NUMBERS.search(body):
        return _marking_gaps(_glyph_words(chunks), "glyphs")
    census = Census(chunks)
    if not has_letters or (not as_prose and "@" in body and _RARE_GLYPH.search(body)):
        marks = signs_as_glyphs(census, ";" if has_letters else "").having(Role.PUNCTUATION)
        notes += [f"Read these signs as punctuation: {' '.join(marks)}"] if marks else []
        return _marking_gaps(_glyph_words(chunks, marks), "glyphs")

    signs = decide_signs(census, as_prose)
    if signs.keeps_case:
        decided = []
        chunks = _chunks(apparatus.strip_remarks(as_written, decided), name)
        census = Census(chunks)
        signs = replace(decide_signs(census), keeps_case=True)
    notes += decided
    if signs.keeps_case and not signs.punctuated:
        points = "".join(point for point in _POINTS if signs.roles.get(point) is not Role.LETTER)
        return _marking_gaps(_glyph_words(chunks, points), "glyphs")
    numbers = not as_prose and prose.numbers_are_words(chunks, census)
    notes += _notes_on(signs, chunks, numbers)
    words = prose.cut_words(chunks, census, signs, numbers, notes)
    return _marking_gaps(words, "glyphs" if signs.keeps_case else "prose")


def _is_mostly_letters(body: str) -> bool:
    sample = sample_of(body)
    characters = _RULE.sub("", "".join(sample[:: len(sample) // _GLANCE + 1].split()))
    return len(LETTER.findall(characters)) > _FEW_LETTERS * len(characters)


def _glyph_words(chunks: Stream, points: str = _POINTS) -> Stream:
    """Whatever stands between spaces and points, exactly as written."""
    spelt = "".join(chunks.types)
    is_clean = spelt.isascii() and spelt.isprintable() and not any(point in spelt for point in points)
    if is_clean and len({"", *chunks.types}) > len(chunks.types):
        return chunks
    return chunks.rewrite(re.compile(rf"\n|[^{re.escape(points)}{_BLANKS}]+").findall)


def _signs(chunks: Stream, notes: list[str]) -> Tokens:
    """A point may belong to a sign's name, but not where it follows a number, or in a list."""
    signs = _glyph_words(chunks, "")
    is_list = signs.counts[[sign[1:].endswith(",") for sign in signs.types]].sum() > _MOST * len(signs.codes)
    comma = re.compile(r"(?<=.)[,;.]$" if is_list else r"(?<=\d)[,;.]$")
    signs = signs.respell(comma.sub("", sign) for sign in signs.types)
    return _marking_gaps(wordless.without_headings(signs, notes), "signs")


def _marking_gaps(words: Stream, tokenising: str) -> Tokens:
    """`?` is an unreadable glyph, unless the words that hold it recur as other words do."""
    spelt = "".join(words.types)
    if UNREADABLE in spelt and _is_a_glyph(words.tally()):
        return Tokens(words, tokenising, DAMAGED)
    if DAMAGED in spelt:
        words = words.respell(word.replace(DAMAGED, UNREADABLE) for word in words.types)
    return Tokens(words, tokenising)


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
