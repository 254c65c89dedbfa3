"""`batch`: a report for each of many files, written as it comes so that a run can resume."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, replace
from functools import partial
from os import PathLike as OsPath
from pathlib import Path
from typing import Any

from voytui.errors import VoytuiError
from voytui.files import PathLike, check_writable, files_under, sole_writer
from voytui.options import FILE_OPTIONS, ReadingOptions, RunOptions
from voytui.papers.ranks import combine_rankings
from voytui.progress import Progress, on_executor
from voytui.serialise import Json
from voytui.studies.analysis import run_options
from voytui.studies.cache import analyze_cached
from voytui.studies.records import option_record
from voytui.studies.row_formats import Row, cells_of
from voytui.studies.rows import RowFile, is_backup, location_of
from voytui.text.loading import load
from voytui.version import __version__


@dataclass(frozen=True)
class Batch:
    """What a batch did. Its results are in `output`."""

    output: Path
    files: int
    resumed: int
    """How many rows an earlier run had finished."""
    errors: dict[str, str]
    ranking: list[Json]
    """Amancio et al.'s Eq. 4 over the texts that could be judged: `code`, `name` and `log10_delta`."""
    backup: Path | None = None
    """The output as it was, if rows made by another version of voytui were replaced."""


def batch(
    paths: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    shuffles: int = RunOptions.shuffles,
    seed: int = RunOptions.seed,
    null: str = RunOptions.null,
    jobs: int | None = None,
    reference: PathLike | None = None,
    power_law_p: bool = RunOptions.power_law_p,
    use_cache: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Batch:
    """Analyse many files, and write a row for each.

    Parameters
    ----------
    paths : path or list of paths
        Files, and folders to search to any depth.
    output : path
        A `.jsonl` or `.csv` file. The rows that it already has are kept, so a run that stopped resumes.
    shuffles, seed, null, jobs, reference, power_law_p
        As for `analyze`.
    use_cache : bool
        Whether to read and write the cache that the commands and the app share.
    executor : concurrent.futures.Executor, optional
        Threads by default. Every worker must see the files and the reference at the same paths.
    progress : Progress, optional
    **reading
        As for `load`.

    Returns
    -------
    Batch
        A file that cannot be read is among its `errors`, and does not stop the rest.

    Examples
    --------
    >>> import tempfile, voytui
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     done = voytui.batch([voytui.sample_path(), "missing.txt"], f"{folder}/rows.csv", max_words=700)
    >>> done.files, list(done.errors)
    (2, ['missing.txt'])
    """
    options, against = run_options(
        reference, shuffles=shuffles, seed=seed, null=null, jobs=jobs, power_law_p=power_law_p
    )
    progress = progress or Progress()
    asked = ReadingOptions.of(reading)
    output = Path(output)
    settings = {"version": __version__, **option_record(asked, options), "reference_sha256": against.sha256}
    check_writable(output, filter(None, map(settings.get, FILE_OPTIONS)))
    files = _find_files([paths] if isinstance(paths, str | OsPath) else paths, output)
    work = partial(_row, reading=asked, options=options, folder=Path.cwd(), use_cache=use_cache)
    errors = {}
    with sole_writer(output):
        rows = RowFile(output, settings, files)
        resumed = len(files) - len(rows.waiting)
        try:
            for done, (_, row) in enumerate(on_executor(work, rows.waiting, executor, jobs), resumed + 1):
                rows.append(row)
                if row.error:
                    errors[row.file] = row.error
                progress.report(f"Text {done:,} of {len(files):,}", done, len(files))
        finally:
            rows.tidy()
    ranking = [
        vars(each) | {"name": against.language_names[each.code]} for each in combine_rankings(rows.rankings())
    ]
    return Batch(output, len(files), resumed, errors, ranking, rows.backup)


def _find_files(paths: Iterable[PathLike], output: Path) -> list[str]:
    given = list(map(Path, paths))
    if Path("-") in given:
        raise VoytuiError("A batch cannot resume from standard input. Save it as a file first.")
    check_writable(output, [path for path in given if not path.is_dir()])
    distinct: dict[str, str] = {}
    for path in given:
        for file in files_under(path) if path.is_dir() else [path]:
            if file == path or not is_backup(file, output):
                distinct.setdefault(location_of(file), str(file))
    distinct.pop(location_of(output), None)
    if not distinct:
        raise VoytuiError("There are no files in those folders. Give files, or folders that hold some.")
    return list(distinct.values())


def _row(file: str, reading: ReadingOptions, options: RunOptions, folder: Path, use_cache: bool) -> Row:
    """`folder` is the caller's working folder, which a worker elsewhere need not share."""

    def found(path: str) -> str:
        return path if Path.cwd() == folder else str(folder / path)

    here = replace(options, jobs=1, reference=options.reference and found(options.reference))
    reading = replace(reading, rules=reading.rules and found(reading.rules))
    try:
        analysis = analyze_cached(load(found(file), **asdict(reading)), here, Progress(), use_cache)
    except VoytuiError as error:
        return Row(file, error=str(error))
    report = replace(analysis, options=options).to_dict()
    return Row(file, report=report, cells=cells_of(analysis, report))
