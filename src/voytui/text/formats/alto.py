"""ALTO, versions 1 to 4, as libraries and eScriptorium write it."""

from voytui.options import ReadingOptions
from voytui.text.formats import scans, xml_tree
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.reader import Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.formats.xml_tree import Element, children, descendants, name_of
from voytui.text.source import Source

_MARGINS = ("TopMargin", "BottomMargin")


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return xml_tree.root_name(source.body).lower() == "alto"


def _read(source: Source, _: ReadingOptions) -> Transcription:
    root = xml_tree.parse(source.body, READER.title, source.name)
    writer = LineWriter()
    tags = descendants(root, "OtherTag", "LayoutTag", "StructureTag")
    furniture = {tag.get("ID") for tag in tags if scans.is_furniture(tag.get("LABEL", ""))}
    order = [name for each in descendants(root, "ElementRef") for name in each.get("REF", "").split()]
    pages = descendants(root, "Page")
    image = root.findtext(".//{*}fileName") if len(pages) == 1 else ""
    for page in pages:
        writer.start_page(
            page.get("PRINTED_IMG_NR") or scans.page_name(image) or page.get("PHYSICAL_IMG_NR"), image
        )
        blocks = descendants(page, "TextBlock")
        for block in scans.in_reading_order(blocks, order or _chained(blocks), "ID"):
            in_margin = any(name_of(each) in _MARGINS for each in block.iterancestors())
            if in_margin or furniture.intersection(block.get("TAGREFS", "").split()):
                strings = (each.get("CONTENT", "") for each in descendants(block, "String"))
                writer.tallies[scans.FURNITURE_LEFT_OUT] += len(" ".join(strings).split())
                continue
            for line in children(block, "TextLine"):
                _write_line(line, writer)
            writer.end_paragraph()
    return writer.finish("alto")


def _chained(blocks: list[Element]) -> list[str | None]:
    """Before version 4.3, a block may name the one that follows it."""
    following = {block.get("ID"): block.get("IDNEXT") for block in blocks}
    followers = set(following.values())
    order = []
    for name in [each for each in following if each not in followers]:
        while name in following:
            order.append(name)
            name = following.pop(name)
    return order


def _write_line(line: Element, writer: LineWriter) -> None:
    for part in line:
        if name_of(part) == "String":
            writer.write(" " + part.get("CONTENT", ""))
        if name_of(part) == "HYP" or part.get("SUBS_TYPE") == "HypPart1":
            writer.continue_word()
            writer.end_line_after_word()
    writer.end_line()


READER = Reader("ALTO", _recognises, _read, xml_tree.MEGABYTES)
