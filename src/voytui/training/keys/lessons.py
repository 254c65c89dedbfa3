"""Which searches the calibration learns from. Their mixture is its prior: what users are taken to bring."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from voytui.models.keys.changes import Random
from voytui.models.keys.kinship import UNSIGNED
from voytui.models.keys.writing import Writing
from voytui.reference.catalogue import BOOK, SCRIPTURE
from voytui.reference.key_tables import SPELT, UNSPACED, VOWELLESS
from voytui.training.keys.cases import CODES, FAKES, Case
from voytui.training.keys.trials import Trials

Choice = TypeVar("Choice")
Lesson = tuple[Case, Writing]

_MOST_OF_A_TEXT = 16
_WORDS = (10, 5000)
_USUAL_WORDS = (100, 5000)
_PLAIN_WORDS = (300, 5000)
_PLAIN_DRAW = 100
_OWN_WORDS = (100, 2000)
_CIPHER_WORDS = (150, 3000)
_CODE_WORDS = (30, 2000)
_SHORT_WORDS = (14, 200)
_SHORT_FAKES = 0.4
_SIGNS_ANNEALED = (30, 70)
_SIGNS = (30, 110)

_DAMAGE = {(): 0.78, ("misread",): 0.09, ("misplaced spaces",): 0.08, ("no accents",): 0.05}
# How the text was written, whether with many signs, and how it is searched, which may be the wrong way.
_WAYS = {
    ((), False, Writing()): 0.52,
    ((), False, Writing(UNSPACED)): 0.16,
    (("no vowels",), False, Writing(VOWELLESS)): 0.08,
    ((), False, Writing(VOWELLESS)): 0.02,
    (("no vowels",), False, Writing()): 0.02,
    (("no vowels",), False, Writing(UNSPACED)): 0.01,
    (("backwards",), False, Writing()): 0.02,
    (("backwards",), False, Writing(UNSPACED)): 0.015,
    (("space as a sign",), False, Writing(UNSPACED)): 0.015,
    ((), True, Writing()): 0.01,
    ((), True, Writing(UNSPACED)): 0.02,
    ((), True, Writing(UNSPACED, many=True)): 0.045,
    (("space as a sign",), True, Writing(SPELT, many=True)): 0.03,
    ((), True, Writing(SPELT, many=True)): 0.015,
    (("no spaces",), True, Writing(SPELT, many=True)): 0.01,
    (("space as a sign",), True, Writing(UNSPACED, many=True)): 0.005,
    (("backwards",), True, Writing(UNSPACED, many=True)): 0.005,
}
_WAYS_OF_CIPHERS = {
    ("space as a sign", Writing(SPELT, many=True)): 0.5,
    ("no spaces", Writing(UNSPACED, many=True)): 0.3,
    ("no accents", Writing(SPELT, many=True)): 0.2,
}
_SUBJECTS = {(): 0.3, ("another subject",): 0.55, ("another subject", "misread"): 0.15}
_IMITATIONS = {"grille": 0.6, "self-citation": 0.2, "letter chain": 0.2}
_FORMS_OF_IMITATIONS = {SPELT: 0.5, UNSPACED: 0.4, VOWELLESS: 0.1}
_WAYS_WITH_CODES = {
    Writing(): 0.25,
    Writing(VOWELLESS): 0.1,
    Writing(UNSPACED): 0.49,
    Writing(SPELT, many=True): 0.08,
    Writing(UNSPACED, many=True): 0.08,
}
_WAYS_ANNEALED = {
    ((), SPELT): 0.25,
    (("space as a sign",), SPELT): 0.12,
    (("no spaces",), SPELT): 0.08,
    (("no spaces",), UNSPACED): 0.55,
}


def _varied(draw: int, random: Random, fake: bool = False) -> Lesson:
    written, many, writing = _one_of(_WAYS, random)
    damage = (FAKES[random.integers(len(FAKES))],) if fake else _one_of(_DAMAGE, random)
    words = _between(_USUAL_WORDS if random.integers(2) else _WORDS, random)
    signs = _between(_SIGNS, random) if many else 0
    return Case(words, (*damage, *written), signs, draw=draw), writing


def _plain(draw: int, random: Random, changes: tuple[str, ...] = ()) -> Lesson:
    """Relatives are hardest to tell apart, and are best learnt from long texts as spelt."""
    return Case(_between(_PLAIN_WORDS, random), changes, draw=_PLAIN_DRAW + draw), Writing()


def _thin(draw: int, random: Random) -> Lesson:
    return Case(_between(_USUAL_WORDS, random), draw=draw), Writing()


def _own(draw: int, random: Random) -> Lesson:
    """Most languages have one text. Were they never the answer, the judges would learn not to name them."""
    return Case(_between(_OWN_WORDS, random), _one_of(_SUBJECTS, random), draw=draw), Writing()


def _cipher(draw: int, random: Random) -> Lesson:
    """Like those of chanceries and lodges, which no key of single letters reads perfectly."""
    written, writing = _one_of(_WAYS_OF_CIPHERS, random)
    changes = ("signs for groups", written)
    return Case(_between(_CIPHER_WORDS, random), changes, _between(_SIGNS, random), draw=draw), writing


def _imitation(draw: int, random: Random) -> Lesson:
    """The fakes that keep most of a language's spelling."""
    case = Case(_between(_USUAL_WORDS, random), (_one_of(_IMITATIONS, random),), draw=_PLAIN_DRAW + draw)
    return case, Writing(_one_of(_FORMS_OF_IMITATIONS, random))


