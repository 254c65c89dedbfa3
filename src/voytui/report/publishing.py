"""A document made ready for a reader: its tables and figures numbered, and its pages linked to images."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from urllib.parse import quote

from voytui.document import Block, Document, Link, Links, Picture, Section, Table
from voytui.studies.images import is_web_address

_KEPT_IN_ADDRESSES = "%/:?=&#+,;@!"
"""What a web address needs. Brackets and spaces, which would end a link in Markdown, are encoded."""


def numbered(document: Document) -> Document:
    """Return it with Table 1, Figure 1 and so on in the main part, and Table A1 in Appendix A."""
    counts: Counter[str] = Counter()
    letters = iter(ascii_uppercase)

    def label(series: str) -> str:
        counts[series] += 1
        return f"{series}{counts[series]}."

    def labelled(block: Block, section: Section, letter: str) -> Block:
        if isinstance(block, Table):
            return replace(block, title=f"{label('Table ' + letter)} {block.title or section.title}")
        if isinstance(block, Picture):
            return replace(block, caption=f"{label('Figure ' + letter)} {block.caption}")
        return block

    sections = []
    for section in document.without():
        letter = next(letters) if section.appendix else ""
        blocks = [labelled(block, section, letter) for block in section.blocks]
        title = f"Appendix {letter}: {section.title}" if letter else section.title
        sections.append(replace(section, title=title, blocks=blocks))
    return replace(document, sections=sections)


def linked(document: Document, folder: Path) -> Document:
    """Return it with each cell that names a page linked to its image, and a last appendix of all the links.

    A file is linked relative to `folder`, where the report will be.
    """
    links = {page: Link(page, _relative(address, folder)) for page, address in document.images.items()}
    if not links:
        return document
    sections = [
        replace(section, blocks=[_with_links(block, links) for block in section.blocks])
        for section in document.sections
    ]
    index = Section("Images of the pages", [Links(list(links.values()))], appendix=True)
    return replace(document, sections=[*sections, index])


def _with_links(block: Block, links: Mapping[str, Link]) -> Block:
    if not isinstance(block, Table):
        return block
    columns = [
        replace(column, values=[links.get(page, page) for page in column.values])
        if column.key == "page"
        else column
        for column in block.columns
    ]
    return replace(block, columns=columns)


def _relative(address: str, folder: Path) -> str:
    if is_web_address(address):
        return quote(address, _KEPT_IN_ADDRESSES)
    try:
        return quote(os.fsencode(Path(os.path.relpath(address, folder)).as_posix()))
    except ValueError:
        # On Windows, no relative path leads to another drive.
        return Path(address).as_uri()
