"""The naturalness verdict in sentences, which claim no more than was measured."""

from collections.abc import Sequence
from dataclasses import dataclass

from voytui.display import listed
from voytui.models.natural.model import CLEARLY, Answer
from voytui.models.natural.nearest import UNDATED, Nearest
from voytui.options import CONTROLS
from voytui.reference.samples import NATURAL
from voytui.verdicts.wording import KIND_PHRASES, p_phrase

_OPENINGS = {
    "compatible": "Its words are used as in real texts",
    "borderline": "Its words are used in a way that is unusual for a real text",
    "incompatible": "Its words are not used as in real texts",
}
_MOST_RIVALS = 2
_GENRE_NAMES = {
    "book": "novels and other books",
    "encyclopedia": "encyclopedias",
    "herbal": "herbals",
    "chronicle": "chronicles",
    "list": "lists",
    "treatise": "treatises",
}


@dataclass(frozen=True)
class Driver:
    key: str
    name: str
    z: float


@dataclass(frozen=True)
class Finding:
    answer: Answer
    p: float
    distance: float
    kinds: dict[str, float]
    nearest: Nearest
    drivers: list[Driver]
    windows: Sequence[Answer]
    borrowed: bool


def summary_of(finding: Finding) -> str:
    sentences = [
        f"{_OPENINGS[finding.answer]}.",
        _kinds(finding),
        _nearest(finding.nearest) if finding.answer == "compatible" else _differences(finding.drivers),
        f"It lies {finding.distance:.1f} times as far from the centre of real texts as a typical one "
        f"({p_phrase(finding.p)}).",
    ]
    if len(set(finding.windows)) > 1:
        sentences.append(f"Its windows disagree: {', '.join(finding.windows)}.")
    if finding.borrowed:
        sentences.append("The real texts are the shipped ones, as your reference has too few.")
    return " ".join(sentences)


def _kinds(finding: Finding) -> str:
    close = [kind for kind, score in finding.kinds.items() if score >= -CLEARLY]
    # Real text is named whenever it is among the rivals.
    rivals = sorted(close[1:], key=lambda kind: kind != NATURAL)[:_MOST_RIVALS]
    sentence = f"Of the kinds of text tried, it is closest to {KIND_PHRASES[close[0]]}"
    if rivals:
        sentence += f", but about as close {listed(f'to {KIND_PHRASES[kind]}' for kind in rivals)}"
    sentence += "." if finding.answer == "compatible" else "; it may be none of them."
    imitators = [kind for kind, control in CONTROLS.items() if control.imitates_voynich]
    if finding.answer != "compatible" and set(close) & set(imitators):
        sentence += (
            f" Some generators ({', '.join(imitators)}) were designed to imitate the Voynich text, so "
            "closeness to them is weak evidence about that text."
        )
    return sentence


def _nearest(nearest: Nearest) -> str:
    genres = [_GENRE_NAMES.get(each.name, each.name) for each in nearest.genres[:2]]
    period = nearest.periods[0].name
    dated = (
        "" if period == UNDATED else f", most often written {'' if period[0].isalpha() else 'from '}{period}"
    )
    text = nearest.texts[0]
    return (
        f"In word statistics it is most like {', then '.join(genres)}{dated}; the nearest is "
        f"“{text.title}” ({', '.join(filter(None, (text.language, text.period)))})."
    )


def _differences(drivers: list[Driver]) -> str:
    first, second = (f"the {each.name} is {'higher' if each.z > 0 else 'lower'}" for each in drivers[:2])
    return f"Above all, {first} than in real texts, and {second}."
