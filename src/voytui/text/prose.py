"""Words in ordinary writing: lower-cased runs of letters and marks."""

import re
from functools import cache

import regex

from voytui.text.stream import BREAK, Stream

# Private-use glyphs and the signs of alchemy and astrology stand for letters or words in manuscripts.
SIGNS = r"\p{Co}\u2609-\u260d\u263d-\u2653\u26b3-\u26bc\U0001f700-\U0001f77f"
LETTERS = rf"\p{{L}}\p{{M}}\u02c2-\u02ff\ua700-\ua721\ua789\ua78a\ufffd{SIGNS}"
# Armenian stress and question marks, the Hebrew geresh and the zero-width joiner may also end a word.
_WITHIN = rf"{LETTERS}\u055a-\u055c\u055e\u055f\u05f3\u200d"
_WRAP = "\x01"
_JOINER = (
    rf"[-'\u05be\u05f4\u200c{_WRAP}]|'-|-'|''(?=\p{{Ll}})|(?<=l)·(?=l)|(?<=\p{{Hebrew}})\"(?=\p{{Hebrew}})"
)
# The second branch is only a short cut for the commonest case.
_WORD = regex.compile(
    rf"\n|[a-zà-öø-ÿа-я]++(?=[.,;:]?\n)|'?[{LETTERS}][{_WITHIN}]*+(?:(?:{_JOINER})[{LETTERS}][{_WITHIN}]*+)*+'?"
)
_LINE_END_HYPHEN = re.compile(
    r"([-\u2010\u2011\xac\xad])([^\S\n]*+\n\s*+(?:\d{1,4}[^\S\n]*+\n\s*+)?)([^\W\d_][^\s]*+)"
)
# Letters that an editor supplied: prin[ci]pio, uer(bum). One letter at a word's end is a footnote's mark.
_SUPPLIED = regex.compile(r"[\[(⟨](?:(\p{Ll}{1,12})[\])⟩](?=\p{Ll})|(?<=\p{L}.)(\p{Ll}{2,12})[\])⟩])")
_NUMERAL_HEADING = re.compile(
    r"\n[ \t]*+((?i:chapter|book|part|canto|chapitre|cap[ií]t[uo]lo|caput|kapitel|liber) )?([IVXLC]{1,8})"
    r"(?=\.?[ \t]*+\n|(?(1)[.:]|(?!)))"
)


def prepare(body: str) -> tuple[str, int]:
    """Mark words that were broken at a line's end, and drop (and count) Roman chapter numbers."""
    body = _LINE_END_HYPHEN.sub(_carry_up, body)
    numerals = [heading[2] for heading in _NUMERAL_HEADING.finditer(f"\n{body}\n")]
    # A lone "I" is a word, and a text made of numerals is a code.
    if "II" not in numerals or len(numerals) * 50 > len(body) + 500:
        return body, 0
    return _NUMERAL_HEADING.sub(lambda heading: f"\n{heading[1] or ''}", f"\n{body}\n")[1:-1], len(numerals)


def with_supplied_letters(text: str) -> str:
    return _SUPPLIED.sub(r"\1\2", text) if any(map(text.__contains__, "[(⟨")) else text


def _carry_up(match: re.Match[str]) -> str:
    hyphen, gap, tail = match.groups()
    before = match.string[max(0, match.start() - 1) : match.start()]
    if not _is_letter(before) or (gap.count("\n") > 1 and not tail[0].islower()):
        return match[0]
    return ("" if hyphen in "\xac\xad" else _WRAP) + tail + gap


@cache
def _is_letter(character: str) -> bool:
    return bool(regex.match(f"[{LETTERS}]", character))


