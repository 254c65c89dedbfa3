"""The kinds of control text, apart from their generators so that help can list them without numpy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Control:
    """A kind of control text. Its key is its one name, and that of its generator's module in `controls/`."""

    what: str
    """In plain words, to stand beside its name."""
    carries_message: bool = False
    generated: bool = True
    """False if its word statistics are still a plainly written text's."""
    imitates_voynich: bool = False
    credit: str = ""
    """The authors of the method, for a methods paragraph."""
    keeps_lines: bool = False


CONTROLS = {
    "shuffle": Control("words in random order"),
    "page-shuffle": Control("words shuffled within pages", keeps_lines=True),
    "line-shuffle": Control("words shuffled within lines", keeps_lines=True),
    "rare-shuffle": Control("rare words dealt at random", keeps_lines=True),
    "scraps": Control("runs of 2 to 5 words, shuffled"),
    "random-spaces": Control("letters in their order, with random spaces", carries_message=True),
    "markov": Control("a random walk over word pairs"),
    "long-markov": Control("a random walk over word triples"),
    "drifting-markov": Control("a random walk whose word pairs change"),
    "copying": Control("words and pairs copied from earlier ones"),
    "templates": Control("a few sentences, filled with random words"),
    "grammar": Control("a small grammar with a memory"),
    "self-citation": Control(
        "altered copies of earlier words", imitates_voynich=True, credit="Timm and Schinner (2020)"
    ),
    "grille": Control(
        "syllables read from a table through a grille", imitates_voynich=True, credit="Rugg (2004)"
    ),
    "misread": Control("5% of the letters misread", carries_message=True, generated=False),
    "substitution": Control("a glyph-for-glyph cipher", carries_message=True, generated=False),
    "homophones": Control("two or three glyphs for a letter", carries_message=True),
    "syllables": Control("syllables written as words", carries_message=True),
    "fillers": Control("null words among the real ones", carries_message=True),
    "sorted-abjad": Control("no vowels, and each word's letters sorted", carries_message=True),
    "scribe": Control("free spelling, abbreviation and slips", carries_message=True),
    "verbose-cipher": Control(
        "a word for each one or two letters",
        carries_message=True,
        imitates_voynich=True,
        credit="Greshko (2025)",
    ),
}
CONTROL_KINDS = {kind: control.what for kind, control in CONTROLS.items()}
