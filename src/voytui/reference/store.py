"""`Reference` and its file: a catalogue, and named parts of plain arrays, in a versioned NumPy archive."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Arrays, Bools, Floats, Ints
from voytui.errors import VoytuiError
from voytui.files import PathLike, write_atomically
from voytui.reference import format_1, splits
from voytui.reference.catalogue import BOOK, SCRIPTURE, Credit
from voytui.reference.samples import NATURAL, Samples, Slice, between

__all__ = ["NATURAL", "PROFILES", "SHIPPED", "Reference", "Slice", "load_reference"]

FORMAT = 3
SHIPPED = Path(__file__).with_name("shipped.npz")
PROFILES = "profiles"
"""The part that every reference has: the measurements of its texts and of controls."""


@dataclass(frozen=True, eq=False, repr=False)
class Reference:
    """Figures from real texts and from controls, with the models that were fitted on them.

    Get one from `load_reference` or `build_reference`. It holds none of the texts' running words.

    Examples
    --------
    >>> reference = load_reference()
    >>> reference.language_names["lat"]
    'Latin'
    """

    credits: list[Credit]
    digests: list[str]
    """Of each text's words, so that a change of tokenising shows."""
    parts: Mapping[str, Arrays]
    """Each part's arrays by name. A file's are read when they are first asked for."""
    name: str = "unsaved"
    sha256: str = ""
    left_out: Bools | None = None
    """By text: is it held out, for a test?"""

    @cached_property
    def _profiles(self) -> Samples:
        return Samples(self.parts[PROFILES])

    @property
    def lengths(self) -> list[int]:
        """The ladder that the measurements were taken at."""
        return self._profiles.lengths

    @property
    def features(self) -> tuple[str, ...]:
        return self._profiles.features

    @property
    def distances(self) -> Floats:
        """Amancio et al.'s D by text, length and measurement."""
        return self.parts[PROFILES]["distances"]

    @property
    def nu(self) -> Floats:
        """Espitia and Larralde's ν(0), ν(1), ν'_H(0), ν'_H(1) by text, real or random-spaced, and cut."""
        return self.parts[PROFILES]["nu"]

    @cached_property
    def language_names(self) -> dict[str, str]:
        """By code. Where indexes disagree, the name that a book's gives, or else the first."""
        ordered = sorted(self.credits, key=lambda credit: credit.genre != BOOK)
        return {credit.language: credit.language_name for credit in reversed(ordered)}

    @cached_property
    def folds(self) -> Ints:
        """By text: its fold, with each author and work whole."""
        return splits.folds(self.credits)

    @cached_property
    def books(self) -> Bools:
        """By text: is it a book, in the papers' sense? Where none is so named, all but scripture are."""
        genres = self.column("genre")
        return np.asarray(genres == BOOK if BOOK in genres else genres != SCRIPTURE)

    def column(self, name: str) -> NDArray[Any]:
        """One field of the credits, by text."""
        if name not in self._columns:
            self._columns[name] = np.array([getattr(credit, name) for credit in self.credits])
        return self._columns[name]

    @cached_property
    def _columns(self) -> dict[str, NDArray[Any]]:
        return {}

    def interpolate(self, by_length: Floats, length: float) -> Floats:
        """Along the second axis, which follows `lengths`."""
        low, high, along = between(self.lengths, length)
        return np.asarray(by_length[:, low] * (1 - along) + by_length[:, high] * along, float)

    def at(self, length: int, part: str = PROFILES) -> Slice:
        """A part's samples that reach this length, with their features there."""
        samples = self._profiles if part == PROFILES else Samples(self.parts[part])
        reached, values = samples.at(length)
        text = samples.text[reached]
        found = Slice(
            length,
            samples.features,
            values,
            text,
            kind=samples.kind[reached],
            opening=samples.opening[reached],
            language=self.column("language")[text],
            genre=self.column("genre")[text],
            book=self.books[text],
            fold=self.folds[text],
        )
        return found if self.left_out is None else found.where(~self.left_out[text])

    def without(self, texts: Bools) -> "Reference":
        """With no sample, real or generated, from these texts. Its models then need fitting again."""
        left_out = texts if self.left_out is None else texts | self.left_out
        return replace(self, left_out=left_out)

    def with_part(self, name: str, arrays: Arrays) -> "Reference":
        """With this part added or replaced."""
        return replace(self, parts={**self.parts, name: arrays})

    def save(self, path: PathLike) -> None:
        """Write it to a file, for `load_reference` or `--reference`."""
        about = {
            "format": FORMAT,
            "credits": [asdict(credit) for credit in self.credits],
            "digests": self.digests,
        }
        arrays = {f"{name}/{key}": part[key] for name, part in self.parts.items() for key in part}
        arrays["about"] = np.frombuffer(json.dumps(about).encode(), np.uint8)
        archive = io.BytesIO()
        np.savez_compressed(archive, allow_pickle=False, **arrays)
        write_atomically(Path(path), archive.getvalue())


