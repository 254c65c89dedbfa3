"""From a file, whatever its format, to a `Transcription`."""

from dataclasses import replace

from voytui.errors import VoytuiError
from voytui.options import FILTERS, ReadingOptions, flag
from voytui.text.formats.gutenberg import strip_gutenberg
from voytui.text.formats.ivtff import is_transliteration, read_transliteration
from voytui.text.formats.markup import markup_format, strip_markup
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

__all__ = ["Transcription", "transcribe"]


def transcribe(source: Source, options: ReadingOptions) -> Transcription:
    """The lines that the options select, with the file's provenance."""
    found = _read(source, options)
    return replace(
        found,
        notes=(*source.notes, *found.notes),
        name=source.name,
        encoding=source.encoding,
        path=source.path,
        sha256=source.sha256,
    )


def _read(source: Source, options: ReadingOptions) -> Transcription:
    name = source.name
    notes: list[str] = []
    markup = markup_format(source.body)
    body = strip_markup(source.body, markup, name, notes) if markup else source.body
    if is_transliteration(body):
        body, lines, transcriber, decided = read_transliteration(body, options, name)
        return Transcription(body, "ivtff", lines, (*notes, *decided), "glyphs", transcriber=transcriber)
    for option in (*FILTERS, "transcriber"):
        if getattr(options, option):
            raise VoytuiError(
                f"{flag(option)} needs a transliteration with loci, which {name} is not. Leave it out."
            )
    body, boilerplate = strip_gutenberg(body)
    if boilerplate:
        notes.append(f"Left out {boilerplate:,} words of Project Gutenberg's header and licence.")
    format = markup or ("gutenberg" if boilerplate else "plain")
    return Transcription(body, format, notes=tuple(notes), typed_freely=not markup)
