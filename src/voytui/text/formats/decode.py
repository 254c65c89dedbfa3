"""Transcriptions of ciphers by the DECODE database's guidelines: `#` headers, tags, and spaced signs."""

import re

from voytui.options import ReadingOptions
from voytui.text.clear_text import PASSAGE, marked
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.named_glyphs import spell_out
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.scans import page_name
from voytui.text.formats.transcription import ILLEGIBLE, Transcription
from voytui.text.source import Source

_MEGABYTES = 50
_MARK = re.compile(r"^# ?(?:CATALOG(?:UE)? NAME|IMAGE NAME|TRANSCRIBER NAME) ?:|<CLEARTEXT[ -]", re.MULTILINE)
_HEADER = re.compile(r"[ \t]*#(?:[A-Za-z]{2}| [A-Z][A-Z ]+:)")
_IMAGE = re.compile(r"[ \t]*# ?IMAGE NAME ?:(.*)", re.IGNORECASE)
# Clear text may run over lines and hold a tag of its own. An unclosed tag ends with its line.
_TAG = re.compile(r"<[A-Z]{3}(?:(?:[^<>]|<[^<>]*+>)*+>|[^\n]*+)")
_CLEAR_TEXT = re.compile(r"<CLEARTEXT(?:[ -][A-Z]{2,3}\b)?:?")
# After `^` or `_`, a dot or comma is a mark above or below its sign.
_GROUP_END = re.compile(r"(?<![_^])[.,]")
_WIDE_SPACE = re.compile(r"(?<=\S)[ \t]{2,}(?=\S)")
_SIGNS_IN_LONGEST_GROUP = 8
_LEAST_SINGLE_CHARACTERS = 0.5


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return _MARK.search(source.body, 0, HEAD) is not None


def _read(source: Source, _: ReadingOptions) -> Transcription:
    body, tags = _TAG.subn(_in_place_of, source.body)
    lines = body.split("\n")
    cipher = PASSAGE.sub("", "\n".join(line for line in lines if not _HEADER.match(line)))
    signs = cipher.split()
    parting = _parting(cipher, signs)
    # Groups of digits are numbers of a code, each one sign. Groups of other signs are words.
    is_code = 2 * sum(sign[0].isdigit() for sign in signs) > len(signs)
    glyphs: dict[str, None] = {}

    def signs_of(written: str) -> str:
        groups = [group.split() for group in parting.split(written)] if parting else []
        joined = ("".join(group) if is_code else spell_out(group, glyphs) for group in groups)
        return (" ".join(joined) if parting else written).replace("?", ILLEGIBLE)

    writer = LineWriter()
    writer.tallies["Left out {:,} tags, such as catchwords."] = tags - len(PASSAGE.findall(body))
    for line in lines:
        if image := _IMAGE.match(line):
            writer.start_page(page_name(image[1]))
        if _HEADER.match(line):
            writer.tallies["Left out {:,} header and comment lines."] += 1
        elif not line.strip():
            writer.end_paragraph()
        else:
            pieces = enumerate(PASSAGE.split(line))
            writer.add_line(
                " ".join(marked(piece) if place % 2 else signs_of(piece) for place, piece in pieces)
            )
    if not parting:
        return writer.finish("decode", tokens="signs" if _is_spaced(signs) else None)
    marks = "commas or dots" if parting is _GROUP_END else "wide spaces"
    notes = (f"Joined the signs between {marks} into {'code groups' if is_code else 'words'}.",)
    return writer.finish("decode", notes=notes, tokens="signs" if is_code else "glyphs", glyphs=tuple(glyphs))


def _in_place_of(tag: re.Match[str]) -> str:
    """Its line ends, and its words if they are clear text."""
    opening = _CLEAR_TEXT.match(tag[0])
    words = tag[0][opening.end() :].removesuffix(">").split() if opening else []
    return "  " + "\n" * tag[0].count("\n") + (marked(" ".join(words)) if words else "")


def _is_spaced(signs: list[str]) -> bool:
    return sum(len(sign) == 1 for sign in signs) > _LEAST_SINGLE_CHARACTERS * len(signs)


def _parting(cipher: str, signs: list[str]) -> re.Pattern[str] | None:
    """What parts groups, where single signs stand spaced and such a mark comes every few signs."""
    if not _is_spaced(signs):
        return None
    for mark in (_GROUP_END, _WIDE_SPACE):
        if len(mark.findall(cipher)) * _SIGNS_IN_LONGEST_GROUP > len(signs):
            return mark
    return None


READER = Reader("DECODE", _recognises, _read, _MEGABYTES)
