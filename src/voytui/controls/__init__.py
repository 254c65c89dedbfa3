"""Control texts: what a known process, meaningful or not, looks like to the same measurements.

Each kind in `control_kinds.CONTROLS` has a module of its name here, with `make(request) -> list[str]`. It
may also have `vary(request, other) -> Request`, to say how a reference's control is made from a real text.
"""

from dataclasses import replace
from importlib import import_module
from random import Random
from types import ModuleType

from voytui.control_kinds import CONTROLS
from voytui.controls.request import Request
from voytui.errors import VoytuiError
from voytui.text.model import Text
from voytui.text.word_limit import MAX_WORDS

GENERATED = tuple(kind for kind, control in CONTROLS.items() if control.generated)
"""The kinds that the naturalness verdict compares a text with."""


def generate(
    kind: str,
    text: Text | None = None,
    *,
    words: int | None = None,
    seed: int = 0,
    plaintext: Text | None = None,
) -> Text:
    """Make a control text: the output of a known process, the same for the same seed.

    Parameters
    ----------
    kind : str
        One of the kinds that `voytui generate --help` lists.
    text : Text, optional
        What to rearrange or encipher (by default the English sample), or whose glyph habits to imitate
        (by default EVA's). The verbose cipher enciphers prose, and imitates any other text.
    words : int, optional
        How many words. By default, what `text` gives.
    seed : int
        The seed of every random choice.
    plaintext : Text, optional
        The verbose cipher's message, when `text` is to be imitated.

    Returns
    -------
    Text

    Examples
    --------
    >>> text = Text.from_words("one two three four".split())
    >>> sorted(generate("shuffle", text).words)
    ['four', 'one', 'three', 'two']
    """
    if kind not in CONTROLS:
        raise VoytuiError(f"Unknown kind of control {kind!r}. The kinds are {', '.join(CONTROLS)}.")
    if words is not None and not 1 <= words <= MAX_WORDS:
        raise VoytuiError(f"--words must be from 1 to {MAX_WORDS:,}.")
    request = Request(text, words, Random(seed), plaintext)
    made = _module(kind).make(request)[:words]
    if words and len(made) < words:
        raise VoytuiError(f"{request.source.name} gives only {len(made):,} words of {kind}. Lower --words.")
    name = f"{kind} of {text.name}" if text else kind
    groups = text.options.glyph_groups if text and kind != "substitution" else None
    control = Text.from_words(made, name, glyph_groups=groups)
    if CONTROLS[kind].keeps_lines:
        control = replace(control, line_of=request.source.line_of[: len(made)], lines=request.source.lines)
    return replace(control, notes=(f"Generated with seed {seed}: {CONTROLS[kind].what}.",))


def control_from(text: Text, kind: str, words: int, seed: int) -> Text:
    """A reference's control of at most this length, made from a real text. Odd seeds give another variant."""
    module = _module(kind)
    request = Request(text, words, Random(seed))
    if hasattr(module, "vary"):
        request = module.vary(request, bool(seed % 2))
    return Text.from_words(module.make(request)[:words], kind)


def _module(kind: str) -> ModuleType:
    return import_module(f"{__name__}.{kind.replace('-', '_')}")
