"""TEI, P5 and earlier, and EpiDoc. What stands on the page is preferred to what an editor made of it."""

from __future__ import annotations

import re

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats import xml_tree
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.named_glyphs import NamedGlyphs
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.transcription import ILLEGIBLE, Transcription
from voytui.text.formats.xml_tree import Element, descendants, name_of
from voytui.text.source import Source

_ROOTS = ("TEI", "TEI.2", "tei", "teiCorpus", "teiCorpus.2")
_TEI_ONLY = re.compile(r"tei-c\.org/ns|<(?:teiHeader|lb|pb|lg|choice|hi|unclear|supplied|expan)[\s/>]")
_EXCERPT_ROOTS = ("text", "body", "div", "p", "ab", "lg", "l", "pb", "lb", "head", "sourceDoc", "surface")
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_EDITIONS = ("edition", "transcription")

# fmt: off
_BLOCKS = frozenset({
    "ab", "argument", "body", "byline", "castItem", "closer", "dateline", "div", "entry", "epigraph", "head",
    "item", "lg", "list", "opener", "p", "postscript", "row", "salute", "signed", "sp", "speaker", "stage",
    "text", "trailer", "u", "zone", *(f"div{level}" for level in range(8)),
})
_SKIPPED = frozenset({
    "back", "bibl", "binaryObject", "certainty", "del", "desc", "facsimile", "figDesc", "front", "formula",
    "fs", "fw", "index", "interpGrp", "listApp", "listBibl", "listWit", "metamark", "note", "noteGrp", "rt",
    "sourceDoc", "spanGrp", "standOff", "teiHeader", "teiheader", "wit", "witDetail",
})
_SPACED = frozenset({"addName", "cell", "cit", "forename", "label", "roleName", "s", "space", "surname"})
# fmt: on
_ABOUT_THE_TEXT = ("translation", "commentary", "notes", "bibliography")
_NEVER_INSIDE_A_WORD = ("verse", "chapter", "section", "para", "paragraph", "sentence")
_LINES = ("l", "line")
_BREAKS = ("lb", "cb", "pb", "gb")
_EDITORS_FORMS = ("corr", "expan", "ex", "reg", "norm")
# Menota's levels of transcription, from the closest to the page.
_LEVELS = ("facs", "dipl", "norm")
_INSIDE_WORD = re.compile(r"inWord|worddiv|hyphen|shy|nobreak", re.IGNORECASE)
_CUT_BY_THE_EDITOR = ("sampling", "editorial", "irrelevant", "ellipsis", "omitted")
_INCLUDED = "Left out {:,} files that are included by reference: join them first, with xmllint --xinclude."


def _recognises(source: Source, _: ReadingOptions) -> bool:
    root = xml_tree.root_name(source.body)
    if root == "text" and re.search(r"<(?:body|p)[\s>]", source.body[:HEAD]):
        return True
    return root in _ROOTS or (root in _EXCERPT_ROOTS and _TEI_ONLY.search(source.body[:HEAD]) is not None)


def _read(source: Source, _: ReadingOptions) -> Transcription:
    glyphs = NamedGlyphs()
    root = xml_tree.parse(source.body, READER.title, source.name, glyphs)
    walk = _Walk(root, glyphs)
    for document in descendants(root, "TEI", "TEI.2") or [root]:
        if not descendants(document, "TEI", "TEI.2")[1:]:
            walk.document(document)
    if not walk.writer.has_text() and walk.writer.tallies[xml_tree.LEFT_OUT]:
        raise VoytuiError(
            f"{source.name} is TEI with words only in its header, notes and front or back matter, "
            "which are left out. Put the text in its body."
        )
    return walk.writer.finish("tei", named_glyphs=glyphs.characters)


def _editions(document: Element) -> list[Element]:
    """EpiDoc sets the edition beside its translation and commentary, and at times beside its own variants."""
    found = [each for each in descendants(document, "div") if each.get("type") in _EDITIONS]
    outermost = [
        each for each in found if not any(up.get("type") in _EDITIONS for up in each.iterancestors())
    ]
    written = [each for each in outermost if xml_tree.count_words(each)] or outermost
    kinds = [(each.get("type"), each.get("subtype")) for each in written]
    return [each for each, kind in zip(written, kinds, strict=True) if kind == kinds[0]]


