"""A key, its languages and its passages, as tables and quotations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from voytui.ciphers.key import Key, KeyEntry
from voytui.ciphers.library import Library
from voytui.ciphers.passages import Passage
from voytui.ciphers.sample import as_code
from voytui.ciphers.spacing import space_places
from voytui.document import Column, Quotation, Table
from voytui.reference.catalogue import Credit
from voytui.text.model import Text

PRINTED = 10
_OPENING_GLYPHS = 60
_SPELLINGS = {
    "normalised": "normalised spelling",
    "diplomatic": "spelt as written",
    "abbreviated": "abbreviated as on the page",
}
_SHOWN_LETTERS: dict[str | None, str] = {" ": "(space)", "": "(nothing)"}
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Candidate:
    """A language that the text may be in."""

    code: str
    name: str
    probability: float
    evidence: str
    """The reference text that fitted."""


@dataclass(frozen=True)
class Suspect:
    """A kind of cipher that the text's statistics suggest."""

    kind: str
    why: str
    tried: bool


def described(credit: Credit) -> str:
    """Return a text's title, as in "De re coquinaria by Apicius (4th century, normalised spelling)"."""
    title = credit.title if len(credit.title) <= _LONGEST_TITLE else credit.title[: _LONGEST_TITLE - 1] + "…"
    surname, _, given_names = credit.author.split("(")[0].partition(",")
    author = " ".join(f"{given_names} {surname}".split())
    is_named = author and not author.casefold().startswith(("anonymous", "various"))
    about = ", ".join(filter(None, [credit.period, _SPELLINGS.get(credit.spelling, credit.spelling)]))
    return (f"{title} by {author}" if is_named else title) + (f" ({about})" if about else "")


def entry_table(entries: list[KeyEntry]) -> Table:
    """Return a row for each glyph of a key."""
    return Table.of(
        "The key",
        [replace(each, letter=_SHOWN_LETTERS.get(each.letter, each.letter)) for each in entries],
        ("glyph", "Glyph"),
        ("letter", "Letter"),
        ("count", "Count", ",d"),
        ("confidence", "Confidence", ".2f"),
        note="Confidence: the probability that the letter is right, if the key as a whole is. It is 0 for a "
        "code, which has no letter, and is not given for a pinned glyph.",
    )


def candidate_table(candidates: list[Candidate], note: str) -> Table:
    """Return a row for each language."""
    return Table.of(
        "Languages",
        candidates,
        ("name", "Language"),
        ("code", "Code"),
        ("probability", "Probability", ".3f"),
        ("evidence", "Evidence"),
        note=note,
        printed=PRINTED,
    )


def passage_table(passages: Sequence[Passage]) -> Table:
    """Return a row for each passage, or none for a text that is all in one state."""
    return Table.of(
        "Passages",
        [replace(each, start=each.start + 1) for each in passages] if len(passages) > 1 else [],
        ("start", "From token", ",d"),
        ("end", "To", ",d"),
        ("state", "State"),
        note="Read: under the key. Clear: readable as it stands. Unread: neither.",
        printed=PRINTED,
    )


def diagnosis_table(suspects: Sequence[Suspect]) -> Table:
    """Return a row for each kind of cipher that the statistics suggest, the likeliest first."""
    return Table(
        "What kind of cipher it looks like",
        [
            Column("kind", "Kind", [each.kind for each in suspects]),
            Column("tried", "Tried", ["yes" if each.tried else "no" for each in suspects]),
            Column("why", "Why", [each.why for each in suspects]),
        ],
    )


def restored_words(reading: str, key: Key, library: Library) -> list[str]:
    """Return the likeliest words of a reading without spaces. It takes 5-grams, so there may be none."""
    if key.has_spaces or key.language not in library.modelled:
        return []
    items = re.findall(r"\[.*?\]|⟨.*?⟩|\S", reading)
    # Clear text stands apart, as a code does.
    letters = [each if len(each) == 1 else as_code("") for each in items]
    bounds = [0, *space_places(letters, library.model(key.language, True)), len(items)]
    return " ".join("".join(items[start:stop]) for start, stop in pairwise(bounds)).split()


def opening_of(text: Text, key: Key, spaced: Sequence[str] = ()) -> Quotation:
    """Return the first words, with their readings beneath. Where they do not line up, the reading alone."""
    is_run_together = len(text.vocabulary[0]) > _OPENING_GLYPHS
    if not text.has_words or is_run_together or key.steps or key.reversal in ("lines", "text"):
        return Quotation(_first(spaced or key.reading(text, _OPENING_GLYPHS).split()))
    words = _first(text.spelt(text.ids[:_OPENING_GLYPHS]))
    return Quotation(words, key.read_each(words))


def _first(words: Sequence[str]) -> list[str]:
    kept: list[str] = []
    for word in words:
        if sum(map(len, kept)) + len(kept) < _OPENING_GLYPHS:
            kept.append(word)
    return kept
