"""What the ciphers share that turn letters into letters by one step, and so need no table of values."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers.kind import Solution, Task
from voytui.ciphers.models import NgramModel, coded
from voytui.ciphers.sample import signs_of
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.reference.ngram_tables import CODES, base_letters, cells_of
from voytui.text.model import Text
from voytui.text.steps import stepped

MOST_SEARCHED = 1500
"""Letters. They fix any key that is sought."""
_ALPHABET_SIZES = range(12, 41)
_LEAST_LETTERS = 0.9
"""The share of the signs. Numbers and stops may stand among them."""


def is_in_letters(task: Task) -> bool:
    """Return whether the text is written in the letters of one alphabet, and a model is at hand."""
    signs = task.signs
    letters = alphabet_of(signs)
    count = signs.counts @ [glyph.lower() in letters for glyph in signs.glyphs]
    is_lettered = count >= _LEAST_LETTERS * signs.counts[FIRST_GLYPH:].sum()
    return bool(is_lettered and len(letters) in _ALPHABET_SIZES and task.models(spaced=False))


def alphabet_of(signs: Letters) -> list[str]:
    """Return the signs that are single letters, small and in order."""
    return sorted({sign for sign in map(str.lower, signs.glyphs) if len(sign) == 1 and sign.isalpha()})


def trigram_bits(codes: Ints, model: NgramModel) -> Floats:
    """Return each letter's bits. A letter that the model lacks is as dear as its rarest."""
    bits = -np.log2(model.trigrams.ravel()[cells_of(codes, 3)].clip(min=CODES**-3.0))
    return np.asarray(np.where(codes == OTHER, 2 * np.log2(CODES), bits))


def codes_of(glyphs: Iterable[str], model: NgramModel) -> Ints:
    """Return one of the model's codes for each glyph."""
    return np.array([(*coded(glyph, model), OTHER)[0] for glyph in glyphs])


def kept_step(task: Task, names: Collection[str]) -> str | None:
    """Return the step of an earlier key, if it has one of these names."""
    return next((step for step in task.steps if step.partition(" ")[0] in names), None)


def solutions_of(
    task: Task, cipher: str, step: str, step_bits: float, writing: str, keeps_words: bool
) -> Iterator[Solution]:
    """Yield the key that is this step alone: on the bare letters and, if it `keeps_words`, on the words."""
    forms = [("remove-spaces", step) if task.text.has_words else (step,)]
    if task.text.has_words and keeps_words:
        forms.append((step,))
    for steps in forms:
        signs = signs_of(stepped(task.text, steps))
        letters = {sign: sign.lower() for sign in signs.glyphs[FIRST_GLYPH:] if base_letters(sign)}
        pins = task.pins if step in task.steps else {}
        first = signs.codes[:MOST_SEARCHED]
        models = task.models(signs.has_spaces)
        bits = [trigram_bits(codes_of(signs.glyphs, model)[first], model).sum() for model in models]
        yield task.proven(
            cipher,
            {**letters, **pins},
            models[np.argmin(bits)],
            signs=signs,
            steps=steps,
            step_bits=step_bits + 1,
            key_bits=None if any(letters.get(sign) != pins[sign] for sign in pins) else 0,
            writing=writing,
        )


def bare_words(text: Text) -> list[str]:
    """Return a plain text's words as a cipher clerk would write them: small letters without accents."""
    return [word for word in map(base_letters, text.words) if word]


def unspaced_text(letters: Iterable[str]) -> Text:
    """Return a text of these letters, as one in groups of five is read."""
    return replace(Text.from_words(list(letters)), tokenising="characters")
