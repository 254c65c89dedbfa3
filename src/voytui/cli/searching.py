"""The command `search`."""

from typing import Any

import click

from voytui.cli import common
from voytui.cli.common import FILE, pick
from voytui.options import PART_KINDS, ReadingOptions, RunOptions
from voytui.report.formats import REPORT_FORMATS, TABLE_FORMATS


@click.command()
@click.argument("file", type=FILE)
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--by", metavar="KIND,...", help=f"Give rates by page, {', '.join(PART_KINDS)}. Section by default."
)
@click.option("--context", type=int, metavar="N", help="Words to show on each side of a match. 5 by default.")
@click.option("--top", type=int, metavar="N", help="List only the first N matches.")
@common.output_option
@common.format_option
@common.declared_options(RunOptions, ("seed",))
@common.reading_options
def search(file: str, query: tuple[str, ...], **options: Any) -> None:
    """Where a word, a phrase or a pattern such as '*edy' occurs, with its rate by section.

    * stands for any glyphs and ? for one, and /^ch.+y$ is a regular expression: put these in quotes, or the
    shell will read them. An output ending in .csv or .tex is the concordance.
    """
    from voytui.settings.memory import starred_words
    from voytui.studies import searches
    from voytui.text.loading import load

    write = common.reporter([file], (*REPORT_FORMATS, *TABLE_FORMATS))
    text = load(file, **pick(ReadingOptions, options))
    given = {name: options[name] for name in ("by", "context", "top", "seed") if options[name] is not None}
    found = searches.search(text, " ".join(query), starred=starred_words(text.sha256, text.path), **given)
    write(found)
