"""The naturalness verdict in sentences, which claim no more than was measured."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats
from voytui.control_kinds import CONTROLS
from voytui.display import listed
from voytui.models.natural.kinds import CLEARLY, Kind
from voytui.models.natural.model import DOUBT_SHARES, Answer
from voytui.models.natural.nearest import NearText
from voytui.reference.samples import NATURAL
from voytui.verdicts.wording import p_phrase, percent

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


@dataclass(frozen=True)
class Finding:
    """The fields of `NaturalVerdict` that its sentences rest on."""

    answer: Answer
    near: Answer | None
    p: float
    p_is_limit: bool
    real_texts: int
    distance: float
    kinds: dict[str, float]
    by_kind: dict[str, Kind]
    drivers: list[Driver]
    nearest: list[NearText]


def what_is(kind: str) -> str:
    return "plainly written real text" if kind == NATURAL else CONTROLS[kind].what


def brief_of(finding: Finding) -> str:
    texts = f"{finding.real_texts:,} real texts"
    if finding.answer == "compatible":
        sure = f"It was compared with {texts}, but a hoax of an untried kind could pass too"
    elif finding.p_is_limit:
        sure = f"It is more extreme than all {texts} compared, but a disguised message can be so too"
    else:
        sure = f"About one real text in {1 / finding.p:.0f} is as extreme, and a disguised message can be"
    near = f"; it is nearly {finding.near}" if finding.near else ""
    return f"{_OPENINGS[finding.answer]} {sure}{near}."


def summary_of(finding: Finding, odd: list[str], ranks: Floats) -> str:
    """Return the summary. `ranks` are the score's and the distance's, and the one that gave p comes first."""
    names = ["a classifier's score", f"its distance from real texts, {finding.distance:.1f} times the usual"]
    first, second = np.argsort(ranks / DOUBT_SHARES, kind="stable").tolist()
    p = f"p ≤ {finding.p:.2g}" if finding.p_is_limit else p_phrase(finding.p)
    sentences = [
        _OPENINGS[finding.answer],
        f"By {names[first]}, {_rank(ranks[first], f'{finding.real_texts:,} real texts')} ({p}).",
        f"By {names[second]}, {_rank(ranks[second], 'those')}.",
    ]
    if finding.near:
        sentences.append(f"It lies near the line, and could as well be {finding.near}.")
    if finding.answer == "compatible":
        sentences.append(f"The nearest is “{finding.nearest[0].title}”. An untried generator could pass too.")
        return " ".join(sentences + ([] if finding.kinds[NATURAL] == 0 else _closest(finding)))
    sentences += _closest(finding)
    if odd:
        sentences += _oddities(finding, odd)
    return " ".join([*sentences, "It may be none of these kinds, and may still have a meaning."])


def _rank(share: float, texts: str) -> str:
    return f"{percent(share)} of {texts} are as extreme" if share else f"it is more extreme than all {texts}"


def _named(finding: Finding, kinds: list[str]) -> str:
    return listed(
        f"{kind} ({'with a' if finding.by_kind[kind].carries_message else 'no'} message)" for kind in kinds
    )


def _closest(finding: Finding) -> list[str]:
    close = [kind for kind, score in finding.kinds.items() if score >= -CLEARLY]
    named = close[: 1 + _MOST_RIVALS]
    sentence = f"Of {len(finding.kinds)} kinds of text tried, it is closest to {_named(finding, named[:1])}"
    if len(close) > len(named):
        sentence += f", but {len(close) - 1} others are about as close, such as {_named(finding, named[1:])}"
    elif named[1:]:
        sentence += f", but about as close to {_named(finding, named[1:])}"
    if imitators := listed(kind for kind in named if kind in IMITATORS):
        return [
            f"{sentence}.",
            f"Closeness to {imitators}, designed to imitate the Voynich text, proves little.",
        ]
    return [f"{sentence}."]


def _oddities(finding: Finding, odd: list[str]) -> list[str]:
    above_all = f"Above all, it has {listed([str(each) for each in finding.drivers if each.key in odd][:2])}."
    closest = finding.by_kind[next(iter(finding.kinds))].reproduces
    if closest == odd:
        return [above_all, "The closest kind reproduces each chief oddity."]
    every = [kind for kind, each in finding.by_kind.items() if each.reproduces == odd]
    others = f"; {_named(finding, every)} can give them all" if every else ", and no kind gives them all"
    return [
        above_all,
        f"The closest kind reproduces {len(closest)} of its {len(odd)} chief oddities{others}.",
    ]
