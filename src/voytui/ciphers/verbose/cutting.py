"""Learn which groups of glyphs are a text's signs, by expectation maximisation over all its cuts.

The groups are drawn one by one (a unigram model). Each use of a group also pays its share of the group's
spelling, so groups that do not shorten the description die out. Under a key, the groups' letters follow
the language's bigrams, which mends the cuts that frequencies alone get wrong.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import lgamma, log

import numpy as np

from voytui.arrays import Bools, Floats, Ints, ranges
from voytui.ciphers.adaptive import free_bits
from voytui.ciphers.models import LanguageModel, coded
from voytui.progress import Progress
from voytui.reference.letters import OTHER
from voytui.text.glyphs import SPACE
from voytui.text.model import Text, window_places
from voytui.text.steps.split import BY_PLACE, IN_WORDS, LONGEST, UNBROKEN, joiner_of, names_at, runs_of
from voytui.text.stream import intern

_MOST_GLYPHS = {IN_WORDS: 20_000, BY_PLACE: 120_000, UNBROKEN: 20_000}
"""That are learnt from. Signs by place are several times as many, and their words recur."""
_WINDOWS = 8
GOES_ON, FOLLOWS = 1, 2
_ENTRY_BITS = 4.0
"""For a group's length and place, beside its glyphs."""
_ROUNDS = 30
_ROUNDS_UNDER_KEY = 20
_REVIVALS = 3
_REVIVED = 0.1
"""Of its occurrences: what each group is given back, so that a dead one has another chance."""
BONUS = 2.0
"""Bits for each sign of a cut. Without it, common pairs of letters such as `th` become signs. By place it is
a charge, as signs that are whole words are otherwise lost to their parts."""
_SHAPES = ((1, 2), (1, 3), (1, 4), (1, 5), (2, 2), (3, 3))
"""The shortest and the longest group."""
_LEAST_USES = 0.5
_LEAST_USES_BY_PLACE = 2.5
"""For a group to be listed. Rarer ones mostly come of a lost space."""
_DEAD = 1e-3
_FLOOR = 1e-12
"""The least probability of a lone glyph, so that every text has some cut."""


@dataclass(frozen=True, eq=False)
class Cut:
    """How often each group of a lattice is used."""

    lattice: "Lattice"
    uses: Floats
    allowed: Bools
    bonus: float = 0

    @property
    def bits(self) -> float:
        """The length of the groups' list and of the text in them, for each glyph."""
        lattice = self.lattice
        listed = self.uses > _LEAST_USES
        total = self.uses[listed] @ lattice.use_bits(self.uses)[listed] + lattice.space_bits
        return float(total / lattice.glyphs)

    @property
    def density(self) -> float:
        """Signs for each glyph."""
        return float(self.uses[SPACE + 1 :].sum() / self.lattice.glyphs)

    @property
    def step(self) -> str:
        """The step `split` that makes this cut."""
        lattice = self.lattice
        bits = lattice.use_bits(self.uses) - self.bonus
        least = _LEAST_USES_BY_PLACE if lattice.way == BY_PLACE else _LEAST_USES
        uses = np.append(0, self.uses[SPACE + 1 :])
        order = np.argsort(-uses)[: max(np.count_nonzero(uses > least), 1)].tolist()
        listed = [f"{lattice.names[each]}:{bits[each]:.1f}" for each in order]
        return " ".join(["split", lattice.way, *listed])