def load_reference(path: PathLike | Reference | None = None) -> Reference:
    """Read a reference that any version of voytui stored.

    Parameters
    ----------
    path : path or Reference, optional
        A file from `voytui reference build` or `Reference.save`. By default, the shipped one.

    Returns
    -------
    Reference

    Examples
    --------
    >>> load_reference().name
    'shipped'
    """
    if isinstance(path, Reference):
        return path
    file = Path(path) if path else SHIPPED
    try:
        with _damage_explained(file):
            return _load(file.resolve(), file.stat().st_mtime_ns)
    except OSError as error:
        raise VoytuiError(f"Cannot read the reference {file}: {error.strerror}. Check the path.") from None


@contextmanager
def _damage_explained(file: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise VoytuiError(
            f"{file} is not a voytui reference, or is damaged. Run `voytui reference build`."
        ) from None


class _StoredPart(Mapping[str, NDArray[Any]]):
    """Most runs need few of a reference's arrays, so each is decompressed on first use."""

    def __init__(self, file: Path, archive: Arrays, name: str) -> None:
        self._file = file
        self._archive = archive
        self._stored_as = {key.partition("/")[2]: key for key in archive if key.startswith(f"{name}/")}
        self._read: dict[str, NDArray[Any]] = {}

    def __getitem__(self, key: str) -> NDArray[Any]:
        if key not in self._read:
            with _damage_explained(self._file):
                self._read[key] = self._archive[self._stored_as[key]]
        return self._read[key]

    def __contains__(self, key: object) -> bool:
        return key in self._stored_as

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored_as)

    def __len__(self) -> int:
        return len(self._stored_as)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


@lru_cache(maxsize=4)
def _load(file: Path, _modified: int) -> Reference:
    data = file.read_bytes()
    archive = np.load(io.BytesIO(data), allow_pickle=False)
    if file != SHIPPED.resolve() and zipfile.ZipFile(io.BytesIO(data)).testzip():
        raise zipfile.BadZipFile
    about = json.loads(archive["about"].tobytes())
    if about["format"] > FORMAT:
        raise VoytuiError(
            f"{file} has format {about['format']}, from a later voytui. Upgrade voytui to read it."
        )
    parts: dict[str, Arrays]
    if about["format"] == 1:
        credits = format_1.credits(about["credits"])
        parts = {PROFILES: format_1.profiles(archive, about["lengths"], about["features"])}
    else:
        credits = [Credit(**credit) for credit in about["credits"]]
        names = {key.partition("/")[0] for key in archive if "/" in key} | {PROFILES}
        parts = {name: _StoredPart(file, archive, name) for name in sorted(names)}
    reference = Reference(
        credits,
        about["digests"],
        parts,
        name="shipped" if file == SHIPPED.resolve() else file.name,
        sha256=hashlib.sha256(data).hexdigest(),
    )
    if not reference.lengths:
        raise ValueError("no lengths")
    return reference
