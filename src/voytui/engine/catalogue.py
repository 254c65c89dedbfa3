"""The one description of the 29 measurements, which every view, report and help text draws on.

They are those of Amancio et al. (2013), and each goes by its standard term.
"""

from dataclasses import dataclass, replace

FREQUENT_WORDS = 50
"""How many of the commonest words a starred mean, such as I*, covers. The number is the paper's."""
WORD_MEANS = {"L": "path_length", "C": "clustering", "I": "intermittency", "k": "degree", "s": "selectivity"}


@dataclass(frozen=True)
class Motif:
    """A way for three words to be linked. An arc `ab` means that b follows a somewhere in the text."""

    census: str
    """Its name in the triad census."""
    arcs: tuple[str, ...]

    @property
    def links(self) -> dict[str, str]:
        """The arrow between each two words that are linked, reading round from a to b to c to a."""
        arrows = {(True, True): "↔", (True, False): "→", (False, True): "←"}
        ways = {pair: (pair in self.arcs, pair[::-1] in self.arcs) for pair in ("ab", "bc", "ca")}
        return {pair: arrows[way] for pair, way in ways.items() if way in arrows}

    @property
    def is_closed(self) -> bool:
        """Whether all three pairs are linked."""
        return "ca" in self.links

    @property
    def shape(self) -> str:
        """Drawn on one line, as in `a→b→c→a`."""
        return "a" + "".join(arrow + pair[1] for pair, arrow in self.links.items())


MOTIFS = {
    "m_A": Motif("210", ("ab", "ba", "bc", "cb", "ac")),
    "m_B": Motif("021U", ("ab", "cb")),
    "m_C": Motif("021C", ("ab", "bc")),
    "m_D": Motif("201", ("ab", "ba", "bc", "cb")),
    "m_E": Motif("021D", ("ba", "bc")),
    "m_F": Motif("120U", ("ab", "cb", "ac", "ca")),
    "m_G": Motif("111U", ("ab", "ba", "bc")),
    "m_H": Motif("030T", ("ab", "bc", "ac")),
    "m_I": Motif("120C", ("ab", "bc", "ac", "ca")),
    "m_J": Motif("111D", ("ab", "ba", "cb")),
    "m_K": Motif("030C", ("ab", "bc", "ca")),
    "m_L": Motif("300", ("ab", "ba", "bc", "cb", "ac", "ca")),
    "m_M": Motif("120D", ("ba", "bc", "ac", "ca")),
}


@dataclass(frozen=True, kw_only=True)
class Description:
    """What one measurement is called, and what it means."""

    key: str
    name: str
    """Its standard term."""
    meaning: str
    """Its definition in plain words, to stand beneath the name."""
    reading: str
    """What a high or a low value suggests."""
    word_column: str
    """The column of the word table that holds the evidence for it."""
    normalised: bool = True
    """Whether it is given as a multiple of its value in shuffled copies."""

    @property
    def symbol(self) -> str:
        """As the paper writes it."""
        return self.key.replace("gamma", "γ")

    @property
    def in_a_sentence(self) -> str:
        """The name, to follow "a high" or "the"."""
        return self.name[0].lower() + self.name[1:]


def _means(key: str, name: str, what: str, reading: str) -> list[Description]:
    over_all = Description(
        key=key,
        name=name,
        meaning=f"{what}, averaged over all words.",
        reading=reading,
        word_column=WORD_MEANS[key],
    )
    over_commonest = replace(
        over_all,
        key=f"{key}*",
        name=f"{name}, top {FREQUENT_WORDS}",
        meaning=f"{what}, averaged over the {FREQUENT_WORDS} commonest words.",
    )
    return [over_all, over_commonest]


def _motif(key: str, motif: Motif) -> Description:
    if "↔" in motif.shape:
        reading = "Real texts lie far below their shuffles, as few pairs occur in both orders. More is freer."
    else:
        reading = "If far from its shuffles, word order favours or avoids this pattern."
    return Description(
        key=key,
        name=f"Motif {key[-1]} (triad {motif.census})",
        meaning=f"Three words linked as {motif.shape}, where a→b means that b follows a somewhere.",
        reading=reading,
        word_column="clustering" if motif.is_closed else "degree",
    )


_DESCRIPTIONS = (
    Description(
        key="M",
        name="Vocabulary size",
        meaning="The number of distinct words.",
        reading="Inflected languages have more. It grows with length, and shuffling cannot change it.",
        word_column="count",
        normalised=False,
    ),
    Description(
        key="gamma_N",
        name="Frequency exponent",
        meaning="The exponent of the power law that word counts follow.",
        reading="Near 2 in most texts, shuffled or not. Higher means more rare words.",
        word_column="count",
        normalised=False,
    ),
    Description(
        key="r",
        name="Assortativity",
        meaning="The correlation between how many neighbours a word has and how many its neighbours have.",
        reading="If above its shuffles, common words stand beside rare ones more than by chance.",
        word_column="degree",
    ),
    Description(
        key="d",
        name="Diameter",
        meaning="The most steps between any two words, going from neighbour to neighbour.",
        reading="One run of rare words, such as a list of names, can set it. It says little alone.",
        word_column="path_length",
    ),
    *_means(
        "L",
        "Path length",
        "The mean number of steps from a word to every other",
        "If above its shuffles, words keep to their own company.",
    ),
    *_means(
        "C",
        "Clustering",
        "The share of a word's neighbours that are also neighbours of each other",
        "Grammar puts it below its shuffles: two words that both follow 'the' seldom follow each other.",
    ),
    *_means(
        "I",
        "Intermittency",
        "How uneven the gaps between a word's occurrences are (for five or more)",
        "If above its shuffles, words come in bursts, as when the topic or the scribe changes.",
    ),
    Description(
        key="B",
        name="Repeated bigrams",
        meaning="The number of places where a word directly follows itself.",
        reading="Most languages avoid this, and lie far below their shuffles. A few reduplicate.",
        word_column="repeats",
    ),
    *_means(
        "k",
        "Degree",
        "The number of different words that stand beside a word",
        "If below its shuffles, the same pairs of words recur, as set phrases do.",
    ),
    Description(
        key="gamma_s",
        name="Selectivity exponent",
        meaning="How quickly words that keep to a few neighbours become rare.",
        reading="If below its shuffles, more words are tied to a few neighbours than by chance.",
        word_column="selectivity",
    ),
    *_means(
        "s",
        "Selectivity",
        "How often a word reuses the same neighbours",
        "If above its shuffles, words are choosy about their neighbours.",
    ),
    *(_motif(key, motif) for key, motif in MOTIFS.items()),
)
MEASUREMENTS = {description.key: description for description in _DESCRIPTIONS}
