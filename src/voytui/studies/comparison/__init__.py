"""Texts, or the parts of one, set against each other."""

from voytui.studies.comparison.comparing import Comparison, compare
from voytui.studies.comparison.pairs import Pair, distances

__all__ = ["Comparison", "Pair", "compare", "distances"]
