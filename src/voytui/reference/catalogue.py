"""Find the texts that a reference is built from, and what is known about each."""

import csv
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike as OsPath
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import PathLike, files_under
from voytui.text.source import read_source

BOOK = "book"
"""The genre of a text whose index names none."""
SCRIPTURE = "scripture"
CORPORA = ("nt", "books", "historical", "wikipedia", "scripture")
"""The subfolders that are read when a folder has no index of its own."""

_INDEX = "index.tsv"
_LANGUAGES = "languages.tsv"
_CENTURY = 100

Row = Mapping[str, str]


@dataclass(frozen=True)
class Credit:
    """One reference text. Whatever is not known is empty, or None for the year."""

    file: str
    language: str
    """Its code: ISO 639-3, in the shipped reference."""
    language_name: str
    genre: str = BOOK
    author: str = ""
    title: str = ""
    licence: str = ""
    source: str = ""
    branch: str = ""
    family: str = ""
    script: str = ""
    year: int | None = None
    """Approximate, and negative before the common era."""
    spelling: str = ""
    """`normalised`, `diplomatic` or `abbreviated`."""
    work: str = ""
    """Shared by versions and translations of one work."""
    collection: str = ""
    """The edition or archive that it was taken from."""
    corpus: str = ""
    """The folder that it was found in."""

    @property
    def period(self) -> str:
        """The century, in words.

        >>> [Credit("", "", "", year=year).period for year in (1485, 1200, -55, None)]
        ['15th century', '12th century', '1st century BC', '']
        """
        if self.year is None:
            return ""
        century = max(abs(self.year) - 1, 0) // _CENTURY + 1
        ending = "th" if century in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(century % 10, "th")
        era = " BC" if self.year < 0 else ""
        return f"{century}{ending} century{era}"


def find_texts(folders: PathLike | Iterable[PathLike]) -> list[tuple[Path, Credit]]:
    """Each folder has an `index.tsv`, or holds some of `CORPORA` that do, or a subfolder for each language.

    A `languages.tsv` in the folder, or beside it, gives each language's name, branch and family.
    """
    found: list[tuple[Path, Credit]] = []
    for folder in map(Path, [folders] if isinstance(folders, str | OsPath) else folders):
        if not folder.is_dir():
            raise VoytuiError(f"{folder} is not a folder. Give one that has a subfolder for each language.")
        languages = _languages_near(folder)
        candidates = [folder, *(folder / name for name in CORPORA)]
        indexed = [each for each in candidates if (each / _INDEX).is_file()]
        texts = [text for each in indexed for text in _from_index(each, languages)]
        if not indexed:
            texts = _by_subfolder(folder, languages)
        if not texts:
            raise VoytuiError(
                f"{folder} has no texts in subfolders. Make one for each language, as in eng/a.txt."
            )
        found += texts
    return found


def year_in(date: str) -> int | None:
    """The first year that a catalogue's date gives. A century stands for its middle.

    >>> [year_in(date) for date in ("1907-1914", "c. 430 BC", "13th-14th century", "unstated")]
    [1907, -430, 1250, None]
    """
    number = re.search(r"\d{1,4}", date)
    if not number:
        return None
    year = int(number[0])
    if "century" in date:
        year = year * _CENTURY - _CENTURY // 2
    return -year if "BC" in date or date.startswith("-") else year


def _rows(table: Path, needed: tuple[str, ...]) -> list[Row]:
    lines = read_source(table, None).body.splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
    if rows and not set(needed) <= set(rows[0]):
        raise VoytuiError(f"{table} needs the columns {' and '.join(needed)}, parted by tabs.")
    return [row for row in rows if row[needed[0]]]


def _languages_near(folder: Path) -> dict[str, Row]:
    for table in (folder / _LANGUAGES, folder.resolve().parent / _LANGUAGES):
        if table.is_file():
            return {row["iso639_3"]: row for row in _rows(table, ("iso639_3", "family"))}
    return {}


def _by_subfolder(folder: Path, languages: Mapping[str, Row]) -> list[tuple[Path, Credit]]:
    texts = []
    for path in files_under(folder):
        inner = path.relative_to(folder)
        if len(inner.parts) > 1:
            row = {"iso639_3": inner.parts[0], "title": path.name}
            texts.append((path, _credit(inner.as_posix(), folder.resolve().name, row, languages)))
    return texts


def _from_index(folder: Path, languages: Mapping[str, Row]) -> list[tuple[Path, Credit]]:
    corpus = folder.resolve().name
    return [
        (folder / row["file"], _credit(f"{corpus}/{row['file']}", corpus, row, languages))
        for row in _rows(folder / _INDEX, ("file", "iso639_3"))
    ]


def _credit(file: str, corpus: str, row: Row, languages: Mapping[str, Row]) -> Credit:
    code = row["iso639_3"]
    language = languages.get(code, {})
    name = row.get("language") or language.get("name") or code
    genre = row.get("genre") or (SCRIPTURE if row.get("translation") else BOOK)
    untitled = f"{name} {genre}" if genre != BOOK else Path(file).name
    if row.get("translation"):
        untitled += f", {row['translation']}"
    return Credit(
        file=file,
        language=code,
        language_name=name,
        genre=genre,
        author=row.get("author", ""),
        title=row.get("title") or untitled,
        licence="; ".join(filter(None, (row.get("credit"), row.get("licence")))),
        source=row.get("source", ""),
        branch=language.get("branch") or row.get("branch", ""),
        family=language.get("family") or row.get("family", ""),
        script=row.get("script", ""),
        year=year_in(row.get("year", "")),
        spelling=row.get("spelling", ""),
        work=row.get("work", ""),
        collection=row.get("collection") or corpus,
        corpus=corpus,
    )
