"""The choices that an analysis offers, declared where an interface can read them without numpy."""

from dataclasses import dataclass

from voytui.text.options import check_options, option

PART_KINDS = ("currier", "hand", "section")
CONTROL_KINDS = {
    "shuffle": "words in random order",
    "random-spaces": "letters in their order, with spaces put in at random",
    "markov": "a random walk over word pairs",
    "self-citation": "altered copies of earlier words",
    "grille": "syllables read from a table through a grille",
    "substitution": "a glyph-for-glyph cipher",
    "verbose-cipher": "a cipher that writes a word for each one or two letters",
}


@dataclass(frozen=True)
class RunOptions:
    shuffles: int = option(
        "Shuffled copies to compare with.", 10, kind=int, minimum=1, maximum=100_000, metavar="N"
    )
    seed: int = option("Seed of every random choice.", 0, kind=int, minimum=0, metavar="S")
    null: str = option(
        "Shuffle only within these units.", "text", choices=("text", "section", "page", "line")
    )
    jobs: int | None = option("Cores to use. All by default.", kind=int, minimum=1, maximum=1024, metavar="N")
    reference: str | None = option("A reference made by `voytui reference build`.", metavar="PATH")
    power_law_p: bool = option("Test both power laws on 1,000 synthetic sets.", False, kind=bool)

    def __post_init__(self) -> None:
        check_options(self)
