"""The commands on a text's make-up: `glyphs` and `pages`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from voytui.cli import common
from voytui.cli.common import FILE, Command, pick
from voytui.options import ReadingOptions, RunOptions


def table_option(*names: str) -> Callable[[Command], Command]:
    """Return the decorator for `--table`, which chooses among these for a .csv or .tex output."""
    help = "The table for a .csv or .tex output. The first by default."
    return click.option("--table", type=click.Choice(names), help=help)


def figure_option(*names: str) -> Callable[[Command], Command]:
    """Return the decorator for `--figure`, which chooses among these for an .svg, .pdf or .png output."""
    help = "The figure for an .svg, .pdf or .png output. The first by default."
    return click.option("--figure", type=click.Choice(names), help=help)


@click.command()
@click.argument("file", type=FILE)
@common.output_option
@common.format_option
@table_option("glyphs", "similar")
@figure_option("pairs", "decay")
@common.declared_options(RunOptions, ("seed", "reference"))
@common.reading_options
def glyphs(file: str, **options: Any) -> None:
    """Glyphs, how words are built from them, and words that are one edit apart."""
    from voytui.studies.glyph_study import study_glyphs
    from voytui.text.loading import load

    write = common.reporter([file])
    text = load(file, **pick(ReadingOptions, options))
    write(study_glyphs(text, **pick(RunOptions, options)))


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--clusters", type=int, metavar="N", help="How many groups to make. By default the text decides."
)
@common.output_option
@common.format_option
@table_option("pages", "similarity", "bifolios", "topics")
@figure_option("pages", "information")
@common.declared_options(RunOptions, ("seed",))
@common.reading_options
def pages(file: str, clusters: int | None, **options: Any) -> None:
    """Where the text changes, which pages and bifolios are alike, and its topics."""
    from voytui.studies.page_study import study_pages, with_similarity_of
    from voytui.text.loading import parse
    from voytui.text.source import read_source

    write = common.reporter([file])
    reading = ReadingOptions.of(pick(ReadingOptions, options))
    source = read_source(file, reading.encoding)
    study = study_pages(parse(source, reading), clusters=clusters, **pick(RunOptions, options))
    if reading.pages and options["table"] == "similarity":
        whole = parse(source, replace(reading, pages=None, max_words=None))
        study = with_similarity_of(study_pages(whole), study)
    write(study)
