"""A small neural network that tells kinds of text apart: one hidden layer, fitted by L-BFGS."""

from dataclasses import dataclass

import numpy as np
import scipy

from voytui.arrays import Floats, Ints

HIDDEN_UNITS = 32


@dataclass(frozen=True)
class Classifier:
    hidden: Floats
    """By input and hidden unit. In both layers the last row is the bias."""
    output: Floats
    """By hidden unit and class."""

    def log_chances(self, inputs: Floats) -> Floats:
        """By row and class."""
        return _log_softmax(_layer(np.tanh(_layer(inputs, self.hidden)), self.output))


def fit_classifier(
    inputs: Floats,
    classes: Ints,
    weights: Floats,
    class_count: int,
    seed: int,
    penalty: float,
    steps: int,
) -> Classifier:
    """By weighted cross-entropy, with a penalty on large weights."""
    inputs = inputs.astype(np.float32)
    shares = (weights / weights.sum()).astype(np.float32)
    rows = np.arange(len(inputs))
    hidden_size = (inputs.shape[1] + 1) * HIDDEN_UNITS

    def unpacked(flat: Floats) -> Classifier:
        hidden, output = np.split(flat.astype(np.float32), [hidden_size])
        return Classifier(hidden.reshape(-1, HIDDEN_UNITS), output.reshape(-1, class_count))

    def loss_and_slope(flat: Floats) -> tuple[float, Floats]:
        model = unpacked(flat)
        units = np.tanh(_layer(inputs, model.hidden))
        log_chances = _log_softmax(_layer(units, model.output))
        errors = np.exp(log_chances)
        errors[rows, classes] -= 1
        errors *= shares[:, None]
        unit_errors = errors @ model.output[:-1].T * (1 - units * units)
        slopes = (inputs.T @ unit_errors, unit_errors.sum(axis=0), units.T @ errors, errors.sum(axis=0))
        loss = -shares @ log_chances[rows, classes] + penalty / 2 * flat @ flat
        return float(loss), np.concatenate([each.ravel() for each in slopes]) + penalty * flat

    start = np.random.default_rng(seed).normal(0, 0.1, hidden_size + (HIDDEN_UNITS + 1) * class_count)
    best = scipy.optimize.minimize(
        loss_and_slope, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}
    )
    return unpacked(best.x)


def _layer(inputs: Floats, weights: Floats) -> Floats:
    return np.asarray(inputs @ weights[:-1] + weights[-1])


def _log_softmax(scores: Floats) -> Floats:
    scores = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))