def _asides(document: Element, editions: list[Element]) -> set[Element]:
    """An editor's own divisions, unless the file has nothing else; and the headings over editions."""
    about = [each for each in descendants(document, "div") if each.get("type") in _ABOUT_THE_TEXT]
    bodies = descendants(document, "body") if about else []
    blocks = (block for body in bodies for block in descendants(body, "p", "l", "ab"))
    if about and all(map(set(about).intersection, (block.iterancestors() for block in blocks))):
        about = [each for each in about if each.get("type") != about[0].get("type")]
    beside_lines = [each for each in editions if xml_tree.children(each, "ab")]
    return {*about, *(head for each in beside_lines for head in xml_tree.children(each, "head"))}


def _declared_glyphs(root: Element) -> dict[str, str]:
    """Those that the header maps to a single character."""
    return {
        f"#{glyph.get(_XML_ID)}": character
        for glyph in descendants(root, "char", "glyph")
        for mapping in reversed(xml_tree.children(glyph, "mapping"))
        if len(character := (mapping.text or "").strip()) == 1
    }


def _reading(element: Element, name: str, method: str | None) -> Element | None:
    """The one child of a `choice`, an `app` or a `rdgGrp` that is read, given the apparatus's `method`."""
    if name == "choice":
        written = [each for each in element if len(each) or (each.text or "").strip()] or list(element)
        return min(written, key=lambda each: name_of(each) in _EDITORS_FORMS, default=None)
    is_located = method == "location-referenced" if method else element.get("loc")
    if is_located or element.get("from"):
        return None  # It points to words that stand in the text.
    readings = [each for each in element if name_of(each) in ("lem", "rdg", "rdgGrp")]
    lemmas = (each for each in readings if name_of(each) == "lem" or xml_tree.children(each, "lem"))
    return next(lemmas, readings[0] if readings else None)


def _unindented(text: str | None) -> str | None:
    return None if text and text.isspace() and "\n" in text else text


