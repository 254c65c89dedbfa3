"""Which files of a folder hold the same pages again, as an export in several formats does."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import chain, islice

from voytui.text.page_files import split_suffix

_OPENING = 500
"""So many words are compared: about a page."""
_OPENING_CHARACTERS = 20 * _OPENING
_LETTER = re.compile("[a-z]")
_ALIKE = 0.5
"""Two readings of a page have most of their words in the same order; neighbouring pages had under a fifth
in 80 historical texts."""
# What tells a page's twins apart, after its number: `_ALTO`, `.normalised`, ` (1)`.
_TAG = re.compile(r"(?<=\d)([a-z]?)(?:[ ._-]\D+| \(\d\))$|\.[a-z]+$")


def originals(names: Sequence[str], bodies: Sequence[str], ranks: Sequence[int]) -> list[bool]:
    """Return, for each file, whether it is read. The richest format has the lowest rank.

    A file is left out if it has mostly the words of a richer file with the same page name, or of all the
    smaller files together.
    """
    openings = list(map(_opening, bodies))
    namesakes = defaultdict(list)
    for file in sorted(range(len(names)), key=lambda file: (ranks[file], len(names[file]))):
        stem = split_suffix(names[file].casefold())[0].rpartition("/")[2]
        namesakes[_TAG.sub(r"\1", stem)].append(file)
    kept = sorted(chain.from_iterable(_distinct(files, openings) for files in namesakes.values()))
    read: set[int] = set()
    size = 0
    for file in sorted(kept, key=lambda file: len(bodies[file])):
        # One other file of the same format is a page that the book itself repeats.
        could_be_whole = len(read) > 1 or any(ranks[each] != ranks[file] for each in read)
        if could_be_whole and 3 * len(bodies[file]) > 2 * size > len(bodies[file]):
            together = chain.from_iterable(openings[each] for each in sorted(read))
            if _are_alike(openings[file], list(islice(together, _OPENING))):
                continue
        read.add(file)
        size += len(bodies[file])
    return [file in read for file in range(len(names))]


def _opening(body: str) -> list[str]:
    """Words in Latin letters lose their marks of abbreviation, which a normalised twin writes otherwise."""
    words = unicodedata.normalize("NFKD", body[:_OPENING_CHARACTERS]).casefold().split()[:_OPENING]
    return [
        word if word.isascii() or not _LETTER.search(word) else word.encode("ascii", "ignore").decode()
        for word in words
    ]


def _distinct(files: list[int], openings: list[list[str]]) -> list[int]:
    """Each is compared only with the one that shares most phrases, as every volume may have a `1.xml`."""
    if len(files) == 1:
        return files
    kept = []
    first_with: dict[tuple[str, ...], int] = {}
    for file in files:
        words = openings[file]
        phrases = [tuple(words[start : start + 2]) for start in range(len(words) + 1)]
        sharing = Counter(first_with[phrase] for phrase in phrases if phrase in first_with)
        if not any(_are_alike(words, openings[other]) for other, _ in sharing.most_common(1)):
            kept.append(file)
            first_with |= dict.fromkeys(phrases, file)
    return kept


def _are_alike(words: list[str], others: list[str]) -> bool:
    return words == others or SequenceMatcher(None, words, others, autojunk=False).ratio() > _ALIKE
