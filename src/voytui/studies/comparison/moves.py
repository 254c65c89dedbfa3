"""Did a hypothesis move a text toward a target?"""

from dataclasses import dataclass, replace
from statistics import fmean

from voytui.options import RunOptions
from voytui.progress import Progress
from voytui.studies.comparison.comparing import compare
from voytui.studies.comparison.families import FAMILIES
from voytui.studies.comparison.pairs import Pair, distances
from voytui.text.model import Text

_SHOWN_DIGITS = 2


@dataclass(frozen=True)
class Target:
    name: str
    text: Text | None = None
    language: str | None = None
    """The code of a reference language, where there is no text."""


@dataclass(frozen=True)
class Move:
    target: str
    before: Pair
    after: Pair | None
    """None while no hypothesis is in force."""

    @property
    def families(self) -> list[str]:
        """Those that both have: a text that has lost its spaces has no statistics for words."""
        pairs = [self.before, self.after or self.before]
        return [family for family in FAMILIES if all(pair.by[family] is not None for pair in pairs)]

    def distance(self, pair: Pair) -> float:
        return round(fmean(pair.by[family] or 0 for family in self.families), _SHOWN_DIGITS)

    @property
    def summary(self) -> str:
        before = self.distance(self.before)
        if not self.after:
            return f"It is {before:.2f} from {self.target}. Two real texts are 1 apart on average."
        sentences = [
            self._of_distance(before, self.after),
            self._of_family(self.after),
            self._of_words(self.after),
        ]
        return " ".join(filter(None, sentences))

    def _of_distance(self, before: float, changed: Pair) -> str:
        after = self.distance(changed)
        if after == before:
            return f"The distance to {self.target} stays at {after:.2f}. It ignores what glyphs are called."
        moved = f"It moved {'closer to' if after < before else 'farther from'} {self.target}"
        floor = fmean(changed.floor_by[family] or 0 for family in self.families)
        doubt = ", which is less than two samples of one text differ" if abs(after - before) <= floor else ""
        return f"{moved}, from {before:.2f} to {after:.2f}{doubt}."

    def _of_family(self, changed: Pair) -> str:
        """The one that moved most, if any moved by more than its floor."""
        steps = {name: (changed.by[name] or 0) - (self.before.by[name] or 0) for name in self.families}
        clear = [name for name, step in steps.items() if abs(step) > (changed.floor_by[name] or 0)]
        if not clear:
            return ""
        most = max(clear, key=lambda name: abs(steps[name]))
        way = "closer" if steps[most] < 0 else "farther"
        return f"It is now clearly {way} in {FAMILIES[most].in_a_sentence}."

    def _of_words(self, changed: Pair) -> str:
        before, after = (f"{shared_words(pair):.0%}" for pair in (self.before, changed))
        return "" if before == after else f"The words that they share went from {before} to {after}."


def shared_words(pair: Pair) -> float:
    """Texts in different alphabets share none."""
    return pair.vocabulary.shared_words if pair.vocabulary else 0.0


def move_toward(target: Target, text: Text, options: RunOptions, use_cache: bool, progress: Progress) -> Move:
    """The distances to the target of the text before its rules and transforms, and after them."""
    candidates = [text]
    if text.original:
        candidates = [replace(text.original, name="As read"), replace(text, name="Changed")]
    if target.text:
        pairs = distances(
            target.text,
            candidates,
            seed=options.seed,
            jobs=options.jobs,
            use_cache=use_cache,
            progress=progress,
        )
    else:
        found = compare(
            candidates,
            languages=[target.language or target.name],
            seed=options.seed,
            jobs=options.jobs,
            reference=options.reference,
            use_cache=use_cache,
            progress=progress,
        )
        pairs = [found.pair(name, found.columns[-1]) for name in found.columns[:-1]]
    return Move(target.name, pairs[0], pairs[1] if text.original else None)