class _Walk:
    def __init__(self, root: Element, glyphs: NamedGlyphs) -> None:
        self.writer = LineWriter()
        self._glyphs = glyphs
        self._declared = _declared_glyphs(root)
        self._in_word = False
        self._keeps_newlines = False
        self._paging: str | None = None
        self._method = next((each.get("method") for each in descendants(root, "variantEncoding")), None)
        self._span_ends: set[str | None] = set()
        """The ids, still to be reached, at which a `delSpan` can end."""
        self._deleted_until: set[str | None] = set()
        self._asides: set[Element] = set()

    def document(self, document: Element) -> None:
        first_page = next(document.iter("{*}pb"), None)
        self._paging = None if first_page is None else first_page.get("ed")
        # Where no tag marks lines or words, the file's own lines are the best that there is.
        self._keeps_newlines = next(document.iter("{*}lb", "{*}l", "{*}line", "{*}w"), None) is None
        parts = _editions(document)
        self._asides = _asides(document, parts)
        if descendants(document, "delSpan"):
            self._span_ends = {each.get(_XML_ID) for each in document.iter()} - {None}
        if not parts and not any(map(xml_tree.count_words, descendants(document, "body"))):
            parts = descendants(document, "sourceDoc")
        if parts:
            read = sum(map(xml_tree.count_words, parts))
            self.writer.tallies[xml_tree.LEFT_OUT] += max(0, xml_tree.count_words(document) - read)
        for part in parts or [document]:
            self._contents(part)
            self.writer.end_paragraph()

    def _contents(self, element: Element) -> None:
        # The line ends and indentation between the parts of a correction are no word spaces.
        is_correction = name_of(element) == "mod"
        self._write(_unindented(element.text) if is_correction else element.text)
        has_level = False
        for child in element:
            name = name_of(child)
            if has_level and name in _LEVELS:
                self._leave_out(child)
            else:
                self._element(child, name)
            has_level = has_level or name in _LEVELS
            self._pass(child)
            self._write(_unindented(child.tail) if is_correction else child.tail)

    def _write(self, text: str | None) -> None:
        if not text:
            return
        if self._deleted_until:
            self.writer.tallies[xml_tree.LEFT_OUT] += len(text.split())
        elif self._in_word:
            # White space beside a tag inside a word is indentation.
            self.writer.write(text.strip())
        elif self._keeps_newlines:
            self.writer.write_lines(text)
        else:
            self.writer.write(text)

    def _leave_out(self, element: Element) -> None:
        self.writer.tallies[xml_tree.LEFT_OUT] += xml_tree.count_words(element)
        for each in element.iter() if self._span_ends else ():
            self._pass(each)
        if name_of(element) in ("front", "del"):
            for page in descendants(element, "pb"):
                self._break(page, "pb")

    def _pass(self, element: Element) -> None:
        if self._span_ends:
            self._span_ends.discard(element.get(_XML_ID))
            self._deleted_until.discard(element.get(_XML_ID))

    def _element(self, element: Element, name: str) -> None:
        if self._deleted_until and name in ("g", "gap"):
            return
        if name == "w":
            self._word(element)
        elif name == "del" and any(name_of(each) == "restore" for each in element.iterancestors()):
            self._contents(element)
        elif (
            name in _SKIPPED or element.get("type") in ("apparatus", "noteAnchor") or element in self._asides
        ):
            self._leave_out(element)
        elif name in _BREAKS:
            self._break(element, name)
        elif name in ("choice", "app", "rdgGrp", "subst"):
            self._alternatives(element, name)
        elif name == "g":
            self._glyph(element)
        elif name == "gap":
            self._gap(element)
        elif name == "am" and any(name_of(each) == "expan" for each in element.iterancestors()):
            return  # The expansion takes the mark's place.
        elif name == "milestone" and element.get("break") == "no":
            self.writer.continue_word()
        elif name == "milestone" and element.get("unit") in _NEVER_INSIDE_A_WORD:
            self.writer.write("" if self._in_word else " ")
        elif name == "delSpan":
            end = element.get("spanTo", "").removeprefix("#")
            self._deleted_until |= {end} & self._span_ends
        elif name == "include":
            self.writer.tallies[_INCLUDED] += 1
        else:
            if name == "surface":
                self.writer.end_paragraph()
                self.writer.start_page(element.get("n") or element.get(_XML_ID))
            self._boundary(name)
            self._contents(element)
            self._boundary(name)

    def _boundary(self, name: str) -> None:
        if name in _BLOCKS:
            self.writer.end_paragraph()
        elif name in _LINES:
            self.writer.end_line()
        elif name in _SPACED and not self._in_word:
            self.writer.write(" ")

    def _word(self, element: Element) -> None:
        if self._in_word:
            self._contents(element)
            return
        if element.get("part") in ("M", "F"):
            self.writer.continue_word()
        self.writer.write(" ")
        self._in_word = True
        self._contents(element)
        self._in_word = False
        self.writer.write(" ")

    def _alternatives(self, element: Element, name: str) -> None:
        chosen = None if name == "subst" else _reading(element, name, self._method)
        for child in element:
            if child is chosen or name == "subst":
                self._element(child, name_of(child))
                self._pass(child)
            else:
                self._leave_out(child)

    def _break(self, element: Element, name: str) -> None:
        said = element.get("break")
        manner = f"{element.get('type')} {element.get('rend')}"
        if self._in_word or said == "no" or (said != "yes" and _INSIDE_WORD.search(manner)):
            self.writer.continue_word()
            self.writer.end_line_after_word()
        elif name not in ("pb", "gb") or said == "yes":
            # A bare page break with letters on both sides is, in practice, inside a word.
            self.writer.end_line()
        if name == "pb" and element.get("ed") == self._paging:
            self.writer.start_page(element.get("n") or element.get(_XML_ID), element.get("facs"))

    def _glyph(self, element: Element) -> None:
        name = element.get("ref") or element.get("type") or element.get("n") or "g"
        if name.startswith("char:EOL"):
            # The Text Creation Partnership's hyphen at the end of a line.
            self.writer.continue_word()
        elif "interpunct" in name:
            self.writer.write(" ")
        else:
            own = xml_tree.text_of(element).strip()
            self.writer.write(own or self._declared.get(name) or self._glyphs.character(name))

    def _gap(self, element: Element) -> None:
        if element.get("reason") in _CUT_BY_THE_EDITOR:
            self.writer.write(" ")
        elif element.get("unit", "char").startswith(("char", "letter", "cm", "mm")):
            self.writer.write(ILLEGIBLE)
        else:
            self.writer.write(f" {ILLEGIBLE} ")


READER = Reader("TEI", _recognises, _read, xml_tree.MEGABYTES, is_wrapper=True)
