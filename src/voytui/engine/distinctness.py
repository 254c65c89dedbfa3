"""One joint test of a text against its shuffles."""

from dataclasses import dataclass

import scipy

from voytui.engine.measuring import Measured

LEVEL = 0.05  # The conventional level of significance.
TESTED = ("k", "I*", "s*", "C*")


@dataclass(frozen=True)
class ShuffleTest:
    p: float | None
    """Bonferroni's bound over the measurements that could be tested."""
    t: dict[str, float]


def shuffle_test(measured: Measured) -> ShuffleTest:
    """Return Student's t of each of `TESTED`, with the text as one more shuffle, and their joint p."""
    count = measured.shuffles
    t = {}
    for key in TESTED:
        each = measured[key]
        if each.raw is not None and each.shuffled_mean is not None and (each.shuffled_sd or 0) > 1e-12:
            t[key] = (each.raw - each.shuffled_mean) / ((each.shuffled_sd or 0) * (1 + 1 / count) ** 0.5)
    return ShuffleTest(joint_p(t, count), t)


def joint_p(t: dict[str, float], shuffles: int) -> float | None:
    """Return Bonferroni's bound on the two-sided p of these values of Student's t, or None for none."""
    if not t:
        return None
    smallest = 2 * float(scipy.special.stdtr(shuffles - 1, -max(map(abs, t.values()))))
    return min(1.0, max(smallest * len(t), 1e-300))
