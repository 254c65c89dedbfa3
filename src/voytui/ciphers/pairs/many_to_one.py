"""Find which signs stand for the same letter, by expectation-maximisation on the table of sign pairs.

The model is P(a, b) = Σ E[x, a] Q[x, y] E[y, b], where Q has a language's letter pairs and E each letter's
choice of sign. Its cost does not grow with the text, and many languages and starts run in one batch.
"""

import numpy as np

from voytui.arrays import Floats, Ints

MOST_SIGNS = 120
_ROUNDS = ((30, 0.4), (30, 0.4), (60, 1.0))
"""Steps, and the share of runs that then go on."""
_FEWEST_RUNS = 8
_SMOOTHING = 0.02
_BATCH = 32
"""Runs whose arrays fit the processor's cache."""
_TINY = 1e-9


def fit_signs(signs: Floats, languages: Floats, leanings: Floats) -> tuple[Ints, Ints]:
    """The runs that fit best, in order, and for each the letter of every sign.

    `signs` and `languages` hold shares of pairs, one language a run. `leanings` is by run, letter and
    sign: how much the start favours it, with 0 for never.
    """
    shares = languages.sum(axis=2)
    languages = (1 - _SMOOTHING) * languages + _SMOOTHING * shares[:, :, None] * shares[:, None, :]
    random = np.random.default_rng(0)
    choices = (0.5 + random.random(leanings.shape, np.float32)) * leanings * signs.sum(axis=1)
    choices /= choices.sum(axis=2, keepdims=True) + _TINY
    runs = np.arange(len(languages))
    for steps, kept_share in _ROUNDS:
        scores = np.concatenate(
            [
                _improve(signs, languages[runs[at : at + _BATCH]], choices[at : at + _BATCH], steps)
                for at in range(0, len(runs), _BATCH)
            ]
        )
        kept = np.argsort(-scores)[: max(_FEWEST_RUNS, int(kept_share * len(runs)))]
        runs = runs[kept]
        choices = choices[kept]
    return runs, (choices * shares[runs, :, None]).argmax(axis=1)


def _improve(signs: Floats, languages: Floats, choices: Floats, steps: int) -> Floats:
    """Change `choices` in place, and give each run's log likelihood."""
    flipped = np.ascontiguousarray(languages.transpose(0, 2, 1))
    floor = np.where(choices > 0, np.float32(_TINY), np.float32(0))
    ones = np.ones((len(signs), 1), np.float32)
    for _ in range(steps):
        onward = languages @ choices
        expected = choices.transpose(0, 2, 1) @ onward
        expected += _TINY
        surplus = signs / expected
        factor = (flipped @ choices) @ surplus
        factor += onward @ surplus.transpose(0, 2, 1)
        # Taking each step twice over halves the number that are needed.
        choices *= factor
        choices *= factor
        choices /= choices @ ones + _TINY**2
        choices += floor
    return np.asarray(np.einsum("rab,ab->r", np.log(expected), signs))
