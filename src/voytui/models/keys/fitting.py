"""Fit the calibration on the outcomes of searches whose answers are known."""

from collections.abc import Sequence

import numpy as np
import scipy

from voytui.arrays import Bools, Floats, Ints
from voytui.models.classifier import fit_classifier
from voytui.models.keys.chances import (
    CLASSES,
    LANGUAGE,
    LENGTHS,
    Calibration,
    Judge,
    Kinship,
    describe,
    ranking_inputs,
)
from voytui.models.keys.spelling_model import Fit
from voytui.models.keys.trials import Outcome
from voytui.reference.key_tables import FORMS

RIGHT_KEY = 0.85
"""A key is right when it reads this share of the letters rightly."""
_FOUND_KEY = 0.6
_VOTERS = 4
_PENALTY = 1.5e-3
_GLYPH_PENALTY = 2e-4
_STEPS = 150
_RANKING_PENALTY = 1e-3
_PLACE_WEIGHTS = np.array([1, 0.3, 0.15, 0.15])
"""Of the rows for a search's first three languages and its last."""
_FEWEST_ALIKE = 40
_MOST_GLYPHS = 30_000


def truths(outcome: Outcome, kinship: Kinship, groups: Ints) -> tuple[Bools, Bools]:
    """By level and finalist: is its language, branch or family right? And by finalist: is its key?

    `groups` is by level and text. In the right language a key need not find letters that the table lacks.
    """
    readable = outcome.case.can_be_read(outcome.figures.writing)
    akin = (kinship.groups[:, outcome.figures.tables] == groups[:, outcome.text, None]) & readable
    as_far_as_written = akin[LANGUAGE] & (outcome.right >= RIGHT_KEY * outcome.writable)
    right_key = ((outcome.legible >= RIGHT_KEY) | as_far_as_written) & readable
    # One guess in three falls on the right family by luck, which must not count as finding it.
    is_found = right_key | (outcome.legible >= _FOUND_KEY)
    return akin & is_found, right_key


def fit_calibration(outcomes: Sequence[Outcome], kinship: Kinship, groups: Ints) -> Calibration:
    outcomes = [each for each in outcomes if len(each.figures.tables)]
    known = [truths(each, kinship, groups) for each in outcomes]
    ranking = _fit_ranking(
        [ranking_inputs(each.figures, kinship) for each in outcomes], [akin[LANGUAGE] for akin, _ in known]
    )
    rows = []
    for outcome, (akin, right_key) in zip(outcomes, known, strict=True):
        places, own, leads = describe(outcome.figures, kinship, ranking)
        chosen = np.unique(np.minimum([0, 1, 2, len(places)], len(places) - 1))
        nearest = np.vstack([akin, np.ones_like(right_key)]).argmax(axis=0)
        classes = (2 * nearest + ~right_key)[places[chosen]]
        rows.append((own[chosen], leads[chosen], classes, _PLACE_WEIGHTS[: len(chosen)]))
    own, leads, classes, weights = (np.concatenate(each) for each in zip(*rows, strict=True))

    glyphs = np.concatenate(
        [each.glyphs for each, (_, key) in zip(outcomes, known, strict=True) if teaches_glyphs(each, key)]
    )
    glyphs = glyphs[:: 1 + len(glyphs) // _MOST_GLYPHS]
    return Calibration(
        ranking,
        among_rivals=_fit_judge(np.hstack([own, leads]), classes, weights, CLASSES),
        alone=_fit_judge(own, classes, weights, CLASSES),
        glyph=_fit_judge(
            glyphs[:, :-1], glyphs[:, -1].astype(int), np.ones(len(glyphs)), 2, 1, _GLYPH_PENALTY
        ),
        usual=_usual_fits(outcomes, known),
    )


def _usual_fits(outcomes: Sequence[Outcome], known: list[tuple[Bools, Bools]]) -> Floats:
    """From the searches that found the language and the key, and are nearest to each length."""
    found = [
        each.figures
        for each, (akin, key) in zip(outcomes, known, strict=True)
        if akin[LANGUAGE, 0] and key[0]
    ]
    usual = np.zeros((len(FORMS), len(LENGTHS), 2, 2))
    for form in FORMS:
        alike = [each for each in found if each.writing.form == form] or found
        fits = [Fit(*each.fits[0]) for each in alike]
        overlaps = np.array([(fit.triples, fit.words) for fit in fits])
        log_lengths = np.array([each.traits[0] for each in alike])
        for rung, length in enumerate(LENGTHS):
            nearest = np.argsort(np.abs(log_lengths - np.log(length)))[: max(_FEWEST_ALIKE, len(alike) // 10)]
            usual[form, rung] = np.quantile(overlaps[nearest], [0.05, 0.5], axis=0).T
    return usual


def teaches_glyphs(outcome: Outcome, right_key: Bools) -> bool:
    """Glyphs are learnt from right keys into the text's own script."""
    return bool(right_key[0] and outcome.legible[0] > 0.5)


def _fit_ranking(inputs: list[Floats], right: list[Bools]) -> Floats:
    """The weights under which the right language's finalists are likeliest, where it has any."""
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


def _fit_judge(
    inputs: Floats,
    classes: Ints,
    weights: Floats,
    class_count: int,
    voters: int = _VOTERS,
    penalty: float = _PENALTY,
) -> Judge:
    low, high = np.quantile(inputs, [0.001, 0.999], axis=0)
    inputs = np.clip(inputs, low, high)
    mean = inputs.mean(axis=0)
    spread = inputs.std(axis=0) + 1e-6
    networks = [
        fit_classifier(
            (inputs - mean) / spread, classes, weights, class_count, seed, penalty=penalty, steps=_STEPS
        )
        for seed in range(voters)
    ]
    return Judge(
        np.array([low, high, mean, spread]),
        np.array([each.hidden for each in networks]),
        np.array([each.output for each in networks]),
    )
