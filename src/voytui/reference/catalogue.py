"""Find the texts that a reference is built from, with their credits."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import PathLike, files_under
from voytui.text.source import read_source

BOOK, TESTAMENT = "book", "testament"


@dataclass(frozen=True)
class Credit:
    file: str
    language: str
    language_name: str
    genre: str
    author: str
    title: str
    licence: str = ""
    source: str = ""


def find_texts(folders: Iterable[PathLike]) -> list[tuple[Path, Credit]]:
    """Each folder has an `index.tsv`, or `nt` and `books` that do, or a subfolder for each language."""
    found: list[tuple[Path, Credit]] = []
    for folder in map(Path, folders):
        if not folder.is_dir():
            raise VoytuiError(f"{folder} is not a folder. Give one that has a subfolder for each language.")
        indexed = [
            each for each in (folder, folder / "nt", folder / "books") if (each / "index.tsv").is_file()
        ]
        texts = [text for each in indexed for text in _from_index(each)] if indexed else _by_subfolder(folder)
        if not texts:
            raise VoytuiError(
                f"{folder} has no texts in subfolders. Make one for each language, as in eng/a.txt."
            )
        found += texts
    return found


def _by_subfolder(folder: Path) -> list[tuple[Path, Credit]]:
    paths = [(path, path.relative_to(folder)) for path in files_under(folder)]
    return [
        (path, Credit(inner.as_posix(), inner.parts[0], inner.parts[0], BOOK, "", path.name))
        for path, inner in paths
        if len(inner.parts) > 1
    ]


def _from_index(folder: Path) -> list[tuple[Path, Credit]]:
    index = folder / "index.tsv"
    lines = read_source(index, None).body.splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
    if rows and not {"file", "iso639_3"} <= set(rows[0]):
        raise VoytuiError(f"{index} needs the columns file and iso639_3, parted by tabs.")
    return [
        (
            folder / row["file"],
            Credit(
                file=f"{folder.resolve().name}/{row['file']}",
                language=row["iso639_3"],
                language_name=row.get("language") or row["iso639_3"],
                genre=TESTAMENT if row.get("translation") else BOOK,
                author=row.get("author", ""),
                title=row.get("title")
                or (f"New Testament, {row['translation']}" if row.get("translation") else row["file"]),
                licence=row.get("licence", ""),
                source=row.get("source", ""),
            ),
        )
        for row in rows
        if row["file"]
    ]
