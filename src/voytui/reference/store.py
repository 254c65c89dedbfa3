"""`Reference` and its file: plain arrays and JSON in a versioned NumPy archive."""

import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Bools, Floats, Ints
from voytui.errors import VoytuiError
from voytui.files import PathLike, write_atomically
from voytui.reference.catalogue import Credit
from voytui.reference.profile import Profile

FORMAT = 1
NATURAL = "natural"
SHIPPED = Path(__file__).with_name("shipped.npz")
_STEPS = 2**13
_MISSING = -1
_PER_SAMPLE = ("text", "kind", "opening")


@dataclass(frozen=True)
class Slice:
    """The samples that reach one length, with their features at exactly that length."""

    length: int
    features: tuple[str, ...]
    values: Floats
    text: Ints
    kind: NDArray[np.str_]
    opening: Bools
    language: NDArray[np.str_]
    genre: NDArray[np.str_]
    fold: Ints

    def where(self, rows: Bools) -> "Slice":
        per_row = ("values", "text", "kind", "opening", "language", "genre", "fold")
        return replace(self, **{name: getattr(self, name)[rows] for name in per_row})

    @cached_property
    def natural(self) -> "Slice":
        return self.where(self.kind == NATURAL)

    def column(self, feature: str) -> Floats:
        return self.values[:, self.features.index(feature)]

    def only(self, features: list[str]) -> "Slice":
        columns = [self.features.index(feature) for feature in features]
        return replace(self, features=tuple(features), values=self.values[:, columns])

    def vector(self, profile: Profile) -> Floats:
        return np.array([profile.get(feature, np.nan) for feature in self.features])


@dataclass(frozen=True, eq=False, repr=False)
class Reference:
    """A sample is a window of a real text, or a control made from one, measured at each length."""

    credits: list[Credit]
    digests: list[str]
    """Of each text's words, so that a change of tokenising shows."""
    lengths: list[int]
    features: tuple[str, ...]
    values: Floats
    """By sample, length and feature. NaN where the sample is shorter."""
    text: Ints
    kind: NDArray[np.str_]
    opening: Bools
    """Whether the sample starts where its text does, as the papers' do."""
    distances: Floats
    """Paper 1's D by text, length and measurement."""
    nu: Floats
    """Paper 2's ν(0), ν(1), ν'_H(0) and ν'_H(1) by text, real or random-spaced, and vocabulary cut."""
    calibration: list[list[float]] = field(default_factory=list)
    """The language model's, at each length. Empty where there are too few books to fit one."""
    name: str = "shipped"
    sha256: str = ""

    @cached_property
    def language_names(self) -> dict[str, str]:
        return {credit.language: credit.language_name for credit in reversed(self.credits)} | {
            credit.language: credit.language_name for credit in self.credits if credit.genre == "book"
        }

    @cached_property
    def author_of(self) -> Ints:
        """By text: a number shared by one author's texts. Anonymous ones in a language count as one."""
        authors = [
            (
                credit.language,
                "anonymous" if credit.author.startswith("Anonymous") else credit.author or credit.file,
            )
            for credit in self.credits
        ]
        numbers = {author: number for number, author in enumerate(sorted(set(authors)))}
        return np.array([numbers[author] for author in authors])

    def between(self, length: float) -> tuple[int, int, float]:
        """The rungs on either side, and how far along from one to the other, in log length."""
        place = float(np.interp(np.log(length), np.log(self.lengths), np.arange(len(self.lengths))))
        return int(np.floor(place + 1e-9)), int(np.ceil(place - 1e-9)), place % 1

    def interpolate(self, by_length: Floats, length: float) -> Floats:
        """Along the second axis."""
        low, high, along = self.between(length)
        return np.asarray(by_length[:, low] * (1 - along) + by_length[:, high] * along, float)

    def at(self, length: int) -> Slice:
        values = self.interpolate(self.values, length)
        language = np.array([credit.language for credit in self.credits])
        genre = np.array([credit.genre for credit in self.credits])
        rows = (
            self.text,
            self.kind,
            self.opening,
            language[self.text],
            genre[self.text],
            self.author_of[self.text],
        )
        return Slice(length, self.features, values, *rows).where(np.asarray(~np.isnan(values).all(axis=1)))

    def without(self, texts: Bools) -> "Reference":
        """With no sample, real or generated, from these texts. It then needs calibrating again."""
        kept = ~texts[self.text]
        return replace(
            self,
            calibration=[],
            **{name: getattr(self, name)[kept] for name in _PER_SAMPLE},
            values=self.values[kept],
        )

    def save(self, path: PathLike) -> None:
        low, high = np.fmin.reduce(self.values, axis=(0, 1)), np.fmax.reduce(self.values, axis=(0, 1))
        step = np.maximum(high - low, 1e-9) / _STEPS
        about = {name: getattr(self, name) for name in ("digests", "lengths", "features", "calibration")}
        about |= {"format": FORMAT, "credits": [asdict(credit) for credit in self.credits]}
        archive = io.BytesIO()
        np.savez_compressed(
            archive,
            about=np.frombuffer(json.dumps(about).encode(), np.uint8),
            steps=np.nan_to_num(((self.values - low) / step).round(), nan=_MISSING).astype(np.int16),
            low=low,
            step=step,
            **{name: getattr(self, name) for name in _PER_SAMPLE},
            distances=np.minimum(self.distances, 1e4).astype(np.float16),
            nu=self.nu.astype(np.float32),
        )
        write_atomically(Path(path), archive.getvalue())


def load_reference(path: PathLike | Reference | None = None) -> Reference:
    """The reference at this path, or the shipped one."""
    if isinstance(path, Reference):
        return path
    file = Path(path) if path else SHIPPED
    try:
        return _load(file.resolve(), file.stat().st_mtime_ns)
    except OSError as error:
        raise VoytuiError(f"Cannot read the reference {file}: {error.strerror}. Check the path.") from None
    except (ValueError, KeyError, TypeError, IndexError, EOFError, zipfile.BadZipFile, zlib.error):
        raise VoytuiError(
            f"{file} is not a voytui reference, or is damaged. Run `voytui reference build`."
        ) from None


@lru_cache(maxsize=4)
def _load(file: Path, _modified: int) -> Reference:
    data = file.read_bytes()
    arrays = np.load(io.BytesIO(data), allow_pickle=False)
    about = json.loads(arrays["about"].tobytes())
    if about["format"] > FORMAT:
        raise VoytuiError(
            f"{file} has format {about['format']}, from a later voytui. Upgrade voytui to read it."
        )
    steps = arrays["steps"]
    values = steps * arrays["step"].astype(np.float32) + arrays["low"].astype(np.float32)
    values[steps == _MISSING] = np.nan
    return Reference(
        credits=[Credit(**credit) for credit in about["credits"]],
        features=tuple(about["features"]),
        values=values,
        **{name: about[name] for name in ("digests", "lengths", "calibration")},
        **{name: arrays[name] for name in (*_PER_SAMPLE, "distances", "nu")},
        name="shipped" if file == SHIPPED.resolve() else file.name,
        sha256=hashlib.sha256(data).hexdigest(),
    )
