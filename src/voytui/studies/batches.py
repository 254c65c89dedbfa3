"""`batch`: a report for each of many files, written as it comes so that a run can resume."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, replace
from functools import partial
from os import PathLike as OsPath
from pathlib import Path
from typing import Any

from voytui.errors import VoytuiError
from voytui.files import PathLike, check_writable, files_under
from voytui.options import ReadingOptions, RunOptions
from voytui.papers.amancio import combine_rankings
from voytui.progress import Progress, on_executor
from voytui.serialise import Json
from voytui.studies.analysis import analyze, run_options
from voytui.studies.records import option_record
from voytui.studies.rows import RowFile
from voytui.text.loading import load
from voytui.text.stored import sha256_of
from voytui.version import __version__


@dataclass(frozen=True)
class Batch:
    output: Path
    files: int
    resumed: int
    """How many rows an earlier run had finished."""
    errors: dict[str, str]
    ranking: list[Json]
    """Paper 1's Eq. 4 over the texts that could be judged: `code`, `name` and `log10_delta`."""


def batch(
    paths: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    shuffles: int = 10,
    seed: int = 0,
    null: str = "text",
    jobs: int | None = None,
    reference: PathLike | None = None,
    power_law_p: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Batch:
    """Analyse files and folders into a `.jsonl` or `.csv` file. Rows that it already has are kept.

    With an `executor`, every worker must see the files and the reference at the same paths.
    """
    options, against = run_options(
        reference, shuffles=shuffles, seed=seed, null=null, jobs=jobs, power_law_p=power_law_p
    )
    progress, asked, output = progress or Progress(), ReadingOptions.of(reading), Path(output)
    files = _find_files([paths] if isinstance(paths, str | OsPath) else paths, output)
    settings = {"version": __version__, **option_record(asked, options), "reference_sha256": against.sha256}
    with RowFile(output, settings) as rows:
        waiting = [file for file in files if not rows.has(file, partial(sha256_of, file))]
        work = partial(_row, reading=asked, options=replace(options, jobs=1), folder=Path.cwd())
        errors, resumed = {}, len(files) - len(waiting)
        for done, (number, row) in enumerate(on_executor(work, waiting, executor, jobs), resumed + 1):
            rows.append(row)
            if "error" in row:
                errors[waiting[number]] = row["error"]
            progress.report(f"Text {done:,} of {len(files):,}", done, len(files))
        rankings = rows.rankings(files)
        rows.finish(files)
    ranking = [
        {"code": code, "name": against.language_names[code], "log10_delta": score}
        for code, score in combine_rankings(rankings)
    ]
    return Batch(output, len(files), resumed, errors, ranking)


def _find_files(paths: Iterable[PathLike], output: Path) -> list[str]:
    given = list(map(Path, paths))
    if Path("-") in given:
        raise VoytuiError("A batch cannot resume from standard input. Save it as a file first.")
    check_writable(output, [path for path in given if not path.is_dir()])
    found = [file for path in given for file in (files_under(path) if path.is_dir() else [path])]
    distinct = {file.resolve(): str(file) for file in found}
    distinct.pop(output.resolve(), None)
    if not distinct:
        raise VoytuiError("There are no files in those folders. Give files, or folders that hold some.")
    return list(distinct.values())


def _row(file: str, reading: ReadingOptions, options: RunOptions, folder: Path) -> Json:
    """`folder` is the caller's working folder, which a worker elsewhere need not share."""
    try:
        text = load(file if Path.cwd() == folder else folder / file, **asdict(reading))
        reference = options.reference and str(folder / options.reference)
        analysis = analyze(text, **asdict(replace(options, reference=reference)))
    except VoytuiError as error:
        return {"file": file, "error": str(error)}
    return {"file": file, **replace(analysis, options=options).to_dict()}
