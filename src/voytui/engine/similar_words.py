"""Words that are one edit apart, and how near to each other they stand (after Timm and Schinner).

An edit changes, adds or drops one glyph: Levenshtein distance 1.
"""

from typing import TYPE_CHECKING

import numpy as np
import scipy

from voytui.arrays import ranges, ratio
from voytui.engine.alphabet import LONGEST_WORD, Alphabet
from voytui.errors import VoytuiError
from voytui.text.model import WORDS_PER_MADE_LINE, Text

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NETWORK_STATISTICS = {
    "similar_share": "Share of words with a similar word",
    "similar_degree": "Mean degree: similar words for each",
    "similar_component": "Share in the largest component",
}
LINE_DISTANCES = (0, 1, 2, 4, 8, 16, 32, 64)
_LINE_WORDS = (4, 20)
"""Lines of another mean length are list entries or paragraphs, and not lines of writing."""
_MOST_GLYPHS = 8_000_000
_MOST_LINKS = 20_000_000
"""Either takes about a gigabyte."""


def similar_network(alphabet: Alphabet) -> "csr_array":
    """By two word ids, whether the words are one edit apart. A word with an unreadable glyph has no link.

    Two words are linked if they fit one pattern with a wildcard for one glyph or none, as `chol` and `col`
    fit `c*ol`. So no two words are ever compared. A pattern is known by its Zobrist hash: the sum of a random
    number for each glyph at its place.
    """
    words = np.flatnonzero(alphabet.sound_counts)
    slots = alphabet.lengths[words] + 1
    _require_within(slots.sum() - len(words), _MOST_GLYPHS, "glyphs in its distinct words")
    word = np.repeat(words, slots)
    place = ranges(np.zeros_like(slots), slots)
    is_glyph = place < alphabet.lengths[word]
    glyph = alphabet.codes[(alphabet.starts[word] + place) * is_glyph]
    numbers = np.random.default_rng(0).integers(2**64, size=(LONGEST_WORD + 2, len(alphabet) + 1), dtype="u8")
    wildcard = numbers[place, -1]
    here = numbers[place, glyph] * is_glyph
    whole = np.repeat(np.add.reduceat(here, np.flatnonzero(place == 0)), slots)
    # An added glyph moves the rest of the word on by one place.
    moved = numbers[place + 1, glyph] * is_glyph - here
    moved_before = np.cumsum(moved) - moved
    moved_from_here = np.repeat(moved_before[~is_glyph], slots) - moved_before
    patterns = np.concatenate([(whole - here + wildcard)[is_glyph], whole + moved_from_here + wildcard])
    _, pattern, sizes = np.unique(patterns, return_inverse=True, return_counts=True)
    _require_within(int(sizes @ (sizes - 1)) // 2, _MOST_LINKS, "pairs of similar words")
    fits = scipy.sparse.csr_array(
        (np.ones(len(pattern), bool), (np.concatenate([word[is_glyph], word]), pattern)),
        shape=(alphabet.text.types, len(sizes)),
    )
    network: csr_array = fits @ fits.T > scipy.sparse.eye_array(alphabet.text.types, dtype=bool, format="csr")
    return network


def _require_within(count: int, most: int, what: str) -> None:
    if count > most:
        raise VoytuiError(f"The text has over {most:,} {what}. Read less of it, with --max-words.")


def has_own_lines(text: Text) -> bool:
    """Whether distances are counted in the text's lines, and not in lines of ten words."""
    return _LINE_WORDS[0] <= len(text) / len(text.line_starts) <= _LINE_WORDS[1]


def similar_word_statistics(text: Text, own_lines: bool = False) -> dict[str, float]:
    """Return `NETWORK_STATISTICS` over types, `decay_shuffled`, and `decay_N` for each of `LINE_DISTANCES`.

    `decay_shuffled` is the share of all pairs of running words that are the same or one edit apart, which is
    what shuffles have on average at any distance. `decay_N` is that share at N lines apart, divided by it.
    A text without words has none of these, nor has one whose network is too large.
    """
    alphabet = Alphabet.of(text)
    counts = alphabet.sound_counts
    if not text.has_words or counts.sum() < 2:
        return {}
    try:
        network = similar_network(alphabet)
    except VoytuiError:
        return {}
    degrees = network.sum(axis=1)[counts > 0]
    components = scipy.sparse.csgraph.connected_components(network, directed=False)[1]
    alike = network + scipy.sparse.eye_array(text.types, format="csr")
    shuffled = (counts @ (alike @ counts) - counts.sum()) / (counts.sum() * (counts.sum() - 1))
    found = {
        "similar_share": float(np.mean(degrees > 0)),
        "similar_degree": float(degrees.mean()),
        "similar_component": float(np.bincount(components).max() / len(degrees)),
        "decay_shuffled": float(shuffled),
    }
    line_of = np.arange(len(text)) // WORDS_PER_MADE_LINE
    if own_lines:
        line_of = np.unique(text.line_of, return_inverse=True)[1]
    words = scipy.sparse.csr_array(((counts[text.ids] > 0).astype(float), (line_of, text.ids)))
    sizes = words.sum(axis=1)
    alike_words = words @ alike
    for distance in LINE_DISTANCES:
        earlier = slice(max(len(sizes) - distance, 0))
        with_itself = 0 if distance else sizes.sum()
        pairs = sizes[earlier] @ sizes[distance:] - with_itself
        alike_pairs = (alike_words[earlier] * words[distance:]).sum() - with_itself
        found[f"decay_{distance}"] = float(ratio(alike_pairs, pairs * shuffled))
    return found
