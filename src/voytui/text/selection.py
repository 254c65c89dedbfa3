"""Choose a transliteration's lines by page, scribe, section and the like."""

import re

import numpy as np

from voytui.arrays import Bools, Ints
from voytui.errors import VoytuiError
from voytui.options import FILTERS, PART_KINDS, ReadingOptions, flag
from voytui.text.model import Columns

SECTIONS = {
    "A": "astronomical",
    "B": "biological",
    "C": "cosmological",
    "H": "herbal",
    "P": "pharmaceutical",
    "S": "stars",
    "T": "text only",
    "Z": "zodiac",
}
QUIRES = {letter: number for number, letter in enumerate("ABCDEFGHIJKLMNOPQRST", 1)}
"""IVTFF writes a quire's number as a letter."""
_LOCI = {"P": "Paragraphs", "L": "Labels", "C": "Circular text", "R": "Radial text"}
_FOLIO = re.compile(r"f?0*(\d{1,6})(?:([rv])(\d)?)?", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"\d+[rv]?$")


def select_lines(lines: Columns, options: ReadingOptions, notes: list[str]) -> Ints:
    """The rows that pass every filter, in the order of `--pages`. Adds a note for each filter."""
    kept = np.ones(len(lines["label"]), bool)
    turn = np.zeros(len(kept), int)
    for name in FILTERS:
        if not (wanted := options.listed(name)):
            continue
        values = lines["page" if name == "pages" else name]
        passing = np.zeros_like(kept)
        for number, item in enumerate(wanted):
            matching = _in_pages(values, item) if name == "pages" else _matching(values, item, name)
            if not matching.any():
                raise VoytuiError(
                    f"{flag(name)} {item} selects nothing. The file has {_present(values, name)}."
                )
            if name == "pages":
                turn[matching & ~passing] = number
            passing |= matching
        asked = f"{flag(name)} {','.join(wanted)}"
        if not (kept & passing).any():
            raise VoytuiError(
                f"{asked} selects nothing with the other filters, which leave {_present(values[kept], name)}."
            )
        notes.append(f"{asked} left out {np.count_nonzero(kept & ~passing):,} lines.")
        kept &= passing
    rows = np.flatnonzero(kept)
    return rows[np.argsort(turn[rows], kind="stable")]


def take_lines(lines: Columns, rows: Ints) -> dict[str, np.ndarray]:
    """The table of these rows. If they are out of order, a column `file_row` keeps where each stood."""
    taken = {column: values[rows] for column, values in lines.items()}
    return taken | {"file_row": rows} if (np.diff(rows) < 0).any() else taken


def kinds_in(by: str, allowed: tuple[str, ...] = PART_KINDS) -> list[str]:
    """The kinds of part that `--by` names, with commas between them."""
    kinds = list(dict.fromkeys(kind.strip() for kind in by.split(",")))
    if not set(kinds) <= set(allowed):
        raise VoytuiError(f"--by cannot be {by!r}: it must be one or more of {', '.join(allowed)}.")
    return kinds


def part_marks(lines: Columns, kind: str) -> np.ndarray:
    """Each line's mark of this kind, or "". Of a locus, only the general type: P for P0 and P1."""
    marks = lines.get("loci" if kind == "locus" else kind, np.full(len(lines["label"]), ""))
    return marks.astype("U1") if kind == "locus" else marks


def part_title(kind: str, mark: str) -> str:
    """The name of the part that has this mark, such as `Hand 2` or `Herbal`."""
    if kind == "section" and mark in SECTIONS:
        return SECTIONS[mark].title()
    if kind == "locus" and mark in _LOCI:
        return _LOCI[mark]
    if kind == "quire" and mark in QUIRES:
        return f"Quire {mark} ({QUIRES[mark]})"
    return f"{kind.title()} {mark}"


def _matching(values: np.ndarray, item: str, name: str) -> Bools:
    if name == "section":
        item = next((code for code, title in SECTIONS.items() if title == item.lower()), item)
    if name == "quire" and item not in values:
        typed = item.upper().removeprefix("Q").lstrip("0")
        item = next((letter for letter, number in QUIRES.items() if str(number) == typed), item)
    if name == "loci":
        # A locus type such as P covers P0, P1 and Pb.
        return np.strings.startswith(np.strings.lower(values), item.lower())
    return np.asarray(np.strings.lower(values) == item.lower())


def _in_pages(pages: np.ndarray, item: str) -> Bools:
    """A page or a range: by folio number, else by name, else by the number that ends each name."""
    item = item.replace("–", "-").lower()
    unique, page_of = np.unique(np.strings.lower(pages), return_inverse=True)
    names: list[str] = unique.tolist()
    inside = _numbered(names, item)
    if inside.any():
        return inside[page_of]
    if item in names:
        return np.asarray(page_of == names.index(item))
    for dash in re.finditer("-", item):
        ends = [item[: dash.start()].strip(), item[dash.end() :].strip()]
        if set(ends) <= set(names):
            first, last = (np.flatnonzero(page_of == names.index(end)) for end in ends)
            lines = np.arange(len(pages))
            return np.asarray((first[0] <= lines) & (lines <= last[-1]))
    endings = [found[0] if (found := _LAST_NUMBER.search(name)) else "" for name in names]
    return _numbered(endings, item)[page_of]


def _numbered(names: list[str], item: str) -> Bools:
    first, _, last = item.partition("-")
    low = _bounds(first.strip())
    high = _bounds(last.strip() or first.strip())
    if not (low and high):
        return np.zeros(len(names), bool)
    return np.array([(own := _bounds(name)) is not None and low[0] <= own[0] <= high[1] for name in names])


def _bounds(page: str) -> tuple[tuple[int, str, int], tuple[int, str, int]] | None:
    """The first and last panel that a name covers, so that f67 holds f67r1 to f67v2."""
    # The Rosettes foldout has no number: it lies across f85 and f86.
    folio = _FOLIO.fullmatch("f85v" if page.lower() == "fros" else page)
    if not folio:
        return None
    number = int(folio[1])
    side = (folio[2] or "").lower()
    panel = folio[3]
    return (number, side or "r", int(panel or 0)), (number, side or "v", int(panel or 9))


def _present(values: np.ndarray, name: str) -> str:
    if name == "pages":
        return f"pages {values[0]} to {values[-1]}"
    return ", ".join(value for value in np.unique(values).tolist() if value) or f"no {name} marks"
