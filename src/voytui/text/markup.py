"""The running text of HTML and TEI."""

import html.entities
import re
from collections.abc import Mapping

from voytui.errors import VoytuiError

_PROLOGUE = re.compile(r"(?:\s++|<\?[^<>]*+>|<!--.{0,4000}?-->)*+", re.DOTALL)
_HTML = re.compile(r"<(?:!doctype\s+html|html|head|body|meta|title|p|div|h[1-6]|article|section)[\s>]", re.I)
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
_EDITORS_CHOICES = ("corr", "expan", "reg")
_JOIN = "\0"


def markup_format(body: str) -> str | None:
    head = body[:20_000]
    prologue = _PROLOGUE.match(head)
    start = prologue.end() if prologue else 0
    if _HTML.match(head, start):
        return "html"
    return "tei" if _XML.match(head, start) or "<?xml" in head[:start] else None


def strip_markup(body: str, format: str, name: str) -> tuple[str, int]:
    """The text without tags, and the number of words left out with headers, scripts and notes."""
    from lxml import etree

    collector = _Collector(tei=format == "tei")
    options = {"target": collector, "encoding": "utf-8", "huge_tree": format == "html"}
    if format == "tei":
        # Older TEI takes HTML's entity names from a DTD, which is never fetched.
        body = re.sub(r"&(\w{2,32};)", _numeric_entity, body.lstrip())
        parser = etree.XMLParser(**options, resolve_entities="internal")  # type: ignore[arg-type]
    else:
        parser = etree.HTMLParser(**options)  # type: ignore[arg-type,assignment]
    try:
        etree.fromstring(body.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise VoytuiError(
            f"{name} is not well-formed {format.upper()}: {error.msg}. Mend it there."
        ) from None
    first, *rest = "".join(collector.pieces).split(_JOIN)
    joined = "".join(piece.strip() for piece in rest[:-1]) + rest[-1].lstrip() if rest else ""
    return first.rstrip() + joined, collector.left_out


def _numeric_entity(match: re.Match[str]) -> str:
    return "".join(f"&#{ord(each)};" for each in html.entities.html5.get(match[1], "")) or match[0]


class _Collector:
    """An lxml parser target that keeps the text a reader would see."""

    def __init__(self, tei: bool) -> None:
        self.tei = tei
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
            self.pieces.append("\n" if tag in ("br", "lb", "pb", "cb") else self._gap(tag))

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
        if self.tei:
            return tag in _TEI_SKIPPED or (parent == "choice" and tag in _EDITORS_CHOICES)
        kinds = f"{attributes.get('class', '')} {attributes.get('role', '')}".split()
        return tag in _HTML_SKIPPED or (tag not in ("html", "body") and not _NOTE_CLASSES.isdisjoint(kinds))

    def _gap(self, tag: str) -> str:
        if not self.tei:
            return "" if tag in _INLINE else "\n\n"
        if tag.rstrip("1234567") in _TEI_BLOCKS:
            return "\n\n"
        return {"l": "\n", "line": "\n", "w": " ", "s": " ", "space": " "}.get(tag, "")