class Lattice:
    """Every group that a sample of the text could be cut into. The first is the word space."""

    def __init__(self, text: Text, way: str, progress: Progress) -> None:
        self.way, self.progress = way, progress
        lengths = np.array([len(run) for run in runs_of(text, IN_WORDS)])
        tokens = max(int(_MOST_GLYPHS[way] / lengths[text.ids].mean() / _WINDOWS), 1)
        self.text = text.take(window_places(len(text), tokens, _WINDOWS))
        runs = runs_of(self.text, way)
        numbers = {" ": SPACE}
        rows = []
        joiner = joiner_of(text)
        for run in runs:
            for start in range(len(run)):
                row = [numbers.setdefault(name, len(numbers)) for name in names_at(run, start, way, joiner)]
                rows.append(row + [-1] * (LONGEST[way] - len(row)))
            if way == IN_WORDS:
                rows.append([SPACE] + [-1] * (LONGEST[way] - 1))
        self.names = list(numbers)
        self.arcs = np.array(rows, np.int32)
        sizes = np.array([len(run) + (way == IN_WORDS) for run in runs])
        ids = np.zeros(1, int) if way == UNBROKEN else self.text.ids
        self.running = ranges((np.cumsum(sizes) - sizes)[ids], sizes[ids])
        """The rows of `arcs` in the text's order."""
        self.weights = np.bincount(self.running).astype(float)
        self.glyphs = np.count_nonzero(self.arcs[self.running, 0] != SPACE)
        in_words = np.unique_counts(lengths[text.ids]).counts / len(text)
        self.space_bits = -len(self.text) * in_words @ np.log2(in_words) if way == UNBROKEN else 0
        """For where the spaces stand, if the cut ignores them."""
        starts, shorter = np.nonzero(self.arcs >= 0)
        groups = self.arcs[starts, shorter]
        self.occurrences = np.bincount(groups, self.weights[starts], len(numbers)).astype(float)
        self.lengths = np.ones(len(numbers), int)
        self.lengths[groups] = shorter + 1
        kinds = len({glyph for run in runs for glyph in run})
        self.entry_bits = _ENTRY_BITS + np.log2(kinds) * self.lengths
        self.tables = tables_of(self.names, way)

    def use_bits(self, uses: Floats, paid: float = 1) -> Floats:
        """Return what each use of a group costs: its frequency, and its share of the group's entry."""
        opens = self.tables < FOLLOWS
        totals = np.where(opens, uses[opens].sum(), uses[~opens].sum())
        return np.asarray(
            np.log2((totals + 1) / np.maximum(uses, _FLOOR)) + paid * self.entry_bits / np.maximum(uses, 1)
        )

    def _expected(
        self, rows: Ints | slice, weights: Floats, emissions: Floats, transitions: Floats
    ) -> Floats:
        from voytui.ciphers.verbose.kernel import expected_uses

        self.progress.report("Cutting into groups")
        is_alive = (emissions.max(axis=1) > _FLOOR**2) | (self.lengths == 1)
        floor = np.where(self.lengths == 1, _FLOOR, _FLOOR**3)
        emissions = np.maximum(emissions, floor[:, None]) * is_alive[:, None]
        return expected_uses(self.arcs[rows], weights, emissions, transitions)

    def learnt(self, uses: Floats, allowed: Bools, bonus: float = 0, gently: bool = False) -> Cut:
        """Return the cut that these uses lead to. `gently`, the entries' cost comes in by degrees."""
        uses = uses * allowed
        for paid in _by_degrees(_ROUNDS) if gently else np.ones(_ROUNDS):
            emissions = np.exp2(bonus - self.use_bits(uses, paid)) * (allowed & (uses > _DEAD))
            uses = self._expected(slice(None), self.weights, emissions[:, None], np.ones((1, 1)))[:, 0]
        return Cut(self, uses, allowed, bonus)

    def cuts(self, random: np.random.Generator) -> Iterator[Cut]:
        """Yield a cut for each shape that the groups may have."""
        if self.way == BY_PLACE:
            # A word is one sign, at most two, or any number.
            for tables in ([0], [0, GOES_ON, FOLLOWS], [0, GOES_ON, FOLLOWS, GOES_ON + FOLLOWS]):
                allowed = np.isin(self.tables, tables)
                cut = self.learnt(self.occurrences, allowed, -BONUS)
                for _ in range(_REVIVALS if len(tables) > 1 else 0):
                    revived = _REVIVED * self.occurrences * random.exponential(size=len(allowed))
                    cut = self.learnt(cut.uses + revived, allowed, -BONUS)
                yield cut
            return
        for shortest, longest in _SHAPES:
            allowed = (shortest <= self.lengths) & (self.lengths <= longest)
            allowed[SPACE] = True
            yield self.learnt(self.learnt(self.occurrences, allowed, gently=True).uses, allowed, BONUS)

    def under_key(self, cut: Cut, values: Mapping[str, str | None], model: LanguageModel) -> Cut:
        """Return the cut that is likeliest when each group has a letter, starting from these values."""
        size = len(model.letters)
        shares = model.shares[:size].astype(float)
        shares[[SPACE, OTHER]] = 0
        uses = np.outer(_REVIVED * self.occurrences, shares)
        for group in np.flatnonzero(cut.uses > _LEAST_USES).tolist():
            name = self.names[group]
            letters = coded(values.get(f"{{{name}}}" if self.way == IN_WORDS else name) or "", model)
            uses[group] += cut.uses[group] * (np.arange(size) == letters[0] if letters else shares)
        uses[SPACE] = self.occurrences[SPACE] * (np.arange(size) == SPACE)
        rows = self.running if model.spaced else self.running[self.arcs[self.running, 0] != SPACE]
        bigrams = model.trigrams[OTHER, :size, :size].astype(float)
        in_table = np.eye(FOLLOWS + GOES_ON + 1)[self.tables]
        for paid in _by_degrees(_ROUNDS_UNDER_KEY):
            totals = uses.sum(axis=1)
            # A group's probability, times how much likelier it makes each letter than its table does.
            by_table = in_table.T @ uses + 1
            by_table /= by_table.sum(axis=1, keepdims=True)
            lift = uses / np.maximum(totals, _DEAD)[:, None] / by_table[self.tables]
            chances = np.exp2(-self.use_bits(totals, paid)) * (cut.allowed & (totals > _DEAD))
            uses = self._expected(rows, np.ones(len(rows)), lift * chances[:, None], bigrams)
        return Cut(self, uses.sum(axis=1), cut.allowed)


def _by_degrees(rounds: int) -> Floats:
    """Return the share of the entries' cost that each round pays. A new group needs time to grow."""
    return np.linspace(0, 1.5, rounds).clip(0, 1)


def tables_of(names: list[str], way: str) -> Ints:
    """Return each sign's table: `GOES_ON` if its word goes on, plus `FOLLOWS` if it does not open it."""
    marks = [GOES_ON * name.endswith("-") + FOLLOWS * name.startswith("-") for name in names]
    return np.array(marks) if way == BY_PLACE else np.zeros(len(names), int)


def list_bits(groups: list[list[str]]) -> float:
    """Return the bits for spelling out a set of groups, whose order does not matter."""
    glyphs, _ = intern(glyph for group in groups for glyph in [*group, " "])
    return max(free_bits(glyphs) - order_bits(len(groups)), 0)


def order_bits(count: int) -> float:
    """Return the bits for one order of so many things."""
    return lgamma(count + 1) / log(2)
