"""The lines of a transliteration: IVTFF 1.x and 2.0, and the locus styles that came before."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.model import Columns
from voytui.text.notation import Notation, looks_like_eva, plain_words, uses_ivtff_marks, without_comments
from voytui.text.selection import select_lines

_HEADER = re.compile(r"\s{0,200}#=IVTFF(?: (.{4})(?: +(\d\.\d))?)?")
_LOCUS = re.compile(r"<(\w{1,12})(?:\.([\w.]{1,20}))?(?:,.(\w\w))?(?:;(\w))?>")
_KNOWN_LOCUS = re.compile(r"<(?:f?\d{1,3}[rv]\d?\b|fRos|[A-Z]{2}\d{3}[;>]|\w{1,12}\.\d+,.\w\w[;>])", re.I)
_BARE_LOCUS = re.compile(r"(?im)^[ \t]*+(f\d{1,3}[rv]\d?\.[\w.]{1,20}(?:,.\w\w)?(?:;\w)?):?(?=[ \t])")
_SHORT_LOCUS = re.compile(r"([A-Z])([A-Z])\d{3}")
_VARIABLE = re.compile(r"\$(\w)=(\S)")
_INLINE_VARIABLE = re.compile(r"<@(\w)=(.)>")
_NAMED_VARIABLES = {"currier": "L", "hand": "H", "section": "I", "quire": "Q", "bifolio": "B"}


@dataclass
class _Loci:
    """A row for each locus. Rows of one page share one dictionary of variables."""

    rows: list[tuple[str, str, str, str, str, int]] = field(default_factory=list)
    variables: list[dict[str, str]] = field(default_factory=lambda: [{}])
    comments: int = 0
    strays: int = 0
    typed: bool = False


def is_transliteration(body: str) -> bool:
    if _HEADER.match(body):
        return True
    stripped = (line[0].strip() for line in islice(re.finditer(".+", body), 20_000))
    lines = list(islice((line for line in stripped if line and line[0] != "#"), 200))
    return 2 * sum(bool(_KNOWN_LOCUS.match(line) or _BARE_LOCUS.match(line)) for line in lines) >= max(
        1, len(lines)
    )


def read_transliteration(
    body: str, options: ReadingOptions, name: str
) -> tuple[str, Columns, str | None, list[str]]:
    """The chosen lines as spaced words, their table, the transcriber and notes."""
    loci = _parse(_BARE_LOCUS.sub(r"<\1>", body) if _BARE_LOCUS.search(body[:20_000]) else body, name)
    if not loci.rows:
        raise VoytuiError(f"{name} has no loci with text. A line should begin like <f1r.1,@P0>.")
    texts, labels, pages, kinds, transcribers, states = zip(*loci.rows, strict=True)
    lines = {
        "source": np.array(texts, object),
        "label": np.array(labels),
        "page": np.array(pages),
        "loci": np.array(kinds),
    }
    state_of = np.array(states)
    for letter in {*_NAMED_VARIABLES.values(), *(key for state in loci.variables for key in state)}:
        lines[f"${letter}"] = np.array([state.get(letter, "").strip("@") for state in loci.variables])[
            state_of
        ]
    lines |= {column: lines[f"${letter}"] for column, letter in _NAMED_VARIABLES.items()}

    header = _HEADER.match(body)
    alphabet, version = header.groups() if header else (None, None)
    notes = [f"IVTFF {version or '1.x'}, alphabet {alphabet or 'not named'}."] if header else []
    if loci.comments:
        notes.append(f"Left out {loci.comments:,} comment lines.")
    if loci.strays:
        notes.append(f"Left out {loci.strays:,} lines without a locus, before or after the transliteration.")
    transcriber = _choose_transcriber(transcribers, options.transcriber, notes)
    chosen = np.array(transcribers) == (transcriber or "")
    lines = {column: values[chosen] for column, values in lines.items()}
    notation = _notation("\n".join(lines["source"]), alphabet, version, loci.typed, bool(transcriber))
    lines["paragraph"] = _paragraphs(lines, notation)
    kept = select_lines(lines, options, notes)
    lines = {column: values[kept] for column, values in lines.items()}
    words, decided = plain_words("\n".join(lines["source"]), notation, options.uncertain_spaces)
    for mark in "<>[]":
        if mark in words:
            label = lines["label"][words.count("\n", 0, words.index(mark))]
            raise VoytuiError(f"{name} has an unmatched or unknown mark {mark} at {label}. Mend that line.")
    lines["source"] = np.array(words.split("\n"), object)
    return words, lines, transcriber, notes + decided


def _parse(body: str, name: str) -> _Loci:
    loci, page, stray_line = _Loci(), "", None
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
        label, implied = f"{folio}.{place}", {}
        if not place and (short := _SHORT_LOCUS.fullmatch(folio)):
            label, folio, place, implied = folio, folio[:2], folio[2:], {"Q": short[1], "P": short[2]}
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


def _whole_lines(body: str) -> list[tuple[int, str]]:
    """Numbered lines that are not blank, with continuation lines joined."""
    if "/" in body:
        body = re.sub(r"/[^\S\n]*+\n\s*+/", "", body)
    return [(number, line) for number, line in enumerate(map(str.strip, body.split("\n")), 1) if line]


def _choose_transcriber(codes: tuple[str, ...], wanted: str | None, notes: list[str]) -> str | None:
    counts = Counter(codes)
    present = ", ".join(f"{code} ({count:,} loci)" for code, count in counts.most_common() if code)
    if wanted and wanted not in counts and wanted.upper() not in counts:
        remedy = f"It has {present}." if present else "It holds a single reading: leave the option out."
        raise VoytuiError(f"The file has no transcriber {wanted}. {remedy}")
    chosen = (wanted if wanted in counts else wanted.upper()) if wanted else counts.most_common(1)[0][0]
    if present:
        why = "as asked" if wanted else "the most complete"
        others = len(codes) - counts[chosen]
        notes.append(f"Read transcriber {chosen or '(unnamed)'}, {why}; left out {others:,} lines by others.")
    return chosen or None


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
