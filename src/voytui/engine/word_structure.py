"""How words are built, as statistics that survive any renaming of the glyphs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voytui.arrays import Bools, Ints, ratio
from voytui.engine.affixes import Side, commonest_affixes
from voytui.engine.alphabet import Alphabet
from voytui.engine.glyph_pairs import link_bits, mutual_information, pair_counts, place_counts
from voytui.engine.slots import SlotOrder, slot_order
from voytui.engine.vowels import alternation, vowels_of
from voytui.text.model import Text

STRUCTURE_STATISTICS = {
    "place_bits": "Information of place in the word, bits",
    "follow_bits": "Information of a glyph on the next, bits",
    "vowel_share": "Share of glyphs that behave as vowels",
    "vowel_alternation": "Share of pairs with just one vowel",
    "top_beginnings": "Share of the 10 commonest beginnings",
    "top_endings": "Share of the 10 commonest endings",
    "word_length": "Glyphs in a word",
    "word_length_spread": "Spread of word lengths",
    "slot_coverage": "Share of words that fit the slots",
    "slot_rigidity": "How far glyphs keep one order in words",
    "link_bits": "Information across a word space, bits",
}
_TOP_AFFIXES = 10
_AFFIX_LENGTH = 2


def structure_statistics(text: Text) -> dict[str, float]:
    """Return each of `STRUCTURE_STATISTICS` that is defined for the text."""
    return WordStructure(Alphabet.of(text)).statistics


@dataclass(frozen=True, eq=False)
class WordStructure:
    alphabet: Alphabet

    @cached_property
    def pairs(self) -> Ints:
        return pair_counts(self.alphabet)

    @cached_property
    def legible_pairs(self) -> Ints:
        """`pairs` without the pooled rare glyphs, and with none for the unreadable one."""
        legible = self.alphabet.legible[: len(self.pairs) - 1]
        return np.asarray(self.pairs[:-1, :-1] * np.outer(legible, legible))

    @cached_property
    def vowels(self) -> Bools:
        return vowels_of(self.legible_pairs)

    @cached_property
    def slots(self) -> SlotOrder | None:
        return slot_order(self.alphabet)

    @cached_property
    def length_counts(self) -> Ints:
        """Tokens of each length, from 0."""
        sound = np.flatnonzero(self.alphabet.sound_counts)
        return np.bincount(self.alphabet.lengths[sound], self.alphabet.sound_counts[sound]).astype(int)

    @cached_property
    def statistics(self) -> dict[str, float]:
        found = {"follow_bits": mutual_information(self.pairs)}
        if self.vowels.any():
            counts = self.alphabet.counts[: len(self.vowels)]
            found["vowel_share"] = counts[self.vowels].sum() / counts.sum()
            found["vowel_alternation"] = alternation(self.legible_pairs, self.vowels)
        if self.alphabet.has_words and self.length_counts.any():
            found |= self._word_statistics()
        return {key: float(found[key]) for key in STRUCTURE_STATISTICS if np.isfinite(found.get(key, np.nan))}

    def _word_statistics(self) -> dict[str, float]:
        alphabet = self.alphabet
        lengths = np.arange(len(self.length_counts))
        mean = float(np.average(lengths, weights=self.length_counts))
        return {
            "place_bits": mutual_information(place_counts(alphabet, alphabet.sound_counts)),
            "top_beginnings": self._affix_share("beginning"),
            "top_endings": self._affix_share("ending"),
            "word_length": mean,
            "word_length_spread": np.sqrt(np.average((lengths - mean) ** 2, weights=self.length_counts)),
            "slot_coverage": self.slots.coverage if self.slots else np.nan,
            "slot_rigidity": self.slots.rigidity if self.slots else np.nan,
            "link_bits": link_bits(alphabet, alphabet.text.ids),
        }

    def _affix_share(self, side: Side) -> float:
        tokens = commonest_affixes(self.alphabet, side, _AFFIX_LENGTH, _TOP_AFFIXES)[1]
        return float(ratio(tokens.sum(), self.length_counts[_AFFIX_LENGTH + 1 :].sum()))
