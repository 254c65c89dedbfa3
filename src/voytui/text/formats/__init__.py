"""From a file, whatever its format, to a `Transcription`.

To add a format, write a module with a `READER`, and give it a line in `READERS`.
"""

from dataclasses import asdict, replace
from itertools import compress

import numpy as np

from voytui.errors import VoytuiError
from voytui.options import FILTERS, ReadingOptions, flag
from voytui.text.formats import (
    alto,
    conllu,
    decode,
    delimited,
    folder,
    gutenberg,
    html,
    ivtff,
    json_records,
    markdown,
    openiti,
    osis,
    other_xml,
    page_xml,
    plain_text,
    tei,
    treebank,
    twins,
    unsupported,
    word,
)
from voytui.text.formats.images import with_images
from voytui.text.formats.reader import Reader, require_size
from voytui.text.formats.transcription import Transcription
from voytui.text.page_files import note_on
from voytui.text.selection import select_lines, take_lines
from voytui.text.source import Source
from voytui.text.word_limit import require_within_limit, rough_word_count

__all__ = ["READERS", "Transcription", "transcribe"]

# The first that recognises a file reads it.
READERS = (
    word.READER,
    page_xml.READER,
    alto.READER,
    osis.READER,
    treebank.READER,
    tei.READER,
    html.READER,
    other_xml.READER,
    json_records.READER,
    conllu.READER,
    ivtff.READER,
    decode.READER,
    openiti.READER,
    unsupported.READER,
    delimited.READER,
    markdown.READER,
    gutenberg.READER,
    plain_text.READER,
)
_PASTED_INTO_OTHERS = (ivtff.READER, decode.READER, gutenberg.READER)
_NEEDS = {"pages": "a file with pages", "column": "a table, such as a CSV or JSON file"}


def transcribe(source: Source, options: ReadingOptions) -> Transcription:
    """The lines that the options select, with the file's provenance."""
    found = (
        _read_folder(source, options) if source.pages else _read(_reader_of(source, options), source, options)
    )
    counted = [note.format(count) for note, count in found.tallies.items() if count]
    found = replace(
        found,
        notes=(*source.notes, *found.notes, *counted),
        tallies={},
        name=source.name,
        encoding=source.encoding,
        path=source.path,
        sha256=source.sha256,
    )
    return _selected(found, options)


def _reader_of(source: Source, options: ReadingOptions) -> Reader:
    return next(reader for reader in READERS if reader.recognises(source, options))


def _read(reader: Reader, source: Source, options: ReadingOptions) -> Transcription:
    require_size(len(source.body), reader.megabytes, reader.title, source.name)
    found = with_images(reader.read(source, options), source.path)
    if not reader.is_wrapper:
        return found
    inside = replace(source, body=found.body)
    pasted = next((each for each in _PASTED_INTO_OTHERS if each.recognises(inside, options)), None)
    if not pasted:
        return found
    inner = pasted.read(inside, options)
    tallies = {**found.tallies, **inner.tallies}
    if pasted is gutenberg.READER:
        return replace(found, body=inner.body, tallies=tallies)
    return replace(inner, notes=(*found.notes, *inner.notes), tallies=tallies)


def _read_folder(source: Source, options: ReadingOptions) -> Transcription:
    files = folder.in_mets_order(source.pages)
    readers = [_reader_of(file, options) for file in files]
    transliterated = readers.count(ivtff.READER)
    # One transcriber and one notation are chosen for the whole. A page may hold only comments.
    is_whole = 2 * transliterated > len(files) == transliterated + readers.count(plain_text.READER)
    unfiltered = ReadingOptions.of(asdict(options) | dict.fromkeys(FILTERS))
    parts = [
        Transcription(file.body) if is_whole else _read(reader, file, unfiltered)
        for file, reader in zip(files, readers, strict=True)
    ]
    kept = twins.originals(
        [file.name for file in files], [part.body for part in parts], list(map(READERS.index, readers))
    )
    pages = list(compress(files, kept))
    parts = list(compress(parts, kept))
    require_within_limit(
        sum(rough_word_count(part.body.encode(errors="replace")) for part in parts), source.name
    )
    if is_whole:
        found = ivtff.READER.read(replace(source, body="\n".join(part.body for part in parts)), options)
    else:
        found = folder.bind(pages, parts)
    repeated = [folder.path_within(file) for file, is_kept in zip(files, kept, strict=True) if not is_kept]
    read = folder.describe(pages, [reader.title for reader in compress(readers, kept)])
    return replace(found, notes=(read, *note_on(repeated, "that hold the same pages again"), *found.notes))


def _selected(found: Transcription, options: ReadingOptions) -> Transcription:
    """Applies the filters that the reader left, and refuses options that mean nothing for this file."""
    asked = [
        option
        for option in (*FILTERS, "transcriber", "column")
        if getattr(options, option) and option not in found.obeyed
    ]
    for option in asked:
        if ("page" if option == "pages" else option) not in found.columns:
            needed = _NEEDS.get(option, "a transliteration with loci")
            raise VoytuiError(f"{flag(option)} needs {needed}, which {found.name} is not. Leave it out.")
    if not asked:
        return found
    notes = list(found.notes)
    kept = select_lines(found.columns, options, notes)
    return replace(
        found,
        body="\n".join(np.array(found.body.split("\n"), object)[kept]),
        columns=take_lines(found.columns, kept),
        notes=tuple(notes),
    )
