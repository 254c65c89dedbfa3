"""Phrases that the summaries share."""


def p_phrase(p: float) -> str:
    """Return p to two significant figures, as in "p = 0.012", or else "p < 0.0001"."""
    return "p < 0.0001" if p < 1e-4 else f"p = {p:.2g}"


def percent(share: float) -> str:
    """Never 0% or 100%, which no test here can show."""
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"


def undecided(reason: str) -> str:
    """Return the one-sentence summary of a verdict that cannot be given, for this reason."""
    return f"Undecided: {reason}."


def plural(count: int, noun: str) -> str:
    """Return the count with its noun, as in "1 word" and "1,200 words". Only regular plurals are made."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
