"""Vigenère and Beaufort ciphers: coincidences give the period, and each column's letters their shift."""

from collections.abc import Iterator
from itertools import product
from math import log2
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers import classical
from voytui.ciphers.kind import Cipher, Enciphered, Solution, Task
from voytui.ciphers.models import NgramModel
from voytui.ciphers.periods import LONGEST_PERIOD, periodicity
from voytui.reference.letters import OTHER
from voytui.text.model import Text
from voytui.text.steps import stepped

_NAME = "vigenere"
_DIRECTIONS = {"vigenere": 1, "beaufort": -1}
_PERIODS = 3
_REFINED = 6
"""So many of the keys that single letters favour are bettered on trigrams."""
_SWEEPS = 2


class _Key(NamedTuple):
    bits: float
    """Of the reading and the keyword, less those of letters drawn evenly from the alphabet."""
    form: str
    alphabet: str
    shifts: Ints
    model: NgramModel


def _solve(task: Task) -> Iterator[Solution]:
    if step := classical.kept_step(task, _DIRECTIONS) or _likeliest_step(task):
        form, keyword, *alphabet = step.split()
        bits = 2 + log2(LONGEST_PERIOD) + len(keyword) * log2(len("".join(alphabet) or ascii_lowercase))
        writing = f"with the {'Beaufort ' if form == 'beaufort' else ''}keyword {keyword.upper()}"
        yield from classical.solutions_of(task, _NAME, step, bits, writing, keeps_words=True)


def _likeliest_step(task: Task) -> str | None:
    models = task.models(spaced=False)
    glyphs = stepped(task.text.window(0, classical.MOST_SEARCHED), ["remove-spaces"])
    present = "".join(classical.alphabet_of(task.signs))
    alphabets = dict.fromkeys([ascii_lowercase, present] if present.isascii() else [present])
    places = {alphabet: _places(glyphs, alphabet) for alphabet in alphabets}
    keys = [key for alphabet in alphabets for key in _by_letters(task, places[alphabet], alphabet, models)]
    keys.sort(key=_bits)
    single_shift = next(key for key in keys if len(key.shifts) == 1)
    key = min((_refined(key, places[key.alphabet]) for key in [*keys[:_REFINED], single_shift]), key=_bits)
    # One shift throughout is a simple substitution, or plain text. A keyword must do better.
    if not np.ptp(key.shifts):
        return None
    keyword = "".join(key.alphabet[shift] for shift in key.shifts)
    keyword = keyword[: (keyword * 2).index(keyword, 1)]
    return f"{key.form} {keyword}" + ("" if key.alphabet == ascii_lowercase else f" {key.alphabet}")


def _bits(key: _Key) -> float:
    return key.bits


def _places(glyphs: Text, alphabet: str) -> Ints:
    """Return the place in the alphabet of each glyph that uses the keyword, or -1 if it is unreadable."""
    small = [glyph.lower() for glyph in glyphs.words[: classical.MOST_SEARCHED]]
    used = {*alphabet, glyphs.unreadable}
    return np.array([alphabet.find(glyph) for glyph in small if glyph in used], np.intp)


def _by_letters(task: Task, places: Ints, alphabet: str, models: list[NgramModel]) -> Iterator[_Key]:
    """Yield the key that single letters favour, for each language, form and likely period."""
    size = len(alphabet)
    known = np.flatnonzero(places >= 0)
    scores = periodicity(np.where(places >= 0, places + OTHER + 1, OTHER))
    periods = [1, *sorted(scores, key=scores.__getitem__, reverse=True)[:_PERIODS]]
    counts = [np.bincount(known % each * size + places[known], minlength=each * size) for each in periods]
    for done, model in enumerate(models):
        task.progress.report("Trying keywords", done, len(models))
        bits = -np.log2(size * model.shares[classical.codes_of(alphabet, model)].clip(min=2.0**-12))
        for (form, direction), count in product(_DIRECTIONS.items(), counts):
            plain = direction * (np.arange(size)[:, None] - np.arange(size)) % size
            costs = count.reshape(-1, size) @ bits[plain] + log2(size)
            yield _Key(costs.min(axis=1).sum(), form, alphabet, costs.argmin(axis=1), model)


def _refined(key: _Key, places: Ints) -> _Key:
    """Return the key once each shift in turn has been set to the best for the reading's trigrams."""
    size, period = len(key.alphabet), len(key.shifts)
    plain = _DIRECTIONS[key.form] * (places - np.arange(size)[:, None]) % size
    by_shift = np.where(places >= 0, classical.codes_of(key.alphabet, key.model)[plain], OTHER)
    positions = np.arange(len(places))
    shifts = key.shifts.copy()
    for column in list(range(period)) * _SWEEPS:
        reading = by_shift[shifts[positions % period], positions]
        readings = np.where(positions % period == column, by_shift, reading)
        costs: Floats = classical.trigram_bits(readings.ravel(), key.model).reshape(size, -1).sum(axis=1)
        shifts[column] = costs.argmin()
    return key._replace(bits=costs.min() + (period - len(places)) * log2(size), shifts=shifts)


def _encipher(plain: Text, random: np.random.Generator) -> Enciphered:
    words = classical.bare_words(plain)
    letters = "".join(words)
    alphabet = ascii_lowercase if letters.isascii() else "".join(sorted(set(letters)))
    keyword = "".join(random.choice(list(alphabet), random.integers(3, 13)))
    text = Text.from_words(words) if random.random() < 0.5 else classical.unspaced_text(letters)
    # Subtracting a random keyword is adding another, and Beaufort's step is its own inverse.
    return Enciphered(stepped(text, [f"{random.choice(list(_DIRECTIONS))} {keyword} {alphabet}"]), letters)


CIPHER = Cipher(
    name=_NAME,
    what="each letter is shifted by the next letter of a repeated keyword (Vigenère or Beaufort)",
    turn=30,
    suits=classical.is_in_letters,
    solve=_solve,
    encipher=_encipher,
    test_letters=300,
    is_cheap=True,
)
