"""The kinds of control text, by name. Loads no numpy, so that the commands can list them at once."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Control:
    """A kind of control text. Its generator is the module of its name in `controls/`."""

    what: str
    phrase: str
    """Its name in a sentence."""
    generated: bool = True
    """False if what it makes is still a real text."""
    imitates_voynich: bool = False
    keeps_lines: bool = False


CONTROLS = {
    "shuffle": Control("words in random order", "shuffled words"),
    "page-shuffle": Control("words shuffled within pages", "text shuffled within pages", keeps_lines=True),
    "line-shuffle": Control("words shuffled within lines", "text shuffled within lines", keeps_lines=True),
    "random-spaces": Control("letters in their order, with random spaces", "letters with random spaces"),
    "markov": Control("a random walk over word pairs", "a random walk over word pairs"),
    "long-markov": Control("a random walk over word triples", "a random walk over word triples"),
    "drifting-markov": Control("a random walk whose word pairs change", "a random walk with topics"),
    "copying": Control("words and pairs copied from earlier ones", "random copying of earlier words"),
    "self-citation": Control("altered copies of earlier words", "self-citation", imitates_voynich=True),
    "grille": Control("syllables read from a table through a grille", "grille text", imitates_voynich=True),
    "misread": Control("5% of the letters misread", "a misread text", generated=False),
    "substitution": Control("a glyph-for-glyph cipher", "a simple cipher", generated=False),
    "verbose-cipher": Control(
        "a word for each one or two letters", "a verbose cipher", imitates_voynich=True
    ),
}
CONTROL_KINDS = {kind: control.what for kind, control in CONTROLS.items()}