def prose_words(chunks: Stream, notes: list[str]) -> Stream:
    """Adds notes on what was decided for this text."""
    turkish = _has_dotless_i(chunks)
    if turkish:
        notes.append("Lower-cased I as ı, as in Turkish.")
    words = chunks.rewrite(lambda types: _WORD.findall(_fold(with_supplied_letters(types), turkish)))
    keep_first, keep_last = _apostrophe_is_a_letter(words)
    if keep_first or keep_last:
        notes.append("The apostrophe is a letter in this spelling, and was kept at the edge of words.")
    spellings = as_found = BREAK.join(["", *words.types, ""])
    if not keep_first:
        spellings = spellings.replace(f"{BREAK}'", BREAK)
    if not keep_last:
        spellings = spellings.replace(f"'{BREAK}", BREAK)
    if spellings != as_found:
        words = words.respell(spellings.split(BREAK)[1:-1])
    return _mend_wrapped(words, notes) if _WRAP in spellings else words


def split_compounds(words: Stream) -> Stream:
    """An apostrophe that is a letter stays at the edge of its word."""
    return words.rewrite(regex.compile(r"\n|(?:(?<![^\n])')?[^-'\u05be\n]++(?:'(?=[-\n]))?").findall)


def word_pattern(word: str, tokenising: str) -> regex.Pattern[str]:
    """Finds a word in a line as it was written."""
    if tokenising == "characters":
        return regex.compile(regex.escape(word))
    if tokenising != "prose":
        return regex.compile(rf"(?<![^\s.,]){regex.escape(word[:200])}(?![^\s.,=-])")
    variants = {"'": "['’‘`\xb4]", "-": "[-\u2010\u2011]", "ı": "[ıI]", "i": "[iİ]"}
    spelt = "".join(variants.get(sign) or regex.escape(sign) for sign in word[:200])
    return regex.compile(rf"(?<![{LETTERS}][-'’]?){spelt}(?![-'’]?[{LETTERS}])", regex.IGNORECASE)


def _fold(types: str, turkish: bool) -> str:
    if turkish:
        types = re.sub(r"(?m)I(?!$)|(?<=\w)I", "ı", types)
    types = types.replace("İ", "i").lower()
    for variant, usual in (("’", "'"), ("‘", "'"), ("\u2010", "-"), ("\u2011", "-"), ("\u05f4", '"')):
        types = types.replace(variant, usual)
    return re.sub(r"[`\xb4](?<=\w.)(?=\w)", "'", types)


def _has_dotless_i(chunks: Stream) -> bool:
    types = BREAK.join(chunks.types)
    signs = types.count("ı") + len(re.findall(r"İ(?<=\wİ)", types))
    return signs * 8 > types.count("i") + types.count("I")


def _apostrophe_is_a_letter(words: Stream) -> tuple[bool, bool]:
    """At the start of words, and at the end. Quotes come in pairs; a letter favours one end."""
    marked = [pair for pair in zip(words.types, words.counts.tolist(), strict=True) if "'" in pair[0]]
    first = [count for word, count in marked if word[0] == "'"]
    last = [count for word, count in marked if word[-1] == "'" and word[-2] != "s"]
    total = len(words.codes)
    keep_last = len(last) >= 4 and sum(last) > max(0.015 * total, 2 * sum(first))
    # Dialogue opens up to one word in twenty with a quote, and closes after the punctuation.
    keep_first = len(first) >= 50 and sum(first) > max(0.12 * total, 2 * sum(last))
    return keep_first, keep_last


def _mend_wrapped(words: Stream, notes: list[str]) -> Stream:
    """`exam-ple` across a line's end is `example` where the text has that elsewhere."""
    wrapped = [code for code, word in enumerate(words.types) if _WRAP in word]
    counts = dict(zip(words.types, words.counts.tolist(), strict=True))
    spellings, mended = list(words.types), 0
    for code in wrapped:
        word = words.types[code]
        whole, compound = word.replace(_WRAP, ""), word.replace(_WRAP, "-")
        is_whole = counts.get(whole, 0) > counts.get(compound, 0)
        spellings[code] = whole if is_whole else compound
        mended += counts[word] * is_whole
    total = sum(counts[words.types[code]] for code in wrapped)
    notes.append(f"Joined {total:,} words broken at a line's end; {total - mended:,} kept their hyphen.")
    return words.respell(spellings)
