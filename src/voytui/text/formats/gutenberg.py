"""Project Gutenberg's books, without the header and licence in their old and new wordings."""

import re
from dataclasses import replace

from voytui.options import ReadingOptions
from voytui.text.formats.plain_text import read_plain
from voytui.text.formats.reader import Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

# No header or licence is longer, so a longer stretch holds text and its marker is missing.
_LONGEST_BOILERPLATE = 30_000
_LONGEST_CREDIT = 700
_NEARBY = 2000
_TITLE = re.compile(r"\s{0,400}[^\n]{0,40}Project Gutenberg(?:'s|’s| E-?(?:book|text))", re.IGNORECASE)
_TO_STARS = r"(?:[^\n*]*\n[^\n*]{0,200}\*\*\*)?[^\n]*"
_MARKERS = re.compile(
    rf"""^[ \t]{{0,40}}(?:
      (?P<start>\*{{3}}\ ?START\ OF\ (?:THE\ |THIS\ )?(?:COPYRIGHTED\ )?PROJECT\ GUTENBERG{_TO_STARS})
    | (?P<end>(?:\*{{3}}\ ?)?END\ OF\ (?:THE\ |THIS\ )?(?:COPYRIGHTED\ )?PROJECT\ GUTENBERG{_TO_STARS})
    | (?P<licence>(?:\*{{1,5}}\ ?START\*{{0,3}}\ ?THE\ SMALL\ PRINT|(?:\*{{3}}\ )?START:\ FULL\ LICENSE
        |THE\ FULL\ PROJECT\ GUTENBERG\S{{0,3}}\ LICENSE|\*{{5}}\ This\ file\ should\ be\ named
        |Updated\ editions\ will\ replace\ the\ previous)[^\n]*)
    | (?P<resume>(?:\*{{1,3}}END\*?\ ?THE\ SMALL\ PRINT|\*{{3}}\ END:\ FULL\ LICENSE
        |(?:(?:and|how|to|subscribe|our|email)\ )*+newsletter\ to\ hear\ about\ new\ eBooks)[^\n]*)
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_NOTICE = re.compile(r"<<THIS ELECTRONIC VERSION[^<>]{0,1500}>>")
_PARAGRAPH = re.compile(r"\s*+((?:[^\n]*+\n?+)(?:[^\S\n]*+\S[^\n]*+\n?+)*+)")
_HEADER = re.compile(
    r"gutenberg|^(?:title|author|translator|editor|illustrator|language|edition|credits|last updated"
    r"|(?:release|posting) date|character set encoding):|^(?:produced|e-?text prepared) by",
    re.IGNORECASE,
)


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return any(sign in source.body for sign in ("Project Gutenberg", "PROJECT GUTENBERG", "SMALL PRINT!"))


def _read(source: Source, options: ReadingOptions) -> Transcription:
    book, words = _strip(source.body)
    found = read_plain(replace(source, body=book), options)
    tallies = {"Left out {:,} words of Project Gutenberg's header and licence.": words, **found.tallies}
    return replace(found, format="gutenberg" if words else "plain", tallies=tallies)


def _strip(body: str) -> tuple[str, int]:
    """The book with its line numbers kept, and the number of words left out."""
    spans = sorted(_boilerplate(body) + [notice.span() for notice in _NOTICE.finditer(body)])
    pieces = []
    done = 0
    words = 0
    for start, end in spans:
        dropped = body[max(start, done) : end]
        pieces += [body[done:start], "\n" * dropped.count("\n")]
        words += len(dropped.split())
        done = max(done, end)
    return "".join(pieces) + body[done:], words


def _boilerplate(body: str) -> list[tuple[int, int]]:
    spans = [(0, _header_end(body, 0))] if _TITLE.match(body) else []
    opened: int | None = None
    for number, marker in enumerate(_MARKERS.finditer(body)):
        spans.append(marker.span())
        kind = marker.lastgroup
        if number == 0 and (kind == "start" or (kind != "end" and _opens_with_small_print(body, marker))):
            opened = 0
        if kind in ("end", "licence"):
            if opened is None or marker.start() - opened > _LONGEST_BOILERPLATE:
                opened = marker.start()
            continue
        if opened is not None and marker.start() - opened <= _LONGEST_BOILERPLATE:
            spans.append((opened, marker.end()))
        spans.append((marker.end(), _header_end(body, marker.end())))
        opened = None
    if opened and len(body) - opened <= _LONGEST_BOILERPLATE:
        spans.append((opened, len(body)))
    return spans


def _opens_with_small_print(body: str, marker: re.Match[str]) -> bool:
    return "SMALL PRINT" in marker[0].upper() and "gutenberg" in body[: min(marker.start(), _NEARBY)].lower()


def _header_end(body: str, position: int) -> int:
    """The end of the short paragraphs of credits and catalogue fields that stand here, if any."""
    while (paragraph := _PARAGRAPH.match(body, position, position + _NEARBY)) and _HEADER.search(
        paragraph[1]
    ):
        is_last = not body[paragraph.end() : paragraph.end() + _NEARBY].strip()
        if is_last or len(paragraph[1]) > _LONGEST_CREDIT or _MARKERS.search(paragraph[1]):
            break
        position = paragraph.end()
    return position


READER = Reader("Project Gutenberg", _recognises, _read)