def _code(draw: int, random: Random) -> Lesson:
    code = CODES[random.integers(len(CODES))]
    writing = _one_of(_WAYS_WITH_CODES, random)
    changes = (code, "no spaces") if writing.many else (code,)
    return Case(_between(_CODE_WORDS, random), changes, draw=draw), writing


def _short(draw: int, random: Random) -> Lesson:
    """Annealing fits any text better, fakes too, so it needs lessons of its own."""
    written, form = _one_of(_WAYS_ANNEALED, random)
    kinds = (*FAKES, *CODES)
    fake = (kinds[random.integers(len(kinds))],) if random.random() < _SHORT_FAKES else ()
    signs = _between(_SIGNS_ANNEALED, random) if random.integers(2) else 0
    case = Case(_between(_SHORT_WORDS, random), (*fake, *written), signs, draw=draw)
    return case, Writing(form, many=True, annealed=True)


class _Course(NamedTuple):
    counts: tuple[int, int, int, int]
    """How many lessons each of `_KINDS` gives."""
    lesson: Callable[[int, Random], Lesson]
    searched: str = "all"


_KINDS = (BOOK, "other", UNSIGNED, SCRIPTURE)
_unaccented = partial(_plain, changes=("no accents",))
# The last word of a name says whether the text's language is known to the search, or absent.
_COURSES = {
    "known": _Course((900, 1750, 900, 200), _varied),
    "absent": _Course((400, 600, 800, 300), _varied),
    "plain known": _Course((350, 550, 400, 200), _plain),
    "plain absent": _Course((600, 900, 500, 300), _plain),
    "unaccented known": _Course((350, 150, 50, 0), _unaccented),
    "unaccented absent": _Course((150, 80, 50, 0), _unaccented),
    "own known": _Course((0, 0, 400, 1000), _own, "its own too"),
    "own absent": _Course((0, 0, 150, 450), _own),
    "cipher known": _Course((200, 200, 40, 0), _cipher),
    "cipher absent": _Course((50, 50, 50, 0), _cipher),
    "thin scripture": _Course((250, 200, 0, 0), _thin, SCRIPTURE),
    "thin unsigned": _Course((150, 250, 0, 0), _thin, UNSIGNED),
    "fake": _Course((500, 400, 350, 300), partial(_varied, fake=True)),
    "imitation": _Course((450, 400, 250, 100), _imitation),
    "code": _Course((280, 200, 140, 0), _code),
    "short": _Course((140, 85, 30, 0), _short),
}


def lessons(trials: Trials) -> dict[int, list[Lesson]]:
    """By text. Each text's are drawn from its name, so that they stay the same when more are added."""
    drawn: dict[int, list[Lesson]] = {}
    for name, course in _COURSES.items():
        needs_its_language = name.endswith("known") or course.searched != "all"
        for kind, count in zip(_KINDS, course.counts, strict=True):
            texts = np.flatnonzero(trials.kinds == kind).tolist()
            if needs_its_language:
                texts = [
                    text for text in texts if trials.can_be_named(text, Case(0, searched=course.searched))
                ]
            for text in texts:
                random = np.random.default_rng(zlib.crc32(repr((trials.credits[text].file, name)).encode()))
                for draw in range(min(int(count / len(texts) + random.random()), _MOST_OF_A_TEXT)):
                    case, writing = course.lesson(draw, random)
                    case = replace(case, absent=name.endswith("absent"), searched=course.searched)
                    drawn.setdefault(text, []).append((case, writing))
    return drawn


def _one_of(shares: Mapping[Choice, float], random: Random) -> Choice:
    weights = np.array(list(shares.values()))
    return list(shares)[random.choice(len(weights), p=weights / weights.sum())]


def _between(bounds: tuple[int, int], random: Random) -> int:
    """Evenly on a logarithmic scale."""
    return round(float(np.exp(random.uniform(*np.log(bounds)))))
