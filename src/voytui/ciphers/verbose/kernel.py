"""The forward-backward pass over a lattice of groups, compiled by numba. Only a search imports it."""

import numpy as np
from numba import njit

from voytui.arrays import Floats, Ints


@njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def expected_uses(arcs: Ints, weights: Floats, emissions: Floats, transitions: Floats) -> Floats:
    """Return how often each group is expected to be used for each state of a hidden Markov model.

    `arcs` has, by start and length less 1, the group there or -1. `weights` has how often each start occurs.
    `emissions` is by group and state, and is 0 throughout a group's row or nowhere in it.
    """
    length, longest = arcs.shape
    states = len(transitions)
    # Each position's probabilities are divided by their sum, and so is every arc that reaches or passes it.
    sums = np.ones(length + 1)
    ahead = np.zeros((length + 1, states))
    ahead[0] = 1 / states
    here = np.empty(states)
    for end in range(1, length + 1):
        here[:] = 0
        scale = 1.0
        for start in range(end - 1, max(end - longest, 0) - 1, -1):
            group = arcs[start, end - start - 1]
            if group >= 0 and emissions[group, 0]:
                for state in range(states):
                    here[state] += scale * ahead[start, state] * emissions[group, state]
            scale /= sums[start]
        sums[end] = here.sum()
        for state in range(states):
            share = here[state] / sums[end]
            for following in range(states):
                ahead[end, following] += share * transitions[state, following]
    uses = np.zeros_like(emissions)
    behind = np.zeros((length + 1, states))
    behind[length] = 1
    for start in range(length - 1, -1, -1):
        here[:] = 0
        scale = 1.0
        for end in range(start + 1, min(start + longest, length) + 1):
            scale /= sums[end]
            group = arcs[start, end - start - 1]
            if group >= 0 and emissions[group, 0]:
                for state in range(states):
                    rest = scale * emissions[group, state] * behind[end, state]
                    here[state] += rest
                    uses[group, state] += weights[start] * ahead[start, state] * rest
        for state in range(states):
            for following in range(states):
                behind[start, state] += transitions[state, following] * here[following]
    return uses
