"""A text as it would be under a guess: with glyphs replaced, or written in another way."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.model import Text
from voytui.text.replacing import replace_glyphs
from voytui.text.rules import Rules, format_rules, parse_rules, steps_in
from voytui.text.steps import stepped
from voytui.text.transforms import transformed
from voytui.text.word_limit import require_within_limit

_UNUSED_SHOWN = 8
_CODE = re.compile(r"⟨[^⟨⟩\s]+⟩")


def apply_rules(
    text: Text, rules: Rules | None = None, transform: str | Sequence[str] = (), steps: Sequence[str] = ()
) -> Text:
    """The text after a key's steps, with glyphs replaced, and then transformed.

    All rules act at once, so `{"a": "b", "b": "a"}` is a swap. Where two could match, the longer does.

    Parameters
    ----------
    text : Text
    rules : mapping, optional
        What is written, and what it becomes. `" "` is the word space and `""` nothing. `<start>qo` and
        `dy<end>` hold only at a word's edge. A code such as `⟨114⟩` becomes one glyph.
    transform : str or sequence of str
        Any of `drop-vowels`, `sort-letters`, `reverse`, `reverse-lines`, `abbreviate` and `remove-spaces`,
        applied in the order given.
    steps : sequence of str, optional
        What is done first, such as `vigenere lemon`. By default, the steps that were read with `rules`.

    Returns
    -------
    Text
        It keeps the lines of `text`, which is its `original`.

    Examples
    --------
    >>> import voytui
    >>> text = voytui.Text.from_words(["okaiin", "otaiin", "qokedy"])
    >>> merged = voytui.apply_rules(text, {"k": "t", "<start>q": ""})
    >>> merged.words, merged.original is text
    (['otaiin', 'otaiin', 'otedy'], True)
    >>> voytui.apply_rules(text, transform="drop-vowels").words
    ['kn', 'tn', 'qkdy']
    """
    names = ReadingOptions.of({"transform": transform}).listed("transform")
    steps = (steps,) if isinstance(steps, str) else tuple(steps) or steps_in(rules)
    if not (steps or rules or names):
        return text
    changed = text
    if steps:
        note = f"Took the key's steps: {', '.join(step.partition(' ')[0] for step in steps)}."
        changed = replace(stepped(text, steps), notes=(*text.notes, note))
    if rules:
        changed = _under_rules(changed, dict(rules))
    for name in names:
        changed = transformed(changed, name)
    require_within_limit(len(changed), text.name)
    # A step may count tokens, of which the text with whole compounds has fewer.
    unsplit = apply_rules(text.unsplit, rules, names) if text.unsplit and not steps else None
    return replace(changed, original=text, rules=dict(rules or {}), steps=steps, unsplit=unsplit)


def _under_rules(text: Text, rules: Rules) -> Text:
    is_text = all(isinstance(side, str) for rule in rules.items() for side in rule)
    if not is_text or "" in rules or parse_rules(format_rules(rules)) != rules:
        raise VoytuiError('Each rule must replace some glyphs by text on one line, as in {"k": "t"}.')
    codes = dict.fromkeys(_CODE.findall(" ".join(rules.values())))
    # With a line for each token, the new tokens' lines tell which old ones they came from.
    found = replace_glyphs(replace(text, glyphs=(*text.glyphs, *codes), line_of=np.arange(len(text))), rules)
    origins = found.tokens.line_of
    clear_text = [
        each._replace(position=int(origins.searchsorted(each.position))) for each in text.clear_text
    ]
    notes = [f"Applied {len(rules) - len(found.unused):,} of {len(rules):,} rules."]
    if found.unused:
        more = "…" if len(found.unused) > _UNUSED_SHOWN else ""
        notes.append(f"These rules matched nothing: {' '.join(found.unused[:_UNUSED_SHOWN])}{more}")
    if found.tokenising != text.tokenising:
        notes.append(f"Under the rules, the text is read as {found.tokenising}.")
    return text.retokenised(
        replace(found.tokens, line_of=text.line_of[origins]),
        tokenising=found.tokenising,
        glyphs=tuple(dict.fromkeys([*found.glyphs, *codes])),
        clear_text=tuple(clear_text),
        notes=(*text.notes, *notes),
    )
