"""Search many tables at once for the key, one glyph to one letter, under which glyph pairs fit best.

A table here holds the square roots of its pairs' shares, so that the sum of two tables' products is their
overlap: 1 for equal tables, with no smoothing needed, and hardly moved by dirt.
"""

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.reference.key_tables import SEARCHED
from voytui.reference.letters import FIRST_GLYPH
from voytui.text.glyphs import SPACE

_LARGEST_PAIRS = 6
_LARGEST_PAIRS_WEIGHT = 0.5
_SHORTLISTED_BY = 24
"""Only the commonest glyphs' signatures are steady in a short text."""
_START_SHARPNESS = 300.0
_SHARPNESS = np.geomspace(30, 70, 6).astype(np.float32)
_BALANCING_ROUNDS = 6
_LEAST_SHARE = 3e-4
_MOST_SWAPS = 20
_LEAST_GAIN = 1e-4
# These two keep float32 clear of its subnormal numbers, which are slow.
_LOWEST_EXPONENT = -30
_TINY = 1e-12


def signatures(roots: Floats) -> Floats:
    """By table, glyph and feature: what no renaming of the glyphs changes."""
    flipped = np.ascontiguousarray(roots.transpose(0, 2, 1))
    ordered = [np.sort(each, axis=2)[:, :, -_LARGEST_PAIRS:] for each in (roots, flipped)]
    own = [np.sqrt(_shares(roots)), roots[:, :, SPACE], roots[:, SPACE], roots.diagonal(axis1=1, axis2=2)]
    features = [np.stack(own, axis=2), *(_LARGEST_PAIRS_WEIGHT * each for each in ordered)]
    return np.concatenate(features, axis=2)[:, FIRST_GLYPH:]


def unlikeness(own: Floats, others: Floats) -> Floats:
    """By table: the mean distance from each signature to the nearest on the other side, both ways.

    `others` is by letter, table and feature. Commoner glyphs count for more.
    """
    own = own[:_SHORTLISTED_BY]
    others = others[:_SHORTLISTED_BY]
    distances = _distances(own, others)
    own_weights = own[:, :1] + _TINY
    their_weights = others[:, :, 0] + _TINY
    return np.asarray(
        sum(
            (np.sqrt(np.maximum(distances.min(axis=side), 0)) * weights).sum(axis=0) / weights.sum(axis=0)
            for side, weights in enumerate([their_weights, own_weights])
        )
    )


def _distances(own: Floats, others: Floats) -> Floats:
    """Squared, by the text's glyph, the table's letter and the table."""
    flat = others.reshape(-1, others.shape[2])
    distances = (-2 * own) @ flat.T
    distances += np.einsum("ij,ij->i", flat, flat)
    distances += np.einsum("ij,ij->i", own, own)[:, None]
    return np.asarray(distances.reshape(len(own), *others.shape[:2]))


def best_keys(text: Floats, tables: Floats, bonus: Floats | None = None) -> tuple[Ints, Floats]:
    """A key for each table, and its overlap. The space and `OTHER` stay themselves.

    `bonus` holds, by table, glyph and letter, a reward for keeping a pinned glyph at its letter.
    """
    keys = _rounded(_soft_keys(text, tables, bonus))
    keys = _swapped(text, tables, keys, bonus)
    return keys, np.einsum("tab,ab->t", _renamed(tables, keys), text)


def _shares(roots: Floats) -> Floats:
    return np.asarray(np.einsum("tab,tab->ta", roots, roots))


def _soft_keys(text: Floats, tables: Floats, bonus: Floats | None) -> Floats:
    """Graduated assignment: each glyph is shared among the letters, ever more sharply."""
    glyph_scale, letter_scale = ((_shares(each) + _LEAST_SHARE) ** -0.5 for each in (text[None], tables))
    scale = glyph_scale[:, :, None] * letter_scale[:, None, :] / 2
    flipped = np.ascontiguousarray(tables.transpose(0, 2, 1))
    text_flipped = np.ascontiguousarray(text.T)
    distances = _distances(signatures(text[None])[0], signatures(tables).transpose(1, 0, 2))
    scores = np.zeros_like(tables)
    scores[:, FIRST_GLYPH:, FIRST_GLYPH:] = -distances.transpose(2, 0, 1)
    soft = _balanced(scores, _START_SHARPNESS, bonus)
    for sharpness in _SHARPNESS:
        scores = text @ (soft @ flipped)
        scores += text_flipped @ (soft @ tables)
        scores *= scale
        scores -= 1
        soft = _balanced(scores, sharpness, bonus)
    return soft


