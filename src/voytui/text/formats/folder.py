"""A folder's files, bound as the pages of one text."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voytui.options import FILTERS
from voytui.text.formats.images import image_beside
from voytui.text.formats.named_glyphs import NamedGlyphs
from voytui.text.formats.transcription import Transcription
from voytui.text.model import Columns
from voytui.text.page_files import split_suffix
from voytui.text.source import Source


def without_twins(pages: Sequence[Source], rank: Callable[[Source], int]) -> list[Source]:
    """Of a page that was exported in several formats, as `38r.xml` and `38r.txt`, the richest."""
    best: dict[str, int] = {}
    for page in pages:
        best[_stem(page)] = min(rank(page), best.get(_stem(page), rank(page)))
    kinds = {(_stem(page), page.suffix) for page in pages if rank(page) == best[_stem(page)]}

    def is_kept(page: Source) -> bool:
        # Two volumes may each have a `1.txt`, of which only one has a mark that tells its format.
        is_namesake = page.suffix != ".xml" and (_stem(page), page.suffix) in kinds
        return rank(page) == best[_stem(page)] or is_namesake

    return list(filter(is_kept, pages))


def describe(source: Source, pages: Sequence[Source], titles: Sequence[str]) -> list[str]:
    formats = ", ".join(f"{count:,} {title}" for title, count in Counter(titles).most_common())
    span = f"from {_within(pages[0])} to {_within(pages[-1])}"
    notes = [f"Read the folder's files as the pages of one text, {span} ({formats})."]
    if twins := len(source.pages) - len(pages):
        notes.append(f"Left out {twins:,} files that hold the same pages in another format.")
    return notes


def bind(pages: Sequence[Source], parts: Sequence[Transcription]) -> Transcription:
    glyphs = NamedGlyphs()
    bodies = [_with_shared_glyphs(part, glyphs) for part in parts]
    sizes = [body.count("\n") + 1 for body in bodies]
    tallies: Counter[str] = Counter()
    for part in parts:
        tallies.update(part.tallies)
    written = [part for part in parts if part.body.strip()] or parts
    formats = {part.format for part in written}
    tokens = {part.tokens for part in written}
    return Transcription(
        "\n".join(bodies),
        formats.pop() if len(formats) == 1 else "mixed",
        {
            **_shared_columns(parts),
            **_places(_page_names(pages), parts, sizes),
            **_images(pages, parts, sizes),
        },
        tuple(dict.fromkeys(chain.from_iterable(part.notes for part in parts))),
        tallies,
        tokens=tokens.pop() if len(tokens) == 1 else None,
        typed_freely=any(part.typed_freely for part in written),
        glyphs=tuple(dict.fromkeys(chain.from_iterable(part.glyphs for part in parts))),
        named_glyphs=glyphs.characters,
        obeyed=tuple({option for part in parts for option in part.obeyed} - set(FILTERS)),
        transcriber=parts[0].transcriber,
    )


def _within(page: Source) -> str:
    return page.name.partition("/")[2]


def _stem(page: Source) -> str:
    return split_suffix(page.name)[0].rpartition("/")[2]


def _page_names(pages: Sequence[Source]) -> list[str]:
    """As short as tells them apart."""
    for naming in (_stem, lambda page: split_suffix(_within(page))[0]):
        names = list(map(naming, pages))
        if len(set(names)) == len(names):
            return names
    return list(map(_within, pages))


def _with_shared_glyphs(part: Transcription, glyphs: NamedGlyphs) -> str:
    """Each file has numbered its own named glyphs."""
    body = part.body if part.columns else part.body.removesuffix("\n")
    shared = {ord(own): glyphs.character(name) for name, own in part.named_glyphs.items()}
    return body.translate(shared) if shared else body


def _shared_columns(parts: Sequence[Transcription]) -> Columns:
    names = set.intersection(*(set(part.columns) for part in parts)) - {"page", "label", "source", "image"}
    columns = {name: np.concatenate([part.columns[name] for part in parts]) for name in sorted(names)}
    if "paragraph" in names:
        starts = [np.diff(part.columns["paragraph"], prepend=-1) != 0 for part in parts]
        columns["paragraph"] = np.cumsum(np.concatenate(starts))
    return columns


def _images(pages: Sequence[Source], parts: Sequence[Transcription], sizes: Sequence[int]) -> Columns:
    """The image that a file names, or else the one beside it."""
    images = np.concatenate(
        [
            part.columns["image"]
            if "image" in part.columns
            else np.full(size, image_beside(page.path), object)
            for page, part, size in zip(pages, parts, sizes, strict=True)
        ]
    )
    return {"image": images} if any(images) else {}


def _places(names: Sequence[str], parts: Sequence[Transcription], sizes: Sequence[int]) -> Columns:
    """A file is a page, unless it has several of its own."""
    own_pages = [set(part.columns["page"].tolist()) if "page" in part.columns else set() for part in parts]
    uses = Counter(chain.from_iterable(own_pages))
    pages: list[NDArray[Any]] = []
    labels: list[NDArray[Any]] = []
    for name, part, size, own in zip(names, parts, sizes, own_pages, strict=True):
        if len(own) > 1:
            prefix = f"{name}/" if any(uses[page] > 1 for page in own) else ""
            pages.append(np.strings.add(prefix, part.columns["page"]))
            labels.append(np.strings.add(prefix, part.columns["label"]))
        else:
            pages.append(np.full(size, name))
            labels.append(np.array([f"{name}.{line}" for line in range(1, size + 1)]))
    return {"page": np.concatenate(pages), "label": np.concatenate(labels)}
