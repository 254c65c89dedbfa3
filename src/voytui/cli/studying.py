"""The commands on several texts or readings: `sensitivity` and `batch`."""

from pathlib import Path
from typing import Any

import click

from voytui.cli import common
from voytui.cli.common import FILE, OUTPUT, pick
from voytui.options import ReadingOptions, RunOptions
from voytui.progress import process_pool
from voytui.report.formats import REPORT_FORMATS


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@common.output_option
@common.format_option
@common.study_options
@common.cache_option
@common.reading_options
def sensitivity(files: tuple[str, ...], no_cache: bool, **options: Any) -> None:
    """Which verdicts and keywords survive the choices made in reading."""
    from voytui.studies import stability

    write = common.reporter(files, REPORT_FORMATS)
    given = pick(ReadingOptions, options) | pick(RunOptions, options)
    with common.shown_progress() as progress:
        result = stability.sensitivity(files, **given, use_cache=not no_cache, progress=progress)
    write(result)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=FILE)
@click.option(
    "-o", "--output", type=OUTPUT, required=True, help="A .jsonl or .csv file. Run again to resume it."
)
@common.run_options
@common.cache_option
@common.reading_options
@click.pass_context
def batch(
    context: click.Context, /, paths: tuple[str, ...], output: Path, no_cache: bool, **options: Any
) -> None:
    """A row for each text in these files and folders. Exits with 1 if any has an error."""
    from voytui.report.as_text import to_text
    from voytui.report.batch_report import batch_document
    from voytui.studies import batches

    jobs = RunOptions(**pick(RunOptions, options)).jobs
    with process_pool(jobs) as pool, common.shown_progress(even_when_piped=True) as progress:
        result = batches.batch(
            paths, output, **options, use_cache=not no_cache, executor=pool, progress=progress
        )
    click.echo(to_text(batch_document(result)), nl=False)
    context.exit(1 if result.errors else 0)
