"""`load`: a file, whatever its format, to a `Text`."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import ReadingOptions
from voytui.text import apparatus, clear_text, gaps, notation, plain, prose, wordless
from voytui.text.formats import Transcription, transcribe
from voytui.text.hypotheses import apply_rules
from voytui.text.letters import DAMAGED
from voytui.text.model import UNREADABLE, Passage, Text
from voytui.text.plan import NONE, TAGS, WORDS, Plan, marks_in
from voytui.text.rules import rules_of
from voytui.text.source import Source, read_source
from voytui.text.tokenise import Tokens, characters, of_one_width, tokenise
from voytui.text.word_limit import require_within_limit

Listed = str | int | Iterable[str | int] | None


def load(
    path: PathLike,
    *,
    max_words: int | None = None,
    encoding: str | None = None,
    column: Listed = None,
    tokens: str | None = None,
    word_gap: str | None = None,
    sign_gap: str | None = None,
    sign_width: int | None = None,
    letters: str | None = None,
    clear_text: str | None = None,
    labels: int | None = None,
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
    images: str | None = None,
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
    word_gap, sign_gap : str, optional
        The mark that parts words, and the one that parts signs; or `space`, or `none`.
    sign_width : int, optional
        Cut unbroken rows into signs of so many characters.
    letters : str, optional
        The digits and marks that are letters, or `none`.
    clear_text : str, optional
        The brackets around clear text, such as `[]`; `words` for plain words among signs; or `none`.
    labels : int, optional
        How many groups at the start of each line are its label. With 0, comment lines are text too.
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
        Pages keep the order given.
    rules : str or Path, optional
        A file of replacements for glyphs, such as a key.
    replace : str, optional
        Replacements without a file, such as `"k=t,p=f"`.
    transform : list, optional
        Ways to rewrite the text, as for `apply_rules`.
    images : str, optional
        The address of a page's image, with `{page}` for its name, if the file names none.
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
    """Return a decoded file as tokens, under the options' rules and transforms."""
    rules = rules_of(options)
    text = to_text(transcribe(source, options), options)
    return apply_rules(text, rules, options.listed("transform"))


def to_text(found: Transcription, options: ReadingOptions) -> Text:
    """Return a transcription cut into tokens, with a note on each thing that was decided."""
    notes = list(found.notes)
    found, plan = _without_marks(found, options, notes)
    tokens, passages = _tokens_of(found, plan, notes)
    why = "as asked" if options.tokens or options.sign_width else "chosen from the text"
    notes.insert(0, f"Tokenised as {tokens.plan.tokens}, {why}.")

    words = tokens.stream
    whole = Text(
        words.codes,
        tuple(words.types),
        words.line_of,
        found.columns,
        name=found.name,
        format=found.format,
        encoding=found.encoding,
        tokenising=str(tokens.plan.tokens),
        transcriber=found.transcriber,
        options=options,
        path=found.path,
        file_sha256=found.sha256,
        glyphs=found.glyphs or tokens.glyphs,
        unreadable=tokens.unreadable,
        plan=tokens.plan,
        clear_text=passages,
    )
    text = whole.window(0, options.max_words or len(whole))
    if options.split_compounds and text.tokenising == "prose":
        words = prose.split_compounds(words)
        split = whole.retokenised(words)
        text = replace(split.window(0, options.max_words or len(split)), unsplit=text)
        notes.append(f"Split compounds, which added {len(split) - len(whole):,} words.")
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


def _without_marks(
    found: Transcription, options: ReadingOptions, notes: list[str]
) -> tuple[Transcription, Plan]:
    """Without comments, labels and the marks of a dotted file, and with the whole table of lines."""
    plan = Plan.of(options)
    is_unicode = (found.encoding or "utf").startswith("utf")
    body = found.body if is_unicode else wordless.with_signs_apart(found.body)
    if found.typed_freely and plan.labels != 0:
        body = apparatus.strip_comments(body, marks_in(plan.letters), notes)
    found = replace(found, columns={**plain.line_table(body), **found.columns})
    if found.typed_freely or plan.labels:
        body, labels = apparatus.strip_labels(body, plan.labels, notes)
        plan = replace(plan, labels=labels)
    is_settled = found.tokens or plan.tokens in ("prose", "signs") or "." in marks_in(plan.letters)
    is_parted = plan.word_gap or plan.sign_gap or plan.sign_width
    if is_settled or is_parted or not plain.is_dotted(body) or gaps.two_gaps(body):
        return replace(found, body=body), plan
    marks = notation.Notation(
        old=not notation.uses_ivtff_marks(body),
        fillers=notation.looks_like_eva(body),
        blanks_separate=True,
    )
    body, decided = notation.plain_words(body, marks, options.uncertain_spaces)
    notes += decided
    format = "dotted" if found.format == "plain" else found.format
    return replace(found, body=body, format=format, tokens="glyphs"), replace(plan, word_gap=".")


def _tokens_of(found: Transcription, plan: Plan, notes: list[str]) -> tuple[Tokens, tuple[Passage, ...]]:
    """Brackets hold clear text if it is unlike the rest, or if the rest turns out to be no prose."""
    brackets = ""
    if clear_text.OPEN in found.body:
        plan = replace(plan, clear_text=plan.clear_text or TAGS)
    if plan.clear_text is None and not found.tokens and plan.tokens not in ("prose", "glyphs"):
        brackets = clear_text.brackets_in(found.body)
        if brackets and clear_text.is_foreign(found.body, brackets):
            plan = replace(plan, clear_text=brackets)
        elif clear_text.has_words_among_signs(found.body):
            plan = replace(plan, clear_text=f"{brackets} {WORDS}".strip())
    decided: list[str] = []
    tokens, passages = _cut(found, plan, decided)
    if brackets and not (plan.clear_text or tokens.is_prose):
        return _tokens_of(found, replace(plan, clear_text=brackets), notes)
    notes += decided
    if not len(tokens.stream.codes):
        remedy = "Try --tokens glyphs." if tokens.is_prose else "Check that it is the right file."
        raise VoytuiError(f"{found.name} has no words. {remedy}")
    require_within_limit(len(tokens.stream.codes), found.name)
    if UNREADABLE in marks_in(plan.letters):
        return replace(tokens, unreadable=DAMAGED), passages
    # A format's own notation says what a question mark is.
    return replace(tokens, unreadable=UNREADABLE) if found.tokens else tokens, passages


def _cut(found: Transcription, plan: Plan, notes: list[str]) -> tuple[Tokens, tuple[Passage, ...]]:
    body, lines, clear = clear_text.take_out(found.body, plan.clear_text or NONE)
    if plan.tokens == "characters":
        tokens = characters(body, replace(plan, tokens=found.tokens), found.glyphs, found.name, notes)
    else:
        tokens = tokenise(body, replace(plan, tokens=plan.tokens or found.tokens), found.name, notes)
    if plan.sign_width and len(tokens.stream.codes):
        tokens = of_one_width(tokens, plan.sign_width, list(clear), notes)
    if not lines:
        return tokens, ()
    rows = tokens.stream.line_of
    passages = tuple(Passage(int(rows.searchsorted(row)), lines[row], words) for row, words in clear.items())
    count = sum(len(words.split()) for words in clear.values())
    notes.append(f"Kept {count:,} words of clear text apart from the cipher. They are not counted.")
    stream = replace(tokens.stream, line_of=np.array(lines, np.int32)[rows])
    return replace(tokens, stream=stream), passages
