"""Cutting texts into the parts to compare, and naming those so that they can be told apart."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import asdict, fields, replace
from itertools import count
from pathlib import PurePath

import numpy as np

from voytui.errors import VoytuiError
from voytui.options import PART_KINDS, ReadingOptions
from voytui.studies.comparison.windows import SHORTEST_PART
from voytui.text.model import Text
from voytui.text.selection import kinds_in, part_marks, part_title
from voytui.verdicts.wording import plural


def require_long_enough(text: Text, shortest: int = SHORTEST_PART) -> None:
    """Refuse a text that has too few words, not counting its long repeats."""
    length = len(text.without_repeats)
    if length < shortest:
        counted = plural(length, "word") + (" without its repeats" if length < len(text) else "")
        raise VoytuiError(
            f"{text.name} has {counted}, and a comparison needs {shortest:,}. Give a longer text."
        )


def part_kinds(text: Text) -> list[str]:
    """The kinds of mark by which it has more than one part."""
    return [
        by
        for by in PART_KINDS
        if len(set(part_marks(text.lines, by)[text.line_of[text.line_starts]].tolist()) - {""}) > 1
    ]


def parts_of(texts: Sequence[Text], by: str | None, shortest: int, notes: list[str]) -> list[Text]:
    """Each text's parts, or the whole of one that has no such marks."""
    named = []
    for text, name in zip(texts, distinct_names(texts), strict=True):
        require_long_enough(text, shortest)
        named.append(replace(text.without_repeats, name=name))
        if repeated := len(text) - len(text.without_repeats):
            notes.append(f"Left out {repeated:,} words of {name} that repeat a long passage.")
    kinds = [] if by is None else kinds_in(by)
    marked = {kind: [text for text in named if (part_marks(text.lines, kind) != "").any()] for kind in kinds}
    for kind in kinds:
        if not marked[kind]:
            raise VoytuiError(
                f"{named[0].name} has no {kind} marks, which only transliterations carry. Give files instead."
            )
    if len(kinds) > 1:
        notes.append("Parts of different kinds may hold the same pages, which makes them alike.")
    parts = []
    for text in named:
        own = [kind for kind in kinds if text in marked[kind]]
        split = [part for kind in own for part in _split(text, kind, len(marked[kind]) > 1, notes)]
        parts += long_enough(split, shortest, notes) if own else [text]
    return parts


def long_enough(parts: list[Text], shortest: int, notes: list[str]) -> list[Text]:
    """The parts that have at least `shortest` words. A note names the rest."""
    if short := [f"{part.name}, with {len(part):,}" for part in parts if len(part) < shortest]:
        notes.append(f"Left out for having under {shortest:,} words: {'; '.join(short)}.")
    return [part for part in parts if len(part) >= shortest]


def _split(text: Text, by: str, with_name: bool, notes: list[str]) -> list[Text]:
    values, by_line = np.unique(part_marks(text.lines, by), return_inverse=True)
    by_token = by_line[text.line_of]
    parts = []
    for number in np.unique(by_token).tolist():
        own = by_token == number
        if values[number]:
            title = part_title(by, str(values[number]))
            parts.append(text.take(own, name=f"{text.name} {title}" if with_name else title))
        else:
            unmarked = plural(int(np.count_nonzero(own)), "word")
            notes.append(f"Left out {unmarked} of {text.name} with no {by} mark.")
    return parts


def distinct_names(texts: Sequence[Text]) -> list[str]:
    """Each text's own name where that will do. Else with its folder, or with how it was read, or a number."""
    files = file_names(texts)
    names = []
    for text, file in zip(texts, files, strict=True):
        namesakes = [other for other, name in zip(texts, files, strict=True) if name == file]
        own = asdict(text.options)
        telling = {name for other in namesakes for name in own if getattr(other.options, name) != own[name]}
        names.append(_with_options(file, text, telling))
    return numbered(names)


def reading_of(text: Text) -> str:
    """The text's name, with each reading option that is not at its default."""
    return _with_options(text.name, text, asdict(text.options))


def _with_options(name: str, text: Text, wanted: Container[str]) -> str:
    phrases = [
        _phrase(declared.name, value)
        for declared in fields(ReadingOptions)
        if declared.name in wanted and (value := getattr(text.options, declared.name)) != declared.default
    ]
    return f"{name} ({', '.join(phrases)})" if phrases else name


def file_names(texts: Sequence[Text]) -> list[str]:
    """With as many of their folders as tell two files of one name apart."""
    names = []
    for text in texts:
        namesakes = {PurePath(each.path).parts for each in texts if each.path and each.name == text.name}
        if text.path and len(namesakes) > 1:
            depth = next(n for n in count(1) if len({path[-n:] for path in namesakes}) == len(namesakes))
            names.append(PurePath(*PurePath(text.path).parts[-depth:]).as_posix())
        else:
            names.append(text.name)
    return names


def numbered(names: Sequence[str]) -> list[str]:
    """The names, with (2), (3) and so on after those that have come before."""
    seen: Counter[str] = Counter()
    distinct: list[str] = []
    for name in names:
        own = name
        while own in distinct:
            seen[name] += 1
            own = f"{name} ({seen[name] + 1})"
        distinct.append(own)
    return distinct


def _phrase(option: str, value: object) -> str:
    if option in PART_KINDS:
        return part_title(option, str(value))
    if option == "transform":
        return str(value)
    if option == "rules":
        return PurePath(str(value)).name
    words = option.replace("_", " ")
    return words if value is True else f"{words} {value}"
