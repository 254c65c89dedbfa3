"""From a file, whatever its format, to a `Transcription`.

To add a format, write a module with a `READER`, and give it a line in `READERS`.
"""

from dataclasses import asdict, replace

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
    unsupported,
    word,
)
from voytui.text.formats.images import with_images
from voytui.text.formats.reader import Reader, require_size
from voytui.text.formats.transcription import Transcription
from voytui.text.selection import select_lines
from voytui.text.source import Source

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
    readers = {page.name: _reader_of(page, options) for page in source.pages}
    pages = folder.without_twins(source.pages, lambda page: READERS.index(readers[page.name]))
    titles = [readers[page.name].title for page in pages]
    transliterated = titles.count(ivtff.READER.title)
    if 2 * transliterated > len(titles) == transliterated + titles.count(plain_text.READER.title):
        # One transcriber and one notation are chosen for the whole. A page may hold only comments.
        found = ivtff.READER.read(replace(source, body="\n".join(page.body for page in pages)), options)
    else:
        unfiltered = ReadingOptions.of(asdict(options) | dict.fromkeys(FILTERS))
        found = folder.bind(pages, [_read(readers[page.name], page, unfiltered) for page in pages])
    return replace(found, notes=(*folder.describe(source, pages, titles), *found.notes))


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
        columns={name: values[kept] for name, values in found.columns.items()},
        notes=tuple(notes),
    )
