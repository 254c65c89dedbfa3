"""Unbroken digits: numbers of a fixed or varying width, run together, perhaps with a null digit among them.

The cut is sought without a language: it is the one whose signs, with their list, take the fewest bits.
The best few cuts are then solved, and the bits that their keys save choose between them.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import log2
from typing import Any, NamedTuple

import numpy as np

from voytui.ciphers.adaptive import free_bits
from voytui.ciphers.bits import MOST_JUDGED, subset_bits
from voytui.ciphers.classical import bare_words, kept_step, unspaced_text
from voytui.ciphers.gibbs import Key, Sampler
from voytui.ciphers.gibbs_search import PLAIN_BITS, short_keys
from voytui.ciphers.kind import Cipher, Enciphered, Solution, Task
from voytui.ciphers.kinds.homophonic import with_homophones
from voytui.ciphers.models import NgramModel
from voytui.ciphers.sample import signs_of
from voytui.reference.letters import FIRST_GLYPH, Letters
from voytui.text.model import Text
from voytui.text.steps import stepped
from voytui.text.steps.cut import cut
from voytui.text.stream import intern

_DIGITS = "0123456789"
_MOST_DIGITS = 1200
"""That a cut is chosen on."""
_CUTS_SOLVED = 3
_FAR_WORSE = 40
"""Bits more than the best cut takes."""
_SECONDS = 0.25
_WORTH_RECUTTING = -140
"""Bits. A cut with one first digit wrong was seen to lose up to 135, and random digits over 170."""
_RECUTS = 2
_LEAST_GAIN = 3
"""Bits, of one cut over another. Less is the sampler's noise."""
_LEAST_DIGITS = 0.9
"""Of the text's signs."""


class _Cut(NamedTuple):
    shapes: frozenset[str]
    null: str = ""

    @classmethod
    def of(cls, step: str) -> "_Cut":
        shapes, _, null = step.removeprefix("cut ").partition("without")
        return cls(frozenset(shapes.split()), null.strip())

    @property
    def step(self) -> str:
        shapes = sorted(shape for shape in self.shapes if shape[0] != self.null) or ["."]
        return " ".join(["cut", *shapes, *(["without", self.null] if self.null else [])])

    def signs(self, digits: str) -> list[str]:
        return cut(digits.replace(self.null, ""), self.shapes)

    def stated_bits(self, digits: str) -> float:
        """Return the bits for the list of its signs, and for the places of its null."""
        branches = Counter((sign[0], 10 ** (len(sign) - 1)) for sign in set(self.signs(digits)))
        listed = sum(1 + subset_bits(max(room, count), count) for (_, room), count in branches.items())
        return listed + (log2(10) + subset_bits(len(digits), digits.count(self.null)) if self.null else 0)

    def with_other_null(self) -> list["_Cut"]:
        return [_Cut(self.shapes, null) for null in ("", *_DIGITS)]

    def neighbours(self) -> list["_Cut"]:
        """Return the cuts with another null, or another width for the signs that begin with one digit."""
        found = self.with_other_null()
        for digit in _DIGITS:
            others = frozenset(shape for shape in self.shapes if shape[0] != digit)
            found += [_Cut(others.union(own), self.null) for own in ([], [digit + "."], [digit + ".."])]
        return found


def _likeliest_cuts(task: Task, digits: str) -> list[_Cut]:
    @cache
    def bits(each: _Cut) -> float:
        task.progress.report("Cutting the digits")
        # A code with contexts gains nothing by taking two signs that often follow one another as one.
        return each.stated_bits(digits) + free_bits(intern(each.signs(digits))[0])

    def improved(start: _Cut) -> _Cut:
        while bits(best := min(start.neighbours(), key=bits)) < bits(start) - 0.01:
            start = best
        return start

    fixed = [min(_Cut(frozenset(["." * width])).with_other_null(), key=bits) for width in (2, 3)]
    leaders = [_DIGITS, *(task.random.choice(list(_DIGITS), count).tolist() for count in (0, 2, 2, 3, 3, 5))]
    starts = [_Cut(frozenset(digit + "." for digit in each)) for each in leaders]
    varying = [improved(start) for start in (*starts, starts[0]._replace(null=fixed[0].null))]
    found = [*min(varying, key=bits).neighbours(), *varying, *fixed]
    distinct = {round(bits(each), 3): each for each in found if each.step.split()[1] != "."}
    return [distinct[each] for each in sorted(distinct)[:_CUTS_SOLVED] if each < min(distinct) + _FAR_WORSE]


