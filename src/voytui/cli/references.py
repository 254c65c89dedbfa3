"""`voytui reference`: show, build and evaluate."""

from pathlib import Path

import click

from voytui.cli import common
from voytui.cli.common import FILE, OUTPUT
from voytui.files import check_writable
from voytui.options import RunOptions
from voytui.progress import process_pool
from voytui.report.formats import REPORT_FORMATS, format_of

_reference_option = common.declared_options(RunOptions, ("reference",))


@click.group()
def reference() -> None:
    """The real texts' figures that verdicts rest on."""


@reference.command()
@_reference_option
@click.option(
    "--words", type=click.IntRange(1), metavar="N", help="The length to show. By default the Voynich text's."
)
@click.option("--credits", is_flag=True, help="List the texts, with their credits, instead.")
@common.output_option
@common.format_option
def show(
    reference: str | None, words: int | None, credits: bool, output: Path | None, format: str | None
) -> None:
    """Paper 1's Table 1 for a reference."""
    from voytui.papers.amancio import table_one
    from voytui.reference.store import load_reference
    from voytui.report.export import render_findings
    from voytui.report.reference_reports import credits_document, credits_of, table_one_document

    format, write = (
        format or format_of(output, REPORT_FORMATS, "text"),
        common.destination(output, [reference]),
    )
    loaded = load_reference(reference)
    if credits:
        write(render_findings(credits_of(loaded), credits_document, format))
    else:
        write(render_findings(table_one(loaded, words), table_one_document, format))


@reference.command()
@click.argument("folders", nargs=-1, required=True, type=FILE)
@click.option(
    "-o", "--output", type=OUTPUT, default="reference.npz", show_default=True, help="The file to write."
)
@common.jobs_option
def build(folders: tuple[str, ...], output: Path, jobs: int | None) -> None:
    """Build a reference from a folder that has a subfolder of texts for each language."""
    from voytui.reference.catalogue import find_texts
    from voytui.studies.building import build_reference

    check_writable(output, [path for path, _ in find_texts(folders)])
    with (
        process_pool(RunOptions(jobs=jobs).jobs) as pool,
        common.shown_progress(even_when_piped=True) as progress,
    ):
        built = build_reference(folders, executor=pool, progress=progress)
    built.save(output)
    common.note(
        f"Wrote {output}: {len(built.credits):,} texts in {len(built.language_names)} languages, up to "
        f"{built.lengths[-1]:,} words. Use it with --reference."
    )


@reference.command()
@click.argument("folders", nargs=-1, type=FILE)
@_reference_option
@common.output_option
@common.format_option
@common.jobs_option
def evaluate(
    folders: tuple[str, ...], reference: str | None, output: Path | None, format: str | None, jobs: int | None
) -> None:
    """Error rates, cross-validated by author.

    Given the FOLDERS that the reference was built from, it measures fresh windows and controls at
    lengths on and off the ladder. Without them it tests on the reference's stored windows.
    """
    from voytui.evaluation import error_rates
    from voytui.evaluation.trials import run_trials, stored_trials
    from voytui.reference.store import load_reference
    from voytui.report.export import render_findings
    from voytui.report.reference_reports import evaluation_document

    format, write = (
        format or format_of(output, REPORT_FORMATS, "text"),
        common.destination(output, [reference]),
    )
    loaded = load_reference(reference)
    with (
        process_pool(RunOptions(jobs=jobs).jobs) as pool,
        common.shown_progress(even_when_piped=True) as progress,
    ):
        trials = (
            run_trials(loaded, folders, executor=pool, progress=progress)
            if folders
            else stored_trials(loaded)
        )
        found = error_rates.evaluate(loaded, trials, executor=pool, progress=progress)
    write(render_findings(found | {"fresh": bool(folders)}, evaluation_document, format))
