"""The one search: it tries each kind of cipher, and keeps the key that saves the most bits."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from voytui.arrays import Ints
from voytui.ciphers import passages
from voytui.ciphers.cribs import crib_pins
from voytui.ciphers.diagnosis import Finding, diagnose
from voytui.ciphers.finishing import key_of, naming_of
from voytui.ciphers.gibbs_search import PLAIN_BITS
from voytui.ciphers.key import Key
from voytui.ciphers.kind import Cipher, Solution, Task
from voytui.ciphers.kinds import kinds
from voytui.ciphers.naming.calibration import Naming
from voytui.ciphers.passages import CLEAR, READ, UNREAD, Passage
from voytui.ciphers.word_order import is_jumbled
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.text.steps import stepped

FEWEST_SIGNS = 40
FEWEST_KINDS = 5
"""Shorter or poorer texts cannot pay for a key. Five kinds of sign can spell a Polybius square."""
MOST_UNREAD = 0.1
"""The share of a text that may be unread, for names, lists and damage, before it is only partly read."""
_MOST_UNREADABLE = 0.3
_ALWAYS_TRIED = ("substitution", "homophonic", "nomenclator")
_FAVOURED = 2
"""An analysis also tries the cheap kinds among so many of the diagnosis's first."""


@dataclass(frozen=True)
class Found:
    """The best that a search found, trusted or not."""

    key: Key
    naming: Naming | None
    passages: list[Passage]
    needs_key: bool
    """False if all that reads is clear as it stands."""
    tried: tuple[str, ...]
    """The kinds of cipher."""
    untried: tuple[str, ...] = ()
    """Those that suit the text, and that a wide search would also try."""
    diagnosis: Sequence[Finding] = ()
    """When no key is trusted: the kinds that the text's statistics suggest."""
    is_jumbled: bool = False
    """Whether its words are readable, but out of order."""

    @property
    def unread(self) -> float:
        """The share of the text that does not read."""
        return passages.share_in(self.passages, "unread")


def obstacle_to(signs: Letters) -> str | None:
    """Return why no key can be sought, if there is a reason."""
    count = int(signs.counts[FIRST_GLYPH:].sum())
    distinct = len(signs.glyphs) - FIRST_GLYPH
    if signs.counts[OTHER] > _MOST_UNREADABLE * (count + signs.counts[OTHER]):
        return "too many of its glyphs are unreadable"
    if count < FEWEST_SIGNS:
        return f"a search for a key needs {FEWEST_SIGNS} glyphs, and the text has {count}"
    if distinct < FEWEST_KINDS:
        return f"a search for a key needs {FEWEST_KINDS} kinds of glyph, and the text has {distinct}"
    return None


def search(task: Task, ciphers: Collection[str] = ()) -> Found | str:
    """Return the best key among these kinds of cipher, or why none could be sought.

    By default a wide search tries every kind. Any other tries the substitutions, and the cheap kinds
    that the diagnosis favours.
    """
    if obstacle := obstacle_to(task.signs):
        return obstacle
    if task.cribs:
        return _with_cribs(task, ciphers)
    diagnosis = cache(partial(diagnose, task))
    tried = _try_kinds(task, ciphers, diagnosis)
    if task.best is None:
        return "no kind of cipher that was tried suits its signs, or the reference has no table for them"
    with_clear = np.full(len(task.text.clear), CLEAR)
    if not task.best.trusted:
        with_clear[~task.text.clear] = UNREAD
        widely = copy(task)
        widely.wide = True
        untried = tuple(name for name, kind in kinds().items() if name not in tried and kind.suits(widely))
        key = key_of(task, task.best)
        naming = _in_any_language(task) if task.language else task.best.naming
        needs_key = _needs_key(task, task.best)
        return Found(key, naming, passages.passages_of(with_clear), needs_key, tried, untried, diagnosis())
    solution, states = _by_passage(task, task.best, ciphers)
    with_clear[~task.text.clear] = states
    needs_key = _needs_key(task, solution)
    if needs_key:
        solution = replace(solution, steps=passages.clear_step(states == CLEAR) + solution.steps)
    found = Found(
        key_of(task, solution), naming_of(task, solution), passages.passages_of(with_clear), needs_key, tried
    )
    language = solution.model.language
    if not needs_key and language in task.library.modelled:
        return replace(found, is_jumbled=is_jumbled(task.text, task.library.model(language, True)))
    return found


