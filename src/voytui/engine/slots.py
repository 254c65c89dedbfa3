"""The order of slots that explains most words.

A word fits when its glyphs can be read off the slots from left to right. Any slot may stay empty, and a
glyph may repeat in its slot. Each common glyph gets one place, and half as many places again go where they
explain most: without such a limit, any text could be covered whole.
"""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Bools, Floats, Ints, ranges
from voytui.engine.alphabet import Alphabet

_COMMON_SHARE = 0.99  # The rarest glyphs would take slots, and explain almost no words.
_MOST_GLYPHS = 40
_EXTRA_PLACES = 0.5
"""Further places, for each common glyph. Without a limit, the slots would cover any text whole."""
_FITTED_WORDS = 600  # The commonest types are most of the tokens, and bound the time.
_FITTED_LENGTH = 9
_MERGING_LOSS = 0.004
"""Neighbouring places become one slot when fewer words than this share fill both."""


@dataclass(frozen=True)
class SlotOrder:
    slots: list[list[int]]
    """The ranks of each slot's glyphs."""
    filled: Floats
    """By slot, the share of the fitting words that fill it."""
    fits: Bools
    """By word id."""
    coverage: float
    rigidity: float
    """The share of pairs of different glyphs, near or far in a word, that keep to the best single order."""


def slot_order(alphabet: Alphabet) -> SlotOrder | None:
    """Return the slots, found greedily, and the words that fit. None if no word has two common glyphs."""
    common = int(np.searchsorted(np.cumsum(alphabet.counts), _COMMON_SHARE * alphabet.counts.sum())) + 1
    common = min(common, _MOST_GLYPHS)
    counts = alphabet.sound_counts
    words, lengths = _without_repeats(alphabet, common)
    usable = np.flatnonzero((counts > 0) & (lengths > 0))
    fitted = usable[lengths[usable] <= _FITTED_LENGTH]
    fitted = fitted[np.argsort(-counts[fitted], kind="stable")[:_FITTED_WORDS]]
    if not len(fitted) or lengths[fitted].max() < 2:
        return None

    sample = _padded(words, lengths, fitted, common)
    precedence = _precedence(sample, counts[fitted], common)
    places = _single_order(precedence)
    rigidity = np.triu(precedence[np.ix_(places, places)]).sum() / precedence.sum()
    for _ in range(round(_EXTRA_PLACES * common)):
        places = _with_best_place(places, sample, counts[fitted], common)
    slots = _merged(places, sample, counts[fitted], common)
    if not slots:
        return None

    usable = usable[lengths[usable] <= len(slots)]
    reached = _walk(_steps(slots, common), _padded(words, lengths, usable, common))
    fitting = reached[-1] <= len(slots)
    fits = np.zeros(len(counts), bool)
    fits[usable[fitting]] = True
    filled = _filled(reached[:, fitting], len(slots)) @ counts[fits] / max(1, counts[fits].sum())
    return SlotOrder(slots, filled, fits, float(counts[fits].sum() / counts.sum()), float(rigidity))


def _without_repeats(alphabet: Alphabet, common: int) -> tuple[Ints, Ints]:
    """The words with each run of a glyph written once, and their lengths. One with a rare glyph is empty."""
    kept = np.ones(len(alphabet.codes), bool)
    kept[alphabet.joined + 1] = alphabet.codes[alphabet.joined] != alphabet.codes[alphabet.joined + 1]
    has_rare = np.zeros(len(alphabet.lengths), bool)
    has_rare[alphabet.word_of[alphabet.codes >= common]] = True
    kept &= ~has_rare[alphabet.word_of]
    return alphabet.codes[kept], np.bincount(alphabet.word_of[kept], minlength=len(has_rare))


def _padded(words: Ints, lengths: Ints, chosen: Ints, padding: int) -> Ints:
    """A column for each chosen word."""
    starts = np.cumsum(lengths) - lengths
    present = np.arange(lengths[chosen].max(initial=0)) < lengths[chosen, None]
    table = np.full(present.shape, padding, np.int8)
    table[present] = words[ranges(starts[chosen], lengths[chosen])]
    return np.ascontiguousarray(table.T)


