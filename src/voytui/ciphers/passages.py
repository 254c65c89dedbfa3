"""Where a key reads, where the text is already clear, and where it stays unread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from voytui.arrays import Bools, Floats, Ints, ranges, run_starts
from voytui.ciphers.bits import Reading
from voytui.ciphers.models import LanguageModel
from voytui.ciphers.sample import value_of
from voytui.reference.letters import OTHER, written_glyphs
from voytui.text.glyphs import SPACE
from voytui.text.model import Text

State = Literal["read", "clear", "unread"]
STATES: tuple[State, ...] = ("read", "clear", "unread")
READ, CLEAR, UNREAD = range(3)

_MOST_STRETCHES = 500
_MOST_JUDGED = {True: 4, False: 20}
"""Tokens of each stretch, by whether they are words."""
_SWITCH_BITS = 25.0
"""For each change of state. A name or a few codes cost a right reading less than two of them."""
_NOISE = 0.25
"""The share of letters that may be anything, such as old spellings and slips."""


@dataclass(frozen=True)
class Passage:
    """The tokens from position `start` up to, but not including, `end`."""

    start: int
    end: int
    state: State


def states_of(
    text: Text, values: Mapping[str, str | None] | None, model: LanguageModel, may_be_clear: bool
) -> Ints:
    """Return the state of each token: those that describe the text in the fewest bits (by Viterbi).

    `values` are the key's, or None for a text that has no key.
    """
    bounds = np.linspace(0, len(text), min(len(text), _MOST_STRETCHES) + 1).astype(int)
    lengths = np.minimum(np.diff(bounds), _MOST_JUDGED[text.has_words])
    signs = written_glyphs(text.take(ranges(bounds[:-1], lengths)))
    is_space = signs.codes == SPACE
    token = np.maximum(np.cumsum(is_space) - is_space - 1, 0) if text.has_words else np.arange(len(signs))
    stretch = np.repeat(np.arange(len(lengths)), lengths)[np.minimum(token, lengths.sum() - 1)]
    kept = ~is_space | model.spaced

    def gains(letters: Sequence[str | None]) -> Floats:
        by_sign = _gains(Reading.of(signs.codes[kept], letters, model))
        return np.asarray(np.bincount(stretch[kept], by_sign, len(lengths)), float)

    by_state = np.zeros((len(lengths), len(STATES)))
    by_state[:, READ] = gains([value_of(glyph, values) for glyph in signs.glyphs]) if values else -np.inf
    by_state[:, CLEAR] = gains(signs.glyphs) if may_be_clear else -np.inf
    return np.repeat(_best_path(by_state), np.diff(bounds))


def _gains(reading: Reading) -> Floats:
    """Return, by position, the bits that the language's trigrams save over the letters' own frequencies."""
    codes = reading.codes
    padded = np.concatenate([[OTHER, OTHER], codes])
    own = np.bincount(codes)[codes] / max(len(codes), 1)
    ratios = reading.model.trigrams[padded[:-2], padded[1:-1], codes] / own
    # A code is no evidence for a reading, nor is what follows it, and a long run of them is unread.
    ratios[padded[1:-1] == OTHER] = 1
    by_letter = np.where(codes == OTHER, -_NOISE, np.log2(_NOISE + (1 - _NOISE) * ratios))
    positions = np.repeat(np.arange(len(reading.signs)), reading.lengths)
    return np.asarray(np.bincount(positions, by_letter, len(reading.signs)), float)


def _best_path(gains: Floats) -> Ints:
    totals = [0.0] * len(STATES)
    came_from = []
    for row in gains.tolist():
        best = max(totals)
        leader = totals.index(best)
        came_from.append(
            [state if own >= best - _SWITCH_BITS else leader for state, own in enumerate(totals)]
        )
        totals = [max(own, best - _SWITCH_BITS) + gain for own, gain in zip(totals, row, strict=True)]
    path = [totals.index(max(totals))]
    for earlier in came_from[:0:-1]:
        path.append(earlier[path[-1]])
    return np.array(path[::-1])


def passages_of(states: Ints) -> list[Passage]:
    """Return the runs of one state, in order."""
    starts = run_starts(states).tolist()
    ends = [*starts[1:], len(states)]
    return [Passage(start, end, STATES[states[start]]) for start, end in zip(starts, ends, strict=True)]


def share_in(passages: Sequence[Passage], state: State) -> float:
    """Return the share of the tokens that are in this state."""
    return sum(each.end - each.start for each in passages if each.state == state) / passages[-1].end


def clear_step(clear: Bools) -> tuple[str, ...]:
    """Return the step that marks these tokens as clear text, if there are any."""
    spans = [f"{each.start}-{each.end}" for each in passages_of(clear.astype(int)) if each.state == "clear"]
    return (f"clear {','.join(spans)}",) if spans else ()
