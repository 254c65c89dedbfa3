"""Columnar and rail-fence transpositions, which keep the letters and change their order."""

from collections.abc import Iterator
from math import lgamma, log, log2

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers import classical
from voytui.ciphers.kind import Cipher, Enciphered, Solution, Task
from voytui.ciphers.models import NgramModel
from voytui.ciphers.spacing import bits_with_spaces
from voytui.reference.letters import OTHER
from voytui.text.model import Text
from voytui.text.steps import stepped
from voytui.text.steps.columns import reading_order
from voytui.text.steps.rail_fence import zigzag

_NAME = "transposition"
_WIDEST = 20
"""Columns or rails."""
_FEWEST_ROWS = 4
_MOST_ROWS = 40
_FIRST_LETTERS = 400
"""Keys are compared on so much of their readings."""
_BEAM = 200
_FINALISTS = 10
"""So many keys of each width are judged on trigrams, and so many of all those on 5-grams."""
_LANGUAGES = 4
"""Those whose letter frequencies fit best. An analysis sets the columns by the first alone."""


def _solve(task: Task) -> Iterator[Solution]:
    step = classical.kept_step(task, ("columns", "rail-fence")) or _likeliest_step(task)
    name, *numbers = step.split()
    writing = f"in {len(numbers)} columns" if name == "columns" else f"on a fence of {numbers[0]} rails"
    yield from classical.solutions_of(task, _NAME, step, _bits_of(step), writing, keeps_words=False)


def _likeliest_step(task: Task) -> str:
    glyphs = stepped(task.text, ["remove-spaces"])
    codes_of = {model: classical.codes_of(glyphs.vocabulary, model) for model in task.models(spaced=False)}
    fit = {model: glyphs.counts @ np.log(model.shares[codes] + 1e-4) for model, codes in codes_of.items()}
    models = sorted(fit, key=fit.__getitem__, reverse=True)[:_LANGUAGES]
    ciphers = {model: codes_of[model][glyphs.ids] for model in models}
    widths = range(2, np.clip(len(glyphs) // _FEWEST_ROWS, 2, _WIDEST) + 1)
    keys = {
        f"rail-fence {rails} {offset}": zigzag(rails, offset)
        for rails in widths
        for offset in range(2 * rails - 2)
    }
    for width in widths:
        for model in models if task.wide else models[:1]:
            task.progress.report("Trying transpositions", width, widths.stop)
            for turns in _likeliest_turns(ciphers[model], width, _pair_gains(model)):
                keys[f"columns {' '.join(map(str, turns + 1))}"] = turns
    orders = np.array([reading_order(len(glyphs), turns, _FIRST_LETTERS) for turns in keys.values()])
    bits = [classical.trigram_bits(ciphers[model][orders.ravel()], model) for model in models]
    totals = np.reshape(bits, (len(models), *orders.shape)).sum(axis=2) + [_bits_of(step) for step in keys]
    best = totals.min(axis=1).argmin()
    model = task.library.model(models[best].language, True)
    steps = list(keys)
    # Keys that only shift the reading by a few letters differ in whether it begins and ends with a word.
    finalists: dict[str, float] = {
        steps[key]: _bits_of(steps[key]) + bits_with_spaces(ciphers[models[best]][orders[key]], model)
        for key in totals[best].argsort()[:_FINALISTS]
    }
    return min(finalists, key=finalists.__getitem__)


def _bits_of(step: str) -> float:
    """Return the cost of stating a step: its form, its width, and its order or, if it has one, its offset."""
    name, width, *rest = step.split()
    if name == "columns":
        return 1 + log2(_WIDEST) + lgamma(len(rest) + 2) / log(2)
    return 2 + log2(_WIDEST) + (log2(2 * int(width)) if any(map(int, rest)) else 0)


def _pair_gains(model: NgramModel) -> Floats:
    """Return the bits that each letter saves by following each other one."""
    gains = np.log2(model.trigrams[OTHER].clip(min=1e-9) / model.shares.clip(min=1e-9)).clip(-5, 5)
    gains[OTHER] = gains[:, OTHER] = 0
    return np.asarray(gains)


def _likeliest_turns(codes: Ints, width: int, gains: Floats) -> Ints:
    """Return keys of this width, a row each, by a beam search that lays the columns from left to right.

    The leftmost columns are one letter longer. So a column of the cipher is known by its turn, and by how
    many long ones were read before it; and each that is laid must agree on that with those before.
    """
    rows, long = divmod(len(codes), width)
    turn, before = np.indices((width, long + 1)).reshape(2, -1)
    is_possible = (before <= turn) & (long - before <= width - turn)
    turn, before = turn[is_possible], before[is_possible]
    columns = codes[(turn * rows + before)[:, None] + np.arange(min(rows, _MOST_ROWS))]
    beside = gains[columns[:, None], columns].sum(axis=2)
    apart, between = turn - turn[:, None], before - before[:, None]
    paths, scores = np.zeros((1, 0), np.intp), np.zeros(1)
    is_open = np.ones((1, len(turn)), bool)
    laid_before = np.zeros((1, len(turn)), np.intp)
    for place in range(width):
        is_long = int(place < long)
        owed = before - laid_before
        can_lay = is_open & (owed >= 0) & (owed <= max(0, long - place - 1))
        totals = np.where(can_lay, scores[:, None] + (beside[paths[:, -1]] if place else 0), -np.inf).ravel()
        kept = np.flatnonzero(can_lay)
        kept = kept[np.argsort(-totals[kept])[: _BEAM if place else None]]
        path, column = np.divmod(kept, len(turn))
        paths, scores = np.column_stack([paths[path], column]), totals[kept]
        is_later = apart > 0
        gap = np.where(is_later, between - is_long, -between)
        agrees = (apart != 0) & (gap >= 0) & (gap + is_later <= abs(apart))
        is_open = is_open[path] & agrees[column]
        laid_before = laid_before[path] + is_long * is_later[column]
    return np.asarray(turn[paths[:_FINALISTS]])


def _encipher(plain: Text, random: np.random.Generator) -> Enciphered:
    letters = "".join(classical.bare_words(plain))
    width = int(random.integers(3, 16))
    turns = random.permutation(width) if random.random() < 0.75 else zigzag(width, 0)
    if random.random() < 0.25:
        letters = letters[: len(letters) - len(letters) % width]
    cipher = np.array(list(letters))[np.argsort(reading_order(len(letters), turns))]
    return Enciphered(classical.unspaced_text(cipher.tolist()), letters)


CIPHER = Cipher(
    name=_NAME,
    what="the letters are written in rows or a zigzag, and read off by columns or rails",
    turn=40,
    suits=classical.is_in_letters,
    solve=_solve,
    encipher=_encipher,
    test_letters=300,
    is_cheap=True,
)
