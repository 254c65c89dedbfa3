"""Which searches the calibration learns from. Their mixture is its prior: what users are taken to bring."""

import zlib
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

import numpy as np

from voytui.models.keys.cases import CODES, FAKES, Case, Random
from voytui.models.keys.trials import Trials
from voytui.models.keys.writing import Writing
from voytui.reference.catalogue import BOOK, SCRIPTURE, Credit
from voytui.reference.key_tables import SPELT, UNSPACED, VOWELLESS

Choice = TypeVar("Choice")

LESSONS = 7000
_MOST_OF_A_TEXT = 16
_WORDS = (10, 5000)
_USUAL_WORDS = (100, 5000)
_CODE_WORDS = (30, 2000)
_SHORT_WORDS = (14, 200)
_SHORT_FAKES = 0.4
_SIGNS_ANNEALED = (30, 70)
_SIGNS = (30, 110)

# The lessons of each source, as a share of `LESSONS`, by what the text is and whether its language is known.
_SOURCES = {
    ("book", "known"): 0.13,
    ("other", "known"): 0.25,
    ("unsigned", "known"): 0.13,
    (SCRIPTURE, "known"): 0.03,
    ("book", "absent"): 0.04,
    ("other", "absent"): 0.05,
    ("unsigned", "absent"): 0.11,
    (SCRIPTURE, "absent"): 0.04,
    ("book", "fake"): 0.07,
    ("other", "fake"): 0.06,
    ("unsigned", "fake"): 0.05,
    (SCRIPTURE, "fake"): 0.04,
    ("book", "code"): 0.04,
    ("other", "code"): 0.03,
    ("unsigned", "code"): 0.02,
    ("book", "short"): 0.02,
    ("other", "short"): 0.012,
    ("unsigned", "short"): 0.004,
}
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


def lessons(trials: Trials) -> dict[int, list[tuple[Case, Writing]]]:
    """By text. Each text's are drawn from its name, so that they stay the same when more are added."""
    sources = [
        (text, (_kind(credit), state))
        for text, credit in enumerate(trials.credits)
        for state in ("known", "absent", "fake", "code", "short")
        if state != "known" or trials.has_other_texts[text]
    ]
    peers = Counter(source for _, source in sources)
    drawn: dict[int, list[tuple[Case, Writing]]] = {}
    for text, source in sources:
        random = np.random.default_rng(zlib.crc32(repr((trials.credits[text].file, source)).encode()))
        count = min(int(LESSONS * _SOURCES.get(source, 0) / peers[source] + random.random()), _MOST_OF_A_TEXT)
        for draw in range(count):
            drawn.setdefault(text, []).append(_lesson(source[1], draw, random))
    return drawn


def _kind(credit: Credit) -> str:
    if credit.genre in (BOOK, SCRIPTURE):
        return credit.genre
    return "other" if credit.author or credit.work else "unsigned"


def _lesson(state: str, draw: int, random: Random) -> tuple[Case, Writing]:
    if state == "short":
        return _short_lesson(draw, random)
    if state == "code":
        code = CODES[random.integers(len(CODES))]
        writing = _one_of(_WAYS_WITH_CODES, random)
        changes = (code, "no spaces") if writing.many else (code,)
        return Case(_between(_CODE_WORDS, random), changes, draw=draw), writing
    written, many, writing = _one_of(_WAYS, random)
    damage = (FAKES[random.integers(len(FAKES))],) if state == "fake" else _one_of(_DAMAGE, random)
    words = _between(_USUAL_WORDS if random.integers(2) else _WORDS, random)
    signs = _between(_SIGNS, random) if many else 0
    return Case(words, (*damage, *written), signs, state == "absent", draw), writing


def _short_lesson(draw: int, random: Random) -> tuple[Case, Writing]:
    """Annealing fits any text better, fakes too, so it needs lessons of its own."""
    written, form = _one_of(_WAYS_ANNEALED, random)
    kinds = (*FAKES, *CODES)
    fake = (kinds[random.integers(len(kinds))],) if random.random() < _SHORT_FAKES else ()
    signs = _between(_SIGNS_ANNEALED, random) if random.integers(2) else 0
    case = Case(_between(_SHORT_WORDS, random), (*fake, *written), signs, draw=draw)
    return case, Writing(form, many=True, annealed=True)


def _one_of(shares: Mapping[Choice, float], random: Random) -> Choice:
    weights = np.array(list(shares.values()))
    return list(shares)[random.choice(len(weights), p=weights / weights.sum())]


def _between(bounds: tuple[int, int], random: Random) -> int:
    """Evenly on a logarithmic scale."""
    return round(float(np.exp(random.uniform(*np.log(bounds)))))
