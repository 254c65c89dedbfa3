"""A comparison in plain sentences."""

from collections.abc import Sequence

from voytui.display import listed
from voytui.engine.usage import Contrast, Usage
from voytui.studies.comparison.families import FAMILIES
from voytui.studies.comparison.pairs import Pair
from voytui.verdicts.wording import plural

RELATED = 0.25
"""Where fewer of the words are shared, the same letters may well stand for other things."""
NEAR_FLOOR = 2
"""A distance under so many times the floor is called little."""


def is_related(pair: Pair) -> bool:
    """Whether the two share an alphabet, and at least `RELATED` of their words."""
    return pair.vocabulary is not None and pair.vocabulary.shared_words >= RELATED


def contrasts_of(pair: Pair) -> dict[str, Contrast]:
    """By what each tests: glyphs and words, or else signs."""
    usage = pair.vocabulary
    if usage is None:
        return {}
    return {"glyphs": usage.glyphs, "words": usage.words} if usage.glyphs else {"signs": usage.words}


def in_one_alphabet(pairs: Sequence[Pair]) -> bool:
    """Whether every pair can be compared glyph for glyph."""
    return all(pair.vocabulary for pair in pairs)


def closest_first(pairs: Sequence[Pair], of_parts: bool) -> list[Pair]:
    """The pairs by their distance: in glyphs for parts in one alphabet, else in general statistics."""
    by_glyphs = of_parts and in_one_alphabet(pairs)
    return sorted(pairs, key=lambda pair: (pair.vocabulary or pair).distance if by_glyphs else pair.distance)


def summary_of(pairs: Sequence[Pair], ranking: Sequence[Pair], of_parts: bool) -> str:
    """Which texts or parts are closest, and how clearly they differ."""
    if len(pairs) == 1:
        return summary_of_pair(pairs[0])
    if not of_parts:
        best, second, *_ = ranking
        summary = f"Of the {len(ranking)} others, {best.b} is closest to {best.a}, and {second.b} comes next."
        if best.vocabulary and best.vocabulary.differs and is_related(best):
            summary += " Even the closest differs from it in its use of glyphs or words."
        return f"{summary} {best.a} and {best.b} are {_distance(best)}"
    nearest, *_, farthest = closest_first(pairs, of_parts)
    summary = f"{nearest.a} and {nearest.b} are the most alike, and {farthest.a} and {farthest.b} the least"
    if nearest.vocabulary and farthest.vocabulary and in_one_alphabet(pairs):
        sizes = f"{nearest.vocabulary.distance:.0%} and {farthest.vocabulary.distance:.0%}"
        summary = f"By their glyphs and glyph pairs, {summary}: these differ by {sizes}."
    else:
        summary = f"In their general statistics, {summary}, above all in {_widest_family(farthest)}."
    if tested := [pair.vocabulary for pair in pairs if pair.vocabulary]:
        differing = sum(usage.differs for usage in tested)
        summary += f" The use of glyphs or words differs in {differing:,} of {plural(len(tested), 'pair')}."
    return summary


def summary_of_pair(pair: Pair) -> str:
    """How two texts differ: in glyphs and words if they are related, and in general statistics."""
    usage = pair.vocabulary
    if usage and is_related(pair):
        return f"{_usage(pair, usage)} In their general statistics they are {_distance(pair)}"
    summary = f"In their general statistics, {pair.a} and {pair.b} are {_distance(pair)}"
    if usage:
        return f"{summary} They are written in the same glyphs, but have few words in common."
    return summary


def _usage(pair: Pair, usage: Usage) -> str:
    contrasts = contrasts_of(pair)
    differing = {kind: contrast for kind, contrast in contrasts.items() if contrast.differs}
    if not differing:
        return (
            f"{pair.a} and {pair.b} show no clear difference in their {' or '.join(contrasts)}, beyond what "
            f"{usage.units} dealt between them at random would."
        )
    opening = f"{pair.a} and {pair.b} differ in their {listed(differing)}"
    for kind, contrast in differing.items():
        for marker in contrast.markers:
            return (
                f"{opening}: “{marker.item}” {'is in' if kind == 'glyphs' else 'makes'} "
                f"{_percent(marker.a)} of the first's {'signs' if kind == 'signs' else 'words'} and "
                f"{_percent(marker.b)} of the second's."
            )
    return f"{opening}, by a little in many."


def _percent(share: float) -> str:
    if not share:
        return "none"
    return f"{share:.0%}" if share >= 0.1 else f"{share:.1%}" if share >= 0.001 else "under 0.1%"


def _distance(pair: Pair) -> str:
    numbers = (
        f"The distance is {pair.distance:.2f}: two real texts get 1 on average, and a text against itself "
        f"would get {pair.floor:.2f}."
    )
    if pair.distance <= pair.floor:
        return f"no farther apart than two samples of one text. {numbers}"
    if pair.distance < NEAR_FLOOR * pair.floor:
        return f"little farther apart than two samples of one text, most in {_widest_family(pair)}. {numbers}"
    against_real = (
        "closer than two real texts usually are"
        if pair.distance < 1
        else "farther apart than two real texts usually are"
    )
    return f"{against_real}, and differ most in {_widest_family(pair)}. {numbers}"


def _widest_family(pair: Pair) -> str:
    """Above its own floor, so that a noisy family is not named for its noise."""
    widest = max(FAMILIES, key=lambda family: (pair.by[family] or 0) - (pair.floor_by[family] or 0))
    return FAMILIES[widest].in_a_sentence
