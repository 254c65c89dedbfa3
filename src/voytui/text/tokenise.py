"""Choose between prose and glyphs, and cut a text into words."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace

import regex

from voytui.errors import VoytuiError
from voytui.text import prose
from voytui.text.glyphs import GLYPH
from voytui.text.plain import sample_of
from voytui.text.stream import BREAK, Stream

_INVISIBLE = "\xad\u034f\u061c\u200e\u200f\u202a-\u202e\u2060-\u2069"
_FIRST_LIGATURE = "\ufb00"
_PRESENTATION = re.compile(f"[{_INVISIBLE}{_FIRST_LIGATURE}-\ufdef\ufe70-\ufefc]")
_SEPARATORS = r" .,\xb7\u1361\u16eb-\u16ed\u2e31\u200b\x00-\x1f\x7f-\x9f\ud800-\udfff"
_GLYPH_WORD = re.compile(rf"\n|[^{_SEPARATORS}]+")
_MARK_PILE = regex.compile(r"\p{M}{200}")

_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")
_LETTER = regex.compile(f"[{prose.LETTERS}]")
_NUMBER = regex.compile(r"\p{P}*+\p{N}[\p{N}\p{P}]*+")
_SENTENCE_END = regex.compile(r"\p{Term}[\p{Pe}\p{Pf}\"']*+$")
_NOT_PROSE = regex.compile(
    rf"""[{prose.SIGNS}] | (?![\u02c2-\u02ff`\xb4\ufffd])\p{{S}} | \p{{Ll}}\p{{Lu}} | \p{{L}}\d | \d\p{{L}}
    | [\p{{L}}\d](?![-'’_/\xb7\u05be\u05f3\u05f4\u055a-\u055f\u1361\u16eb-\u16ed\p{{Pd}}.,…]|"\p{{Hebrew}})
      \p{{P}}\p{{L}}""",
    regex.VERBOSE,
)
_SIGN_AS_LETTER = regex.compile(r"\p{L}(?:(?![\u02c2-\u02ff`\xb4\ufffd])[\d\p{S}&%#@])++\p{L}")
_LINE_NUMBERS = re.compile(r"\n(?:[ \t]*+\d[\d.:]*+){1,2}(?=[ \t]++[^\W\d])")
_FOLIO_MARK = re.compile(r"[\[(](?:f(?:ol)?\.? ?)?\d{1,4}[rv][ab]?[\])]")
_DIVIDERS = "•∙⋅‧"
_RARE_GLYPH = re.compile(r"@\d{3};")
_EDGE_SIGN = regex.compile(r"^[-?]|-$|\d")


def require_word_spaces(body: str, name: str) -> None:
    sample = "" if body.isascii() else sample_of(body)
    spaces = sample.count(" ")
    unspaced = len(_UNSPACED.findall(sample)) if len(sample) > 15 * spaces else 0
    if 2 * unspaced > len(sample) - spaces and unspaced > max(15 * spaces, 3 * len(sample.split())):
        raise VoytuiError(
            f"{name} has no word spaces, as is usual in its script. "
            "Use --tokens characters to treat each character as a word."
        )


def choose_tokenising(body: str) -> str:
    """`glyphs` where reading as prose would lose or merge much of the text."""
    sample = prose.with_supplied_letters(_with_plain_dividers(sample_of(body)))
    sample = _LINE_NUMBERS.sub("\n", "\n" + _FOLIO_MARK.sub("", sample))
    chunks = Counter(sample.split())
    total = chunks.total()
    unusual = {chunk: count for chunk, count in chunks.items() if not (chunk.isalpha() and chunk.islower())}
    doubtful = {chunk: count for chunk, count in unusual.items() if not _is_plain_word(chunk)}
    numbers = sum(count for chunk, count in doubtful.items() if _NUMBER.fullmatch(chunk))
    odd = sum(count for chunk, count in doubtful.items() if _NOT_PROSE.search(chunk))
    if numbers > 0.5 * total or numbers > max(0.25 * total, 50) or odd > 0.2 * total:
        return "glyphs"
    if sum(count for chunk, count in doubtful.items() if _SIGN_AS_LETTER.search(chunk)) > max(
        0.015 * total, 3
    ):
        return "glyphs"
    if _RARE_GLYPH.search(sample) or not _LETTER.search(sample):
        return "glyphs"
    # Without punctuation, a rare odd sign is a rare glyph and not an accident.
    sentence_ends = sum(
        count for chunk, count in unusual.items() if chunk[-1] in ".," or _SENTENCE_END.search(chunk[-8:])
    )
    if len(chunks) >= 100 and sentence_ends < 0.003 * total:
        odd += sum(n for chunk, n in unusual.items() if _EDGE_SIGN.search(chunk) and _LETTER.search(chunk))
        return "glyphs" if odd > 0.0005 * total else "prose"
    return "prose"


def _with_plain_dividers(body: str) -> str:
    """Signs that are typed for the interpunct become spaces."""
    return (
        regex.sub(rf"[{_DIVIDERS}](?<=\p{{L}}.)(?=\p{{L}})", " ", body)
        if any(map(body.__contains__, _DIVIDERS))
        else body
    )


def _is_plain_word(chunk: str) -> bool:
    letters = chunk.rstrip(".,;:!?")
    return letters.isalpha() and letters[1:].islower()


def tokenise(body: str, tokenising: str, name: str, notes: list[str]) -> Stream:
    """Words as `prose` or `glyphs`. Adds notes on what was left out."""
    body, numerals, folios = _with_plain_dividers(body), 0, 0
    if tokenising == "prose":
        body, folios = _FOLIO_MARK.subn("", body) if "[" in body or "(" in body else (body, 0)
        body, numerals = prose.prepare(body)
    chunks = Stream.split(body)
    # Chunks that this makes equal become one in the rewriting that follows.
    chunks = replace(chunks, types=_normalise(chunks.types, name))
    if tokenising == "glyphs":
        spelt = "".join(chunks.types)
        is_done = spelt.isprintable() and "." not in spelt and "," not in spelt
        return chunks if is_done and body.isascii() else chunks.rewrite(_GLYPH_WORD.findall)
    numbers, symbols, cut = numerals + folios, 0, 0
    for chunk, count in zip(chunks.types, chunks.counts.tolist(), strict=True):
        if chunk[1:-1].isalpha():
            continue
        if _SIGN_AS_LETTER.search(chunk):
            cut += count
        elif not (chunk[:1].isalpha() or _LETTER.search(chunk)):
            numbers += count * any(map(str.isnumeric, chunk))
            symbols += count * any(unicodedata.category(sign)[0] == "S" for sign in set(chunk))
    for count, kind in (
        (numbers, "numbers"),
        (symbols, "free-standing symbols"),
        (cut, "digits or signs inside words"),
    ):
        if count:
            notes.append(f"Left out {count:,} {kind}; --tokens glyphs would keep them.")
    return prose.prose_words(chunks, notes)


def split_characters(words: Stream) -> Stream:
    return words.rewrite(GLYPH.findall)


def _plain_form(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0]) if found[0] >= _FIRST_LIGATURE else ""


def _normalise(chunks: list[str], name: str) -> list[str]:
    types = BREAK.join(chunks)
    if types.isascii():
        return chunks
    types = _PRESENTATION.sub(_plain_form, types)
    # Unicode normalisation takes quadratic time on a pile of marks.
    if max(map(len, chunks)) >= 200 and _MARK_PILE.search(types):
        raise VoytuiError(f"{name} has 200 or more combining marks on one letter. Check its encoding.")
    return unicodedata.normalize("NFC", types).split(BREAK)
