"""The lines of a transliteration: IVTFF 1.x and 2.0, and the locus styles that came before."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from voytui.errors import VoytuiError
from voytui.options import FILTERS, ReadingOptions
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.transcribers import choose_transcriber
from voytui.text.formats.transcription import Transcription
from voytui.text.model import Columns
from voytui.text.notation import Notation, looks_like_eva, plain_words, uses_ivtff_marks, without_comments
from voytui.text.selection import select_lines, take_lines
from voytui.text.source import Source

_HEADER = re.compile(r"\s{0,200}#=IVTFF(?: (.{4})(?: +(\d\.\d))?)?")
_LOCUS = re.compile(r"<(\w[\w+-]{0,40})(?:\.([\w.-]{1,80}))?(?:,.(\w\w))?(?:;(\w))?>")
_KNOWN_LOCUS = re.compile(r"<(?:f?\d{1,3}[rv]\d?\b|fRos|[A-Z]{2}\d{3}[;>]|\w{1,12}\.\d+,.\w\w[;>])", re.I)
_BARE_LOCUS = re.compile(
    r"(?im)^[ \t]*+(f\d{1,3}[rv][\drv+-]{0,9}\.[\w.]{1,20}(?:,.\w\w)?(?:;\w)?):?(?=[ \t])"
)
# Where a file without a last line end was joined to the next. Comments may cite loci, and are passed over.
_COMMENT_OR_NEW_LINE = re.compile(
    r"<![^>]*+>?|\{[^{}]*+\}|(#=IVTFF|(?<=[-=>])#\s|<(?:f?\d{1,3}[rv][\drv+-]{0,9}|fRos)(?:\.[^<>\s]{1,90})?>)"
)
_MAY_BE_JOINED = re.compile(r"<[f\d]|#[=\s]")
_SHORT_LOCUS = re.compile(r"([A-Z])([A-Z])\d{3}")
_VARIABLE = re.compile(r"\$(\w)=(\S)")
_INLINE_VARIABLE = re.compile(r"<@(\w)=(.)>")
_NAMED_VARIABLES = {"currier": "L", "hand": "H", "section": "I", "quire": "Q", "bifolio": "B"}
_LINES_SEARCHED = 20_000
_LINES_THAT_TELL = 200
_SPACES_A_MARK = 3
"""Prose has more spaces than this to each point or comma. A transliteration parts words with them."""
# Zandbergen's Super Transliteration Alphabet writes a glyph as its family's capital and one more sign.
_STA_GLYPH = re.compile(r"[A-Z][0-9a-z]")
_STA_TEXT = re.compile(r"(?:[A-Z][0-9a-z]|[\s?])++")
_STA_UNREADABLE = "Z1"


@dataclass
class _Loci:
    """A row for each locus. Rows of one page share one dictionary of variables."""

    rows: list[tuple[str, str, str, str, str, int]] = field(default_factory=list)
    variables: list[dict[str, str]] = field(default_factory=lambda: [{}])
    comments: int = 0
    strays: int = 0
    typed: bool = False


def _recognises(source: Source, _: ReadingOptions) -> bool:
    if _HEADER.match(source.body):
        return True
    stripped = (line[0].strip() for line in islice(re.finditer(".+", source.body), _LINES_SEARCHED))
    lines = list(islice((line for line in stripped if line and line[0] != "#"), _LINES_THAT_TELL))
    with_locus = sum(bool(_KNOWN_LOCUS.match(line) or _BARE_LOCUS.match(line)) for line in lines)
    return 2 * with_locus >= max(1, len(lines)) and not _is_prose(lines)


def _is_prose(lines: list[str]) -> bool:
    """An edition may label its lines by folio too. Its commas and points have a space after them."""
    written = without_comments("\n".join(lines))
    spaced = len(re.findall(r"[^\s.,][.,] (?=\w)", written))
    dotted = sum(len(re.findall(r"[^\W\d][.,][^\W\d]", line.partition(" ")[2] or line)) for line in lines)
    return spaced > dotted and written.count(" ") > _SPACES_A_MARK * (spaced + dotted)


def _read(source: Source, options: ReadingOptions) -> Transcription:
    body = source.body
    loci = _parse(_BARE_LOCUS.sub(r"<\1>", body) if _BARE_LOCUS.search(body, 0, HEAD) else body, source.name)
    if not loci.rows:
        raise VoytuiError(f"{source.name} has no loci with text. A line should begin like <f1r.1,@P0>.")
    header = _HEADER.match(body)
    alphabet, version = header.groups() if header else (None, None)
    notes = [f"IVTFF {version or '1.x'}, alphabet {alphabet or 'not named'}."] if header else []
    if loci.comments:
        notes.append(f"Left out {loci.comments:,} comment lines.")
    if loci.strays:
        notes.append(f"Left out {loci.strays:,} lines without a locus, before or after the transliteration.")

    lines, transcribers = _table(loci)
    transcriber = choose_transcriber(transcribers, options.transcriber, notes)
    chosen = np.array(transcribers) == (transcriber or "")
    lines = {column: values[chosen] for column, values in lines.items()}
    notation = _notation("\n".join(lines["source"]), alphabet, version, loci.typed, bool(transcriber))
    lines["paragraph"] = _paragraphs(lines, notation)
    lines = take_lines(lines, select_lines(lines, options, notes))

    words, decided = plain_words("\n".join(lines["source"]), notation, options.uncertain_spaces)
    notes += decided
    _refuse_unknown_marks(words, lines, source.name)
    glyphs: tuple[str, ...] = ()
    if alphabet == "STA1" or (not alphabet and _STA_TEXT.fullmatch(words) and re.search(r"\d", words)):
        words = words.replace(_STA_UNREADABLE, "?")
        glyphs = tuple(sorted(set(_STA_GLYPH.findall(words))))
        notes.append(
            f"Read each pair of characters as one glyph of STA, and {_STA_UNREADABLE} as unreadable."
        )
    lines["source"] = np.array(words.split("\n"), object)
    return Transcription(
        words,
        "ivtff",
        lines,
        tuple(notes),
        tokens="glyphs",
        glyphs=glyphs,
        obeyed=(*FILTERS, "transcriber"),
        transcriber=transcriber,
    )


def _table(loci: _Loci) -> tuple[dict[str, np.ndarray], tuple[str, ...]]:
    """The columns of every locus, and each one's transcriber."""
    texts, labels, pages, kinds, transcribers, states = zip(*loci.rows, strict=True)
    lines = {
        "source": np.array(texts, object),
        "label": np.array(labels),
        "page": np.array(pages),
        "loci": np.array(kinds),
    }
    state_of = np.array(states)
    for letter in sorted({*_NAMED_VARIABLES.values(), *(key for state in loci.variables for key in state)}):
        values = np.array([state.get(letter, "").strip("@") for state in loci.variables])
        lines[f"${letter}"] = values[state_of]
    lines |= {column: lines[f"${letter}"] for column, letter in _NAMED_VARIABLES.items()}
    # `$B` counts within the quire, so the quire's letter goes before it.
    lines["bifolio"] = np.where(lines["$B"] == "", "", np.strings.add(lines["$Q"], lines["$B"]))
    return lines, transcribers


