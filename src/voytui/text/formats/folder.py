"""A folder's files, bound as the pages of one text."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from posixpath import dirname, join, normpath
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from voytui.options import FILTERS
from voytui.text.formats import xml_tree
from voytui.text.formats.images import image_beside
from voytui.text.formats.line_writer import carry_word
from voytui.text.formats.named_glyphs import NamedGlyphs
from voytui.text.formats.transcription import Transcription
from voytui.text.model import Columns
from voytui.text.page_files import split_suffix
from voytui.text.source import Source


def in_mets_order(files: Sequence[Source]) -> list[Source]:
    """Return the pages. Those that a METS file lists change places with one another, to take its order."""
    pages = [file for file in files if not file.is_mets]
    for mets in (file for file in files if file.is_mets):
        places = {page.name: place for place, page in enumerate(pages)}
        listed = [places[name] for name in _listed_in(mets) if name in places]
        for place, page in zip(sorted(listed), [pages[place] for place in listed], strict=True):
            pages[place] = page
    return pages


def _listed_in(mets: Source) -> list[str]:
    root = xml_tree.parse(mets.body, "METS", mets.name)
    names = {
        file.get("ID"): normpath(join(dirname(mets.name), unquote(str(value))))
        for file in xml_tree.descendants(root, "file")
        for location in file
        for key, value in location.items()
        if str(key).endswith("href")
    }
    maps = xml_tree.descendants(root, "structMap")
    physical = [each for each in maps if each.get("TYPE", "").upper() == "PHYSICAL"] or maps
    pointers = (each for layout in physical for each in xml_tree.descendants(layout, "fptr", "area"))
    return list(dict.fromkeys(names.get(each.get("FILEID"), "") for each in pointers))


def describe(pages: Sequence[Source], titles: Sequence[str]) -> str:
    """Return the note on which files were read, given the title of each one's format."""
    formats = ", ".join(f"{count:,} {title}" for title, count in Counter(titles).most_common())
    span = f"from {path_within(pages[0])} to {path_within(pages[-1])}"
    return f"Read the folder's files as the pages of one text, {span} ({formats})."


def bind(pages: Sequence[Source], parts: Sequence[Transcription]) -> Transcription:
    """Return one transcription of all `parts`, each of which was read from one of `pages`."""
    glyphs = NamedGlyphs()
    bodies = _with_words_joined([_with_shared_glyphs(part, glyphs) for part in parts], parts)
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


def path_within(page: Source) -> str:
    """Return the file's path without the name of the folder that was opened."""
    return page.name.partition("/")[2]


def _stem(page: Source) -> str:
    return split_suffix(page.name)[0].rpartition("/")[2]


def _page_names(pages: Sequence[Source]) -> list[str]:
    """As short as tells them apart."""
    for naming in (_stem, lambda page: split_suffix(path_within(page))[0]):
        names = list(map(naming, pages))
        if len(set(names)) == len(names):
            return names
    return list(map(path_within, pages))


def _with_shared_glyphs(part: Transcription, glyphs: NamedGlyphs) -> str:
    """Each file has numbered its own named glyphs."""
    body = part.body if part.columns else part.body.removesuffix("\n")
    shared = {ord(own): glyphs.character(name) for name, own in part.named_glyphs.items()}
    return body.translate(shared) if shared else body


def _with_words_joined(bodies: list[str], parts: Sequence[Transcription]) -> list[str]:
    """Where the markup says that a word goes on from one file to the next."""
    for one, other in pairwise(file for file, body in enumerate(bodies) if body):
        broken = parts[one].broken_line
        if broken is not None or parts[other].starts_in_word:
            before = bodies[one].split("\n")
            after = bodies[other].split("\n")
            last = -1 if broken is None else broken
            first = parts[other].first_line
            before[last], after[first] = carry_word(before[last], after[first])
            bodies[one] = "\n".join(before)
            bodies[other] = "\n".join(after)
    return bodies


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
