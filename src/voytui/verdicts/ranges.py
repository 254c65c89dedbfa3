"""Each measurement and glyph statistic against the range of real texts of the same length."""

from typing import Any

import numpy as np

from voytui.arrays import defined
from voytui.display import listed
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE
from voytui.reference.profile import from_feature
from voytui.reference.store import NATURAL
from voytui.verdicts.evidence import Evidence


def measurement_ranges(evidence: Evidence) -> dict[str, dict[str, Any]]:
    """Also paper 1's `c`. Empty where the text cannot be compared."""
    if evidence.obstacle:
        return {}
    return {
        key: _range(evidence, key) | {"c": evidence.framework.compatibility(key, evidence.value(key))}
        for key in MEASUREMENTS
    }


def glyph_findings(evidence: Evidence) -> dict[str, Any]:
    statistics = {key: _range(evidence, key) for key in HEADLINE}
    groups = evidence.text.options.glyph_groups
    outside = [key for key, each in statistics.items() if each["inside"] is False]
    if evidence.obstacle:
        found = "Not compared with real texts"
    elif outside:
        found = f"Outside the range of real texts: {listed(outside)}"
    else:
        found = "All are within the range of real texts"
    grouped = f"the groups {groups} count as one glyph each" if groups else "each character is one glyph"
    summary = f"{found}. These figures depend on what counts as a glyph (--glyph-groups); here {grouped}."
    return {"groups": groups, "statistics": statistics, "summary": summary}


def _range(evidence: Evidence, key: str) -> dict[str, Any]:
    """The middle 95% of real texts, and the share of each kind of control that falls within it."""
    value = defined(evidence.value(key))
    if evidence.obstacle:
        return {"value": value, "low": None, "median": None, "high": None, "inside": None, "controls": {}}
    kinds, values = evidence.samples.kind, from_feature(key, evidence.samples.column(key))
    real = values[(kinds == NATURAL) & ~np.isnan(values)]
    low, median, high = np.quantile(real, (0.025, 0.5, 0.975)) if len(real) else (np.nan,) * 3
    # The stored figures are rounded, and many texts tie at a value such as 0.
    slack = 1e-3 * (high - low)
    within = (values >= low - slack) & (values <= high + slack)
    return {
        "value": value,
        "low": defined(low),
        "median": defined(median),
        "high": defined(high),
        "inside": None if value is None else bool(low - slack <= value <= high + slack),
        "controls": {
            kind: float(within[kinds == kind].mean())
            for kind in dict.fromkeys(kinds.tolist())
            if kind != NATURAL
        },
    }
