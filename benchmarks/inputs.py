"""The texts that are timed, made afresh in a scratch folder from the corpora or from a seed."""

import lzma
import os
from collections.abc import Callable, Iterable
from itertools import cycle, islice, product
from pathlib import Path
from string import ascii_lowercase

import numpy as np

import voytui

CORPORA = Path(os.environ.get("VOYTUI_CORPORA", Path(__file__).resolve().parents[2] / "shared" / "corpora"))
VOYNICH = CORPORA / "voynich" / "IT2a-n.txt"
MOBY_DICK = CORPORA / "gutenberg" / "moby_dick.txt.xz"
SIZES = (2000, 38_000, 400_000, 4_000_000)


def _lines(words: Iterable[str], separator: str = " ") -> str:
    stream = iter(words)
    return "".join(separator.join(line) + "\n" for line in iter(lambda: list(islice(stream, 10)), []))


def _books(languages: str) -> Callable[[int], str]:
    """Books end to end, going on to the next language when one runs out."""

    def make(size: int) -> str:
        files = (path for code in languages.split() for path in sorted((CORPORA / "books" / code).iterdir()))
        return _lines(
            islice(
                (word for path in files for word in lzma.decompress(path.read_bytes()).decode().split()), size
            )
        )

    return make


def _spellings(count: int) -> list[str]:
    """Of three lengths, as groups of one length are a cipher's and no words."""
    stems = islice(product(ascii_lowercase, repeat=5), count)
    return ["".join(letters) + ending for letters, ending in zip(stems, cycle(("", "a", "es")))]


def drawn(size: int, types: int) -> str:
    """Every one of so many words, and the rest drawn by Zipf's law."""
    random = np.random.default_rng(1)
    weights = 1 / np.arange(1, types + 1)
    ids = np.append(np.arange(types), random.choice(types, size - types, p=weights / weights.sum()))
    return _lines(map(_spellings(types).__getitem__, random.permutation(ids)))


KINDS: dict[str, Callable[[int], str]] = {
    "english": _books("eng fra"),
    "inflected": _books("fin hun pol rus ces"),
    "glyphs": lambda size: _lines(voytui.generate("grille", words=size, seed=7).words, "."),
    "no-repeats": lambda size: _lines(_spellings(size)),
    "50-types": lambda size: drawn(size, 50),
}


def written(folder: Path, kind: str, size: int) -> Path:
    path = folder / f"{kind}-{size}.txt"
    if not path.exists():
        path.write_text(KINDS[kind](size), "utf-8")
    return path
