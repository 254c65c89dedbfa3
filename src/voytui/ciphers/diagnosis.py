"""What kind of cipher a text looks like: its statistics, held against the range that each kind gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from voytui.ciphers.diagnostics import Statistic, statistics_of
from voytui.ciphers.kind import Task

NO_STRUCTURE = "no cipher structure"
_PLAUSIBLE = 4.0
"""The misfit of one statistic that lies two standard errors outside its range."""

# The ranges hold nearly all ciphers of 500 signs that were made from historical texts.
_SPACED = {"spaces": (0.05, inf)}
_UNSPACED = {"spaces": (0, 0.02)}
_LIKE_LETTERS = {"index": (0.054, 0.115)}
_FLAT = {"index": (0, 0.046)}
_ORDERED = {"pairs": (1.35, inf)}
_UNORDERED = {"pairs": (0, 1.18)}
_TOO_ORDERED = {"pairs": (2.9, inf)}
_APERIODIC = {"periodic": (-inf, 6)}


@dataclass(frozen=True)
class Finding:
    """A kind of cipher that the statistics suggest."""

    kind: str
    why: str
    """A sentence that gives the statistics."""
    hint: str
    """A sentence on what to try next."""


class _Profile(NamedTuple):
    kind: str
    ranges: Mapping[str, tuple[float, float]]
    why: str


_INDEX = "The {all_signs} signs that were counted have an index of coincidence of {index:.3f}"
_PAIRS = "pairs recur {pairs:.1f} times as often as by chance"
_ONCE = "{once:.0%} of it is in signs that occur once"
_PROFILES = (
    _Profile(
        "digits",
        {"digits": (0.9, 1), "signs": (0, 14)} | _UNSPACED,
        "It runs on in {all_signs} signs, {digits:.0%} of them digits, and " + _PAIRS + ".",
    ),
    _Profile(
        "vigenere",
        {"periodic": (7, inf), "signs": (15, 40), "index": (0, 0.066), "within": (0.052, 1)},
        _INDEX + ", which rises to {within:.3f} at a period of {period} (z = {periodic:.0f}).",
    ),
    _Profile(
        "playfair",
        {"doubles": (0, 0), "between": (4, inf), "signs": (20, 26), "index": (0.042, 0.072)} | _UNSPACED,
        _INDEX + ". Cut into pairs, it has {doubles} doubled signs within them and {between} between them.",
    ),
    _Profile(
        "anagram",
        {"one_way": (0.99, 1), "signs": (10, 45)} | _SPACED,
        "Two signs that meet in a word keep the same order {one_way:.0%} of the time, as sorted letters do.",
    ),
    _Profile(
        "anagram",
        {"pairs": (0, 1.35)} | _LIKE_LETTERS | _SPACED,
        _INDEX + ", as letters do, but within its words " + _PAIRS + ", where a language has about 2.",
    ),
    _Profile(
        "transposition",
        _LIKE_LETTERS | _UNORDERED | _UNSPACED,
        _INDEX + ", as letters do, but " + _PAIRS + ", where a language has about 1.6.",
    ),
    _Profile(
        NO_STRUCTURE,
        _FLAT | _UNORDERED | _APERIODIC,
        _INDEX + ", flatter than letters. It has no period, and " + _PAIRS + ".",
    ),
    _Profile(
        "verbose",
        {"index": (0.05, 0.3), "signs": (5, 21)} | _TOO_ORDERED,
        _INDEX + ", and " + _PAIRS + ", where a language has about 2: too predictable for single letters.",
    ),
    _Profile(
        "verbose",
        {"signs": (5, 17), "pairs": (2, inf)},
        "It has only {all_signs} signs, few for an alphabet, and " + _PAIRS + ".",
    ),
    _Profile(
        "substitution",
        {"pairs": (1.3, 2.9), "index": (0.052, 0.115)},
        _INDEX + ", and " + _PAIRS + ". Both are as in a language.",
    ),
    _Profile(
        "substitution",
        {"pairs": (2.9, 4), "signs": (22, 45)} | _LIKE_LETTERS,
        _INDEX + ", as letters do, and " + _PAIRS + ", as in a repetitive text.",
    ),
    _Profile(
        "homophonic",
        {"index": (0, 0.052), "once": (0, 0.015), "signs": (27, inf)} | _ORDERED,
        _INDEX + ", flatter than letters, yet " + _PAIRS + ". Only " + _ONCE + ".",
    ),
    _Profile(
        "nomenclator",
        {"index": (0, 0.052), "once": (0.015, 0.19)} | _ORDERED,
        _INDEX + ", and " + _PAIRS + ". As with code groups among letters, " + _ONCE + ".",
    ),
    _Profile("word code", {"once": (0.2, 1)} | _ORDERED, "As with words, " + _ONCE + ", and " + _PAIRS + "."),
    _Profile(
        "word code",
        _TOO_ORDERED | _SPACED,
        "Its words are built as regularly as numerals: within them, " + _PAIRS + ".",
    ),
)
"""Of two that fit equally well, the earlier is put first, as it asks for more."""

_HINTS = {
    "digits": "If the width of its numbers is known, give it with --sign-width.",
    "vigenere": "A mixed alphabet is not searched: solve each column of the period as a substitution.",
    "playfair": "voytui has no search for Playfair. Try a solver for it, with the letters in pairs.",
    "anagram": "Name the language with --language, or give more text.",
    "transposition": "It may follow a route, or a spelling with no model. --untrusted shows the best try.",
    NO_STRUCTURE: "It may be random, or under a long key, or a transposed homophonic cipher.",
    "verbose": "Generated text looks the same. Name any glyphs that belong together with --glyph-groups.",
    "substitution": "Invented words look the same. Check the transcription, or give --language or a --crib.",
    "homophonic": "Give more text under the same key, a --crib, or the language with --language.",
    "nomenclator": "Give more text under the same key, or a --crib. Archives often hold the key itself.",
    "word code": "No search can read a code. It needs the code book, or a letter with its decipherment.",
}


def diagnose(task: Task) -> list[Finding]:
    """Return the kinds that the text's statistics allow, the likeliest first; or else the nearest one.

    A kind's misfit is the sum of the squares of the standard errors by which they lie outside its ranges.
    It suggests where to look, and proves nothing.
    """
    statistics = statistics_of(task.signs)
    values = {name: each.value for name, each in statistics.items()}
    findings: dict[str, Finding] = {}
    for profile in sorted(_PROFILES, key=lambda each: _misfit(each, statistics)):
        if not findings or _misfit(profile, statistics) <= _PLAUSIBLE:
            why = profile.why.format(**values)
            findings.setdefault(profile.kind, Finding(profile.kind, why, _HINTS[profile.kind]))
    return list(findings.values())


def _misfit(profile: _Profile, statistics: Mapping[str, Statistic]) -> float:
    misfit = 0.0
    for name, (low, high) in profile.ranges.items():
        value, error = statistics[name]
        misfit += (max(low - value, value - high, 0) / error) ** 2
    return misfit
