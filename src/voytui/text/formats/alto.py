"""ALTO, versions 1 to 4, as libraries and eScriptorium write it."""

from collections.abc import Mapping

from voytui.options import ReadingOptions
from voytui.text.formats import scans, xml_tree
from voytui.text.formats.reader import Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.formats.xml_tree import Element, descendants, name_of
from voytui.text.source import Source


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return xml_tree.root_name(source.body).lower() == "alto"


def _read(source: Source, _: ReadingOptions) -> Transcription:
    root = xml_tree.parse(source.body, READER.title, source.name)
    tags = descendants(root, "OtherTag", "LayoutTag", "StructureTag")
    labels = {tag.get("ID", ""): tag.get("LABEL", "") for tag in tags}
    order = [name for each in descendants(root, "ElementRef") for name in each.get("REF", "").split()]
    places = scans.places_in(order or _chained(descendants(root, "TextBlock", "ComposedBlock")))
    elements = descendants(root, "Page")
    image = root.findtext(".//{*}fileName") if len(elements) == 1 else ""
    # A hyphenated word is taken from SUBS_CONTENT only if every half has it.
    halves = (each for each in descendants(root, "String") if each.get("SUBS_TYPE", "").startswith("Hyp"))
    has_wholes = all(each.get("SUBS_CONTENT") for each in halves)
    pages = []
    for page in elements:
        lines = sorted(descendants(page, "TextLine"), key=lambda line: scans.place_of(line, places, "ID"))
        name = page.get("PRINTED_IMG_NR") or scans.page_name(image) or page.get("PHYSICAL_IMG_NR")
        pages.append(scans.Page(name, image, [_line(line, labels, has_wholes) for line in lines]))
    return scans.write_pages(pages, "alto")


def _chained(blocks: list[Element]) -> list[str | None]:
    """Before version 4.3, a block may name the one that follows it."""
    following = {block.get("ID"): block.get("IDNEXT") for block in blocks}
    followers = set(following.values())
    order = []
    for block in blocks:
        name = block.get("ID")
        # A block in no chain goes with the composed block around it, if that is in one.
        is_carried = not block.get("IDNEXT") and any(
            each.get("IDNEXT") or each.get("ID", "") in followers for each in block.iterancestors()
        )
        if name not in followers and not is_carried:
            while name in following:
                order.append(name)
                name = following.pop(name)
    return order


def _line(line: Element, labels: Mapping[str, str], has_wholes: bool) -> scans.Line:
    around = list(line.iterancestors())
    kinds = [labels.get(tag, "") for each in (line, around[0]) for tag in each.get("TAGREFS", "").split()]
    words = []
    goes_on = False
    is_spelt_whole = False
    for part in line:
        half = part.get("SUBS_TYPE")
        whole = part.get("SUBS_CONTENT") if half in ("HypPart1", "HypPart2") and has_wholes else None
        if name_of(part) == "String" and not (whole and half == "HypPart2"):
            words.append(whole or part.get("CONTENT", ""))
        is_spelt_whole = is_spelt_whole or bool(whole and half == "HypPart1")
        goes_on = goes_on or name_of(part) == "HYP" or half == "HypPart1"
    described = " ".join([*kinds, *map(name_of, around)])
    return scans.Line(" ".join(words), line, around[0], described, goes_on and not is_spelt_whole)


READER = Reader("ALTO", _recognises, _read, xml_tree.MEGABYTES)
