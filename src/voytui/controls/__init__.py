"""Control texts: what a known process, meaningful or not, looks like to the same measurements."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from voytui.controls.grille import grille
from voytui.controls.habits import Habits, eva_habits, learn_habits
from voytui.controls.markov import markov
from voytui.controls.random_spaces import random_spaces
from voytui.controls.self_citation import self_citation
from voytui.controls.substitution import substitution
from voytui.controls.verbose_cipher import verbose_cipher
from voytui.errors import VoytuiError
from voytui.options import CONTROL_KINDS
from voytui.samples import sample_path
from voytui.text.loading import load
from voytui.text.model import Text
from voytui.text.word_limit import MAX_WORDS

DEFAULT_WORDS = 10_000


def generate(
    kind: str,
    text: Text | None = None,
    *,
    words: int | None = None,
    seed: int = 0,
    plaintext: Text | None = None,
) -> Text:
    """A control text of this kind, the same for the same seed.

    `text` is what to rearrange or encipher (by default the English sample), or whose glyph habits to
    imitate (by default EVA's). The verbose cipher enciphers prose, and imitates any other text; then,
    or if `plaintext` is given, the message is `plaintext`.
    """
    if kind not in CONTROL_KINDS:
        raise VoytuiError(f"Unknown kind of control {kind!r}. The kinds are {', '.join(CONTROL_KINDS)}.")
    if words is not None and not 1 <= words <= MAX_WORDS:
        raise VoytuiError(f"--words must be from 1 to {MAX_WORDS:,}.")
    random, source = Random(seed), text or load(sample_path("compendium"))
    count = words or len(source)

    def habits() -> Habits:
        return learn_habits(text) if text else eva_habits()

    def cipher() -> list[str]:
        if text and text.tokenising == "prose" and not plaintext:
            return verbose_cipher(text, eva_habits(), words, random)
        return verbose_cipher(plaintext or load(sample_path("compendium")), habits(), words, random)

    makers: dict[str, Callable[[], list[str]]] = {
        "shuffle": lambda: random.sample(source.window(0, count).words, min(count, len(source))),
        "random-spaces": lambda: random_spaces(source, words, random),
        "markov": lambda: markov(source, count, random),
        "self-citation": lambda: self_citation(habits(), count if words or text else DEFAULT_WORDS, random),
        "grille": lambda: grille(habits(), count if words or text else DEFAULT_WORDS, random),
        "substitution": lambda: substitution(source.window(0, count), random),
        "verbose-cipher": cipher,
    }
    made = makers[kind]()
    if words and len(made) < words:
        raise VoytuiError(f"{source.name} gives only {len(made):,} words of {kind}. Lower --words.")
    name = f"{kind} of {text.name}" if text else kind
    groups = text.options.glyph_groups if text and kind != "substitution" else None
    control = Text.from_words(made, name, glyph_groups=groups)
    return replace(control, notes=(f"Generated with seed {seed}: {CONTROL_KINDS[kind]}.",))
