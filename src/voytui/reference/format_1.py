"""A reference that voytui 0.1.0 stored, in today's terms."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from voytui.arrays import Arrays
from voytui.reference.catalogue import SCRIPTURE, Credit
from voytui.reference.samples import Sample, pack

_MISSING = -1
_BITS = 16


def credits(stored: Sequence[Mapping[str, Any]]) -> list[Credit]:
    """Return the credits, each with its folder as its corpus, and `SCRIPTURE` for the genre "testament"."""
    migrated = []
    for credit in stored:
        fields = {**credit, "corpus": credit["file"].partition("/")[0]}
        if credit["genre"] == "testament":
            fields["genre"] = SCRIPTURE
        migrated.append(Credit(**fields))
    return migrated


def profiles(archive: Arrays, lengths: Sequence[int], features: Sequence[str]) -> Arrays:
    """Return the profiles' arrays, decoded from format 1's steps and packed as a reference holds them."""
    steps = archive["steps"]
    values = np.where(steps == _MISSING, np.nan, steps * archive["step"] + archive["low"])
    reach = (steps != _MISSING).any(axis=2).sum(axis=1)
    described = zip(archive["text"], archive["kind"], archive["opening"], values, reach, strict=True)
    samples = [Sample(text, kind, opening, rows[:rungs]) for text, kind, opening, rows, rungs in described]
    return {**pack(samples, lengths, features, _BITS), "distances": archive["distances"], "nu": archive["nu"]}
