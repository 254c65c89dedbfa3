"""`load`: a file, whatever its format, to a `Text`."""

from dataclasses import replace
from typing import Any

from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import ReadingOptions
from voytui.text import apparatus, notation, plain, prose
from voytui.text.formats import Transcription, transcribe
from voytui.text.model import UNREADABLE, Text
from voytui.text.source import Source, read_source
from voytui.text.stream import Stream
from voytui.text.tokenise import Tokens, characters, tokenise
from voytui.text.word_limit import require_within_limit


def load(path: PathLike, **options: Any) -> Text:
    """Read a file, or standard input for `-`. The keywords are the fields of `ReadingOptions`."""
    reading = ReadingOptions.of(options)
    return parse(read_source(path, reading.encoding), reading)


def parse(source: Source, options: ReadingOptions) -> Text:
    return to_text(transcribe(source, options), options)


def to_text(found: Transcription, options: ReadingOptions) -> Text:
    notes = list(found.notes)
    found = _without_marks(found, options, notes)
    tokens = _tokens_of(found, options, notes)
    why = "as asked" if options.tokens else "chosen from the text"
    notes.insert(0, f"Tokenised as {tokens.tokenising}, {why}.")

    def text_of(stream: Stream) -> Text:
        text = Text(
            stream.codes,
            tuple(stream.types),
            stream.line_of,
            found.columns,
            name=found.name,
            format=found.format,
            encoding=found.encoding,
            tokenising=tokens.tokenising,
            transcriber=found.transcriber,
            options=options,
            path=found.path,
            file_sha256=found.sha256,
            glyphs=found.glyphs,
            unreadable=tokens.unreadable,
        )
        return text.window(0, options.max_words or len(text))

    words = tokens.stream
    text = text_of(words)
    if options.split_compounds and tokens.tokenising == "prose":
        words = prose.split_compounds(words)
        text = replace(text_of(words), unsplit=text)
        notes.append(f"Split compounds, which added {len(words.codes) - len(tokens.stream.codes):,} words.")
    elif options.split_compounds:
        notes.append("--split-compounds changed nothing: only prose has compounds.")
    if len(text) < len(words.codes):
        notes.append(f"--max-words left out the last {len(words.codes) - len(text):,} words.")
    if unreadable := int(text.counts[~text.readable].sum()):
        notes.append(f"{unreadable:,} words have unreadable glyphs: they count as words, never as keywords.")
    if repeated := int(text.repeated.sum()):
        first = text.place(int(text.repeated.argmax()))
        notes.append(
            f"{repeated:,} words repeat long earlier passages, first at line {first}. "
            "They are counted, but the verdicts are given without them."
        )
    return replace(text, notes=tuple(notes))


def _without_marks(found: Transcription, options: ReadingOptions, notes: list[str]) -> Transcription:
    """Without comments, labels and the marks of a dotted file, and with the whole table of lines."""
    body = apparatus.strip_comments(found.body, notes) if found.typed_freely else found.body
    found = replace(found, columns={**plain.line_table(body), **found.columns})
    if found.typed_freely:
        body = apparatus.strip_labels(body, notes)
    if found.tokens or options.tokens in ("prose", "signs") or not plain.is_dotted(body):
        return replace(found, body=body)
    marks = notation.Notation(
        old=not notation.uses_ivtff_marks(body),
        fillers=notation.looks_like_eva(body),
        blanks_separate=True,
    )
    body, decided = notation.plain_words(body, marks, options.uncertain_spaces)
    notes += decided
    format = "dotted" if found.format == "plain" else found.format
    return replace(found, body=body, format=format, tokens="glyphs")


def _tokens_of(found: Transcription, options: ReadingOptions, notes: list[str]) -> Tokens:
    if options.tokens == "characters":
        tokens = characters(found.body, found.tokens, found.glyphs, found.name, notes)
    else:
        tokens = tokenise(found.body, options.tokens or found.tokens, found.name, notes)
    if found.tokens:
        # A format's own notation says what a question mark is.
        tokens = replace(tokens, unreadable=UNREADABLE)
    if not len(tokens.stream.codes):
        remedy = (
            "Try --tokens glyphs." if tokens.tokenising == "prose" else "Check that it is the right file."
        )
        raise VoytuiError(f"{found.name} has no words. {remedy}")
    require_within_limit(len(tokens.stream.codes), found.name)
    return tokens
