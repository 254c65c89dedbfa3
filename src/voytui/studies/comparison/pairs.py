"""How far apart two texts are, in a unit that real texts set."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from voytui.engine.usage import Lexicon, Usage, compare_usage
from voytui.options import RunOptions
from voytui.progress import Progress
from voytui.serialise import Result
from voytui.studies.comparison.families import FAMILIES
from voytui.studies.comparison.parts import require_long_enough
from voytui.studies.comparison.scale import mean_difference, scales
from voytui.studies.comparison.windows import LEAST_WINDOWS, Windows, window_for, windows_of
from voytui.text.model import Text

_WIDEST_GAPS = 5


@dataclass(frozen=True)
class Gap:
    key: str
    name: str
    family: str
    gap: float
    """In the distance's unit. Above 0 where `b` has more than `a`."""
    floor: float


@dataclass(frozen=True)
class Pair(Result):
    """Two texts set against each other. Two real texts, in any languages, are 1 apart on average."""

    a: str
    b: str
    distance: float
    """The mean of `by`."""
    floor: float
    """The distance to expect if both were samples of one text."""
    by: dict[str, float | None]
    """The distance in each family of statistics. None where a text has none of them."""
    floor_by: dict[str, float | None]
    gaps: list[Gap]
    """The statistics that differ most."""
    vocabulary: Usage | None
    """Their use of glyphs and words. None unless they share an alphabet."""


@dataclass(frozen=True, eq=False)
class Side:
    """One of a pair: a text, or else a reference language, which has no lexicon."""

    name: str
    lexicon: Lexicon | None
    means: dict[str, float]
    noise: dict[str, float]
    """By feature: how far the mean would be from that of another such sample, on average."""

    @classmethod
    def of(cls, name: str, windows: Windows, text: Text | None = None) -> "Side":
        means = {}
        noise = {}
        for family in FAMILIES.values():
            for key in family.features if windows.has_words or not family.needs_words else ():
                values = windows[key]
                # A rare motif may be defined in only a window or two, which would hide its noise.
                if len(values) >= min(LEAST_WINDOWS, len(windows)):
                    means[key] = float(values.mean())
                    # No one text of a language lies at the mean of many.
                    noise[key] = (
                        mean_difference(values) / (1 if windows.of_many_texts else len(values)) ** 0.5
                    )
        return cls(name, Lexicon(text) if text else None, means, noise)


def distances(
    target: Text,
    candidates: Text | Sequence[Text],
    *,
    seed: int = RunOptions.seed,
    jobs: int | None = None,
    use_cache: bool = False,
    progress: Progress | None = None,
) -> list[Pair]:
    """How far each candidate is from a target: the `pairs` of `compare`, without the rest of its work.

    Parameters
    ----------
    target : Text
    candidates : Text or list of Text
        All are measured in windows of one length, so that their distances can be compared. Each text
        needs 600 words.
    seed, jobs, progress
        As for `analyze`.
    use_cache : bool
        Whether to read and write the cache that the commands and the app share.

    Returns
    -------
    list of Pair
        In the order of the candidates. Two real texts, in any languages, are 1 apart on average.

    Examples
    --------
    >>> import voytui
    >>> text = voytui.load(voytui.sample_path("compendium"), max_words=3000)
    >>> (shuffled,) = voytui.distances(text, voytui.generate("shuffle", text))
    >>> shuffled.by["order"] > shuffled.floor > shuffled.by["spelling"]
    True
    """
    options = RunOptions(seed=seed, jobs=jobs)
    progress = progress or Progress()
    given = [target, *([candidates] if isinstance(candidates, Text) else candidates)]
    for text in given:
        require_long_enough(text)
    texts = [text.without_repeats for text in given]
    window = window_for(texts)
    sides = []
    for done, text in enumerate(texts):
        progress.report(f"Measuring text {done + 1} of {len(texts)}", done, len(texts))
        sides.append(Side.of(text.name, windows_of(text, window, options, use_cache, progress), text))
    return [pair_of(sides[0], side, window, seed) for side in sides[1:]]


def pair_of(a: Side, b: Side, window: int, seed: int) -> Pair:
    """The distance of two sides that were measured in windows of this length, and their permutation tests."""
    scale = scales(window)
    gaps = [
        Gap(
            key,
            name,
            family,
            gap=(b.means[key] - a.means[key]) / scale[key].unit,
            floor=((a.noise[key] ** 2 + b.noise[key] ** 2) / 2) ** 0.5 / scale[key].unit,
        )
        for family in FAMILIES
        for key, name in FAMILIES[family].features.items()
        if key in a.means and key in b.means and key in scale
    ]
    by: dict[str, float | None] = dict.fromkeys(FAMILIES)
    floor_by = by.copy()
    for family in FAMILIES:
        if own := [each for each in gaps if each.family == family]:
            weights = [scale[each.key].weight for each in own]
            by[family] = fmean([abs(each.gap) for each in own], weights)
            floor_by[family] = fmean([each.floor for each in own], weights)
    gaps.sort(key=lambda each: (each.floor - abs(each.gap)) * scale[each.key].weight)
    return Pair(
        a.name,
        b.name,
        distance=fmean(value for value in by.values() if value is not None),
        floor=fmean(value for value in floor_by.values() if value is not None),
        by=by,
        floor_by=floor_by,
        gaps=gaps[:_WIDEST_GAPS],
        vocabulary=compare_usage(a.lexicon, b.lexicon, seed) if a.lexicon and b.lexicon else None,
    )
