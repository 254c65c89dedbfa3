"""From the codes that a search ends with, to what a `Key` says of the user's own glyphs."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.models.keys.key import Key, KeyEntry, Reversal
from voytui.models.keys.sample import Sample
from voytui.models.keys.spelling_model import SpellingModel
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters, letters_in, unaccented
from voytui.text.model import Text

_READABLE_FROM = 0.9
"""A text is readable if, with no key, it fits this nearly as well as under the best."""
_LEAST_SHARE_OF_FURTHER_SIGNS = 0.1
_READ_FOR_DIRECTION = 4000


def entries_of(
    sample: Sample, pins: Mapping[str, str], letters: list[str], codes: Ints, confidences: Floats
) -> list[KeyEntry]:
    counts = dict(
        zip(sample.written.glyphs[FIRST_GLYPH:], sample.written.counts[FIRST_GLYPH:].tolist(), strict=True)
    )
    free = sample.free_glyphs()
    entries = []
    for glyph in dict.fromkeys([*counts, *pins]):
        count = counts.get(glyph, 0)
        parts = [free.get(part, OTHER) for part in letters_in(glyph)]
        if glyph in pins:
            entries.append(KeyEntry(glyph, pins[glyph], count, None))
        elif OTHER in codes[parts]:
            entries.append(KeyEntry(glyph, None, count, 0.0))
        else:
            letter = unicodedata.normalize("NFC", "".join(letters[code] for code in codes[parts]))
            entries.append(KeyEntry(glyph, letter, count, float(confidences[parts].prod())))
    return entries


def has_many_signs(text: Letters, codes: Ints) -> bool:
    """The search for many signs also finds keys with one."""
    commonest = np.zeros(codes.max() + 1, int)
    np.maximum.at(commonest, codes, text.counts)
    return bool(commonest.sum() < (1 - _LEAST_SHARE_OF_FURTHER_SIGNS) * len(text))


def _as_written(glyphs: Sequence[str], model: SpellingModel) -> Ints:
    """The key that leaves each glyph as the letter that it looks like."""
    code_of = {letter: code for code, letter in enumerate(model.letters)}
    forms = [(glyph.lower(), unaccented(glyph.lower()) if glyph.isalpha() else glyph) for glyph in glyphs]
    return np.array([code_of.get(lower, code_of.get(bare, OTHER)) for lower, bare in forms])


def needs_no_key(text: Letters, model: SpellingModel, codes: Ints) -> bool:
    return (
        model.fit(text, _as_written(text.glyphs, model)).triples
        >= _READABLE_FROM * model.fit(text, codes).triples
    )


def best_way_round(key: Key, text: Text, model: SpellingModel) -> Key:
    """Glyph pairs cannot tell whether each word, each line or the whole was turned round. Triples can."""

    def gain(turned: Key) -> float:
        glyphs, codes = np.unique(list(turned.reading(part)), return_inverse=True)
        reading = Letters.ranked(codes, glyphs.tolist())
        reading = reading if model.spaced else reading.unspaced()
        return model.gain(reading, _as_written(reading.glyphs, model))

    part = text.window(0, _READ_FOR_DIRECTION)
    ways: list[Reversal] = ["text", "lines", "words"] if text.has_words else ["text", "lines"]
    return max((replace(key, reversal=way) for way in ways), key=gain)
