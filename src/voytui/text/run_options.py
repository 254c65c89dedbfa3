"""The options of an analysis, declared like the reading options."""

from dataclasses import dataclass

from voytui.text.options import check_options, option


@dataclass(frozen=True)
class RunOptions:
    shuffles: int = option("Shuffled copies to compare with.", 10, kind=int, minimum=1, maximum=100_000, metavar="N")
    seed: int = option("Seed of every random choice.", 0, kind=int, minimum=0, metavar="S")
    null: str = option("Shuffle only within these units.", "text", choices=("text", "section", "page", "line"))
    jobs: int | None = option("Cores to use. All by default.", kind=int, minimum=1, maximum=1024, metavar="N")
    reference: str | None = option("A reference made by `voytui reference build`.", metavar="PATH")
    power_law_p: bool = option("Test both power laws on 1,000 synthetic sets.", False, kind=bool)

    def __post_init__(self) -> None:
        check_options(self)
