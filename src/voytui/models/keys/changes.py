"""What may have been done to a text's letters: damage, other ways of writing, codes and hoaxes."""

from collections.abc import Callable

import numpy as np

from voytui.arrays import Ints
from voytui.models.keys.spelling_model import LONG_WORD
from voytui.reference.letters import FIRST_GLYPH, Letters, unaccented, vowels_among
from voytui.text.glyphs import SPACE
from voytui.text.stream import intern

Random = np.random.Generator
_MISREAD = 0.1
_MISPLACED = 0.2
_NEW_TERMS = (0.4, 1)
_COMMON_PAIRS = 25
_MOST_GROUPS = 5
_MOST_NULLS = 0.03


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
