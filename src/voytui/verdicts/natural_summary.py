"""The naturalness verdict in sentences, which claim no more than was measured."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from voytui.arrays import Floats
from voytui.control_kinds import CONTROLS
from voytui.display import listed
from voytui.models.natural.kinds import CLEARLY
from voytui.models.natural.model import DOUBT_SHARES
from voytui.reference.samples import NATURAL
from voytui.verdicts.wording import p_phrase, percent

if TYPE_CHECKING:
    from voytui.verdicts.natural import NaturalVerdict

IMITATORS = [kind for kind, control in CONTROLS.items() if control.imitates_voynich]
_OPENINGS = {
    "compatible": "Its use of words was not told apart from real texts'.",
    "borderline": "Its use of words is unusual for plainly written prose and verse.",
    "incompatible": "Its use of words is unlike plainly written prose and verse.",
}
_MOST_RIVALS = 2


@dataclass(frozen=True)
class Driver:
    key: str
    name: str
    z: float
    as_far: float
    """The share of real texts that lie as far out, on that side."""

    def __str__(self) -> str:
        return f"a {'high' if self.z > 0 else 'low'} {self.name}"


def what_is(kind: str) -> str:
    """Return the phrase by which a summary names real text, or a kind of control."""
    return "plainly written real text" if kind == NATURAL else CONTROLS[kind].what


def brief_of(verdict: "NaturalVerdict") -> str:
    """Return what was found and how sure it is, in two sentences that need no statistics."""
    texts = f"{verdict.real_texts:,} real texts"
    if verdict.answer == "compatible" and not verdict.carries_message:
        sure = f"That is weak evidence, as it is closer still to {verdict.closest_kind}, which has no message"
    elif verdict.answer == "compatible":
        sure = f"It was compared with {texts}, but a hoax of an untried kind could pass too"
    elif verdict.p_is_limit:
        sure = f"It is more extreme than all {texts} compared, but a disguised message can be so too"
    else:
        sure = (
            f"About one real text in {1 / (verdict.p or 1):.0f} is as extreme, and a disguised message can be"
        )
    near = f"; it is nearly {verdict.near}" if verdict.near else ""
    return f"{_OPENINGS[verdict.answer]} {sure}{near}."


def summary_of(verdict: "NaturalVerdict", odd: list[str], ranks: Floats) -> str:
    """Return the summary. `ranks` are the score's and the distance's, and the one that gave p comes first."""
    names = ["a classifier's score", f"its distance from real texts, {verdict.distance:.1f} times the usual"]
    first, second = np.argsort(ranks / DOUBT_SHARES, kind="stable").tolist()
    p = f"p ≤ {verdict.p:.2g}" if verdict.p_is_limit else p_phrase(verdict.p or 1)
    sentences = [
        _OPENINGS[verdict.answer],
        f"By {names[first]}, {_rank(ranks[first], f'{verdict.real_texts:,} real texts')} ({p}).",
        f"By {names[second]}, {_rank(ranks[second], 'those')}.",
    ]
    if verdict.near:
        sentences.append(f"It lies near the line, and could as well be {verdict.near}.")
    if verdict.answer == "compatible":
        sentences.append(f"The nearest is “{verdict.nearest[0].title}”. An untried generator could pass too.")
        return " ".join(sentences + ([] if verdict.kinds[NATURAL] == 0 else _closest(verdict)))
    sentences += _closest(verdict)
    if odd:
        sentences += _oddities(verdict, odd)
    return " ".join([*sentences, "It may be none of these kinds, and may still have a meaning."])


def _rank(share: float, texts: str) -> str:
    return f"{percent(share)} of {texts} are as extreme" if share else f"it is more extreme than all {texts}"


def _named(verdict: "NaturalVerdict", kinds: list[str]) -> str:
    return listed(
        f"{kind} ({'with a' if verdict.by_kind[kind].carries_message else 'no'} message)" for kind in kinds
    )


def _closest(verdict: "NaturalVerdict") -> list[str]:
    close = [kind for kind, score in verdict.kinds.items() if score >= -CLEARLY]
    named = close[: 1 + _MOST_RIVALS]
    sentence = f"Of {len(verdict.kinds)} kinds of text tried, it is closest to {_named(verdict, named[:1])}"
    if len(close) > len(named):
        sentence += f", but {len(close) - 1} others are about as close, such as {_named(verdict, named[1:])}"
    elif named[1:]:
        sentence += f", but about as close to {_named(verdict, named[1:])}"
    if imitators := listed(kind for kind in named if kind in IMITATORS):
        return [
            f"{sentence}.",
            f"Closeness to {imitators}, designed to imitate the Voynich text, proves little.",
        ]
    return [f"{sentence}."]


def _oddities(verdict: "NaturalVerdict", odd: list[str]) -> list[str]:
    above_all = f"Above all, it has {listed([str(each) for each in verdict.drivers if each.key in odd][:2])}."
    closest = verdict.by_kind[next(iter(verdict.kinds))].reproduces
    if closest == odd:
        return [above_all, "The closest kind reproduces each chief oddity."]
    every = [kind for kind, each in verdict.by_kind.items() if each.reproduces == odd]
    others = f"; {_named(verdict, every)} can give each" if every else ", and no kind gives them all"
    return [
        above_all,
        f"The closest kind reproduces {len(closest)} of its {len(odd)} chief oddities{others}.",
    ]
