"""The running text of HTML and TEI."""

import html.entities
import re
from collections.abc import Mapping

from voytui.errors import VoytuiError

_PROLOGUE = re.compile(r"(?:\s++|<\?[^<>]*+>|<!--.{0,4000}?-->)*+", re.DOTALL)
_HTML = re.compile(r"<(?:!doctype\s+html|html|head|body|meta|title|p|div|h[1-6]|article|section)[\s>]", re.I)
_HTML_STRUCTURE = re.compile(r"<(?:html|body|p|div|br|td|pre|h[1-6]|li|main|center)[\s/>]|</span>", re.I)
_ANY_TAG = re.compile(r"<[a-zA-Z]{1,12}[\s/>]")
_TEI = re.compile(r"<(?:\w{1,20}:)?(?:TEI|teiCorpus|text[\s>])")
_XML = re.compile(r"<(?:!DOCTYPE\s|(?:\w{1,20}:)?TEI|teiCorpus|text[\s>])")

# fmt: off
_INLINE = frozenset({
    "a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd",
    "mark", "q", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "time", "tt", "u",
    "var", "wbr",
})
_TEI_BLOCKS = frozenset({
    "ab", "argument", "body", "byline", "cell", "closer", "dateline", "div", "epigraph", "head", "item",
    "label", "lg", "list", "opener", "p", "row", "salute", "signed", "sp", "speaker", "stage", "trailer", "u",
})
_HTML_SKIPPED = frozenset({
    "aside", "footer", "head", "header", "nav", "noscript", "rp", "rt", "script", "style", "svg", "template",
    "title",
})
_TEI_SKIPPED = frozenset({
    "back", "del", "desc", "facsimile", "figdesc", "front", "fw", "note", "rdg", "standoff", "teiheader",
})
_NOTE_CLASSES = frozenset({
    "doc-endnotes", "doc-footnote", "doc-noteref", "endnote", "fnanchor", "footnote", "footnotes", "note",
    "pagenum", "pg-boilerplate", "sidenote",
})
# fmt: on
_TEI_WORDS = ("w", "s", "space", "forename", "surname")
_EDITORS_CHOICES = ("corr", "expan", "reg")
_JOIN = "\0"
_PRIVATE_USE = 0xF0000


def markup_format(body: str) -> str | None:
    head = body[:20_000]
    prologue = _PROLOGUE.match(head)
    start = prologue.end() if prologue else 0
    if _HTML.match(head, start):
        return "html"
    if _XML.match(head, start) or "<?xml" in head[:start]:
        return "tei" if _TEI.search(head) else "xml"
    return "html" if _ANY_TAG.match(head, start) and _HTML_STRUCTURE.search(head) else None


def strip_markup(body: str, format: str, name: str, notes: list[str]) -> str:
    """The text without tags. Adds notes on what was left out."""
    from lxml import etree

    collector = _Collector(format)
    options = {"target": collector, "encoding": "utf-8", "huge_tree": format == "html"}
    if format == "html":
        parser = etree.HTMLParser(**options)  # type: ignore[arg-type]
    else:
        body = _with_numeric_entities(body.lstrip(), notes)
        parser = etree.XMLParser(**options, resolve_entities="internal")  # type: ignore[arg-type,assignment]
    try:
        etree.fromstring(body.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise VoytuiError(
            f"{name} is not well-formed {format.upper()}: {error.msg}. Mend it there."
        ) from None
    if collector.left_out and not any(map(str.strip, collector.pieces)):
        raise VoytuiError(
            f"{name} has words only in headers, scripts and notes, which are left out. Save it as plain text."
        )
    notes.append(f"Left out the tags, and {collector.left_out:,} words of headers, scripts and notes.")
    *broken, last = "".join(collector.pieces).split(_JOIN)
    return "".join(piece.strip().removesuffix("-") for piece in broken) + (last.lstrip() if broken else last)


def _with_numeric_entities(body: str, notes: list[str]) -> str:
    """Entities from a DTD, which is never fetched: HTML's as themselves, others as private-use glyphs."""
    declared = set(re.findall(r"<!ENTITY\s++(\w++)", body))
    unknown: dict[str, str] = {}

    def numeric(match: re.Match[str]) -> str:
        if match[1] in declared:
            return match[0]
        spare = chr(_PRIVATE_USE + len(unknown) % 0xFFFE)
        signs = html.entities.html5.get(f"{match[1]};") or unknown.setdefault(match[1], spare)
        return "".join(f"&#{ord(each)};" for each in signs)

    body = re.sub(r"&([^\W\d]\w{0,32});", numeric, body)
    if unknown:
        notes.append(
            f"Read {len(unknown):,} undefined entities, such as &{min(unknown)};, as one glyph each."
        )
    return body


class _Collector:
    """An lxml parser target that keeps the text a reader would see."""

    def __init__(self, format: str) -> None:
        self.format = format
        self.pieces: list[str] = []
        self.left_out = 0
        self._open: list[tuple[str, bool]] = [("", False)]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        tag = tag.rpartition("}")[2].lower()
        parent, skipping = self._open[-1]
        skipping = skipping or self._is_skipped(tag, parent, attributes)
        self._open.append((tag, skipping))
        if attributes.get("break") == "no" and not skipping:
            self.pieces.append(_JOIN)
        elif not skipping:
            self.pieces.append("\n" if tag in ("br", "lb") else self._gap(tag))

    def end(self, _tag: str) -> None:
        tag, skipping = self._open.pop() if len(self._open) > 1 else self._open[0]
        if not skipping and tag not in ("br", "l"):
            self.pieces.append(self._gap(tag))

    def data(self, text: str) -> None:
        tag, skipping = self._open[-1]
        if skipping:
            self.left_out += len(text.split())
        elif text.strip() or tag not in ("choice", "subst", "app"):
            self.pieces.append(text)

    def close(self) -> None:
        """lxml calls this at the end of the document."""

    def _is_skipped(self, tag: str, parent: str, attributes: Mapping[str, str]) -> bool:
        if self.format != "html":
            return tag in _TEI_SKIPPED or (parent == "choice" and tag in _EDITORS_CHOICES)
        kinds = f"{attributes.get('class', '')} {attributes.get('role', '')}".split()
        return tag in _HTML_SKIPPED or (tag not in ("html", "body") and not _NOTE_CLASSES.isdisjoint(kinds))

    def _gap(self, tag: str) -> str:
        if self.format != "tei":
            return "" if tag in _INLINE or tag == "hi" else "\n\n"
        if tag.rstrip("1234567") in _TEI_BLOCKS:
            return "\n\n"
        return "\n" if tag in ("l", "line") else " " * (tag in _TEI_WORDS)