def _balanced(scores: Floats, sharpness: float, bonus: Floats | None) -> Floats:
    """Weights whose rows and columns each sum to about 1."""
    if bonus is not None:
        scores += bonus
    scores *= sharpness
    weights = np.exp(np.clip(scores, _LOWEST_EXPONENT, -_LOWEST_EXPONENT, out=scores), out=scores)
    weights[:, :FIRST_GLYPH] = 0
    weights[:, :, :FIRST_GLYPH] = 0
    weights[:, range(FIRST_GLYPH), range(FIRST_GLYPH)] = 1
    columns: Floats = np.ones((len(weights), SEARCHED, 1), np.float32)
    for _ in range(_BALANCING_ROUNDS):
        rows = 1 / (weights @ columns)
        columns = 1 / (rows.transpose(0, 2, 1) @ weights).transpose(0, 2, 1)
    weights *= 1 / (weights @ columns)
    weights *= columns.transpose(0, 2, 1)
    return np.asarray(np.maximum(weights, _TINY, out=weights))


def _rounded(soft: Floats) -> Ints:
    """Give out the surest letter first, in every table at once."""
    tables = np.arange(len(soft))
    keys = np.empty((len(soft), SEARCHED), np.intp)
    for _ in range(SEARCHED):
        glyph, letter = np.divmod(soft.reshape(len(soft), -1).argmax(axis=1), SEARCHED)
        keys[tables, glyph] = letter
        soft[tables, glyph] = -1
        soft[tables, :, letter] = -1
    return keys


def _renamed(tables: Floats, keys: Ints) -> Floats:
    """Each table in the order of the text's glyphs."""
    chosen = np.eye(SEARCHED, dtype=np.float32)[keys]
    return np.asarray(chosen @ tables @ np.ascontiguousarray(chosen.transpose(0, 2, 1)))


def swap_gains(text: Floats, renamed: Floats) -> Floats:
    """By table and two glyphs: what the overlap would gain if they exchanged their letters."""
    flipped = np.ascontiguousarray(renamed.transpose(0, 2, 1))
    moved = text @ flipped + np.ascontiguousarray(text.T) @ renamed
    return np.asarray(_crossed(moved) + _crossed(text[None]) * _crossed(renamed))


def _crossed(tables: Floats) -> Floats:
    """For each i and j: the cells (i, j) and (j, i), less the cells (i, i) and (j, j)."""
    less = tables - tables.diagonal(axis1=1, axis2=2)[:, :, None]
    return np.asarray(less + less.transpose(0, 2, 1))


def _swapped(text: Floats, tables: Floats, keys: Ints, bonus: Floats | None) -> Ints:
    """Take the best swap in each table until none helps."""
    active = np.arange(len(keys))
    renamed = _renamed(tables, keys)
    for _ in range(_MOST_SWAPS):
        gains = swap_gains(text, renamed)
        if bonus is not None:
            gains += _crossed(np.take_along_axis(bonus[active], keys[active][:, None, :], axis=2))
        gains[:, :FIRST_GLYPH] = 0
        gains[:, :, :FIRST_GLYPH] = 0
        gains = gains.reshape(len(active), -1)
        best = gains.argmax(axis=1)
        helps = gains[np.arange(len(active)), best] > _LEAST_GAIN
        active = active[helps]
        if not len(active):
            break
        first, second = np.divmod(best[helps], SEARCHED)
        keys[active, [first, second]] = keys[active, [second, first]]
        renamed = renamed[helps]
        each = np.arange(len(active))
        renamed[each, [first, second]] = renamed[each, [second, first]]
        renamed[each, :, [first, second]] = renamed[each, :, [second, first]]
    return keys
