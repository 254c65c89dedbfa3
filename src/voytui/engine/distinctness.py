"""One joint test of a text against its shuffles."""

from dataclasses import dataclass

import scipy

from voytui.engine.measuring import Measured

LEVEL = 0.05
TESTED = ("k", "I*", "s*", "C*")


@dataclass(frozen=True)
class ShuffleTest:
    p: float | None
    """Bonferroni's bound over the measurements that could be tested."""
    t: dict[str, float]


def shuffle_test(measured: Measured) -> ShuffleTest:
    """Is the text a plausible further draw from its shuffles? Student's t on four measurements."""
    count = measured.shuffles
    t = {}
    for key in TESTED:
        each = measured[key]
        if each.raw is not None and each.shuffled_mean is not None and (each.shuffled_sd or 0) > 1e-12:
            t[key] = (each.raw - each.shuffled_mean) / ((each.shuffled_sd or 0) * (1 + 1 / count) ** 0.5)
    return ShuffleTest(joint_p(t, count), t)


def joint_p(t: dict[str, float], shuffles: int) -> float | None:
    """Bonferroni's bound over these values of Student's t. None where there are none."""
    if not t:
        return None
    smallest = 2 * float(scipy.special.stdtr(shuffles - 1, -max(map(abs, t.values()))))
    return min(1.0, max(smallest * len(t), 1e-300))