def _refuse_unknown_marks(words: str, lines: Columns, name: str) -> None:
    for mark in "<>[]":
        if mark in words:
            label = lines["label"][words.count("\n", 0, words.index(mark))]
            raise VoytuiError(f"{name} has an unmatched or unknown mark {mark} at {label}. Mend that line.")


def _parse(body: str, name: str) -> _Loci:
    loci = _Loci()
    page = ""
    stray_line = None
    for number, line in _whole_lines(body):
        if line[0] == "#" and not line.startswith("## <"):
            loci.comments += 1
            continue
        locus = _LOCUS.match(line, 3 if line[0] == "#" else 0)
        if not locus:
            loci.strays += 1
            stray_line = stray_line or (number if loci.rows else None)
            continue
        if stray_line:
            raise VoytuiError(
                f"Line {stray_line} of {name} has no locus. Join it to the line above, or start it with #."
            )
        folio, place, kind, transcriber = locus.groups("")
        text = line[locus.end() :].lstrip()
        label = f"{folio}.{place}"
        implied = {}
        if not place and (short := _SHORT_LOCUS.fullmatch(folio)):
            label = folio
            place = label[2:]
            folio = label[:2]
            implied = {"Q": short[1], "P": short[2]}
        if not place:
            implied = dict(_VARIABLE.findall(text))
        if folio != page or not place:
            page = folio
            loci.variables.append(implied)
        if "<@" in text:
            loci.variables.append(loci.variables[-1] | dict(_INLINE_VARIABLE.findall(without_comments(text))))
        if place and text and line[0] != "#":
            loci.typed = loci.typed or bool(kind)
            kind = kind or (place[0] if place[0].isalpha() else "")
            loci.rows.append((text, label, page, kind, transcriber, len(loci.variables) - 1))
    return loci


def _whole_lines(body: str) -> Iterator[tuple[int, str]]:
    """Numbered lines that are not blank, with continuation lines joined and run-together lines parted."""
    if "/" in body:
        body = re.sub(r"/[^\S\n]*+\n\s*+/", "", body)
    for number, line in enumerate(map(str.strip, body.split("\n")), 1):
        start = 0
        if line.startswith("<") and _MAY_BE_JOINED.search(line, 1):
            for found in _COMMENT_OR_NEW_LINE.finditer(line, 1):
                if found[1] and line[start] != "#":
                    yield number, line[start : found.start()].rstrip()
                    start = found.start()
        if line:
            yield number, line[start:]


def _notation(
    text: str, alphabet: str | None, version: str | None, typed: bool, interlinear: bool
) -> Notation:
    current = (version or "") >= "2.0"
    return Notation(
        old=not (typed or current or uses_ivtff_marks(text)),
        fillers=not current and alphabet != "v101" and (interlinear or looks_like_eva(text)),
    )


def _paragraphs(lines: Columns, notation: Notation) -> np.ndarray:
    """Paragraphs end at their mark and with the page. Labels, circles and radii stand alone."""
    source = lines["source"].tolist()
    ends = np.array(["<$>" in text or (notation.old and text[-1] == "=") for text in source])
    alone = np.isin(lines["loci"].astype("U1"), ("L", "C", "R"))
    starts = alone | np.array(["<%>" in text for text in source])
    starts[1:] |= (ends | alone)[:-1] | (lines["page"][1:] != lines["page"][:-1])
    return np.cumsum(starts)


READER = Reader("IVTFF", _recognises, _read)