def _recut(task: Task, digits: str, best: _Cut, model: NgramModel, values: Key) -> _Cut:
    """Return the cut that reads best near this one, each being given a key from the last.

    After its neighbours, each pair of digits is tried as one sign and as two. That finds signs that no first
    digit announces, as where 1, 3 and 13 are all signs.
    """
    least = np.inf

    def offer(each: _Cut) -> None:
        nonlocal least, best, values
        task.progress.report("Cutting under the key")
        sampler = Sampler(Letters.ranked(*intern(each.signs(digits) or [" "])), model, task.pins)
        key = sampler.start(task.random, values)
        sampler.anneal(key, np.linspace(0.4, 0, 12), task.random)
        if (bits := sampler.cost(key) + each.stated_bits(digits)) < least - _LEAST_GAIN:
            least, best, values = bits, each, sampler.values(key)

    for _ in range(_RECUTS):
        for each in dict.fromkeys([best, *best.neighbours()]):
            offer(each)
    # A list of signs must be made from the whole text.
    pairs = sorted(set(map("".join, pairwise(digits.replace(best.null, "")))))
    for pair in filter(str.isdigit, pairs * _RECUTS if len(digits) < MOST_JUDGED else []):
        listed = frozenset(sign for sign in best.signs(digits) if len(sign) > 1 and sign.isdigit())
        offer(_Cut(listed ^ {pair}, best.null))
    return best


def _solve(task: Task) -> Iterator[Solution]:
    digits = "".join(task.text.window(0, MOST_JUDGED).words)

    def keys(each: _Cut, model: NgramModel | None = None) -> Iterator[Solution]:
        signs = signs_of(stepped(task.text, [each.step]))
        stated: dict[str, Any] = {
            "steps": (each.step,),
            "step_bits": each.stated_bits(digits),
            "stretch": len(digits) / max(len(each.signs(digits)), 1),
        }
        models = [model] if model else None
        return short_keys(task, "digits", signs, seconds=_SECONDS, models=models, may_be_codes=True, **stated)

    def model_saving(bits: float) -> NgramModel | None:
        best = task.best
        is_enough = best and best.cipher == "digits" and best.bits >= bits
        return best.model if best and is_enough and isinstance(best.model, NgramModel) else None

    if kept := kept_step(task, ["cut"]):
        yield from keys(_Cut.of(kept))
        return
    for each in _likeliest_cuts(task, digits[:_MOST_DIGITS]):
        yield from keys(each, model_saving(PLAIN_BITS))
    if task.best and (model := model_saving(_WORTH_RECUTTING)):
        yield from keys(_recut(task, digits, _Cut.of(task.best.steps[0]), model, task.best.values), model)


def _suits(task: Task) -> bool:
    is_digit = [sign in set(_DIGITS) for sign in task.signs.glyphs]
    return bool(task.signs.counts @ is_digit >= _LEAST_DIGITS * task.signs.counts[FIRST_GLYPH:].sum() > 0)


def _encipher(plain: Text, random: np.random.Generator) -> Enciphered:
    """Write numbers of two digits, or of one and two, with a null anywhere, between signs or nowhere."""
    letters = "".join(bare_words(plain))
    null, *digits = random.permutation(list(_DIGITS)).tolist()
    kinds = len(set(letters))
    leaders = (
        len(digits) if random.random() < 0.5 else min(len(digits), (kinds - 2) // 8 + random.integers(2))
    )
    pairs = [first + second for first in digits[:leaders] for second in digits]
    names = digits[leaders:] + random.permutation(pairs).tolist()
    if random.random() < 0.5:
        signs = with_homophones(letters, names[: kinds + random.integers(12)], random)
    else:
        # As in a straddling checkerboard, the commonest letters take the shortest numbers.
        table = dict(zip([letter for letter, _ in Counter(letters).most_common()], names, strict=False))
        signs = [table[letter] for letter in letters]
    written = list("".join(signs)) if random.random() < 0.5 else signs
    share = float(random.choice([0, 0.05, 0.1]))
    row = "".join(each + null * (random.random() < share) for each in written)
    return Enciphered(unspaced_text(row), letters)


CIPHER = Cipher(
    name="digits",
    what="numbers of a fixed or varying width are run together, perhaps with a null digit",
    turn=5,
    suits=_suits,
    solve=_solve,
    encipher=_encipher,
    test_letters=300,
    is_cheap=True,
)
