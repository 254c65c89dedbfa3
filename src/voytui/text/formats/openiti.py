"""OpenITI mARkdown, in which Arabic and Persian books are published. Here `#` opens a paragraph."""

import re

from voytui.options import ReadingOptions
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

_MEGABYTES = 100
_HEADER = re.compile(r"^(?:#+OpenITI#|#META#).*", re.MULTILINE)
_PAGE_END = re.compile(r"Page(V\d+P\d+[AB]?)")
_MARK = re.compile(r"^#+(?: ?[|$]+[A-Z_]*[|$]?)?|^~~|%~?%?|\b(?:ms[A-Z]?\d+|Milestone\d+)\b|@[A-Z]\w*@?")


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return source.body[:HEAD].lstrip().startswith("######OpenITI#")


def _read(source: Source, _: ReadingOptions) -> Transcription:
    writer = LineWriter()
    body, writer.tallies["Left out {:,} header lines."] = _HEADER.subn("", source.body)
    pieces = _PAGE_END.split(body)
    # A page's number follows its text.
    for text, page in zip(pieces[::2], [*pieces[1::2], "end"], strict=True):
        if len(pieces) > 1:
            writer.start_page(page)
        for line in text.split("\n"):
            if line.startswith("#"):
                writer.end_paragraph()
            writer.add_line(_MARK.sub(" ", line))
    return writer.finish("openiti")


READER = Reader("OpenITI", _recognises, _read, _MEGABYTES)