def _precedence(words: Ints, counts: Ints, common: int) -> Floats:
    """How often the row's glyph stands anywhere before the column's in a word."""
    earlier, later = np.triu_indices(len(words), 1)
    size = common + 1
    cells = words[earlier].astype(int) * size + words[later]
    table = np.bincount(cells.ravel(), np.tile(counts, len(cells)), size * size).reshape(size, size)
    np.fill_diagonal(table, 0)
    return np.asarray(table[:common, :common], float)


def _single_order(precedence: Floats) -> list[int]:
    """One place for each glyph: move whichever glyph gains most, until no move agrees with more pairs."""
    lead = precedence - precedence.T
    totals = (precedence + precedence.T).sum(axis=1)
    order: list[int] = np.argsort(-lead.sum(axis=1) / np.maximum(totals, 1), kind="stable").tolist()
    while True:
        passed = np.zeros((len(order), len(order) + 1))
        passed[:, 1:] = np.cumsum(lead[order][:, order], axis=1)
        gains = passed.diagonal()[:, None] - passed
        old, new = divmod(int(gains.argmax()), len(order) + 1)
        if gains[old, new] <= 0:
            return order
        order.insert(new - 1 if new > old else new, order.pop(old))


def _steps(slots: list[list[int]], common: int) -> Ints:
    """Given the slots passed and the next glyph, the slots passed after it: more than all, if none has it."""
    stuck = len(slots) + 1
    steps = np.full((stuck + 1, common + 1), stuck)
    numbers = [number for number, slot in enumerate(slots) for _ in slot]
    steps[numbers, [glyph for slot in slots for glyph in slot]] = np.add(numbers, 1)
    steps = np.minimum.accumulate(steps[::-1])[::-1].copy()
    steps[:, common] = np.arange(stuck + 1)
    return steps


def _walk(steps: Ints, words: Ints) -> Ints:
    """The slots that each word has passed before its first glyph, and after each."""
    reached = np.zeros((len(words) + 1, words.shape[1]), int)
    for number, glyphs in enumerate(words):
        reached[number + 1] = steps.take(reached[number] * steps.shape[1] + glyphs)
    return reached


def _with_best_place(places: list[int], words: Ints, counts: Ints, common: int) -> list[int]:
    """Add the place that makes most words fit."""
    slots = [[glyph] for glyph in places]
    forward = _walk(_steps(slots, common), words)
    misfits = np.flatnonzero(forward[-1] > len(places))
    words = words[:, misfits]
    backward = _walk(_steps(slots[::-1], common), words[::-1])
    # A glyph mends its word anywhere after what precedes it and before what follows it.
    earliest = forward[:-1, misfits]
    latest = len(places) - backward[-2::-1]
    glyph, word = np.nonzero((earliest <= latest) & (words < common))
    if not len(word):
        return places
    width = len(places) + 2
    rows = words[glyph, word].astype(int) * width
    weights = counts[misfits[word]]
    opened = np.bincount(rows + earliest[glyph, word], weights, common * width)
    closed = np.bincount(rows + latest[glyph, word] + 1, weights, common * width)
    best, place = divmod(int(np.cumsum(opened - closed).argmax()), width)
    return [*places[:place], best, *places[place:]]


def _filled(reached: Ints, slots: int) -> Bools:
    """By slot and fitting word: does the word fill the slot?"""
    filled = np.zeros((slots + 1, reached.shape[1]), bool)
    filled[reached, np.arange(reached.shape[1])] = True
    return filled[1:]


def _merged(places: list[int], words: Ints, counts: Ints, common: int) -> list[list[int]]:
    """Glyphs that stand side by side in the order but seldom in one word are one slot's alternatives."""
    reached = _walk(_steps([[glyph] for glyph in places], common), words)
    fitting = reached[-1] <= len(places)
    slots: list[list[int]] = []
    taken = np.zeros(np.count_nonzero(fitting), bool)
    for glyph, filled in zip(places, _filled(reached[:, fitting], len(places)), strict=True):
        if not filled.any():
            continue
        if not slots or counts[fitting] @ (taken & filled) >= _MERGING_LOSS * counts.sum():
            slots.append([])
            taken[:] = False
        if glyph not in slots[-1]:
            slots[-1].append(glyph)
        taken |= filled
    return slots
