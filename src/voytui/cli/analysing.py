"""The commands on one text: the app, `report`, `words` and `network`."""

import os
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from voytui.cli import common
from voytui.cli.common import FILE, OUTPUT, pick
from voytui.errors import VoytuiError
from voytui.options import ReadingOptions, RunOptions
from voytui.report.formats import ANALYSIS_FORMATS, NETWORK_FORMATS, format_of

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis


def _analysis(file: str, options: dict[str, Any]) -> "Analysis":
    from voytui.studies.cache import analyze_cached
    from voytui.text.loading import load

    run = RunOptions(**pick(RunOptions, options))
    with common.shown_progress() as progress:
        text = load(file, **pick(ReadingOptions, options))
        return analyze_cached(text, run, progress, use_cache=not options["no_cache"])


def _note_reading(analysis: "Analysis") -> None:
    """For outputs that have no place of their own for the reading notes."""
    from voytui.report.provenance import describe_text
    from voytui.studies.records import text_record

    common.note(
        " ".join(
            [f"{analysis.text.name}: {describe_text(text_record(analysis.text))}.", *analysis.text.notes]
        )
    )


@click.command("open")
@click.argument("files", nargs=-1, type=FILE)
@common.run_options
@common.cache_option
@common.reading_options
@click.pass_context
def open_app(context: click.Context, /, files: tuple[str, ...], **options: Any) -> None:
    """Open the app. If standard output is not a terminal, print the text report."""
    commands = getattr(context.find_root().command, "commands", ())
    if files and not os.path.lexists(files[0]) and (meant := get_close_matches(files[0], commands, 1, 0.8)):
        raise VoytuiError(f"{files[0]} does not exist. For the command, begin with `voytui {meant[0]}`.")
    if not sys.stdout.isatty():
        if not files:
            raise VoytuiError(
                "The app needs a terminal. Give a FILE to print its report, or see `voytui --help`."
            )
        for file in files:
            context.invoke(report, file=file, **options)
        return
    from voytui.tui import run_app

    typed = {
        name: value
        for name, value in options.items()
        if context.get_parameter_source(name) != ParameterSource.DEFAULT
    }
    context.exit(run_app(files, typed))


@click.command()
@click.argument("file", type=FILE)
@common.output_option
@common.format_option
@click.option(
    "--figure",
    metavar="NAME",
    default="keywords",
    show_default=True,
    help="The figure for an .svg, .pdf or .png output, such as strips, pages, h2, zipf or a measurement's "
    "key. A wrong name lists them all.",
)
@click.option(
    "--table",
    metavar="NAME",
    default="measurements",
    show_default=True,
    help="The table for a .csv or .tex output, such as words, languages, laws or amancio. A wrong name lists "
    "them all.",
)
@click.option(
    "--star", multiple=True, metavar="WORD", help="List this word too, beside those starred in the app."
)
@common.run_options
@common.cache_option
@common.reading_options
def report(file: str, figure: str, table: str, star: tuple[str, ...], **options: Any) -> None:
    """The whole analysis: verdicts, keywords, measurements, laws and layout."""
    from voytui.report.plots import figure_maker
    from voytui.report.tables import table_maker
    from voytui.settings.memory import starred_words

    write = common.reporter([file], ANALYSIS_FORMATS)
    # A wrong name is refused before the work.
    figure_maker(figure)
    table_maker(table)
    analysis = _analysis(file, options)
    if missing := [word for word in star if word not in analysis.text.index]:
        raise VoytuiError(
            f"{analysis.text.name} has no word {missing[0]!r} to star. See `voytui words` for its spelling."
        )
    write(analysis, starred={*star, *starred_words(analysis.text.sha256, analysis.text.path)})


@click.command()
@click.argument("file", type=FILE)
@common.output_option
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the first N rows.")
@click.option(
    "--order", type=click.Choice(["omega", "information", "count"]), default="omega", show_default=True
)
@common.run_options
@common.cache_option
@common.reading_options
def words(file: str, output: Path | None, top: int | None, order: str, **options: Any) -> None:
    """CSV with a row for each word, keywords first."""
    from voytui.report.as_csv import to_csv
    from voytui.report.word_table import word_table

    format_of(output, ["csv"], "csv")
    write = common.destination(output, [file])
    analysis = _analysis(file, options)
    _note_reading(analysis)
    write(to_csv(word_table(analysis.words).take(analysis.words.ranked(order)[:top])))


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=OUTPUT, required=True, help="A .graphml or .gexf file.")
@common.force_option
@click.option("--similar", is_flag=True, help="Join words that are one edit apart, not adjacent ones.")
@common.run_options
@common.cache_option
@common.reading_options
def network(file: str, output: Path, similar: bool, **options: Any) -> None:
    """The word network, with the word measures as attributes."""
    from voytui.report.as_network import to_network

    format = format_of(output, NETWORK_FORMATS)
    write = common.destination(output, [file])
    analysis = _analysis(file, options)
    _note_reading(analysis)
    write(to_network(analysis.words, format, similar))
