"""Fit the calibration of languages on readings whose language is known."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from voytui.arrays import Arrays, Bools, Floats
from voytui.ciphers.naming.calibration import Finalists, ranked, ranking_inputs
from voytui.ciphers.naming.kinship import LANGUAGE, Kinship
from voytui.reference.key_tables import UNSPACED

_RANKING_PENALTY = 1e-3
_PENALTY = 2e-3
"""Ridge penalties on the mean log loss. The second is on standardised inputs."""
_ABSENT_WEIGHT = 2
"""In naming the language, for a text whose language is absent: a wrong name is worse than a right branch.

It is not used without word spaces. Such ciphers come from archives, whose languages are well attested.
"""


class Example(NamedTuple):
    """The finalists for one reference text under a trusted key."""

    text: int
    finalists: Finalists
    is_absent: bool
    right: Bools
    """By level and finalist: is its language, branch or family the text's?"""


def fit_calibration(examples: Sequence[Example], kinship: Kinship) -> Arrays:
    """Return the arrays of `Calibration`."""
    ranking = _fit_ranking(
        [ranking_inputs(each.finalists, kinship) for each in examples],
        [each.right[LANGUAGE] for each in examples],
    )
    rows = [ranked(each.finalists, kinship, ranking) for each in examples]
    right = np.array([each.right[:, row.places[0]] for each, row in zip(examples, rows, strict=True)])
    lacks_spaces = np.array([each.finalists.form == UNSPACED for each in examples])
    fits = np.array([row.fit for row in rows])

    weights = np.ones(right.shape)
    weights[np.array([each.is_absent for each in examples]) & ~lacks_spaces, LANGUAGE] = _ABSENT_WEIGHT

    def by_form_and_level(inputs: Floats) -> Floats:
        return np.array(
            [
                [
                    _fit_logistic(inputs[form], *level)
                    for level in zip(right[form].T, weights[form].T, strict=True)
                ]
                for form in (~lacks_spaces, lacks_spaces)
            ]
        )

    return {
        "ranking": ranking,
        "among_rivals": by_form_and_level(np.array([row.among_rivals for row in rows])),
        "alone": by_form_and_level(fits),
    }


def _fit_ranking(inputs: list[Floats], right: list[Bools]) -> Floats:
    """Return the weights under which the right language's finalists are likeliest, where it has any."""
    kept = [(rows, flags) for rows, flags in zip(inputs, right, strict=True) if flags.any()]
    stacked = np.concatenate([rows - rows.mean(axis=0) for rows, _ in kept])
    is_right = np.concatenate([flags for _, flags in kept])
    search = np.repeat(np.arange(len(kept)), [len(flags) for _, flags in kept])

    def loss_and_slope(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.clip(stacked @ weights, -300, 300))
        everyone = np.bincount(search, odds)
        rightful = np.bincount(search, odds * is_right)
        loss = np.log(everyone / rightful).mean() + _RANKING_PENALTY * weights @ weights / 2
        excess = odds / everyone[search] - odds * is_right / rightful[search]
        return float(loss), excess @ stacked / len(kept) + _RANKING_PENALTY * weights

    start = np.zeros(stacked.shape[1])
    return np.asarray(scipy.optimize.minimize(loss_and_slope, start, jac=True, method="L-BFGS-B").x)


def _fit_logistic(inputs: Floats, right: Bools, counts: Floats) -> Floats:
    """Return the weights of a ridge logistic regression. The first input is the constant 1."""
    mean = inputs.mean(axis=0)
    spread = inputs.std(axis=0) + 1e-6
    mean[0], spread[0] = 0, 1
    scaled = (inputs - mean) / spread
    shares = counts / counts.sum()

    def loss_and_slope(weights: Floats) -> tuple[float, Floats]:
        log_odds = scaled @ weights
        loss = shares @ (np.logaddexp(0, log_odds) - right * log_odds) + _PENALTY * weights @ weights / 2
        return float(loss), (shares * (scipy.special.expit(log_odds) - right)) @ scaled + _PENALTY * weights

    weights = scipy.optimize.minimize(loss_and_slope, np.zeros(len(mean)), jac=True, method="L-BFGS-B").x
    weights /= spread
    weights[0] -= weights @ mean
    return np.asarray(weights)
