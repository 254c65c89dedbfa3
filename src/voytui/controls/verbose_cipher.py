"""Greshko's Naibbe cipher: one word for each one or two letters of a message."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

from voytui.controls.habits import Habits, eva_habits
from voytui.controls.request import Request, english_sample, own_or_eva_habits
from voytui.errors import VoytuiError
from voytui.text.model import Text

_CARDS = (20, 8, 8, 8, 4, 4)
_SINGLE = 17 / 36
_REDRAWS = 20
_LOST_SPACES = 0.03
"""The share that Greshko's program deletes, which makes rare long words."""


def make(request: Request) -> list[str]:
    """Prose is enciphered in EVA's manner. Any other text, or one given with a message, is imitated."""
    text = request.text
    if text and text.tokenising == "prose" and not request.plaintext:
        return _encipher(text, eva_habits(), request.words, request.random)
    return _encipher(request.plaintext or english_sample(), request.habits, request.words, request.random)


def vary(request: Request, other: bool) -> Request:
    """Return the request with its text as the message, in that text's glyph habits if `other`, or EVA's."""
    return replace(own_or_eva_habits(request, other), plaintext=request.text)


def _encipher(message: Text, habits: Habits, count: int | None, random: Random) -> list[str]:
    """The message once, or as many words as asked for, going round again where it is too short."""
    letters = _letters(message.window(0, 2 * count if count else len(message)))
    frequency = Counter(letters)
    # Frequent strings go to frequent letters in the tables that are drawn most.
    slots = sorted(
        product(frequency, range(len(_CARDS))), key=lambda slot: -frequency[slot[0]] * _CARDS[slot[1]]
    )
    whole, prefix, suffix = (dict(zip(slots, pool, strict=False)) for pool in _pools(habits, len(slots)))
    whole_words = set(whole.values())
    cards = _cards(random)
    words: list[str] = []
    place = 0
    while len(words) < count if count else place < len(letters):
        first = letters[place % len(letters)]
        second = letters[(place + 1) % len(letters)]
        single = random.random() < _SINGLE or place % len(letters) == len(letters) - 1
        for _ in range(_REDRAWS):
            word = (
                whole[first, next(cards)]
                if single
                else prefix[first, next(cards)] + suffix[second, next(cards)]
            )
            if single or word not in whole_words:
                break
        place += 1 if single else 2
        if words and random.random() < _LOST_SPACES:
            word = words.pop() + word
        words.append(word)
    return words


def _letters(message: Text) -> str:
    bare = unicodedata.normalize("NFKD", "".join(message.words).lower())
    letters = "".join(filter(str.isalpha, bare)).replace("j", "i").replace("k", "c").replace("w", "uu")
    if not letters:
        raise VoytuiError(f"{message.name} has no letters to encipher. Give prose as the message.")
    return letters


def _cards(random: Random) -> Iterator[int]:
    deck = [table for table, cards in enumerate(_CARDS) for _ in range(cards)]
    while True:
        yield from random.sample(deck, len(deck))


def _pools(habits: Habits, size: int) -> Iterator[list[str]]:
    """Whole words, beginnings and endings: at least `size` different ones of each, commonest first."""
    beginnings: Counter[str] = Counter()
    endings: Counter[str] = Counter()
    for word, weight in habits.words.items():
        for cut in {max(1, len(word) // 2), (len(word) + 1) // 2} - {len(word)} or {1}:
            beginnings["".join(word[:cut])] += weight  # type: ignore[assignment]
            endings["".join(word[-cut:])] += weight  # type: ignore[assignment]
    for ranked in (
        ["".join(word) for word in habits.words],
        *([part for part, _ in parts.most_common()] for parts in (beginnings, endings)),
    ):
        pool = list(dict.fromkeys(ranked))
        while len(pool) < size:
            pool = list(dict.fromkeys(pool + [a + b for a in pool for b in pool[:12]]))
        yield pool
