"""Which files of a folder are its pages, and in what order."""

import os
import re
from collections import Counter
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import MAX_BYTES
from voytui.text.stored import explained, too_large

MAX_FILES = 20_000
IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2", ".webp", ".gif", ".bmp")
_NAMED_IN_NOTE = 3
_SUFFIX = re.compile(r"(?<=[^/])(\.[a-z]{2,8})?(?:\.(?:gz|bz2|xz))?$", re.IGNORECASE)
_PACKINGS = (".gz", ".bz2", ".xz")
_NOT_A_PAGE = re.compile(
    r"""(?:readme|licen[cs]e|copying|citation|changelog)(?:[._-].*)?
    | index\.tsv | thumbs\.db | desktop\.ini | (?:.*[._-])?(?:mets|metadata|manifest)\.(?:xml|json|ya?ml)
    | ~\$.* | .*~ | .*\.(?:bak|orig|tmp|log|lock|css|js|xsl|xsd|dtd|rng|ttf|otf|woff2?)
    | .*\.(?:jpe?g|jp2|png|gif|tiff?|webp|bmp|svg|heic|pdf|djvu)""",
    re.IGNORECASE | re.VERBOSE,
)


def split_suffix(name: str) -> tuple[str, str]:
    """A name without its suffixes, and the suffix that tells its format. Numbers, as in `ms.001`, stay."""
    found = _SUFFIX.search(name)
    if not found:
        return name, ""
    suffix = (found[1] or "").lower()
    return name[: found.start()], "" if suffix in _PACKINGS else suffix


def natural_order(name: str) -> list[list[str | int]]:
    """A sort key that puts `f2v` before `f10r`, and `f2` before `f2r`."""
    steps = split_suffix(name.casefold())[0].split("/")
    return [
        [int(piece) if place % 2 else piece for place, piece in enumerate(re.split(r"([0-9]+)", step))]
        for step in steps
    ]


def list_pages(folder: Path, name: str) -> tuple[list[Path], list[str]]:
    """The files at any depth that may be pages, in natural order, and a note on the others."""
    pages = []
    others = []
    with explained(folder):
        for file in _visible_files(folder, name):
            if _NOT_A_PAGE.fullmatch(file.name):
                others.append(file.name)
            else:
                pages.append(file)
        strays = _strays(pages)
        pages = [file for file in pages if file not in strays]
        others += (file.name for file in strays)
        if sum(file.stat().st_size for file in pages) > MAX_BYTES:
            raise too_large(name)
    pages.sort(key=lambda file: (natural_order(file.relative_to(folder).as_posix()), file.name))
    if not others:
        return pages, []
    examples = ", ".join(sorted(others)[:_NAMED_IN_NOTE])
    return pages, [f"Left out {len(others):,} files that are not pages, such as {examples}."]


def _strays(files: list[Path]) -> set[Path]:
    """Those of a rarer kind that are not named like the rest, as a report or a table beside the pages."""
    parts = {file: split_suffix(file.name) for file in files}
    counts = Counter(suffix for _, suffix in parts.values())
    most = max(counts.values(), default=0)
    forms = {file: re.sub(r"\d+[rv]?", "0", stem.casefold()) for file, (stem, _) in parts.items()}
    usual = {forms[file] for file, (_, suffix) in parts.items() if counts[suffix] == most}
    return {file for file in files if forms[file] not in usual}


def _visible_files(folder: Path, name: str) -> list[Path]:
    def fail(error: OSError) -> None:
        raise error

    found: list[Path] = []
    for parent, folders, files in os.walk(folder, onerror=fail):
        folders[:] = [each for each in folders if not each.startswith((".", "__MACOSX"))]
        found += (Path(parent, each) for each in files if not each.startswith("."))
        if len(found) > MAX_FILES:
            raise VoytuiError(
                f"{name} is a folder of over {MAX_FILES:,} files, the limit for one text. "
                "Give a folder of pages, or use `voytui batch` for many texts."
            )
    # Reading a pipe or a socket would wait for ever. A broken link stays, to be reported.
    return [file for file in found if file.is_file() or not file.exists()]
