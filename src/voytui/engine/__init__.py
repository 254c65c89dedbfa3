"""`Text` to `Measured`: pure functions on arrays, one topic a file."""

from voytui.engine.measuring import Measured, Measurement, measure

__all__ = ["Measured", "Measurement", "measure"]
