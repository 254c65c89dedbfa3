"""`Key`: a letter for each glyph, and the reading of any part of a text under it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import log, tanh
from typing import Literal

import regex

from voytui.ciphers.bits import MARGIN
from voytui.text.model import Text
from voytui.text.rules import format_rules
from voytui.text.steps import stepped

UNREAD = "?"
"""Stands in a reading for a glyph that has no letter."""

_LONGEST_WORD = 30
_SIGNS_A_LETTER = 4
"""Enough, even where most signs stand for nothing."""

Reversal = Literal["words", "lines", "text"]
_TURNING_STEPS = {"words": "reverse", "lines": "reverse-lines", "text": "backwards"}


@dataclass(frozen=True)
class KeyEntry:
    """One glyph of a key."""

    glyph: str
    letter: str | None
    """`" "` is the word space, `""` a null, and `⟨114⟩` a code. None where no letter was found."""
    count: int
    """In the whole text."""
    confidence: float | None
    """That the letter is right, if the key as a whole is: 0 with no letter, and None for a pinned glyph."""

    @property
    def pinned(self) -> bool:
        return self.confidence is None


@dataclass(frozen=True)
class Key:
    """A letter for each glyph of a text, the commonest glyph first.

    Attributes
    ----------
    entries : list of KeyEntry
        Each has `glyph`, `letter`, `count`, `confidence` and `pinned`.
    language, language_name : str
        What it reads the text into.
    alphabet : list of str
        That language's letters, the commonest first.
    writing : str
        `as spelt`, or what was done to the text, such as `backwards`.
    cipher : str
        Its kind, such as `substitution` or `homophonic`.
    bits : float
        By how much it shortens the description of the text, after its own cost.
    steps : tuple of str
        What is done to the text before its glyphs are replaced, such as undoing a transposition.
        `signs(text)` is the text after them, and the entries are of its glyphs.
    reversal : {"words", "lines", "text"} or None
        What was written backwards.

    Examples
    --------
    >>> import voytui
    >>> text = voytui.load(voytui.sample_path("manuscript"))
    >>> key = voytui.find_key(text).best
    >>> key.trusted, key.read("ycqpy")
    (True, 'stars')
    """

    entries: list[KeyEntry]
    language: str
    language_name: str
    alphabet: list[str]
    writing: str
    cipher: str
    bits: float
    steps: tuple[str, ...]
    reversal: Reversal | None
    glyph_pattern: str = field(repr=False)
    has_words: bool = field(repr=False)
    has_spaces: bool = field(repr=False)
    """Whether the reading's word spaces are the language's. If not, they can be restored."""

    @property
    def trusted(self) -> bool:
        """Whether it saves enough bits for its reading to be shown as a finding."""
        return self.bits >= MARGIN

    @property
    def probability(self) -> float:
        """That it is no accident. Each bit doubles the odds, which are 4 to 1 where trust begins."""
        return (1 + tanh((self.bits - MARGIN + 2) * log(2) / 2)) / 2

    def signs(self, text: Text) -> Text:
        """Return the text after the key's steps. The methods that read tokens take this text's."""
        return stepped(text, self.steps)

    @property
    def letters(self) -> dict[str, str]:
        """By glyph, for those that have one."""
        return {each.glyph: each.letter for each in self.entries if each.letter is not None}

    @property
    def pins(self) -> dict[str, str]:
        """What `find_key` takes as `pins`, to search again around them."""
        return {each.glyph: each.letter or "" for each in self.entries if each.pinned}

    def glyphs_in(self, word: str) -> list[str]:
        """A token of the text, cut into the key's glyphs."""
        return regex.findall(self.glyph_pattern, word)

    def read(self, word: str) -> str:
        """One token of the text under the key."""
        return self.read_each([word])[0]

    def read_each(self, words: Iterable[str]) -> list[str]:
        """A reading for each token, in the order given, to stand beside or beneath it."""
        letters = self.letters
        split = regex.compile(self.glyph_pattern).findall
        step = -1 if self.reversal else 1
        return ["".join(letters.get(glyph, UNREAD) for glyph in split(word)[::step]) for word in words]

    def read_line(self, words: Sequence[str]) -> str:
        """A line's tokens as running text, turned round if the line was written backwards."""
        read = self.read_each(words[::-1] if self.reversal in ("lines", "text") else words)
        return _tidied((" " if self.has_words else "").join(read))

    def reading(self, text: Text, length: int | None = None) -> str:
        """Return the text under the key, or about `length` characters of it. Clear text is in brackets."""
        signs = self.signs(text)
        tokens_a_letter = 1 if self.has_words else _SIGNS_A_LETTER
        tokens = len(signs) if length is None else min(len(signs), tokens_a_letter * length)
        start = len(signs) - tokens if self.reversal == "text" else 0
        part = signs.window(start, tokens)
        read = self.read_each(part.words)
        if self.reversal == "text":
            read.reverse()
        elif self.reversal == "lines":
            lines = pairwise([*part.line_starts.tolist(), len(part)])
            read = [word for first, end in lines for word in read[first:end][::-1]]
        for clear in reversed(signs.clear_text):
            if clear.position <= tokens:
                read.insert(clear.position, f" [{clear.words}] ")
        whole = _tidied((" " if self.has_words else "").join(read))
        if length is None:
            return whole
        word_end = whole.find(" ", length, length + _LONGEST_WORD)
        return whole[: word_end if word_end > 0 else length]

    def pinning(self, glyph: str, letter: str) -> "Key":
        """With this glyph fixed at this letter, and nothing else changed. No search is run."""
        known = any(each.glyph == glyph for each in self.entries)
        entries = self.entries if known else [*self.entries, KeyEntry(glyph, letter, 0, None)]
        pinned = [
            replace(each, letter=letter, confidence=None) if each.glyph == glyph else each for each in entries
        ]
        return replace(self, entries=pinned)

    def to_rules(self, before: Sequence[str] = ()) -> str:
        """Return the content of a rules file, for `--rules`. `before` are steps that the text had had."""
        # Left as it is written, a glyph that has no letter would pass for one.
        letters = {each.glyph: UNREAD if each.letter is None else each.letter for each in self.entries}
        return format_rules(letters, self.remarks, [*before, *self.all_steps])

    @property
    def all_steps(self) -> list[str]:
        """Its steps, and then any that turns the text round."""
        return [*self.steps, _TURNING_STEPS[self.reversal]] if self.reversal else list(self.steps)

    @property
    def remarks(self) -> list[str]:
        """What a reader of that file should know."""
        remarks = [f"A key into {self.language_name}, {self.writing}."]
        if not self.trusted:
            remarks.append("It is not trusted: the reading that it gives may be chance.")
        return remarks


def _tidied(reading: str) -> str:
    return " ".join(reading.split())
