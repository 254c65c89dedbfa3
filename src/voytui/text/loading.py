"""`load`: a file, whatever its format, to a `Text`."""

from dataclasses import replace
from typing import Any

from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import ReadingOptions
from voytui.text import notation, plain, prose
from voytui.text.formats import Transcription, transcribe
from voytui.text.model import Columns, Text
from voytui.text.source import Source, read_source
from voytui.text.stream import Stream
from voytui.text.tokenise import choose_tokenising, require_word_spaces, split_characters, tokenise
from voytui.text.word_limit import require_prose_within_limit, require_within_limit


def load(path: PathLike, **options: Any) -> Text:
    """Read a file, or standard input for `-`. The keywords are the fields of `ReadingOptions`."""
    reading = ReadingOptions.of(options)
    return parse(read_source(path, reading.encoding), reading)


def parse(source: Source, options: ReadingOptions) -> Text:
    return to_text(transcribe(source, options), options)


def to_text(found: Transcription, options: ReadingOptions) -> Text:
    name = found.name
    notes = list(found.notes)
    format, body, lines = _without_marks(found, options, notes)

    words_as = options.tokens
    if words_as not in ("prose", "glyphs"):
        implied = "glyphs" if format == "dotted" else found.tokens
        if not (implied or options.tokens):
            require_word_spaces(body, name)
        words_as = implied or choose_tokenising(body)
    if words_as == "prose":
        require_prose_within_limit(body, name)
    words = tokenise(body, words_as, name, notes)
    if options.tokens == "characters":
        counts = zip(words.types, words.counts.tolist(), strict=True)
        require_within_limit(sum(len(word) * count for word, count in counts), name)
        words = split_characters(words)
    if not len(words.codes):
        remedy = "Try --tokens glyphs." if words_as == "prose" else "Check that it is the right file."
        raise VoytuiError(f"{name} has no words. {remedy}")
    require_within_limit(len(words.codes), name)
    tokenising = options.tokens or words_as
    notes.insert(0, f"Tokenised as {tokenising}, {'as asked' if options.tokens else 'chosen from the text'}.")

    def text_of(stream: Stream) -> Text:
        text = Text(
            stream.codes,
            tuple(stream.types),
            stream.line_of,
            lines,
            name,
            format,
            found.encoding,
            tokenising,
            found.transcriber,
            (),
            options,
            found.path,
            found.sha256,
        )
        return text.window(0, options.max_words or len(text))

    text = text_of(words)
    if options.split_compounds and tokenising == "prose":
        whole, before = text, len(words.codes)
        words = prose.split_compounds(words)
        text = replace(text_of(words), unsplit=whole)
        notes.append(f"Split compounds, which added {len(words.codes) - before:,} words.")
    elif options.split_compounds:
        notes.append("--split-compounds changed nothing: only prose has compounds.")
    if len(text) < len(words.codes):
        notes.append(f"--max-words left out the last {len(words.codes) - len(text):,} words.")
    if unreadable := int(text.counts[~text.readable].sum()):
        notes.append(f"{unreadable:,} words have unreadable glyphs: they count as words, never as keywords.")
    return replace(text, notes=tuple(notes))


def _without_marks(
    found: Transcription, options: ReadingOptions, notes: list[str]
) -> tuple[str, str, Columns]:
    """The format, the text to tokenise and its table of lines."""
    format = found.format
    body = found.body
    if found.typed_freely:
        body, comments = plain.strip_comments(body)
        if comments:
            notes.append(f"Left out {comments:,} comment lines.")
    lines = {**plain.line_table(body), **found.columns}
    if found.typed_freely and format == "plain" and options.tokens != "prose" and plain.is_dotted(body):
        format = "dotted"
        marks = notation.Notation(
            old=not notation.uses_ivtff_marks(body),
            fillers=notation.looks_like_eva(body),
            blanks_separate=True,
        )
        body, decided = notation.plain_words(body, marks, options.uncertain_spaces)
        notes += decided
    return format, body, lines
