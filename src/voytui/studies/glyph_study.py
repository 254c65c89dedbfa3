"""`study_glyphs`: a text's glyphs, and how its words are built from them."""

from dataclasses import dataclass, field, replace

import numpy as np

from voytui.arrays import defined
from voytui.engine.affixes import Side, commonest_affixes
from voytui.engine.alphabet import Alphabet
from voytui.engine.glyph_pairs import link_bits, place_counts
from voytui.engine.shuffles import shuffled
from voytui.engine.vowels import beats_chance
from voytui.engine.word_structure import WordStructure
from voytui.files import PathLike
from voytui.options import RunOptions
from voytui.reference.store import Reference, load_reference
from voytui.studies.records import RunRecord, TextRecord, seeded_record, text_record
from voytui.studies.similar_words import Beside, Decay, similar_words
from voytui.studies.study import Study
from voytui.text.model import Text
from voytui.verdicts.structure import StructureRanges, structure_ranges

_AFFIX_LENGTHS = (2, 3)
_AFFIXES = 10
_LEAST_CONTACTS = 20
"""A glyph with fewer neighbours in all shows too little alternation to be called a vowel or not."""
_SHUFFLES = 3
_WORDS_FOR_ONE_SHUFFLE = 20_000


@dataclass(frozen=True)
class GlyphUse:
    glyph: str
    count: int
    first: int
    """The tokens that it starts. One that is this glyph alone counts here and in `last`."""
    last: int
    inside: int
    alone: int
    vowel: bool | None
    """Whether it behaves as one. None if it is too rare to tell, or if no glyphs clearly alternate."""


@dataclass(frozen=True)
class GlyphPair:
    before: str
    after: str
    count: int
    expected: float
    """If each glyph were as likely after any other."""


@dataclass(frozen=True)
class Affix:
    glyphs: tuple[str, ...]
    tokens: int
    types: int


@dataclass(frozen=True)
class WordLength:
    length: int
    tokens: int
    types: int


@dataclass(frozen=True)
class Slot:
    glyphs: tuple[str, ...]
    filled: float
    """The share of the fitting words that fill it."""


@dataclass(frozen=True)
class Slots:
    order: list[Slot]
    coverage: float
    """The share of readable tokens that fit."""
    type_coverage: float


