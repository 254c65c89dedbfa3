"""Texts whose answer is known: real ones, damaged and enciphered, and fakes made from them."""

import zlib
from dataclasses import dataclass, field

import numpy as np

from voytui.controls import control_from, generate
from voytui.models.keys.changes import CHANGES, Random
from voytui.models.keys.sample import MOST_SEARCHED
from voytui.models.keys.writing import Writing
from voytui.reference.key_tables import VOWELLESS
from voytui.reference.letters import Letters, letters_of
from voytui.text.glyphs import SPACE
from voytui.text.model import Text

GENERATORS = ("self-citation", "grille", "verbose cipher")
FAKES = (*GENERATORS, "shuffled signs", "anagrams", "letter chain")
CODES = ("a sign a word", "a sign a pair", "several alphabets", "numbers at random")
"""Ciphers and hoaxes that no key of letters reads."""
_IMITATED = 4000
"""Words that a generator learns its habits from."""


@dataclass(frozen=True)
class Case:
    """A window of a reference text, changed in these ways and put under a random key."""

    words: int
    changes: tuple[str, ...] = ()
    """Any of `GENERATORS` first, then any of `CHANGES`."""
    signs: int = 0
    """If more than its letters, the common letters get several signs each."""
    absent: bool = False
    """Whether its whole language is left out of the search, beside its author and work."""
    draw: int = 0
    searched: str = field(default="all", repr=False)
    """`all` unrelated texts, `its own too`, `no unsigned` ones, or a kind, of which its language keeps one.

    The window is the same whichever are searched.
    """

    @property
    def is_fake(self) -> bool:
        return any(change in FAKES or change in CODES for change in self.changes)

    def can_be_read(self, writing: Writing) -> bool:
        return (
            not self.is_fake
            and writing.backwards == ("backwards" in self.changes)
            and (writing.form == VOWELLESS) == ("no vowels" in self.changes)
        )

    def made_from(self, text: Text) -> tuple[Letters, list[str]]:
        """The cipher, and the letter that each of its glyphs stands for."""
        random = np.random.default_rng([zlib.crc32(repr(self).encode()), len(text), text.types])
        start = int(random.integers(max(1, len(text) - self.words)))
        if self.changes and self.changes[0] in GENERATORS:
            model = text.window(min(start, max(0, len(text) - _IMITATED)), _IMITATED)
            window = _generated(self.changes[0], model, self.words, int(random.integers(2**31)))
        else:
            window = text.window(start, self.words)
        letters = letters_of(window)
        for change in self.changes:
            if change not in GENERATORS:
                letters = CHANGES[change](letters, random)
        return _enciphered(letters, self.signs, "space as a sign" in self.changes, random)


def _generated(kind: str, model: Text, words: int, seed: int) -> Text:
    if kind == "verbose cipher":
        # One that imitated the model would take real words as its code words, and be in that language.
        return generate("verbose-cipher", words=words, seed=seed, plaintext=model)
    return control_from(model, kind, words, seed)


def _enciphered(plain: Letters, signs: int, hide_spaces: bool, random: Random) -> tuple[Letters, list[str]]:
    counts = plain.counts.astype(float)
    counts[SPACE] *= hide_spaces
    choices = np.ones(len(counts), int)
    for _ in range(signs - np.count_nonzero(counts)):
        choices[np.argmax(counts / choices)] += 1
    codes = plain.codes[:MOST_SEARCHED]
    chosen = (np.cumsum(choices) - choices)[codes] + random.integers(choices[codes])
    names = [str(number) for number in random.permutation(choices.sum())]
    if not hide_spaces:
        names[SPACE] = " "
    meaning = dict(zip(names, np.repeat(plain.glyphs, choices).tolist(), strict=True))
    cipher = Letters.ranked(chosen, names)
    return cipher, [meaning.get(glyph, "") for glyph in cipher.glyphs]
