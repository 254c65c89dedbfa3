"""The one description of the 29 measurements, which every view, report and help text draws on."""

from dataclasses import dataclass, replace

FREQUENT_WORDS = 50
WORD_MEANS = {"L": "path_length", "C": "clustering", "I": "intermittency", "k": "degree", "s": "selectivity"}


@dataclass(frozen=True)
class Motif:
    """A way for three words to be linked. An arc `ab` means that b follows a somewhere in the text."""

    census: str
    """Its name in the triad census."""
    arcs: tuple[str, ...]
    name: str

    @property
    def links(self) -> dict[str, str]:
        """The arrow between each two words that are linked, reading round from a to b to c to a."""
        arrows = {(True, True): "↔", (True, False): "→", (False, True): "←"}
        ways = {pair: (pair in self.arcs, pair[::-1] in self.arcs) for pair in ("ab", "bc", "ca")}
        return {pair: arrows[way] for pair, way in ways.items() if way in arrows}

    @property
    def is_closed(self) -> bool:
        return "ca" in self.links

    @property
    def shape(self) -> str:
        """Drawn on one line, as in `a→b→c→a`."""
        return "a" + "".join(arrow + pair[1] for pair, arrow in self.links.items())


MOTIFS = {
    "m_A": Motif("210", ("ab", "ba", "bc", "cb", "ac"), "Trios in most orders"),
    "m_B": Motif("021U", ("ab", "cb"), "Two words before one"),
    "m_C": Motif("021C", ("ab", "bc"), "Chains of three"),
    "m_D": Motif("201", ("ab", "ba", "bc", "cb"), "Two reversible pairs"),
    "m_E": Motif("021D", ("ba", "bc"), "Two words after one"),
    "m_F": Motif("120U", ("ab", "cb", "ac", "ca"), "Pairs with one follower"),
    "m_G": Motif("111U", ("ab", "ba", "bc"), "Pairs that lead on"),
    "m_H": Motif("030T", ("ab", "bc", "ac"), "Chains with a short cut"),
    "m_I": Motif("120C", ("ab", "bc", "ac", "ca"), "Pairs with a detour"),
    "m_J": Motif("111D", ("ab", "ba", "cb"), "Pairs that are led into"),
    "m_K": Motif("030C", ("ab", "bc", "ca"), "Loops of three"),
    "m_L": Motif("300", ("ab", "ba", "bc", "cb", "ac", "ca"), "Trios in any order"),
    "m_M": Motif("120D", ("ba", "bc", "ac", "ca"), "Pairs with one leader"),
}


@dataclass(frozen=True, kw_only=True)
class Description:
    key: str
    name: str
    """What it means, short enough for a column."""
    in_a_sentence: str
    """To follow "a high" or "the"."""
    term: str
    """What the literature calls it."""
    meaning: str
    reading: str
    word_column: str
    """The column of the word table that holds the evidence for it."""
    normalised: bool = True

    @property
    def symbol(self) -> str:
        return self.key.replace("gamma", "γ")


def _means(key: str, name: str, phrase: str, term: str, what: str, reading: str) -> list[Description]:
    over_all = Description(
        key=key,
        name=name,
        in_a_sentence=phrase.format(words="words"),
        term=term,
        meaning=f"{what}, averaged over all words.",
        reading=reading,
        word_column=WORD_MEANS[key],
    )
    over_commonest = replace(
        over_all,
        key=f"{key}*",
        name=f"{name}, top {FREQUENT_WORDS}",
        in_a_sentence=phrase.format(words="common words"),
        term=f"{term}, top {FREQUENT_WORDS}",
        meaning=f"{what}, averaged over the {FREQUENT_WORDS} commonest words.",
    )
    return [over_all, over_commonest]


def _motif(key: str, motif: Motif) -> Description:
    if "↔" in motif.shape:
        reading = "Below its shuffles: few pairs of words occur in both orders, as with a fixed word order."
    else:
        reading = "Far from its shuffles: word order favours or avoids this pattern."
    return Description(
        key=key,
        name=motif.name,
        in_a_sentence=f"count of {motif.name.lower()} ({motif.shape})",
        term=f"Motif {key[-1]}, triad {motif.census}",
        meaning=f"Three words linked as {motif.shape}, where a→b means that b follows a somewhere.",
        reading=reading,
        word_column="clustering" if motif.is_closed else "degree",
    )


_DESCRIPTIONS = (
    Description(
        key="M",
        name="Different words",
        in_a_sentence="number of different words",
        term="Vocabulary",
        meaning="The number of distinct words.",
        reading="Inflected languages have more. It grows with length, and shuffling cannot change it.",
        word_column="count",
        normalised=False,
    ),
    Description(
        key="gamma_N",
        name="Weight of rare words",
        in_a_sentence="weight of rare words",
        term="Frequency exponent",
        meaning="The exponent of the power law that word counts follow.",
        reading="Near 2 in most texts, shuffled or not. Higher means more rare words.",
        word_column="count",
        normalised=False,
    ),
    Description(
        key="r",
        name="Common beside rare",
        in_a_sentence="tendency of common words to stand beside rare ones",
        term="Assortativity",
        meaning="The correlation between how many neighbours a word has and how many its neighbours have.",
        reading="Above its shuffles: common words stand beside rare ones more than by chance.",
        word_column="degree",
    ),
    Description(
        key="d",
        name="Farthest two words",
        in_a_sentence="distance between the farthest two words",
        term="Diameter",
        meaning="The most steps between any two words, going from neighbour to neighbour.",
        reading="One run of rare words, such as a list of names, can set it. It says little alone.",
        word_column="path_length",
    ),
    *_means(
        "L",
        "Steps apart",
        "number of steps from {words} to all others",
        "Path length",
        "The mean number of steps from a word to every other",
        "Above its shuffles: words keep to their own company.",
    ),
    *_means(
        "C",
        "Linked neighbours",
        "tendency of the neighbours of {words} to meet each other",
        "Clustering",
        "The share of a word's neighbours that are also neighbours of each other",
        "Below its shuffles suggests grammar: two words that both follow 'the' seldom follow each other.",
    ),
    *_means(
        "I",
        "Bursts",
        "tendency of {words} to come in bursts",
        "Intermittency",
        "How uneven the gaps between a word's occurrences are (for five or more)",
        "Above its shuffles: words come in bursts, as when the topic or the scribe changes.",
    ),
    Description(
        key="B",
        name="Doubled words",
        in_a_sentence="number of doubled words",
        term="Repeated bigrams",
        meaning="The number of places where a word directly follows itself.",
        reading="Most languages avoid this, and lie far below their shuffles.",
        word_column="repeats",
    ),
    *_means(
        "k",
        "Neighbours",
        "variety in the neighbours of {words}",
        "Degree",
        "The number of different words that stand beside a word",
        "Below its shuffles: the same pairs of words recur, as set phrases do.",
    ),
    Description(
        key="gamma_s",
        name="Rarity of set phrases",
        in_a_sentence="rarity of set phrases",
        term="Selectivity exponent",
        meaning="How quickly words that keep to a few neighbours become rare.",
        reading="Below its shuffles: more words are tied to a few neighbours than by chance.",
        word_column="selectivity",
    ),
    *_means(
        "s",
        "Same company",
        "tendency of {words} to keep the same company",
        "Selectivity",
        "How often a word reuses the same neighbours",
        "Above its shuffles: words are choosy about their neighbours.",
    ),
    *(_motif(key, motif) for key, motif in MOTIFS.items()),
)
MEASUREMENTS = {description.key: description for description in _DESCRIPTIONS}
