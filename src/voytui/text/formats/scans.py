"""What PAGE XML and ALTO share: from the lines of scanned pages to running text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import PureWindowsPath
from typing import NamedTuple

from voytui.text.formats.line_writer import HYPHENS, LineWriter, carry_word
from voytui.text.formats.transcription import Transcription
from voytui.text.formats.xml_tree import Element, children

_FURNITURE_LEFT_OUT = "Left out {:,} words of page numbers, running titles, catchwords and signatures."
# PAGE's types of region, the SegmOnto vocabulary's, and ALTO's margins.
_FURNITURE = re.compile(
    r"(?<!\S)(?:page-number|header|footer|catch-word|signature-mark|(?:Top|Bottom)Margin"
    r"|(?:Numbering|RunningTitle|QuireMarks|DigitizationArtefact)Zone)\b"
)
_ASIDE = re.compile(r"margin|footnote|endnote|caption|interlinear|GraphicZone|StampZone", re.IGNORECASE)
_DROP_CAPITAL = re.compile(r"drop.?cap", re.IGNORECASE)
_ALTO_BOX = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
_INITIAL = re.compile(r"\w\S{0,2}")
_POINT = re.compile(r"(-?\d{1,9}),(-?\d{1,9})")
_BROKEN = re.compile(rf"[^\s\d{re.escape(HYPHENS)}][{re.escape(HYPHENS)}]$")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(eq=False)
class Line:
    text: str
    element: Element
    region: Element
    kinds: str
    """The types of the line and of its region."""
    goes_on: bool = False
    """The markup says that its last word goes on in the next line."""

    @cached_property
    def box(self) -> Box | None:
        """Its place on the image, from PAGE's outline or ALTO's attributes."""
        for outline in children(self.element, "Coords"):
            if points := _POINT.findall(outline.get("points", "")):
                across, down = (list(map(int, axis)) for axis in zip(*points, strict=True))
                return Box(min(across), min(down), max(across), max(down))
        try:
            left, top, width, height = (float(self.element.get(key, "")) for key in _ALTO_BOX)
        except ValueError:
            return None
        return Box(left, top, left + width, top + height)

    @cached_property
    def is_aside(self) -> bool:
        return _ASIDE.search(self.kinds) is not None

    @property
    def is_broken(self) -> bool:
        return self.goes_on or _BROKEN.search(self.text[-2:]) is not None


class Page(NamedTuple):
    name: str | None
    image: str | None
    lines: list[Line]


def page_name(image: str | None) -> str:
    """Return the stem of an image's name, which may be a path on any system."""
    return PureWindowsPath((image or "").strip()).stem


def places_in(order: Iterable[str | None]) -> dict[str | None, int]:
    """Return the place of each id in a reading order."""
    return {name: place for place, name in enumerate(dict.fromkeys(filter(None, order)))}


def place_of(element: Element, places: Mapping[str | None, int], key: str) -> int:
    """Return an element's place. One that is not listed takes that of the one around it, or comes last."""
    names = (each.get(key) for each in (element, *element.iterancestors()))
    return next((places[name] for name in names if name in places), len(places))


def write_pages(pages: Sequence[Page], format: str) -> Transcription:
    """Return the running text of these pages, whose lines are in reading order."""
    writer = LineWriter()
    by_page = []
    for page in pages:
        lines = []
        for line in page.lines:
            line.text = line.text.strip()
            if _FURNITURE.search(line.kinds):
                writer.tallies[_FURNITURE_LEFT_OUT] += len(line.text.split())
            elif line.text:
                lines.append(line)
        by_page.append(_asides_after_broken_words(_with_drop_capitals(lines)))
    everything = [line for lines in by_page for line in lines]
    broken = _mend_words(everything)
    for page, lines in zip(pages, by_page, strict=True):
        writer.start_page(page.name, page.image)
        for _, paragraph in groupby(lines, key=lambda line: line.region):
            for line in paragraph:
                writer.add_line(line.text)
            writer.end_paragraph()
    written = [line for line in everything if line.text]
    return replace(
        writer.finish(format),
        first_line=next((number for number, line in enumerate(written) if not line.is_aside), 0),
        broken_line=written.index(broken) if broken else None,
    )


def _with_drop_capitals(lines: list[Line]) -> list[Line]:
    """Each joins the top line of those beside it or, where no place is known, the line that follows."""
    capitals = [line for line in lines if _DROP_CAPITAL.search(line.kinds) and _INITIAL.fullmatch(line.text)]
    others = [line for line in lines if line not in capitals]
    for capital in capitals:
        beside = [line for line in others if _is_beside(capital.box, line.box) and not line.is_aside]
        following = (line for line in lines[lines.index(capital) :] if line not in capitals)
        if opened := min(
            beside, key=lambda line: line.box.top if line.box else 0, default=next(following, None)
        ):
            opened.text = capital.text + opened.text
        else:
            others.append(capital)
    return others


def _is_beside(capital: Box | None, line: Box | None) -> bool:
    """The line's middle is level with the capital, and it starts within two line heights of it."""
    if not (capital and line):
        return False
    is_level = capital.top <= (line.top + line.bottom) / 2 <= capital.bottom
    return is_level and capital.left < line.left <= capital.right + 2 * (line.bottom - line.top)


def _asides_after_broken_words(lines: list[Line]) -> list[Line]:
    """A note that would stand inside a word waits for the end of a region where no word is broken."""
    ordered: list[Line] = []
    waiting: list[Line] = []
    last = None
    for line in lines:
        if waiting and last and not last.is_broken and line.region is not last.region:
            ordered += waiting
            waiting = []
        if line.is_aside and last and last.is_broken:
            waiting.append(line)
        else:
            ordered.append(line)
            last = last if line.is_aside else line
    return ordered + waiting


def _mend_words(lines: list[Line]) -> Line | None:
    """Join what the tokeniser could not. Return the line whose word goes on in another file, if any."""
    broken: dict[bool, Line | None] = {True: None, False: None}
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if (earlier := broken[line.is_aside]) and (not line.is_aside or earlier.region is line.region):
            earlier.text, line.text = carry_word(earlier.text, line.text)
        is_interrupted = following is not None and following.is_aside and not line.is_aside
        if not line.goes_on and not (is_interrupted and line.is_broken):
            broken[line.is_aside] = None
        elif line.text:
            broken[line.is_aside] = line
    return broken[False]
