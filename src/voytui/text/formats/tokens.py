"""Tokens between spaces, exactly as written, under a line that says what they are."""

import re

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats.reader import Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

_NAME = "# voytui tokens"
HEADER = f"{_NAME} 1"
_FIRST_LINE = re.compile(rf"{HEADER} (prose|glyphs|signs|characters)[ \t]*+(?=\n)")


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return source.body.startswith(_NAME)


def _read(source: Source, _: ReadingOptions) -> Transcription:
    header = _FIRST_LINE.match(source.body)
    if not header:
        raise VoytuiError(f"{source.name} has tokens of an unknown kind. Upgrade voytui, or delete line 1.")
    return Transcription(source.body[header.end() :], "plain", tokens=header[1], is_exact=True)


READER = Reader("voytui's tokens", _recognises, _read)
