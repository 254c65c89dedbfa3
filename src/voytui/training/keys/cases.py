"""Texts whose answer is known: real ones, damaged and enciphered, and fakes made from them."""

import zlib
from dataclasses import dataclass, field

import numpy as np

from voytui.ciphers.sample import MOST_SEARCHED
from voytui.controls import control_from, generate
from voytui.reference.letters import OTHER, Letters, letters_of
from voytui.text.glyphs import SPACE
from voytui.text.model import Text
from voytui.training.keys.changes import CHANGES, Random

GENERATORS = ("self-citation", "grille", "verbose cipher")
FAKES = (*GENERATORS, "shuffled signs", "transposed", "word code", "several alphabets")
"""No substitution reads these."""
_IMITATED = 4000
"""Words that a generator learns its habits from."""
_FIRST_SIGN = 0xE000
"""Private-use characters look like no letter."""


@dataclass(frozen=True)
class Case:
    """A window of a reference text, changed in these ways and put under a random key."""

    words: int
    changes: tuple[str, ...] = ()
    """Any of `GENERATORS` first, then any of `CHANGES`."""
    signs: int = 0
    """If more than its letters, the common letters get homophones."""
    absent: bool = False
    """Whether its whole language is left out of the search, beside its author and work."""
    draw: int = 0
    searched: str = field(default="all", repr=False)
    """`all` unrelated texts, `no unsigned` ones, or a kind, of which its language keeps one.

    The window is the same whichever are searched.
    """

    @property
    def is_fake(self) -> bool:
        return any(change in FAKES for change in self.changes)

    def made_from(self, text: Text) -> tuple[Text, dict[str, str]]:
        """Return the cipher, and the letter that each of its signs stands for."""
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


def _enciphered(plain: Letters, signs: int, hide_spaces: bool, random: Random) -> tuple[Text, dict[str, str]]:
    counts = plain.counts.astype(float)
    counts[SPACE] *= hide_spaces
    counts[OTHER] = 0
    choices = np.ones(len(counts), int)
    for _ in range(signs - np.count_nonzero(counts)):
        choices[np.argmax(counts / choices)] += 1
    codes = plain.codes[:MOST_SEARCHED]
    chosen = (np.cumsum(choices) - choices)[codes] + random.integers(choices[codes])
    names = [chr(_FIRST_SIGN + number) for number in random.permutation(choices.sum()).tolist()]
    names[choices[SPACE]] = "?"
    if not hide_spaces:
        names[SPACE] = " "
    meanings = dict(zip(names, np.repeat(plain.glyphs, choices).tolist(), strict=True))
    written = "".join(names[sign] for sign in chosen.tolist())
    if " " in written:
        return Text.from_words(written.split()), meanings
    return Text.from_words(list(written)).take(slice(None), tokenising="characters"), meanings
