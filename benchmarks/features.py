"""Every feature, through Python, the commands and the app, on each kind and size of text."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import voytui
from benchmarks.inputs import written
from benchmarks.timing import VOYTUI, Terminal, peak_megabytes, run, seconds


def _timings(path: Path, folder: Path) -> dict[str, float]:
    text = voytui.load(path)
    analysis, page, rows = voytui.analyze(text), folder / "report.html", folder / f"{path.stem}.jsonl"
    halves, uncached = text.windows(len(text) // 2, 2), (*VOYTUI, "report", "--no-cache", path)
    quick: dict[str, Callable[[], object]] = {
        "Python: load": partial(voytui.load, path),
        "Python: measure": partial(voytui.measure, text),
        "Python: analyze": partial(voytui.analyze, text),
        "Python: compare halves": partial(voytui.compare, halves),
        "Python: export HTML": partial(voytui.export, analysis, page),
        "Python: generate markov": partial(voytui.generate, "markov", text),
        "command: report": partial(run, *uncached),
    }
    once: dict[str, Callable[[], object]] = {
        "Python: sensitivity": partial(voytui.sensitivity, path),
        "command: words": partial(run, *VOYTUI, "words", path),
        "command: report, cached": partial(run, *VOYTUI, "report", path),
        "command: network, cached": partial(run, *VOYTUI, "network", path, "-o", folder / "network.graphml"),
        "command: compare": partial(run, *VOYTUI, "compare", path, "--control", "shuffle"),
        "command: sensitivity": partial(run, *VOYTUI, "sensitivity", path),
        "command: batch": partial(run, *VOYTUI, "batch", path, "-o", rows),
        "command: generate shuffle": partial(run, *VOYTUI, "generate", "shuffle", path),
    }
    found = {name: seconds(work, 3 if len(text) < 10**6 else 1) for name, work in quick.items()}
    found |= {name: seconds(work) for name, work in once.items()}
    found["command: report, MB"] = peak_megabytes(*uncached)
    if os.name == "posix":
        with Terminal(*VOYTUI, "--no-cache", path) as app:
            found["app: keywords"] = app.until("Reading notes")
            found["app: verdicts"] = app.until(analysis.verdicts["natural"]["summary"][:14])
            app.settled()
            found["app: open the words"] = app.press("3").settled()
            app.type("c", "shuffle")
            found["app: compare"] = app.press("\r").until("general statistics")
            app.type("e", f"\x15{folder / path.stem}.html")
            found["app: export HTML"] = app.press("\r").until("Saved")
    return dict(sorted(found.items(), key=lambda pair: pair[0].partition(":")[0], reverse=True))


def feature_table(folder: Path, kinds: Sequence[str], sizes: Sequence[int]) -> None:
    for kind in kinds:
        columns = [_timings(written(folder, kind, size), folder) for size in sizes]
        print(
            f"\n| {kind}, seconds | {' | '.join(f'{size:,}' for size in sizes)} |\n|---|{'--:|' * len(sizes)}"
        )
        for name in columns[0]:
            print(
                f"| {name} | "
                f"{' | '.join(format(column[name], '.0f' if 'MB' in name else '.3f') for column in columns)} "
                "|"
            )
