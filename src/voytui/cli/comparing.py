"""`voytui compare`, whose arguments may fall into sides that each have their own reading options."""

from dataclasses import dataclass
from typing import Any

import click
from click.core import ParameterSource

from voytui.cli import common
from voytui.cli.common import FILE, pick
from voytui.cli.structure import figure_option, table_option
from voytui.control_kinds import CONTROL_KINDS
from voytui.options import FILE_OPTIONS, PART_KINDS, ReadingOptions, RunOptions

_VERSUS = "--vs"
_EXAMPLES = """\b
voytui compare ZL3b-n.txt --section herbal --by currier
voytui compare ZL3b-n.txt --by currier,hand --figure h2 -o h2.svg
voytui compare ZL3b-n.txt mine.txt yours.txt --control grille
voytui compare ZL3b-n.txt --currier B --vs latin.txt --transform drop-vowels
voytui compare ZL3b-n.txt --quire 13 --vs --quire 20
"""


@dataclass(frozen=True)
class _Side:
    files: tuple[str, ...]
    reading: dict[str, Any]


class _WithSides(click.Command):
    """Passes `sides` in place of the files and the reading options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        stretches = _cut_at_versus(args)
        left = super().parse_args(ctx, args)
        sides: list[_Side] = []
        named = None
        for stretch in [] if ctx.resilient_parsing else stretches:
            side = self._side(ctx, stretch)
            if side.files:
                named = side
            elif named:
                side = _Side(named.files[-1:], named.reading | side.reading)
            else:
                raise click.UsageError(f"Give a FILE before the first {_VERSUS}.", ctx)
            sides.append(side)
        ctx.params["sides"] = sides
        return left

    def _side(self, ctx: click.Context, args: list[str]) -> _Side:
        own = click.Context(self, ctx.parent, ctx.info_name, resilient_parsing=True)
        super().parse_args(own, args)
        typed = {
            name: value
            for name, value in own.params.items()
            if own.get_parameter_source(name) == ParameterSource.COMMANDLINE
        }
        return _Side(typed.get("files") or (), pick(ReadingOptions, typed))


def _cut_at_versus(args: list[str]) -> list[list[str]]:
    """After `--` everything is a file's name."""
    stretches: list[list[str]] = [[]]
    for word in args:
        if word == _VERSUS and "--" not in stretches[-1]:
            stretches.append([])
        else:
            stretches[-1].append(word)
    return stretches


@click.command(cls=_WithSides, epilog=_EXAMPLES)
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option(
    _VERSUS,
    is_flag=True,
    expose_value=False,
    help="Start another side, with its own reading options. With no FILE, it is the last file again, with "
    "these options changed.",
)
@click.option("--by", metavar="KIND,...", help=f"Compare a transliteration's parts: {', '.join(PART_KINDS)}.")
@click.option(
    "--control",
    multiple=True,
    type=click.Choice(list(CONTROL_KINDS)),
    metavar="KIND",
    help="Add a control made from the first file. `voytui generate --help` lists the kinds.",
)
@click.option(
    "--language", multiple=True, metavar="CODE", help="Add a reference language, such as lat or Latin."
)
@common.output_option
@common.format_option
@table_option("pairs", "ranking", "markers", "measurements", "parts")
@figure_option("distances", "pairs", "glyphs", "words", "h1", "h2", "h3", "length")
@common.study_options
@common.cache_option
@common.reading_options
def compare(
    files: tuple[str, ...],
    sides: list[_Side],
    by: str | None,
    control: tuple[str, ...],
    language: tuple[str, ...],
    no_cache: bool,
    **options: Any,
) -> None:
    """How far apart texts are, or the parts of one. Ranks the others by their distance from the first."""
    from voytui.studies import comparison
    from voytui.studies.comparison.sides import load_together

    write = common.reporter([*files, *(side.reading.get(name) for side in sides for name in FILE_OPTIONS)])
    texts = [text for side in sides for text in load_together(side.files, ReadingOptions(**side.reading))]
    with common.shown_progress() as progress:
        result = comparison.compare(
            texts,
            by=by,
            controls=control,
            languages=language,
            **pick(RunOptions, options),
            use_cache=not no_cache,
            progress=progress,
        )
    write(result)
