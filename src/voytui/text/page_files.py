"""Which files of a folder or ZIP archive are its pages, and in what order."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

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
    | log\.txt | index\.tsv | thumbs\.db | desktop\.ini
    | (?:.*[._-])?(?:metadata|manifest)\.(?:xml|json|ya?ml)
    | ~\$.* | .*~ | .*\.(?:bak|orig|tmp|log|lock|css|js|xsl|xsd|dtd|rng|ttf|otf|woff2?|zip)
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


def choose_pages(sizes: Mapping[str, int], name: str) -> tuple[list[str], list[str]]:
    """Return the paths that may be pages, in natural order, and the others. `sizes` has a size for each."""
    files = [file for file in sizes if not any(map(_is_hidden, PurePosixPath(file).parts))]
    _require_few(len(files), name)
    pages = {file for file in files if not _NOT_A_PAGE.fullmatch(PurePosixPath(file).name)}
    pages -= _strays([file for file in pages if not file.lower().endswith("mets.xml")])
    if sum(sizes[file] for file in pages) > MAX_BYTES:
        raise too_large(name)
    others = [file for file in files if file not in pages]
    return sorted(pages, key=lambda file: (natural_order(file), file)), others


def note_on(files: Sequence[str], why: str) -> tuple[str, ...]:
    """Return the note on files that were left out, if there are any."""
    examples = ", ".join(sorted(files)[:_NAMED_IN_NOTE])
    return (f"Left out {len(files):,} files {why}, such as {examples}.",) if files else ()


def _strays(files: list[str]) -> set[str]:
    """Those of a rarer kind that are not named like the rest, as a table beside the pages."""
    suffixes = {}
    forms = {}
    for file in files:
        stem, suffixes[file] = split_suffix(PurePosixPath(file).name)
        forms[file] = re.sub(r"\d+[rv]?", "0", stem.casefold())
    counts = Counter(suffixes.values())
    numbered = {suffixes[file] for file in files if "0" in forms[file]}
    claims = {suffix: (count, suffix in numbered) for suffix, count in counts.items()}
    best = max(claims.values(), default=None)
    usual = {forms[file] for file in files if claims[suffixes[file]] == best}
    return {file for file in files if forms[file] not in usual}


def files_in(folder: Path, name: str) -> dict[str, int]:
    """Return the size of each file at any depth, by its path within the folder."""

    def fail(error: OSError) -> None:
        raise error

    found: list[Path] = []
    with explained(folder):
        for parent, folders, files in os.walk(folder, onerror=fail):
            folders[:] = [each for each in folders if not _is_hidden(each)]
            found += (Path(parent, each) for each in files if not _is_hidden(each))
            _require_few(len(found), name)
        # Reading a pipe or a socket would wait for ever. A broken link stays, to be reported.
        return {
            file.relative_to(folder).as_posix(): file.stat().st_size if file.exists() else 0
            for file in found
            if file.is_file() or not file.exists()
        }


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX"))


def _require_few(files: int, name: str) -> None:
    if files > MAX_FILES:
        raise VoytuiError(
            f"{name} is a folder of over {MAX_FILES:,} files, the limit for one text. "
            "Give a folder of pages, or use `voytui batch` for many texts."
        )
