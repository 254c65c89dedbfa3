"""Verbose ciphers: a group of glyphs for each letter, as in Greshko's Naibbe cipher (2025)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from voytui.ciphers.gibbs_search import PLAIN_BITS, short_keys
from voytui.ciphers.kind import Cipher, Enciphered, Solution, Task
from voytui.ciphers.pairs.writing import Writing
from voytui.ciphers.proposing import pair_solution
from voytui.ciphers.verbose import by_place
from voytui.ciphers.verbose.cutting import BONUS, Cut, Lattice, list_bits
from voytui.reference.key_tables import SPELT, UNSPACED
from voytui.reference.letters import FIRST_GLYPH, written_glyphs
from voytui.reference.ngram_tables import base_letters
from voytui.text.model import Text
from voytui.text.steps import stepped
from voytui.text.steps.split import BY_PLACE, IN_WORDS, UNBROKEN, WAYS, glyphs_in

_FEWEST_GLYPHS = 300
_MOST_KINDS = 100
"""Of glyph, among all but the rarest. With more, there is no need for groups."""
_LONGEST_WORD = 2500
"""Samples are of whole words, so longer ones would make them too large."""
_SHORTEST_GROUPS = 1.3
"""Glyphs to a sign. A cut with fewer is little else than the text as it stands."""
_MOST_EXCESS = 1.25
"""A cut that describes the text at this many times the length of the shortest is not tried."""
_LEAST_USES = 5
"""Of a sign, on average. With fewer, no key can pay for its groups."""
_MOST_PAIRED = 64
"""Signs. With more, a key of one sign for each letter is not sought."""
_CUTS_TRIED = 5
_SECONDS = 0.3
"""For the key of each cut."""
_WORTH_CUTTING_AGAIN = -400
"""Bits. A right key for a faulty cut was seen to lose 250."""
_MOST_RECUTS = 3
_WAY_BITS = 4
"""For the way of cutting, and the shape of the groups."""
_GLYPHS = "acdehiklnoqrsty"


def _suits(task: Task) -> bool:
    if task.steps:
        return task.steps[-1].startswith("split ")
    common = np.count_nonzero(task.signs.counts[FIRST_GLYPH:] > len(task.signs) / 1000)
    longest = max(map(len, task.text.vocabulary))
    return len(task.signs) >= _FEWEST_GLYPHS and int(common) <= _MOST_KINDS and longest <= _LONGEST_WORD


def _solve(task: Task) -> Iterator[Solution]:
    if task.steps:
        found = _key_of(task, stepped(task.text, task.steps[:-1]), task.steps[-1])
        yield from [replace(found, steps=task.steps)] if found else []
        return
    text = task.text.without_repeats
    lattices = [Lattice(text, way, task.progress) for way in (WAYS if text.has_words else [UNBROKEN])]
    cuts = [cut for lattice in lattices for cut in _worth_trying(list(lattice.cuts(task.random)))]
    distinct = {(cut.lattice.way, (cut.uses > 1).tobytes()): cut for cut in cuts}
    best = None
    for rank, cut in enumerate(sorted(distinct.values(), key=lambda each: each.bits - BONUS * each.density)):
        is_read = best is not None and best.bits >= PLAIN_BITS
        if rank >= _CUTS_TRIED and not is_read:
            return
        found = _key_of(task, cut.lattice.text, cut.step, best if is_read else None)
        for _ in range(_MOST_RECUTS):
            if not found or found.bits < _WORTH_CUTTING_AGAIN:
                break
            cut = cut.lattice.under_key(cut, found.values, found.model)
            again = _key_of(task, cut.lattice.text, cut.step, found)
            if not again or again.bits <= found.bits:
                break
            found = again
        if found and (not best or found.bits > best.bits):
            yield (best := found)


def _worth_trying(cuts: list[Cut]) -> list[Cut]:
    """Return the shortest of one lattice's cuts. Another's were learnt from more of a long text, or less."""
    longest = _MOST_EXCESS * min(cut.bits for cut in cuts)
    return [cut for cut in cuts if cut.bits <= longest and cut.density * _SHORTEST_GROUPS <= 1]


def _key_of(task: Task, text: Text, step: str, earlier: Solution | None = None) -> Solution | None:
    """Return the best key for the text under this cut. An earlier key gives the language and a start."""
    cut = stepped(text, [step])
    signs = written_glyphs(cut)
    way = step.split()[1]
    if way == IN_WORDS and not task.steps:
        task = replace(task, pins={f"{{{group}}}": letter for group, letter in task.pins.items()})
    if earlier:
        task = replace(task, language=earlier.model.language)
    if len(signs) < _LEAST_USES * len(signs.glyphs):
        return None
    if way == BY_PLACE:
        return by_place.best_key(task, text, signs, step, earlier.values if earlier else None)
    listed = list_bits([glyphs_in(sign, text, way) for sign in signs.glyphs[FIRST_GLYPH:]])
    stretch = len(written_glyphs(text).unspaced()) / len(signs.unspaced())
    stated: dict[str, Any] = {"steps": (step,), "step_bits": _WAY_BITS + listed, "stretch": stretch}
    keys = list(short_keys(replace(task, best=earlier), "verbose", signs, seconds=_SECONDS, **stated))
    # Pairs reach the languages and the old spellings that have no 5-gram model.
    writing = Writing(SPELT if way == IN_WORDS else UNSPACED)
    if len(signs.glyphs) <= _MOST_PAIRED and (
        simple := pair_solution(replace(task, text=cut, best=None), writing)
    ):
        keys.append(task.proven("verbose", simple.values, simple.model, signs=signs, **stated))
    return max(keys, key=lambda each: each.bits, default=None)


def _encipher(plain: Text, random: np.random.Generator) -> Enciphered:
    """Give each letter its own group of one to three glyphs. Half of the keys leave out the word spaces."""
    words = list(filter(None, map(base_letters, plain.words)))
    letters = sorted(set("".join(words)))
    groups: list[str] = []
    while len(groups) < len(letters):
        group = "".join(random.choice(list(_GLYPHS), random.choice([1, 2, 3], p=[0.1, 0.5, 0.4])))
        if not any(each.startswith(group) or group.startswith(each) for each in groups):
            groups.append(group)
    key = str.maketrans(dict(zip(letters, random.permutation(groups).tolist(), strict=True)))
    text = Text.from_words([word.translate(key) for word in words])
    return Enciphered(stepped(text, ["remove-spaces"] * int(random.integers(2))), "".join(words))


CIPHER = Cipher(
    "verbose",
    "a group of glyphs for each letter",
    turn=60,
    suits=_suits,
    solve=_solve,
    encipher=_encipher,
    test_letters=800,
)
