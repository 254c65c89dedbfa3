"""What a generator is asked for."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np

from voytui.controls.habits import Habits, eva_habits, learn_habits
from voytui.samples import sample_path
from voytui.text.glyphs import glyphs_of
from voytui.text.loading import load
from voytui.text.model import Text

DEFAULT_WORDS = 10_000


@dataclass(frozen=True)
class Request:
    text: Text | None
    words: int | None
    random: Random
    plaintext: Text | None = None

    @cached_property
    def source(self) -> Text:
        """The text to rearrange or encipher."""
        return self.text or english_sample()

    @property
    def count(self) -> int:
        """How many words to take from the source."""
        return self.words or len(self.source)

    @property
    def count_to_invent(self) -> int:
        return self.count if self.words or self.text else DEFAULT_WORDS

    @property
    def habits(self) -> Habits:
        return learn_habits(self.text) if self.text else eva_habits()

    def numpy_random(self) -> np.random.Generator:
        """Return a generator for arrays, seeded from `random`."""
        return np.random.default_rng(self.random.getrandbits(64))

    def glyphs_by_word(self) -> list[tuple[str, ...]]:
        """Return the source's words as glyphs: a quarter more than `count`, as a generator may lose some."""
        text = self.source.window(0, self.count * 5 // 4 + 10)
        spelt = list(map(tuple, map(glyphs_of(text).findall, text.vocabulary)))
        return [spelt[word] for word in text.ids.tolist()]


def english_sample() -> Text:
    """Return the bundled compendium, which stands in where no source or message is given."""
    return load(sample_path("compendium"))


def own_or_eva_habits(request: Request, other: bool) -> Request:
    """Half of a reference's imitations follow the real text's glyph habits, and half EVA's."""
    return request if other else replace(request, text=None)
