"""A text as it would be under a guess: with glyphs replaced, or written in another way."""

from collections.abc import Sequence
from dataclasses import replace

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.model import Text
from voytui.text.replacing import replace_glyphs
from voytui.text.rules import Rules, format_rules, parse_rules
from voytui.text.transforms import transformed
from voytui.text.word_limit import require_within_limit

_UNUSED_SHOWN = 8


def apply_rules(text: Text, rules: Rules | None = None, transform: str | Sequence[str] = ()) -> Text:
    """The text with glyphs replaced, and then transformed.

    All rules act at once, so `{"a": "b", "b": "a"}` is a swap. Where two could match, the longer does.

    Parameters
    ----------
    text : Text
    rules : mapping, optional
        What is written, and what it becomes. `" "` is the word space and `""` nothing. `<start>qo` and
        `dy<end>` hold only at a word's edge.
    transform : str or sequence of str
        Any of `drop-vowels`, `sort-letters`, `reverse`, `reverse-lines`, `abbreviate` and `remove-spaces`,
        applied in the order given.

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
    if not (rules or names):
        return text
    changed = _under_rules(text, rules) if rules else text
    for name in names:
        changed = transformed(changed, name)
    require_within_limit(len(changed), text.name)
    unsplit = text.unsplit and apply_rules(text.unsplit, rules, names)
    return replace(changed, original=text, rules=dict(rules or {}), unsplit=unsplit)


def _under_rules(text: Text, rules: Rules) -> Text:
    is_text = all(isinstance(side, str) for rule in rules.items() for side in rule)
    if not is_text or "" in rules or parse_rules(format_rules(rules)) != rules:
        raise VoytuiError('Each rule must replace some glyphs by text on one line, as in {"k": "t"}.')
    found = replace_glyphs(text, rules)
    notes = [f"Applied {len(rules) - len(found.unused):,} of {len(rules):,} rules."]
    if found.unused:
        more = "…" if len(found.unused) > _UNUSED_SHOWN else ""
        notes.append(f"These rules matched nothing: {' '.join(found.unused[:_UNUSED_SHOWN])}{more}")
    if found.tokenising != text.tokenising:
        notes.append(f"Under the rules, the text is read as {found.tokenising}.")
    return text.retokenised(
        found.tokens, tokenising=found.tokenising, glyphs=found.glyphs, notes=(*text.notes, *notes)
    )
