"""What PAGE XML and ALTO share: both describe the regions of a scanned page."""

import re
from collections.abc import Iterable
from pathlib import PureWindowsPath

from voytui.text.formats.xml_tree import Element

FURNITURE_LEFT_OUT = "Left out {:,} words of page numbers, running titles, catchwords and signatures."
# PAGE's types of region, and the SegmOnto vocabulary's.
_FURNITURE = re.compile(
    r"page-number|header|footer|catch-word|signature-mark"
    r"|(?:Numbering|RunningTitle|QuireMarks|DigitizationArtefact)Zone\b.*"
)


def is_furniture(kind: str) -> bool:
    return _FURNITURE.fullmatch(kind) is not None


def page_name(image: str | None) -> str:
    """From the name of its image, which may be a path on any system."""
    return PureWindowsPath((image or "").strip()).stem


def in_reading_order(regions: Iterable[Element], order: Iterable[str | None], key: str) -> list[Element]:
    """A region that is not listed takes the place of the one around it, or else comes last."""
    places = {name: place for place, name in enumerate(dict.fromkeys(filter(None, order)))}

    def place(region: Element) -> int:
        names = (each.get(key) for each in (region, *region.iterancestors()))
        return next((places[name] for name in names if name in places), len(places))

    return sorted(regions, key=place)
