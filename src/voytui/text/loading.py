"""`load`: a file, whatever its format, to a `Text`."""

from collections.abc import Iterable
from dataclasses import replace

from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import ReadingOptions
from voytui.text import apparatus, notation, plain, prose
from voytui.text.formats import Transcription, transcribe
from voytui.text.hypotheses import apply_rules
from voytui.text.model import UNREADABLE, Text
from voytui.text.rules import rules_of
from voytui.text.source import Source, read_source
from voytui.text.spelt_out import spelt_out
from voytui.text.stream import Stream
from voytui.text.tokenise import Tokens, characters, tokenise
from voytui.text.word_limit import require_within_limit

Listed = str | int | Iterable[str | int] | None


def load(
    path: PathLike,
    *,
    max_words: int | None = None,
    encoding: str | None = None,
    column: Listed = None,
    tokens: str | None = None,
    split_compounds: bool = False,
    glyph_groups: Listed = None,
    transcriber: str | None = None,
    uncertain_spaces: str = ReadingOptions.uncertain_spaces,
    currier: Listed = None,
    hand: Listed = None,
    section: Listed = None,
    quire: Listed = None,
    pages: Listed = None,
    loci: Listed = None,
    rules: PathLike | None = None,
    replace: str | None = None,
    transform: Listed = None,
    **unknown: object,
) -> Text:
    """Read a text. Its format, encoding and tokenising are told from its content, and its notes say how.

    A list may be a sequence, or one string with commas.

    Parameters
    ----------
    path : str or Path
        A file, a folder of page files, or `-` for standard input.
    max_words : int, optional
        Read only so many words.
    encoding : str, optional
        Detected by default.
    column : list, optional
        The columns or keys of a table that hold the text.
    tokens : {"prose", "glyphs", "signs", "characters"}, optional
        What a token is. Chosen from the text by default.
    split_compounds : bool
        Split prose at hyphens and apostrophes.
    glyph_groups : list, optional
        Groups of letters that count as one glyph. `eva` names the usual ones of that alphabet.
    transcriber : str, optional
        Whose reading of an interlinear file. The most complete by default.
    uncertain_spaces : {"split", "join"}
        What a transliteration's uncertain space does.
    currier, hand, section, quire, pages, loci : list, optional
        Keep only these Currier languages, scribes, kinds of illustration, quires, pages and types of locus.
    rules : str or Path, optional
        A file of replacements for glyphs, such as a key.
    replace : str, optional
        Replacements without a file, such as `"k=t,p=f"`.
    transform : list, optional
        Ways to rewrite the text, as for `apply_rules`.
    **unknown
        Refused, with a message that lists the options.

    Returns
    -------
    Text

    Examples
    --------
    >>> import voytui
    >>> text = voytui.load(voytui.sample_path("compendium"), max_words=5)
    >>> text.words, text.tokenising
    (['of', 'plants', 'the', 'garden', 'lies'], 'prose')
    """
    given = dict(locals())
    reading = ReadingOptions.of({name: given[name] for name in given.keys() - {"path", "unknown"}} | unknown)
    return parse(read_source(path, reading.encoding), reading)


def parse(source: Source, options: ReadingOptions) -> Text:
    rules = rules_of(options)
    text = to_text(transcribe(source, options), options)
    return apply_rules(text, rules, options.listed("transform"))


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
        notes.append(_note_on_unreadable(unreadable, text))
    if repeated := int(text.repeated.sum()):
        first = text.place(int(text.repeated.argmax()))
        notes.append(
            f"{repeated:,} {'words' if text.has_words else 'signs'} repeat long earlier passages, first at "
            f"line {first}. They are counted, but the verdicts are given without them."
        )
    return replace(text, notes=tuple(notes))


def _note_on_unreadable(count: int, text: Text) -> str:
    if not text.has_words:
        return f"{count:,} {'sign is' if count == 1 else 'signs are'} unreadable."
    if count == 1:
        return "1 word has an unreadable glyph: it counts as a word, never as a keyword."
    return f"{count:,} words have unreadable glyphs: they count as words, never as keywords."


def _without_marks(found: Transcription, options: ReadingOptions, notes: list[str]) -> Transcription:
    """Without comments, labels and the marks of a dotted file, and with the whole table of lines."""
    body = apparatus.strip_comments(found.body, notes) if found.typed_freely else found.body
    found = replace(found, columns={**plain.line_table(body), **found.columns})
    if found.typed_freely:
        body = apparatus.strip_labels(body, notes)
    if not (found.tokens or options.tokens) and (spelt := spelt_out(body, found.name)):
        notes.append(spelt.note)
        return replace(found, body=spelt.body, tokens=spelt.tokens, glyphs=spelt.glyphs)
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