@dataclass(frozen=True)
class Link:
    """Bits that a word's last glyph tells of the next word's first."""

    bits: float
    shuffled_bits: float | None
    """With the words of each line shuffled."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GlyphStudy(Study):
    """What `study_glyphs` finds. Each field is a key of the JSON. A text without words has only pairs."""

    run: RunRecord
    text: TextRecord
    has_words: bool
    glyphs: list[GlyphUse]
    """The commonest first."""
    pairs: list[GlyphPair]
    """Among the 60 commonest glyphs, the commonest pair first."""
    beginnings: list[Affix]
    endings: list[Affix]
    lengths: list[WordLength]
    slots: Slots | None
    link: Link | None
    real_texts: StructureRanges
    similar_words: dict[str, Beside] = field(default_factory=dict)
    """Of the network of words one edit apart. An analysis leaves this and `decay` to `study_glyphs`."""
    decay: Decay | None = None


def study_glyphs(
    text: Text, *, seed: int = RunOptions.seed, reference: PathLike | Reference | None = None
) -> GlyphStudy:
    """Count a text's glyphs, find how its words are built, and set that against real texts.

    Parameters
    ----------
    text : Text
        What counts as one glyph follows its `glyph_groups`.
    seed : int
        Of the shuffles that the link between words is compared with.
    reference : path or Reference, optional
        The real texts. By default the shipped ones.

    Returns
    -------
    GlyphStudy

    Examples
    --------
    >>> import voytui
    >>> found = voytui.study_glyphs(voytui.load(voytui.sample_path("compendium")))
    >>> [each.glyph for each in found.glyphs if each.vowel][:5]
    ['e', 'a', 'o', 'i', 'u']
    """
    against = load_reference(reference)
    study = glyph_study(Alphabet.of(text), RunOptions(seed=seed).seed, against)
    network, decay = similar_words(text, against)
    return replace(study, similar_words=network, decay=decay)


def glyph_study(alphabet: Alphabet, seed: int, reference: Reference) -> GlyphStudy:
    """The part of `study_glyphs` that every analysis has: all but similar words."""
    text = alphabet.text
    structure = WordStructure(alphabet)
    own_reference = None if reference.name == "shipped" else reference.name
    return GlyphStudy(
        sources=[*text.sources, *filter(None, [own_reference])],
        run=seeded_record(text, seed),
        text=text_record(text),
        has_words=alphabet.has_words,
        glyphs=_uses(structure),
        pairs=_pairs(structure),
        beginnings=_affixes(alphabet, "beginning"),
        endings=_affixes(alphabet, "ending"),
        lengths=_lengths(structure) if alphabet.has_words else [],
        slots=_slots(structure),
        link=_link(structure, seed),
        real_texts=structure_ranges(structure, reference),
    )


def _uses(structure: WordStructure) -> list[GlyphUse]:
    alphabet = structure.alphabet
    alone, opening, inside, closing = place_counts(alphabet, alphabet.text.counts)
    pairs = structure.legible_pairs
    vowels: list[bool | None] = [None] * len(alphabet)
    if beats_chance(pairs, structure.vowels):
        for rank in np.flatnonzero(pairs.sum(axis=0) + pairs.sum(axis=1) >= _LEAST_CONTACTS):
            vowels[rank] = bool(structure.vowels[rank])
    counts = [each.tolist() for each in (alphabet.counts, opening + alone, closing + alone, inside, alone)]
    return list(map(GlyphUse, alphabet.glyphs, *counts, vowels))


def _pairs(structure: WordStructure) -> list[GlyphPair]:
    table = structure.pairs
    glyphs = structure.alphabet.glyphs
    before, after = np.nonzero(structure.legible_pairs)
    counts = table[before, after]
    expected = table.sum(axis=1)[before] * (table.sum(axis=0)[after] / max(table.sum(), 1))
    return [
        GlyphPair(glyphs[before[pair]], glyphs[after[pair]], int(counts[pair]), float(expected[pair]))
        for pair in np.argsort(-counts, kind="stable").tolist()
    ]


def _affixes(alphabet: Alphabet, side: Side) -> list[Affix]:
    return [
        Affix(tuple(alphabet.glyphs[code] for code in codes), int(tokens), int(types))
        for length in _AFFIX_LENGTHS
        for codes, tokens, types in zip(*commonest_affixes(alphabet, side, length, _AFFIXES), strict=True)
    ]


def _lengths(structure: WordStructure) -> list[WordLength]:
    alphabet = structure.alphabet
    types = np.bincount(alphabet.lengths[alphabet.sound_counts > 0])
    return [
        WordLength(length, int(tokens), int(types[length]))
        for length, tokens in enumerate(structure.length_counts)
        if length
    ]


def _slots(structure: WordStructure) -> Slots | None:
    alphabet = structure.alphabet
    found = structure.slots
    if found is None:
        return None
    order = [
        Slot(tuple(alphabet.glyphs[code] for code in slot), float(filled))
        for slot, filled in zip(found.slots, found.filled, strict=True)
    ]
    return Slots(order, found.coverage, float(found.fits.sum() / np.count_nonzero(alphabet.sound_counts)))


def _link(structure: WordStructure, seed: int) -> Link | None:
    if "link_bits" not in structure.statistics:
        return None
    text = structure.alphabet.text
    shuffles = 1 if len(text) >= _WORDS_FOR_ONE_SHUFFLE else _SHUFFLES
    by_chance = [
        link_bits(structure.alphabet, shuffled(text.ids, text.line_of, seed, number))
        for number in range(shuffles)
    ]
    return Link(structure.statistics["link_bits"], defined(np.mean(by_chance)))
