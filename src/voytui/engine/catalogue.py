"""The one description of the 29 measurements, which every view, report and help text draws on."""

from dataclasses import dataclass

FREQUENT_WORDS = 50


@dataclass(frozen=True)
class Description:
    key: str
    name: str
    meaning: str
    reading: str
    normalised: bool = True

    @property
    def symbol(self) -> str:
        return self.key.replace("gamma", "γ")

    @property
    def in_a_sentence(self) -> str:
        if self.key.startswith("m_"):
            return f"count of motif {self.key[-1]}"
        return self.name.lower().replace(", top 50", " of common words")

    @property
    def word_column(self) -> str:
        """The column of the word table that holds the evidence for this measurement."""
        if self.key.startswith("m_"):
            return "clustering" if MOTIFS[self.key][0][:3] in ("030", "120", "210", "300") else "degree"
        others = {"r": "degree", "d": "path_length", "B": "repeats", "gamma_s": "selectivity"}
        return (WORD_MEANS | others).get(self.key.rstrip("*"), "count")


WORD_MEANS = {"L": "path_length", "C": "clustering", "I": "intermittency", "k": "degree", "s": "selectivity"}

MOTIFS = {
    "m_A": ("210", "a↔b, b↔c, a→c"),
    "m_B": ("021U", "a→b←c"),
    "m_C": ("021C", "a→b→c"),
    "m_D": ("201", "a↔b↔c"),
    "m_E": ("021D", "a←b→c"),
    "m_F": ("120U", "a→b←c, a↔c"),
    "m_G": ("111U", "a↔b→c"),
    "m_H": ("030T", "a→b→c, a→c"),
    "m_I": ("120C", "a→b→c, a↔c"),
    "m_J": ("111D", "a↔b←c"),
    "m_K": ("030C", "a→b→c→a"),
    "m_L": ("300", "a↔b↔c↔a"),
    "m_M": ("120D", "a←b→c, a↔c"),
}


def _means(key: str, name: str, what: str, reading: str) -> tuple[Description, Description]:
    return (
        Description(key, name, f"{what}, averaged over all words.", reading),
        Description(f"{key}*", f"{name}, top 50", f"{what}, averaged over the 50 commonest words.", reading),
    )


_DESCRIPTIONS = (
    Description(
        "M",
        "Vocabulary",
        "The number of distinct words.",
        "Inflected languages have more. It grows with length, and shuffling cannot change it.",
        normalised=False,
    ),
    Description(
        "gamma_N",
        "Frequency exponent",
        "The exponent of the power law that word counts follow.",
        "Near 2 in most texts, shuffled or not. Higher means more rare words.",
        normalised=False,
    ),
    Description(
        "r",
        "Assortativity",
        "The correlation between the degrees of neighbouring words.",
        "The raw value is negative, as common words stand beside rare ones. X above 1: more so than by "
        "chance.",
    ),
    Description(
        "d",
        "Diameter",
        "The most steps between any two words, going from neighbour to neighbour.",
        "One run of rare words, such as a list of names, can set it. It says little alone.",
    ),
    *_means(
        "L",
        "Path length",
        "The mean number of steps from a word to every other",
        "X above 1: words keep to their own company, so the network is less compact than by chance.",
    ),
    *_means(
        "C",
        "Clustering",
        "The share of a word's neighbours that are also neighbours of each other",
        "X below 1 suggests grammar: two words that both follow 'the' seldom follow each other.",
    ),
    *_means(
        "I",
        "Intermittency",
        "How uneven the gaps between a word's occurrences are (for five or more)",
        "X above 1: words come in bursts, as when the topic or the scribe changes.",
    ),
    Description(
        "B",
        "Repeats",
        "The number of places where a word directly follows itself.",
        "Most languages avoid this, so X is far below 1. Above 1: words repeat more than by chance.",
    ),
    *_means(
        "k",
        "Degree",
        "The number of different words that stand beside a word",
        "X below 1: the same pairs of words recur, as set phrases do.",
    ),
    Description(
        "gamma_s",
        "Selectivity exponent",
        "How quickly highly selective words become rare.",
        "X below 1: more words are tied to a few neighbours than by chance.",
    ),
    *_means(
        "s",
        "Selectivity",
        "How often a word reuses the same neighbours",
        "X above 1: words are choosy about their neighbours.",
    ),
    *(
        Description(
            key,
            f"Motif {census}",
            f"Triples of words linked as {shape}, where a→b means that b follows a somewhere.",
            "X below 1: few pairs of words occur in both orders, as with a fixed word order."
            if "↔" in shape
            else "X far from 1: word order favours or avoids this pattern.",
        )
        for key, (census, shape) in MOTIFS.items()
    ),
)
MEASUREMENTS = {description.key: description for description in _DESCRIPTIONS}
