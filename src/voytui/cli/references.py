"""`voytui reference`: show, build and evaluate."""

from pathlib import Path

import click

from voytui.cli import common
from voytui.cli.common import FILE, OUTPUT
from voytui.errors import VoytuiError
from voytui.files import check_writable, user_folder
from voytui.options import RunOptions
from voytui.progress import process_pool
from voytui.report.formats import REPORT_FORMATS, format_of

_reference_option = common.declared_options(RunOptions, ("reference",))
_figures_option = click.option(
    "--figures",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="FOLDER",
    help="Where each text's figures are kept. By default, in the cache.",
)
_DEFAULT_OUTPUT = Path("reference.npz")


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
    """Amancio et al.'s Table 1 for a reference."""
    from voytui.papers.amancio_table import table_one
    from voytui.reference.store import load_reference
    from voytui.report.export import render_findings
    from voytui.report.reference_reports import credits_document, credits_of, table_one_document

    format = format or format_of(output, REPORT_FORMATS, "text")
    write = common.destination(output, [reference])
    loaded = load_reference(reference)
    if credits:
        write(render_findings(credits_of(loaded), credits_document, format))
    else:
        write(render_findings(table_one(loaded, words), table_one_document, format))


@reference.command()
@click.argument("folders", nargs=-1, required=True, type=FILE)
@click.option(
    "-o", "--output", type=OUTPUT, help=f"The file to write or replace. By default a new {_DEFAULT_OUTPUT}."
)
@_figures_option
@common.cache_option
@common.jobs_option
def build(
    folders: tuple[str, ...], output: Path | None, figures: Path | None, no_cache: bool, jobs: int | None
) -> None:
    """Build a reference from a folder that has a subfolder of texts for each language.

    Each text's figures are kept, so a build that was stopped resumes, and a later one measures only
    what changed.
    """
    from voytui.training.building import build_reference

    target = _checked_target(output, _files_in(folders))
    with (
        process_pool(RunOptions(jobs=jobs).jobs) as pool,
        common.shown_progress(even_when_piped=True) as progress,
    ):
        kept_in = _figures_folder(figures, no_cache)
        built = build_reference(folders, figures=kept_in, executor=pool, progress=progress)
    # Another build may have taken the name meanwhile.
    built.save(_checked_target(output, []))
    common.note(
        f"Wrote {target}: {len(built.credits):,} texts in {len(built.language_names):,} languages, up to "
        f"{built.lengths[-1]:,} words. Use it with --reference."
    )


def _checked_target(output: Path | None, inputs: list[Path]) -> Path:
    if output is None and _DEFAULT_OUTPUT.exists():
        raise VoytuiError(
            f"{_DEFAULT_OUTPUT} exists. Give another name with -o, or -o {_DEFAULT_OUTPUT} to replace it."
        )
    check_writable(output or _DEFAULT_OUTPUT, inputs)
    return output or _DEFAULT_OUTPUT


def _files_in(folders: tuple[str, ...]) -> list[Path]:
    """The texts and their indexes, which no output may replace."""
    from voytui.reference.catalogue import find_texts

    indexes = [path for folder in folders for path in Path(folder).rglob("*.tsv")]
    return [path for path, _ in find_texts(folders)] + indexes


def _figures_folder(given: Path | None, no_cache: bool) -> Path | None:
    return None if no_cache else given or user_folder("cache") / "figures"


@reference.command()
@click.argument("folders", nargs=-1, type=FILE)
@_reference_option
@click.option("--only", multiple=True, metavar="NAME", help="Test only this model, such as natural.")
@_figures_option
@common.cache_option
@common.output_option
@common.format_option
@common.jobs_option
def evaluate(
    folders: tuple[str, ...],
    reference: str | None,
    only: tuple[str, ...],
    figures: Path | None,
    no_cache: bool,
    output: Path | None,
    format: str | None,
    jobs: int | None,
) -> None:
    """Error rates, with each author and work held out.

    Without FOLDERS it tests on the reference's stored figures. Given those that the reference was
    built from, it adds the tests that need the texts themselves.
    """
    from voytui.reference.store import load_reference
    from voytui.report.export import render_findings
    from voytui.report.reference_reports import evaluation_document
    from voytui.training.evaluation import error_rates

    format = format or format_of(output, REPORT_FORMATS, "text")
    write = common.destination(output, [reference, *_files_in(folders)])
    loaded = load_reference(reference)
    with (
        process_pool(RunOptions(jobs=jobs).jobs) as pool,
        common.shown_progress(even_when_piped=True) as progress,
    ):
        kept_in = _figures_folder(figures, no_cache)
        found = error_rates.evaluate(
            loaded, folders, only=only, figures=kept_in, executor=pool, progress=progress
        )
    write(render_findings(found, evaluation_document, format))
