"""What the commands share: options from their declarations, progress, and where results go."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from voytui.display import printable
from voytui.files import (
    STANDARD_INPUT,
    Content,
    PathLike,
    check_writable,
    record_own_output,
    require_own_output,
    write_atomically,
)
from voytui.options import FILE_OPTIONS, ReadingOptions, RunOptions, flag
from voytui.progress import Progress
from voytui.report.formats import FIGURE_FORMATS, REPORT_FORMATS, TABLE_FORMATS, format_of

Command = TypeVar("Command", bound=Callable[..., Any])

_STUDY_FORMATS = (*REPORT_FORMATS, *TABLE_FORMATS, *FIGURE_FORMATS)
FILE = click.Path(allow_dash=True, readable=False)
OUTPUT = click.Path(path_type=Path, readable=False)
force_option = click.option(
    "--force",
    is_flag=True,
    expose_value=False,
    callback=lambda context, _, value: context.meta.update(force=value),
    help="With standard input, let -o replace a file that voytui did not write.",
)
format_option = click.option(
    "--format", type=click.Choice(REPORT_FORMATS), help="By default from the suffix, else text."
)
cache_option = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache of results.")


def output_option(command: Command) -> Command:
    """Add `-o`, and the `--force` that goes with it."""
    about = "Write to this file, not to standard output."
    return click.option("-o", "--output", type=OUTPUT, help=about)(force_option(command))


def declared_options(declaration: type, only: Iterable[str] | None = None) -> Callable[[Command], Command]:
    """Return a decorator that adds a click option for each field of the dataclass, or those in `only`."""

    def decorate(command: Command) -> Command:
        for declared in reversed(fields(declaration)):
            if only is None or declared.name in only:
                rule = declared.metadata
                kind = click.Choice(rule["choices"]) if "choices" in rule else rule["kind"]
                command = click.option(
                    flag(declared.name),
                    type=None if kind is bool else kind,
                    is_flag=kind is bool,
                    default=declared.default,
                    show_default=declared.default not in (None, False) or kind is int,
                    metavar=rule.get("metavar"),
                    help=rule["help"],
                )(command)
        return command

    return decorate


reading_options = declared_options(ReadingOptions)
run_options = declared_options(RunOptions)
study_options = declared_options(RunOptions, ("shuffles", "seed", "null", "jobs", "reference"))
jobs_option = declared_options(RunOptions, ("jobs",))


def pick(declaration: type, given: dict[str, Any]) -> dict[str, Any]:
    """The given options that this declaration has."""
    return {declared.name: given[declared.name] for declared in fields(declaration) if declared.name in given}


def note(message: str) -> None:
    """Print a message on standard error, with its control characters made harmless."""
    click.echo(printable(message), err=True)


@contextmanager
def shown_progress(even_when_piped: bool = False) -> Iterator[Progress]:
    """One line on standard error that rewrites itself. In a log, at most a line for each tenth."""
    live = sys.stderr.isatty()
    last = ""

    def show(stage: str, done: int, total: int) -> None:
        nonlocal last
        if live:
            filled = 20 * done // total
            line = f"[{'#' * filled}{'.' * (20 - filled)}] {printable(stage, 50)}"
            click.echo("\r" + line.ljust(len(last)), nl=False, err=True)
            last = line
        elif even_when_piped and 10 * done // total > 10 * (done - 1) // total:
            note(f"{stage}: {done / total:.0%}")

    progress = Progress(show)
    try:
        yield progress
    finally:
        progress.cancel()
        if last:
            click.echo("\r" + " " * len(last) + "\r", nl=False, err=True)


def destination(output: Path | None, inputs: Iterable[PathLike | None]) -> Callable[[Content], None]:
    """Return the function that writes the result. The checks are made now, before the work."""
    if output is None or output == Path("-"):
        return _print
    context = click.get_current_context()
    given = list(filter(None, [*inputs, *map(context.params.get, FILE_OPTIONS)]))
    check_writable(output, given)
    is_piped = any(str(each) == STANDARD_INPUT or Path(each).is_fifo() for each in given)
    if is_piped and not context.meta.get("force"):
        require_own_output(output)

    def write(content: Content) -> None:
        write_atomically(output, content)
        if is_piped:
            record_own_output(output)

    return write


def reporter(
    inputs: Iterable[PathLike | None], formats: Sequence[str] = _STUDY_FORMATS
) -> Callable[..., None]:
    """Return the function that writes a result as `-o`, `--format`, `--table` and `--figure` ask."""
    from voytui.report.export import render

    asked = click.get_current_context().params
    output = asked["output"]
    format = asked["format"] or format_of(output, formats, "text")
    write = destination(output, inputs)
    chosen = {"table": asked.get("table"), "figure": asked.get("figure"), "path": output}
    return lambda result, **more: write(render(result, format, **chosen, **more))


def _print(content: Content) -> None:
    for part in [content] if isinstance(content, str | bytes) else content:
        click.echo(part, nl=False)
