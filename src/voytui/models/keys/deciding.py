"""Which writings are tried on a text, in what order, and which of the searches gives the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voytui.models.keys.annealing import LONGEST_ANNEALED
from voytui.models.keys.chances import KEY, Weighing
from voytui.models.keys.kinship import LANGUAGE
from voytui.models.keys.spelling_model import Fit
from voytui.models.keys.writing import Writing
from voytui.reference.key_tables import SPELT, UNSPACED, VOWELLESS
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters

FEWEST_LETTERS = 40
FEWEST_KINDS = 8
NAMED_ABOVE = 0.5
TRUSTED_FROM = 0.8
"""A false key is worse than none, so likelier than not is not enough to show one."""
_LEAST_KEY_TO_NAME = 0.25
"""Groups that were named under a key less likely than this proved right no more often than not."""
_SURE_OF_KEY = 0.97
_SURE_OF_LANGUAGE = 0.9
_LEAST_USES_OF_A_SIGN = 6
_LEAST_USES_TO_ANNEAL = 3
_MOST_UNCODED = 0.3


@dataclass(frozen=True)
class Choice:
    """One language in one search."""

    weighing: Weighing
    rank: int

    def chance(self, column: int) -> float:
        return float(self.weighing.chances[self.rank, column])

    def names(self, level: int) -> bool:
        """Is its language, branch or family likelier than not?"""
        return self.chance(level) > NAMED_ABOVE and self.chance(KEY) >= _LEAST_KEY_TO_NAME

    @property
    def place(self) -> int:
        return int(self.weighing.places[self.rank])

    @property
    def table(self) -> int:
        return int(self.weighing.figures.tables[self.place])

    @property
    def fit(self) -> Fit:
        return self.weighing.figures.fit(self.place)

    @property
    def best_gain(self) -> float:
        """Among all the finalists: how well this writing can explain the text."""
        return float(self.weighing.figures.columns("gain").max())

    @property
    def trusted(self) -> bool:
        return self.chance(KEY) >= TRUSTED_FROM


def obstacle_to(text: Letters) -> str | None:
    """Why no search could be trusted."""
    letters = int(text.counts[FIRST_GLYPH:].sum())
    kinds = len(text.glyphs) - FIRST_GLYPH
    if text.counts[OTHER] > _MOST_UNCODED * (letters + text.counts[OTHER]):
        return "too many of its glyphs are unreadable, or it has far more kinds of them than an alphabet has"
    if letters < FEWEST_LETTERS:
        return f"a search for a key needs {FEWEST_LETTERS} glyphs, and the text has {letters}"
    if kinds < FEWEST_KINDS:
        return f"a search for a key needs {FEWEST_KINDS} kinds of glyph, and the text has {kinds}"
    return None


def rounds_for(text: Letters, wide: bool) -> list[list[Writing]]:
    """The likeliest writings come first. A later round is tried only where the earlier leave doubt."""
    forms = (SPELT, UNSPACED) if len(text) >= _LEAST_USES_OF_A_SIGN * len(text.glyphs) else ()
    many = [Writing(form, many=True) for form in forms]
    if text.has_spaces:
        usual = [[Writing()], [Writing(UNSPACED)], [Writing(backwards=True)], [Writing(VOWELLESS)]]
        rarer = [[Writing(UNSPACED, backwards=True), Writing(VOWELLESS, backwards=True)]]
        (usual if text.lacks_spaces else rarer).append(many)
    else:
        usual = [[Writing(UNSPACED)], many, [Writing(UNSPACED, backwards=True)]]
        rarer = []
    if not wide:
        return usual
    if len(text) <= LONGEST_ANNEALED and len(text) >= _LEAST_USES_TO_ANNEAL * len(text.glyphs):
        rarer += [[Writing(form, many=True, annealed=True) for form in (SPELT, UNSPACED)]]
    return [*usual, *rarer, [replace(each, backwards=True) for each in many]]


def decide(rounds: Sequence[Sequence[Writing]], search: Callable[[Writing], Choice | None]) -> Choice | None:
    """Of trusted keys, the one that explains most of the text; with none, the one that comes nearest."""
    tried: list[Choice] = []
    best = None
    for number, writings in enumerate(rounds):
        tried += filter(None, map(search, writings))
        trusted = [each for each in tried if each.trusted]
        if trusted:
            best = max(trusted, key=lambda each: each.best_gain)
            if number or (best.chance(KEY) >= _SURE_OF_KEY and best.chance(LANGUAGE) >= _SURE_OF_LANGUAGE):
                break
        elif tried:
            best = max(tried, key=lambda each: each.chance(KEY) + each.chance(LANGUAGE))
    return best
