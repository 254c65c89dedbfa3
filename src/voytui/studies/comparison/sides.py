"""How each file of a comparison is read, and the command that says so."""

import shlex
from collections.abc import Sequence
from dataclasses import asdict, replace

from voytui.files import PathLike
from voytui.options import FILTERS, ReadingOptions, RunOptions, flag
from voytui.studies.comparison.parts import file_names
from voytui.studies.records import flags_of
from voytui.text.glyphs import glyph_pattern
from voytui.text.loading import parse
from voytui.text.model import Text
from voytui.text.source import Source, read_source

_EVA_SHARE = 0.25
"""EVA's groups hold over a third of the letters of Voynich-like text, and under a fifth of any language's."""
_SAMPLE = 2000


def load_together(paths: Sequence[PathLike], options: ReadingOptions) -> list[Text]:
    """Read files under options that they share.

    A filter, or `eva`, that suits some of the files passes over the rest, whose notes say so.
    """
    sources = [read_source(path, options.encoding) for path in paths]
    choosy = [name for name in (*FILTERS, "transcriber") if getattr(options, name)]
    if "eva" in map(str.lower, options.listed("glyph_groups")):
        choosy.append("glyph_groups")
    if len(sources) == 1 or not choosy:
        return [parse(source, options) for source in sources]
    as_written = ReadingOptions(column=options.column, tokens=options.tokens)
    wholes = [parse(source, as_written) for source in sources]
    suits_some = [name for name in choosy if any(_suits(name, whole) for whole in wholes)]
    return [
        _read_without(source, options, [name for name in suits_some if not _suits(name, whole)])
        for source, whole in zip(sources, wholes, strict=True)
    ]


def _suits(option: str, text: Text) -> bool:
    if option == "glyph_groups":
        letters = " ".join(text.spelt(text.ids[:_SAMPLE]))
        grouped = sum(
            len(glyph)
            for glyph in glyph_pattern(["eva"]).findall(letters)
            if len(glyph) > 1 and glyph.isascii()
        )
        return text.format == "ivtff" or grouped >= _EVA_SHARE * len(letters.replace(" ", ""))
    if option == "transcriber":
        return text.transcriber is not None
    column = "page" if option == "pages" else option
    return column in text.lines and bool((text.lines[column] != "").any())


def _read_without(source: Source, options: ReadingOptions, unsuited: list[str]) -> Text:
    kept = asdict(options) | dict.fromkeys(unsuited)
    notes = [
        f"{flag(name)} was not applied: the file has no such marks."
        for name in unsuited
        if name != "glyph_groups"
    ]
    if "glyph_groups" in unsuited:
        kept["glyph_groups"] = [group for group in options.listed("glyph_groups") if group.lower() != "eva"]
        notes.append("--glyph-groups eva was not applied: the text is not written in EVA.")
    text = parse(source, ReadingOptions.of(kept))
    return replace(text, notes=(*text.notes, *notes))


def compare_command(
    texts: Sequence[Text],
    options: RunOptions,
    by: str | None,
    controls: Sequence[str],
    languages: Sequence[str],
) -> str:
    """The shell command that repeats a comparison, in the folder of its files."""
    files = [name if text.path else "FILE" for text, name in zip(texts, file_names(texts), strict=True)]
    files = [f"./{file}" if file.startswith("-") else file for file in files]
    words = ["voytui", "compare"]
    if len({text.options for text in texts}) == 1:
        words += [*files, *flags_of(texts[0].options)]
    else:
        for number, (file, text) in enumerate(zip(files, texts, strict=True)):
            words += [*(["--vs"] if number else []), file, *flags_of(text.options)]
    if by:
        words += ["--by", by]
    words += [word for kind in controls for word in ("--control", kind)]
    words += [word for language in languages for word in ("--language", language)]
    return shlex.join(words + flags_of(options))
