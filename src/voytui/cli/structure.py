"""The commands on a text's make-up: `glyphs` and `pages`."""

from pathlib import Path
from typing import Any

import click

from voytui.cli import common
from voytui.cli.common import FILE, pick
from voytui.options import ReadingOptions, RunOptions
from voytui.report.formats import FIGURE_FORMATS, REPORT_FORMATS, TABLE_FORMATS, format_of

_FORMATS = (*REPORT_FORMATS, *TABLE_FORMATS, *FIGURE_FORMATS)


@click.command()
@click.argument("file", type=FILE)
@common.output_option
@common.format_option
@common.declared_options(RunOptions, ("seed", "reference"))
@common.reading_options
def glyphs(file: str, output: Path | None, format: str | None, **options: Any) -> None:
    """Glyphs, and how words are built from them.

    An output ending in .csv or .tex is the table of glyphs, and one in .svg, .pdf or .png the map of pairs.
    """
    from voytui.report.export import render
    from voytui.studies.glyph_study import study_glyphs
    from voytui.text.loading import load

    format = format or format_of(output, _FORMATS, "text")
    write = common.destination(output, [file])
    text = load(file, **pick(ReadingOptions, options))
    write(render(study_glyphs(text, **pick(RunOptions, options)), format))


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--clusters", type=int, metavar="N", help="How many groups to make. By default the text decides."
)
@common.output_option
@common.format_option
@common.declared_options(RunOptions, ("seed",))
@common.reading_options
def pages(file: str, clusters: int | None, output: Path | None, format: str | None, **options: Any) -> None:
    """Where the text changes, and which pages are alike.

    An output ending in .csv or .tex is the table of pages, and one in .svg, .pdf or .png their map.
    """
    from voytui.report.export import render
    from voytui.studies.page_study import study_pages
    from voytui.text.loading import load

    format = format or format_of(output, _FORMATS, "text")
    write = common.destination(output, [file])
    text = load(file, **pick(ReadingOptions, options))
    write(render(study_pages(text, clusters=clusters, **pick(RunOptions, options)), format))
