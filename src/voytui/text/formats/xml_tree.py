"""What the readers of XML share: its root's name, and a safe parse."""

import html.entities
import re
from typing import TYPE_CHECKING, TypeAlias

from voytui.errors import VoytuiError
from voytui.text.formats.named_glyphs import NamedGlyphs

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

MEGABYTES = 100
LEFT_OUT = "Left out {:,} words of headers, notes and other matter that is not the text."
_SUBSET = r"""\[(?:<!--.*?-->|"[^"]*+"|'[^']*+'|[^\]])*+\]"""
_PROLOGUE = re.compile(
    rf"(?:\s++|<\?[^<]*?\?>|<\?[^<>]*+>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:{_SUBSET}\s*+)?>)*+",
    re.DOTALL | re.IGNORECASE,
)
_START_TAG = re.compile(r"<(?:[\w.-]{1,40}:)?([^\W\d][\w.-]{0,80})[\s/>]")
_OWN_ENTITIES = ("amp", "lt", "gt", "quot", "apos")
_COMMENT_OR_DECLARATION = re.compile(
    r"""<!--.*?(?:-->|\Z)|<!ENTITY\s++([\w.-]++)\s++("[^"]*+"|'[^']*+'|SYSTEM|PUBLIC)""", re.DOTALL
)
_ENTITY_OR_CDATA = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&([^\W\d][\w.-]{0,32});", re.DOTALL)


def prologue(body: str) -> str:
    """The declarations and comments before the first element."""
    found = _PROLOGUE.match(body)
    return found[0] if found else ""


def root_name(body: str) -> str:
    """Of the element that opens the file, without its prefix; empty if none does."""
    found = _START_TAG.match(body, len(prologue(body)))
    return found[1] if found else ""


def name_of(element: Element) -> str:
    """Return the element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def children(element: Element, name: str) -> list[Element]:
    """In any namespace, as each version of a schema has its own."""
    return list(element.iterchildren(f"{{*}}{name}"))


def descendants(element: Element, *names: str) -> list[Element]:
    """Return the elements of these names in any namespace, in document order. It may be one itself."""
    return list(element.iter(*(f"{{*}}{name}" for name in names)))


def text_of(element: Element) -> str:
    """Return all the text inside the element, at any depth, with nothing put for the tags."""
    return "".join(element.itertext())  # type: ignore[arg-type]


def count_words(element: Element) -> int:
    """Return the number of runs between blanks in the element's text, at any depth."""
    return len(text_of(element).split())


def parse(body: str, title: str, name: str, glyphs: NamedGlyphs | None = None) -> Element:
    """Return the root element. libxml2 limits the depth and the growth of entities.

    No other file is ever read: the parser never sees the file's own DOCTYPE, only one that holds the
    entities which the file spells out.
    """
    from lxml import etree

    head = prologue(body)
    body = body[len(head) :]
    entities = {entity: value for entity, value in reversed(_COMMENT_OR_DECLARATION.findall(head)) if entity}
    declarations = []
    for entity, value in entities.items():
        if value[0] in "'\"":
            declarations.append(f"<!ENTITY {entity} {value}>")
        elif f"&{entity};" in body:
            raise VoytuiError(
                f"{name} takes &{entity}; from another file, which is never read. "
                "Join them first, with xmllint --noent."
            )
    if not head.strip():
        # An excerpt may be several elements in a row.
        body = f"<excerpt>{body}</excerpt>"
    doctype = f"<!DOCTYPE text [{''.join(declarations)}]>"
    # Messages keep the file's line numbers.
    padding = "\n" * (head.count("\n") - doctype.count("\n"))
    body = _with_numeric_entities(
        doctype + padding + body, {*entities, *_OWN_ENTITIES}, glyphs or NamedGlyphs()
    )
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        root = etree.fromstring(body.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(re.split(r", (?:see|try|use) ", error.msg)[0].split())
        raise VoytuiError(f"{name} is not well-formed {title}: {cause}. Mend it there.") from None
    is_whole = root.tag == "excerpt" and len(root) == 1 and not (root[0].tail or "").strip()
    return root[0] if is_whole else root


def _with_numeric_entities(body: str, declared: set[str], glyphs: NamedGlyphs) -> str:
    """Entities from a DTD, which is never fetched: HTML's as themselves, others as named glyphs."""
    if "&" not in body:
        return body

    def numeric(match: re.Match[str]) -> str:
        if not match[1] or match[1] in declared:
            return match[0]
        signs = html.entities.html5.get(f"{match[1]};") or glyphs.character(match[0])
        return "".join(f"&#{ord(each)};" for each in signs)

    return _ENTITY_OR_CDATA.sub(numeric, body)
