"""Texts whose answer is known: real ones, damaged and enciphered, and fakes made from them."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from voytui.arrays import Ints
from voytui.controls import control_from, generate
from voytui.models.keys.sample import MOST_SEARCHED
from voytui.models.keys.spelling_model import LONG_WORD
from voytui.models.keys.writing import Writing
from voytui.reference.key_tables import VOWELLESS
from voytui.reference.letters import FIRST_GLYPH, Letters, letters_of, unaccented, vowels_among
from voytui.text.glyphs import SPACE
from voytui.text.model import Text
from voytui.text.stream import intern

Random = np.random.Generator
GENERATORS = ("self-citation", "grille", "verbose cipher")
FAKES = (*GENERATORS, "shuffled signs", "anagrams", "letter chain")
CODES = ("a sign a word", "a sign a pair", "several alphabets", "numbers at random")
"""Ciphers and hoaxes that no key of letters reads."""
_MISREAD = 0.1
_MISPLACED = 0.2
_NEW_TERMS = (0.4, 1)
_COMMON_PAIRS = 25
_MOST_GROUPS = 5
_MOST_NULLS = 0.03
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


def _with_codes(letters: Letters, codes: Ints) -> Letters:
    return Letters.ranked(codes, letters.glyphs)


def _misread(letters: Letters, random: Random) -> Letters:
    """A misread letter becomes any other of the alphabet."""
    codes = letters.codes.copy()
    kinds = len(letters.glyphs) - FIRST_GLYPH
    hit = (random.random(len(codes)) < _MISREAD) & (codes >= FIRST_GLYPH)
    codes[hit] = (
        FIRST_GLYPH + (codes[hit] - FIRST_GLYPH + random.integers(1, max(kinds, 2), hit.sum())) % kinds
    )
    return _with_codes(letters, codes)


def _misplaced_spaces(letters: Letters, random: Random) -> Letters:
    moved = (letters.codes == SPACE) & (random.random(len(letters)) < _MISPLACED)
    codes = letters.codes[~moved]
    return _with_codes(letters, np.insert(codes, random.integers(len(codes), size=moved.sum()), SPACE))


def _no_vowels(letters: Letters, _: Random) -> Letters:
    vowels = vowels_among(letters.glyphs)
    return letters.respelt(
        [] if vowel else [each] for each, vowel in zip(letters.glyphs, vowels, strict=True)
    )


def _another_subject(letters: Letters, random: Random) -> Letters:
    """Most long words give way to rare ones, while the grammar's short words stay."""
    words = letters.words
    rare = [word for word, count in words.items() if count == 1] or list(words)
    changed = random.uniform(*_NEW_TERMS)
    terms = {
        word: rare[random.integers(len(rare))]
        for word in words
        if len(word) >= LONG_WORD and random.random() < changed
    }
    space = bytes([SPACE])
    spelt = space.join(terms.get(word, word) for word in letters.as_bytes.split(space))
    return _with_codes(letters, np.frombuffer(spelt, np.uint8))


def _signs_for_groups(letters: Letters, random: Random) -> Letters:
    """A few common pairs of letters get a sign of their own, and some signs stand for nothing."""
    pairs = letters.pair_shares(len(letters.glyphs))
    pairs[:FIRST_GLYPH] = pairs[:, :FIRST_GLYPH] = 0
    chosen = random.choice(
        np.argsort(-pairs, axis=None)[:_COMMON_PAIRS], random.integers(1, _MOST_GROUPS), False
    )
    codes = letters.codes.copy()
    glyphs = [*letters.glyphs, "", "nothing"]
    for first, second in zip(*np.unravel_index(chosen, pairs.shape), strict=True):
        starts = np.flatnonzero((codes[:-1] == first) & (codes[1:] == second))
        codes[starts] = len(glyphs)
        codes[starts + 1] = glyphs.index("")
        glyphs.append(glyphs[first] + glyphs[second])
    nulls = random.integers(len(codes), size=int(random.uniform(0, _MOST_NULLS) * len(codes)))
    return Letters.ranked(np.insert(codes, nulls, glyphs.index("nothing")), glyphs)


def _anagrams(letters: Letters, random: Random) -> Letters:
    """Each word's letters are shuffled, or sorted."""
    is_space = letters.codes == SPACE
    within = (
        random.random(len(letters))
        if random.integers(2)
        else random.random(len(letters.glyphs))[letters.codes]
    )
    return _with_codes(letters, letters.codes[np.lexsort((within, ~is_space, np.cumsum(is_space)))])


def _letter_chain(letters: Letters, random: Random) -> Letters:
    """Made-up words that can be pronounced: each letter follows the last as it might in the text."""
    followers = [
        letters.codes[1:][letters.codes[:-1] == code].tolist() for code in range(len(letters.glyphs))
    ]
    codes = [SPACE]
    for chance in random.random(len(letters)).tolist():
        choices = followers[codes[-1]] or [SPACE]
        codes.append(choices[int(chance * len(choices))])
    return _with_codes(letters, np.array(codes))


def _numbered(signs: Ints) -> Letters:
    """0 is the space."""
    distinct, codes = np.unique(signs, return_inverse=True)
    return Letters.ranked(codes, [str(sign) if sign else " " for sign in distinct.tolist()])


def _word_signs(letters: Letters, _: Random) -> Letters:
    return _numbered(intern(["", *letters.as_bytes.decode("latin-1").strip("\0").split("\0")])[0][1:])


def _pair_signs(letters: Letters, _: Random) -> Letters:
    """Each word is cut into twos, much as a syllabary would write it."""
    words = letters.as_bytes.decode("latin-1").split("\0")
    signs = (word[start : start + 2] for word in words for start in range(0, len(word) + 2, 2))
    return _numbered(intern(["", *signs])[0])


def _several_alphabets(letters: Letters, random: Random) -> Letters:
    """Three to nine keys take turns, as in Vigenère's cipher."""
    kinds = len(letters.glyphs) - FIRST_GLYPH
    keys = np.array([FIRST_GLYPH + random.permutation(kinds) for _ in range(random.integers(3, 10))])
    codes = letters.codes.copy()
    places = np.flatnonzero(codes >= FIRST_GLYPH)
    codes[places] = keys[np.arange(len(places)) % len(keys), codes[places] - FIRST_GLYPH]
    return _with_codes(letters, codes)


def _random_numbers(letters: Letters, random: Random) -> Letters:
    """Some are commoner than others, and they come in no order."""
    weights = np.arange(1, random.integers(20, 400)) ** -random.uniform(0.2, 1.2)
    signs = 1 + random.choice(len(weights), len(letters), p=weights / weights.sum())
    return _numbered(np.where(letters.codes == SPACE, 0, signs))


CHANGES: dict[str, Callable[[Letters, Random], Letters]] = {
    "misread": _misread,
    "misplaced spaces": _misplaced_spaces,
    "no spaces": lambda letters, _: letters.unspaced(),
    "space as a sign": lambda letters, _: letters,
    "backwards": lambda letters, _: letters.backwards(),
    "no vowels": _no_vowels,
    "no accents": lambda letters, _: letters.respelt([unaccented(each)] for each in letters.glyphs),
    "another subject": _another_subject,
    "signs for groups": _signs_for_groups,
    "shuffled signs": lambda letters, random: _with_codes(letters, random.permutation(letters.codes)),
    "anagrams": _anagrams,
    "letter chain": _letter_chain,
    "a sign a word": _word_signs,
    "a sign a pair": _pair_signs,
    "several alphabets": _several_alphabets,
    "numbers at random": _random_numbers,
}