def _with_cribs(task: Task, ciphers: Collection[str]) -> Found | str:
    """Return the best key among the likeliest places for the cribs, which pin the signs that they cover.

    Those are the signs after a key's steps. So a kind that takes steps is first searched without the cribs.
    """
    wanted = ciphers or (kinds() if task.wide or task.steps else _ALWAYS_TRIED)
    direct = [name for name in wanted if task.steps or name in _ALWAYS_TRIED]
    found = _around_cribs(task, direct) if direct else []
    others = [name for name in wanted if name not in direct]
    if others and not task.pins and all(each.key.bits < PLAIN_BITS for each in found):
        free = search(replace(task, cribs=()), others)
        if isinstance(free, Found):
            found += [*_around_cribs(replace(task, steps=free.key.steps), [free.key.cipher]), free]
    misfit = "the crib fits nowhere that it may stand: it overruns the text, or a sign would need two letters"
    return max(found, key=lambda each: each.key.bits) if found else misfit


def _around_cribs(task: Task, ciphers: Collection[str]) -> list[Found]:
    found = []
    for pins in crib_pins(replace(task, text=stepped(task.text, task.steps))):
        each = search(replace(task, pins=pins, cribs=(), wide=False), ciphers)
        if isinstance(each, Found):
            found.append(each)
            if each.key.bits >= PLAIN_BITS:
                break
    return found


def _try_kinds(
    task: Task, ciphers: Collection[str], diagnosis: Callable[[], list[Finding]]
) -> tuple[str, ...]:
    """Leave the best solution in `task.best`, and return the kinds that were tried."""

    def is_wanted(kind: Cipher) -> bool:
        if ciphers:
            return kind.name in ciphers
        if task.pins and not task.steps:
            # The other kinds make new signs, of which the pins say nothing.
            return kind.name in _ALWAYS_TRIED
        if task.wide or task.steps or kind.name in _ALWAYS_TRIED:
            return True
        return kind.is_cheap and kind.name in [each.kind for each in diagnosis()[:_FAVOURED]]

    tried = []
    for kind in kinds().values():
        if task.is_settled:
            break
        if kind.suits(task) and is_wanted(kind):
            tried.append(kind.name)
            for solution in kind.solve(task):
                if not task.best or solution.bits > task.best.bits:
                    task.best = solution
    return tuple(tried)


def _in_any_language(task: Task) -> Naming | None:
    """Return the languages that a simple key does read the text in, though the one asked for failed."""
    found = search(replace(task, language=None, wide=False, best=None), ["substitution"])
    return found.naming if isinstance(found, Found) and found.key.trusted else None


def _needs_key(task: Task, solution: Solution) -> bool:
    return bool(task.pins) or not solution.is_plain


def _by_passage(task: Task, solution: Solution, ciphers: Collection[str]) -> tuple[Solution, Ints]:
    """Return the key to show, and the state of each token.

    What a key cannot read spoils it, so the part that it reads is searched again by itself. So is the part
    of a plain text that does not read.
    """
    states = _states(task, solution)
    needs_key = _needs_key(task, solution)
    sought = states == (READ if needs_key else UNREAD)
    is_partial = sought.any() and not sought.all() if needs_key else sought.mean() > MOST_UNREAD
    if not is_partial or solution.steps or solution.backwards:
        return solution, states
    part = replace(task, text=task.text.take(sought), best=None)
    if not obstacle_to(part.signs):
        _try_kinds(part, [solution.cipher] if needs_key else ciphers, partial(diagnose, part))
    again = part.best
    if not again or not again.trusted or again.steps or again.backwards:
        return solution, states
    if _needs_key(part, again):
        return again, np.where(states == CLEAR, CLEAR, _states(task, again))
    if not needs_key:
        # It is plain too, in another language.
        states[sought] = _states(part, again)
    return solution, states


def _states(task: Task, solution: Solution) -> Ints:
    """Return the state of each of the task's tokens under a solution."""
    text = task.text
    steps = (*solution.steps, "backwards") if solution.backwards else solution.steps
    signs = stepped(text, steps)
    values = solution.values if _needs_key(task, solution) else None
    states = passages.states_of(signs, values, solution.model, may_be_clear=not (steps or task.pins))
    # Steps may change the number of tokens, so each takes the state that lies as far along.
    states = states[np.arange(len(text)) * len(signs) // len(text)]
    return states[::-1] if solution.backwards else states
