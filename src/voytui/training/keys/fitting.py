"""Fit the calibration on the outcomes of searches whose answers are known."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import scipy

from voytui.arrays import Bools, Floats, Ints
from voytui.models.classifier import fit_classifier
from voytui.models.keys.chances import (
    LENGTHS,
    NOTHING_FOUND,
    PARTLY_RIGHT,
    RIGHT_KEY,
    Calibration,
    Judge,
    Panel,
)
from voytui.models.keys.kinship import LANGUAGE, Kinship
from voytui.models.keys.ranking import Ranked, ranked, ranking_inputs
from voytui.reference.key_tables import FORMS, UNSPACED
from voytui.training.keys.trials import Outcome

_READ_RIGHTLY = 0.85
"""A key is right when it reads this share of the letters rightly."""
_FOUND_KEY = 0.6
_VOTERS = 4
_PENALTY = 1.5e-3
_KINSHIP_PENALTY = 2e-3
_GLYPH_PENALTY = 2e-4
_STEPS = 150
_RANKING_PENALTY = 1e-3
_PLACE_WEIGHTS = np.array([1, 0.3, 0.15, 0.15])
"""Of the rows for a search's first three languages and its last."""
_KINSHIP_WEIGHTS = np.array([1, 0.3, 0.05, 0.03])
_ABSENT_WEIGHT = 2
"""In judging kinship. With the lessons' mixture it sets the prior that a language is not in the reference."""
_FEWEST_ALIKE = 40
_MOST_GLYPHS = 30_000


def truths(outcome: Outcome, kinship: Kinship, groups: Ints) -> tuple[Bools, Ints]:
    """By level and finalist: is its language, branch or family right? And by finalist: what did its key find?

    `groups` is by level and text. In the right language a key need not find letters that the table lacks.
    """
    readable = outcome.case.can_be_read(outcome.figures.writing)
    akin = kinship.groups[:, outcome.figures.tables] == groups[:, outcome.text, None]
    as_far_as_written = akin[LANGUAGE] & (outcome.right >= _READ_RIGHTLY * outcome.writable)
    finding = np.select(
        [
            readable & ((outcome.legible >= _READ_RIGHTLY) | as_far_as_written),
            readable & (outcome.legible >= _FOUND_KEY),
        ],
        [RIGHT_KEY, PARTLY_RIGHT],
        NOTHING_FOUND,
    )
    # One guess in three falls on the right family by luck, which must not count as finding it.
    return akin & (finding != NOTHING_FOUND), finding


class _Rows(NamedTuple):
    """What the judges learn from: a row for each of a few languages of each search."""

    own: Floats
    leads: Floats
    variety: Floats
    has_words: Bools
    finding: Ints
    nearest: Ints
    """The level that is right, or one past `FAMILY`."""
    weights: Floats
    kinship_weights: Floats

    @classmethod
    def of(cls, outcome: Outcome, languages: Ranked, akin: Bools, finding: Ints) -> Self:
        figures = outcome.figures
        count = len(languages.places)
        chosen = np.unique(np.minimum([0, 1, 2, count], count - 1))
        places = languages.places[chosen]
        return cls(
            languages.own[chosen],
            languages.leads[chosen],
            np.tile(figures.variety, (len(chosen), 1)),
            np.full(len(chosen), figures.writing.form != UNSPACED),
            finding[places],
            np.vstack([akin, np.ones(len(finding))]).argmax(axis=0)[places],
            _PLACE_WEIGHTS[: len(chosen)],
            _KINSHIP_WEIGHTS[: len(chosen)] * (_ABSENT_WEIGHT if outcome.case.absent else 1),
        )


def fit_calibration(outcomes: Sequence[Outcome], kinship: Kinship, groups: Ints) -> Calibration:
    outcomes = [each for each in outcomes if len(each.figures.tables)]
    known = [truths(each, kinship, groups) for each in outcomes]
    ranking = _fit_ranking(
        [ranking_inputs(each.figures, kinship) for each in outcomes], [akin[LANGUAGE] for akin, _ in known]
    )
    rows = [
        _Rows.of(each, ranked(each.figures, kinship, ranking), *truth)
        for each, truth in zip(outcomes, known, strict=True)
    ]
    taught = _Rows(*map(np.concatenate, zip(*rows, strict=True)))
    glyphs = np.concatenate(
        [
            each.glyphs
            for each, (_, finding) in zip(outcomes, known, strict=True)
            if teaches_glyphs(each, finding)
        ]
    )
    glyphs = glyphs[:: 1 + len(glyphs) // _MOST_GLYPHS]
    return Calibration(
        ranking,
        among_rivals=_fit_panel(np.hstack([taught.own, taught.leads]), taught),
        alone=_fit_panel(taught.own, taught),
        glyph=_fit_judge(
            glyphs[:, :-1], glyphs[:, -1].astype(int), np.ones(len(glyphs)), 2, 1, _GLYPH_PENALTY
        ),
        usual=_usual_fits(outcomes, known),
    )


def _usual_fits(outcomes: Sequence[Outcome], known: list[tuple[Bools, Ints]]) -> Floats:
    """From the searches that found the language and the key, and are nearest to each length."""
    found = [
        each.figures
        for each, (akin, finding) in zip(outcomes, known, strict=True)
        if akin[LANGUAGE, 0] and finding[0] == RIGHT_KEY
    ]
    usual = np.zeros((len(FORMS), len(LENGTHS), 2, 2))
    for form in FORMS:
        alike = [each for each in found if each.writing.form == form] or found
        fits = [each.fit(0) for each in alike]
        overlaps = np.array([(fit.triples, fit.words) for fit in fits])
        log_lengths = np.array([each.log_length for each in alike])
        for rung, length in enumerate(LENGTHS):
            nearest = np.argsort(np.abs(log_lengths - np.log(length)))[: max(_FEWEST_ALIKE, len(alike) // 10)]
            usual[form, rung] = np.quantile(overlaps[nearest], [0.05, 0.5], axis=0).T
    return usual


def teaches_glyphs(outcome: Outcome, finding: Ints) -> bool:
    """Glyphs are learnt from right keys into the text's own script."""
    return bool(finding[0] == RIGHT_KEY and outcome.legible[0] > 0.5)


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


def _fit_panel(inputs: Floats, taught: _Rows) -> Panel:
    def kinship_judge(chosen: Bools) -> Judge:
        chosen = chosen & (taught.finding != NOTHING_FOUND)
        weights = taught.kinship_weights[chosen]
        return _fit_judge(inputs[chosen], taught.nearest[chosen], weights, 4, penalty=_KINSHIP_PENALTY)

    return Panel(
        finding=_fit_judge(np.hstack([inputs, taught.variety]), taught.finding, taught.weights, 3),
        with_words=kinship_judge(taught.has_words),
        without_words=kinship_judge(~taught.has_words),
    )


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
