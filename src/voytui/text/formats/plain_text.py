"""Plain text: whatever no other reader claims."""

import html.entities
import re

from voytui.options import ReadingOptions
from voytui.text.formats.page_marks import with_pages
from voytui.text.formats.reader import Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

_ENTITY = re.compile(r"&(#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_STYLED = re.compile(r"<(i|b|u|em|strong|sc|sup|sub|small|hi|span)(?: [^<>\n]{0,80})?>([^<>]*+)</\1>")
_LEAST_SHARE = 0.1


def read_plain(source: Source, _: ReadingOptions) -> Transcription:
    """Return the text with its entities resolved, tags such as `<i>` left out, and page marks as pages."""
    body, entities = _resolve_entities(source.body)
    body, tags = _STYLED.subn(r"\2", body) if "</" in body else (body, 0)
    tallies = {
        "Read {:,} HTML entities, such as &thorn;, as their characters.": entities,
        "Left out {:,} pairs of tags such as <i>.": tags,
    }
    return with_pages(Transcription(body, "plain", tallies=tallies, typed_freely=True))


def _resolve_entities(body: str) -> tuple[str, int]:
    """Text that was copied out of markup keeps them. In a cipher, few runs from `&` to `;` are entities."""
    names = _ENTITY.findall(body) if "&" in body else []
    known = sum(map(_is_entity, names))
    if 2 * known <= len(names) or known < _LEAST_SHARE * len(re.findall(r"&\S", body)):
        return body, 0
    return _ENTITY.sub(_character, body), known


def _character(found: re.Match[str]) -> str:
    return html.unescape(found[0]).replace("\n", " ") if _is_entity(found[1]) else found[0]


def _is_entity(name: str) -> bool:
    return name[0] == "#" or f"{name};" in html.entities.html5


READER = Reader("plain text", lambda _source, _options: True, read_plain)
