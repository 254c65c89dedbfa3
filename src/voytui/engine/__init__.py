"""`Text` to `Measured`: pure functions on arrays, one topic a file.

Modules write `scipy.special.…` in full, so that it loads on first use and a cached result never waits for it.
"""

from voytui.engine.measuring import Measured, Measurement, measure

__all__ = ["Measured", "Measurement", "measure"]
