"""CoNLL-U, CoNLL-U Plus and CoNLL-X: a line for each sentence, of its words as they are written."""

import re

import numpy as np

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats.line_writer import LONGEST_NAME
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

_FIELDS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_DECLARED = re.compile(r"\s*# global\.columns = (.+)")
_COMMENTS = r"(?:\s*+#.*+\n)*+\s*+"
_FIRST_WORD = re.compile(_COMMENTS + r"[01](?:[-.]\d+)?(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){3}$", re.M)
_JOINERS = "'’-"
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")


def _recognises(source: Source, _: ReadingOptions) -> bool:
    head = source.body[:HEAD]
    return bool(_DECLARED.match(head) or (_FIRST_WORD.match(head) and "\t_" in head))


def _read(source: Source, options: ReadingOptions) -> Transcription:
    declared = _DECLARED.match(source.body)
    fields = declared[1].split() if declared else list(_FIELDS)
    wanted = (options.column or "FORM").upper()
    if wanted not in fields or fields[0] != "ID":
        raise VoytuiError(
            f"{source.name} is CoNLL-U with the columns {', '.join(fields)}. Name one --column."
        )
    sentences = []
    labels = []
    paragraphs = []
    paragraph = 0
    for block in re.split(r"\n\s*\n", source.body):
        if words := _words(block, fields, wanted, source.name):
            label = re.search(r"^# sent_id ?= ?(.+)", block, re.MULTILINE)
            paragraph += "# newpar" in block or "# newdoc" in block
            sentences.append(" ".join(words))
            labels.append(label[1][-LONGEST_NAME:] if label else str(len(sentences)))
            paragraphs.append(paragraph)
    if not sentences:
        raise VoytuiError(f"{source.name} is CoNLL-U with no words in {wanted}. Name another --column.")
    columns = {
        "label": np.array(labels),
        "paragraph": np.array(paragraphs if paragraph > 1 else range(len(labels))),
    }
    notes = (f"Read the column {wanted}, without punctuation.",)
    return Transcription("\n".join(sentences), "conllu", columns, notes, obeyed=("column",))


def _words(block: str, fields: list[str], wanted: str, name: str) -> list[str]:
    """A range such as `1-2 du` is the written word, and the rows that it covers are its analysis."""
    column = fields.index(wanted)
    kind = fields.index("UPOS") if "UPOS" in fields else 0
    words: list[str] = []
    covered = 0
    is_attached = False
    for line in block.split("\n"):
        if not line.strip() or line[0] == "#":
            continue
        cells = line.split("\t")
        number = _ID.fullmatch(cells[0])
        if not number or len(cells) <= max(column, kind):
            raise VoytuiError(f"{name} is CoNLL-U, but for the line {line[:LONGEST_NAME]!r}. Mend that line.")
        if number[2] == "-" and wanted == "FORM":
            covered = int(number[3])
        elif number[2] or int(number[1]) <= covered:
            continue
        if cells[kind] != "PUNCT" and cells[column] != "_":
            word = cells[column]
            if is_attached and (words[-1][-1:] in _JOINERS or word[:1] in _JOINERS):
                word = words.pop() + word
            words.append(word)
            is_attached = wanted == "FORM" and "SpaceAfter=No" in cells[-1]
        else:
            is_attached = False
    return words


READER = Reader("CoNLL-U", _recognises, _read)
