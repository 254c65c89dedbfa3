"""Set the search its task: from what the user knows, or to test the user's own rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import log2

from voytui.ciphers.bits import saving
from voytui.ciphers.key import Key
from voytui.ciphers.kind import Crib, Task
from voytui.ciphers.kinds import kinds
from voytui.ciphers.library import Library
from voytui.ciphers.sample import can_be_pinned, checked_pins, is_code, signs_of, with_pinned_groups
from voytui.ciphers.search import Found, search
from voytui.errors import VoytuiError
from voytui.options import TRANSFORMS
from voytui.progress import Progress
from voytui.reference.letters import FIRST_GLYPH
from voytui.text.model import Text
from voytui.text.steps import stepped

_PLAIN_STEPS = (*TRANSFORMS, "backwards", "clear")
"""These leave a cipher of the same kind. Any other step belongs to one kind, which must pay for it."""
_BITS_A_LETTER = log2(26)


def task_for(
    text: Text,
    library: Library,
    *,
    language: str | None = None,
    pins: Mapping[str, str] | None = None,
    cribs: Sequence[Crib] = (),
    start: Key | None = None,
    steps: Sequence[str] = (),
    wide: bool = False,
    progress: Progress | None = None,
) -> Task:
    """Return the task of searching a text around what is known. `steps` are those that the pins follow."""
    steps = tuple(step for step in steps or (start.steps if start else ()) if not _is_plain(step))
    checked = checked_pins(text, pins or {})
    return Task(
        text if steps else with_pinned_groups(text, checked),
        library,
        language=library.language_named(language) if language else None,
        pins=checked,
        cribs=cribs,
        steps=steps,
        start={glyph: letter for glyph, letter in start.letters.items() if not is_code(letter)}
        if start
        else {},
        wide=wide,
        progress=progress or Progress(),
    )


def checked_kinds(named: str | Iterable[str]) -> list[str]:
    """Return the kinds of cipher in a list, or in one string with commas."""
    names = [name.strip().lower() for each in _several(named) for name in each.split(",") if name.strip()]
    for name in names:
        if name not in kinds():
            raise VoytuiError(f"--cipher cannot be {name!r}: it must be one of {', '.join(kinds())}.")
    return names


def parsed_cribs(typed: str | Iterable[str]) -> list[Crib]:
    """Return cribs from `TEXT` or `TEXT@N`, where the first sign is number 1.

    >>> parsed_cribs(["kill", "I like@1"])
    [Crib(plain='kill', position=None), Crib(plain='i like', position=0)]
    """
    cribs = []
    for each in _several(typed):
        found = re.fullmatch(r"([^@]*\w[^@]*)(?:@([1-9]\d{0,8}))?", each.strip())
        if not found:
            raise VoytuiError(
                f"--crib cannot be {each!r}: give plain text, or TEXT@N with a sign's number from 1."
            )
        cribs.append(Crib(found[1].lower(), int(found[2]) - 1 if found[2] else None))
    return cribs


def _several(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _is_plain(step: str) -> bool:
    return step.partition(" ")[0] in _PLAIN_STEPS


def before_rules(text: Text) -> tuple[Text, list[str], list[str]]:
    """Return the text that a text's rules are pins on, the steps that gave it, and those still to come."""
    if not text.original:
        return text, [], []
    done = [*filter(_is_plain, text.steps), *text.options.listed("transform")]
    return stepped(text.original, done), done, [step for step in text.steps if not _is_plain(step)]


def rules_tested(text: Text, library: Library, progress: Progress) -> Found | str:
    """Return how a text reads under its rules as they stand. No other key is sought.

    Rules that give each sign one value are measured as any key is. For others, the text that they give must
    be shorter in a language than in none, by more than the rules take to state.
    """
    unchanged = {sign: sign for sign in signs_of(text).glyphs[FIRST_GLYPH:]}
    task = task_for(
        text, library, pins={each: each for each in unchanged if can_be_pinned(each)}, progress=progress
    )
    found = search(task, ["substitution"])
    if isinstance(found, str) or not task.best:
        return found
    best = task.best
    written, _, steps = before_rules(text)
    if all(map(can_be_pinned, text.rules)) and not text.options.transform:
        signs = signs_of(with_pinned_groups(stepped(written, steps), checked_pins(written, text.rules)))
        pins = {sign: sign for sign in signs.glyphs[FIRST_GLYPH:] if can_be_pinned(sign)} | dict(text.rules)
        as_key = task_for(written, library, pins=pins, steps=steps, progress=progress)
        proof = search(as_key, () if steps else ["substitution"])
        if not isinstance(proof, str):
            return replace(found, key=replace(found.key, bits=proof.key.bits, cipher=proof.key.cipher))
    stated = _BITS_A_LETTER * sum(max(1, len(new)) for new in text.rules.values())
    bits = saving(best.signs, best.signs.glyphs, best.model, stated) - task.naming_bits(best.model)
    return replace(found, key=replace(found.key, bits=bits))
