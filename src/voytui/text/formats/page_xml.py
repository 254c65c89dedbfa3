"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it."""

import re
from collections.abc import Iterator

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats import scans, xml_tree
from voytui.text.formats.reader import Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.formats.xml_tree import Element, children, descendants
from voytui.text.source import Source

_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{[^}]*?index:\s*(\d{1,9})")
_CUSTOM_TYPE = re.compile(r"structure\s*\{[^}]*?type:\s*([^;}]+)")
_STRUCK_OUT = re.compile(r"\{offset: ?(\d{1,9}); ?length: ?(\d{1,9});[^{}]*?strikethrough: ?true")
# The level below each, and what stands between its parts.
_PARTS = {"TextLine": ("Word", " "), "Word": ("Glyph", "")}


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return xml_tree.root_name(source.body) == "PcGts"


def _read(source: Source, _: ReadingOptions) -> Transcription:
    pages = descendants(xml_tree.parse(source.body, READER.title, source.name), "Page")
    if not pages:
        raise VoytuiError(f"{source.name} is PAGE XML with no page. Export it again.")
    return scans.write_pages(list(map(_page, pages)), "page")


def _page(page: Element) -> scans.Page:
    places = scans.places_in(name for group in children(page, "ReadingOrder") for name in _listed(group))
    regions = descendants(page, "TextRegion", "TableCell")
    if not (places or descendants(page, "TableCell")):
        regions = _by_index(regions)
    regions.sort(key=lambda region: scans.place_of(region, places, "id"))
    image = page.get("imageFilename")
    return scans.Page(scans.page_name(image), image, [line for region in regions for line in _lines(region)])


def _listed(group: Element) -> Iterator[str | None]:
    for member in _by_index(list(group)):
        yield member.get("regionRef")
        yield from _listed(member)


def _by_index(elements: list[Element]) -> list[Element]:
    """As they stand, unless each has a number."""
    numbers = []
    for element in elements:
        custom = _CUSTOM_INDEX.search(element.get("custom", ""))
        number = element.get("index") or (custom[1] if custom else "")
        if not re.fullmatch(r"\d{1,9}", number):
            return elements
        numbers.append(int(number))
    return [elements[place] for place in sorted(range(len(elements)), key=numbers.__getitem__)]


def _type(region: Element) -> str:
    custom = _CUSTOM_TYPE.search(region.get("custom", ""))
    return custom[1] if custom else region.get("type", "")


def _lines(region: Element) -> Iterator[scans.Line]:
    """A region repeats the text of its lines and of the regions inside it, so one level is read."""
    lines = _by_index(children(region, "TextLine"))
    has_parts = children(region, "TextRegion") or any(
        _own_text(line).strip() or _text(line).strip() for line in lines
    )
    for element in lines if has_parts else [region]:
        for text in _text(element).split("\n"):
            yield scans.Line(text, element, region, f"{_type(region)} {_type(element)}")


def _text(element: Element) -> str:
    own = _own_text(element)
    if own.strip() or xml_tree.name_of(element) not in _PARTS:
        return _without_deletions(own, element.get("custom", ""))
    part, between = _PARTS[xml_tree.name_of(element)]
    return between.join(map(_text, _by_index(children(element, part))))


def _without_deletions(text: str, custom: str) -> str:
    """Transkribus marks what the scribe struck out by its place in the line, in UTF-16's units."""
    struck = [(2 * int(start), 2 * int(length)) for start, length in _STRUCK_OUT.findall(custom)]
    units = text.encode("utf-16-le")
    for start, length in sorted(struck, reverse=True):
        units = units[:start] + units[start + length :]
    return units.decode("utf-16-le", "ignore")


def _own_text(element: Element) -> str:
    """Of several readings, the one with the lowest index is the main one."""
    for reading in _by_index(children(element, "TextEquiv"))[:1]:
        return reading.findtext("{*}Unicode") or reading.findtext("{*}PlainText") or ""
    return ""


READER = Reader("PAGE XML", _recognises, _read, xml_tree.MEGABYTES)
