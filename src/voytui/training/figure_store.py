"""Each text's figures, kept between builds so that a build resumes and redoes only what changed."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from voytui.arrays import Arrays
from voytui.errors import VoytuiError
from voytui.files import write_atomically
from voytui.text.model import Text

_PROBE_WORDS = 4000
_PROBE_TYPES = 6000


@dataclass(frozen=True)
class FigureStore:
    """A folder that processes can share. With no folder nothing is kept, and a failure only recomputes."""

    folder: Path | None = None

    def kept(self, part: str, key: object, compute: Callable[[], Arrays]) -> Arrays:
        """What `compute` gives, or gave before.

        The key's `repr` must hold all that the figures depend on: `digest_of` the text, any settings,
        and something that changes with the code.
        """
        if self.folder is None:
            return compute()
        path = self.folder / part / f"{_hashed(repr(key).encode())}.npz"
        with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile):
            return dict(np.load(io.BytesIO(path.read_bytes()), allow_pickle=False))
        figures = compute()
        archive = io.BytesIO()
        np.savez(archive, allow_pickle=False, **figures)
        with suppress(OSError, VoytuiError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, archive.getvalue())
        return figures


def digest_of(text: Text) -> str:
    """Of its words."""
    return _hashed("\n".join(text.vocabulary).encode(errors="replace") + text.ids.astype("<i4").tobytes())


def order_digest_of(text: Text) -> str:
    """Of its words' order alone, which is all that word statistics see."""
    return _hashed(text.ids.astype("<i4").tobytes())


@cache
def probe_text() -> Text:
    """A fixed text with a language's spread of counts, whose words owe nothing to the tokeniser."""
    as_letters = str.maketrans("01234567", "aeotknsl")
    words = [f"{number:o}".translate(as_letters) for number in range(_PROBE_TYPES)]
    ranks = (len(words) ** np.random.default_rng(0).random(_PROBE_WORDS)).astype(int) - 1
    return Text.from_words(words[rank] for rank in ranks)


def fingerprint(figures: Mapping[str, float]) -> str:
    """Of what some code gives for `probe_text`. In a key, it tells when that code's results change."""
    return _hashed(repr([(name, f"{value:.6g}") for name, value in sorted(figures.items())]).encode())


def _hashed(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
