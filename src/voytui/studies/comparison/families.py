"""The statistics that a distance is made of, in families that each count once.

None depends on which glyph is which.
"""

from dataclasses import dataclass

from voytui.engine.catalogue import MEASUREMENTS, MOTIFS


@dataclass(frozen=True)
class Family:
    title: str
    in_a_sentence: str
    features: dict[str, str]
    """Each one's key in a profile, and its name."""
    needs_words: bool = False


def _measurements(*keys: str) -> dict[str, str]:
    return {key: MEASUREMENTS[key].in_a_sentence for key in keys}


FAMILIES = {
    "spelling": Family(
        "Spelling",
        "spelling",
        {
            "h1": "glyph entropy (h1)",
            "h2": "conditional entropy (h2)",
            "h3": "conditional entropy (h3)",
            "alphabet": "size of the alphabet in use",
            "doubled": "doubled glyphs",
            "h_first": "entropy of first glyphs",
            "h_last": "entropy of last glyphs",
            "prefixed": "words that are another with a glyph before it",
            "suffixed": "words that are another with a glyph after it",
            "alternation": "runs of vowels or of consonants",
            "asymmetry": "glyph pairs that go one way only",
        },
        needs_words=True,
    ),
    "lengths": Family(
        "Lengths",
        "the lengths of words",
        {
            "length": "length of words",
            "length_sd": "spread of word lengths",
            "type_length": "length of distinct words",
            "frequent_length": "length of common words",
        },
        needs_words=True,
    ),
    "variety": Family(
        "Variety",
        "the variety of words",
        {
            "M": "number of distinct words",
            "hapax": "share of hapax legomena (words used once)",
            "top1": "share of the commonest word",
            "top10": "share of the 10 commonest words",
            "top50": "share of the 50 commonest words",
        },
    ),
    "order": Family(
        "Order",
        "word order",
        {
            **_measurements("r", "L", "L*", "C", "C*", "k", "k*", "s", "s*", "gamma_s", "B"),
            "triples_recur": "recurring phrases of three words",
            "length_lag1": "likeness of neighbouring words' lengths",
            "link": "what a word's end tells of the next word's start",
            "same_first": "neighbouring words that start alike",
            "same_last": "neighbouring words that end alike",
        },
    ),
    "motifs": Family("Motifs", "patterns of three words", _measurements(*MOTIFS)),
    "bursts": Family(
        "Intermittency",
        "intermittency",
        {
            **_measurements("I", "I*"),
            "same_first_nearby": "nearby words that start alike",
            "same_last_nearby": "nearby words that end alike",
        },
    ),
}
