"""One joint test of a text against its shuffles."""

from dataclasses import dataclass

import numpy as np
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
    if not t:
        return ShuffleTest(None, t)
    smallest = 2 * float(scipy.special.stdtr(count - 1, -np.abs(list(t.values())).max()))
    return ShuffleTest(min(1.0, max(smallest * len(t), 1e-300)), t)
