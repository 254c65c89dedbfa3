"""`LineWriter`: collects a marked-up text as lines, paragraphs and pages."""

import re
from collections import Counter
from typing import Any

import numpy as np

from voytui.text.formats.transcription import Transcription

LONGEST_NAME = 60
BEFORE_THE_FIRST_PAGE = "start"
HYPHENS = "-\xad¬⸗=\u2010\u2011\u2e40"
_SPACE = re.compile(r"\s")


class LineWriter:
    """Empty lines, paragraphs and pages leave no trace. A word stays on the line where it began."""

    def __init__(self) -> None:
        self.tallies: Counter[str] = Counter()
        self._pieces: list[str] = []
        self._lines: list[str] = []
        self._paragraphs: list[int] = []
        self._pages: list[int] = []
        self._paragraph = 0
        self._page = 0
        self._coming_page: int | None = None
        self._page_names = [BEFORE_THE_FIRST_PAGE]
        self._images = [""]
        self._starts_in_word = False
        self._is_joining = False
        self._ends_after_word = False

    def write(self, text: str) -> None:
        """Any white space in it is a word space."""
        if self._is_joining:
            text = text.lstrip()
            self._is_joining = not text
        if self._ends_after_word and (space := _SPACE.search(text)):
            self._pieces.append(text[: space.start()])
            self.end_line()
            text = text[space.end() :]
        self._pieces.append(text)

    def write_lines(self, text: str) -> None:
        """Its newlines end lines."""
        first, *others = text.split("\n")
        self.write(first)
        for line in others:
            self.end_line()
            self.write(line)

    def add_line(self, text: str) -> None:
        self.write(text)
        self.end_line()

    def end_line(self) -> None:
        if self._is_joining:
            return
        if line := " ".join("".join(self._pieces).split()):
            self._lines.append(line)
            self._paragraphs.append(self._paragraph)
            self._pages.append(self._page)
        self._pieces.clear()
        self._ends_after_word = False
        if self._coming_page:
            self._page = self._coming_page
            self._coming_page = None

    def end_paragraph(self) -> None:
        self.end_line()
        if not self._is_joining:
            self._paragraph += 1

    def continue_word(self) -> None:
        """What is written next goes on with the last word, whatever space or hyphen stands between."""
        while self._pieces and not self._pieces[-1].strip():
            self._pieces.pop()
        if not self._pieces and self._lines:
            # The line was ended already, as by the newline before a tag.
            self._pieces.append(self._lines.pop())
            self._paragraphs.pop()
            self._coming_page = self._coming_page or self._page
            self._page = self._pages.pop()
            self._ends_after_word = True
        if self._pieces:
            self._pieces[-1] = self._pieces[-1].rstrip().rstrip(HYPHENS)
        else:
            self._starts_in_word = True
        self._is_joining = True

    def end_line_after_word(self) -> None:
        written = next(filter(None, reversed(self._pieces)), " ")
        if written[-1].isspace():
            self.end_line()
        else:
            self._ends_after_word = True

    def start_page(self, name: str | None, image: str | None = None) -> None:
        """From the next line on. A page with no name is numbered."""
        self._images.append((image or "").strip())
        self._coming_page = len(self._page_names)
        self._page_names.append(" ".join((name or "").split())[:LONGEST_NAME] or str(self._coming_page))
        self.end_line_after_word()

    def has_text(self) -> bool:
        return bool(self._lines) or any(map(str.strip, self._pieces))

    def finish(self, format: str, **known: Any) -> Transcription:
        """`known` are further fields of the `Transcription`."""
        is_broken = self._is_joining and self.has_text()
        self._is_joining = False
        self.end_line()
        columns = {"paragraph": np.array(self._paragraphs or [0])}
        if len(self._page_names) > 1:
            pages = self._page_of_each_line()
            columns["page"] = np.array(pages)
            columns["label"] = np.array(numbered_on_pages(pages))
            columns["image"] = np.array(self._images, object)[self._pages or [self._page]]
        return Transcription(
            "\n".join(self._lines),
            format,
            columns,
            tallies=self.tallies,
            broken_line=len(self._lines) - 1 if is_broken else None,
            starts_in_word=self._starts_in_word,
            **known,
        )

    def _page_of_each_line(self) -> list[str]:
        """Where the numbering starts again, as in a second volume, page 1 is `1(2)`."""
        pages = self._pages or [self._page]
        uses: Counter[str] = Counter()
        names = {}
        for page in dict.fromkeys(pages):
            name = self._page_names[page]
            uses[name] += 1
            names[page] = name if uses[name] == 1 else f"{name}({uses[name]})"
        return [names[page] for page in pages]


def carry_word(broken: str, following: str) -> tuple[str, str]:
    """Return two lines, with the word that is broken between them made whole on the first."""
    ending, _, rest = following.strip().partition(" ")
    return broken.rstrip().rstrip(HYPHENS) + ending, rest


def numbered_on_pages(pages: list[str]) -> list[str]:
    """Labels such as `f1r.3`, given each line's page."""
    counts: Counter[str] = Counter()
    labels = []
    for page in pages:
        counts[page] += 1
        labels.append(f"{page}.{counts[page]}")
    return labels
