"""Every feature, through Python, the commands and the app, on each kind and size of text."""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import voytui
from benchmarks.inputs import written
from benchmarks.timing import VOYTUI, Terminal, peak_megabytes, run, seconds
from voytui.tui.views import TABS

_REPEATED_BELOW = 100_000


def _in_python(path: Path, analysis: voytui.Analysis, folder: Path) -> dict[str, Callable[[], object]]:
    text = analysis.text
    return {
        "load": partial(voytui.load, path),
        "measure": partial(voytui.measure, text),
        "analyze": partial(voytui.analyze, text),
        "find_key": partial(voytui.find_key, text),
        "study_glyphs": partial(voytui.study_glyphs, text),
        "study_pages": partial(voytui.study_pages, text),
        "search": partial(voytui.search, text, "*a *e*"),
        "apply_rules": partial(voytui.apply_rules, text, {"k": "t"}, "reverse"),
        "compare halves": partial(voytui.compare, text.windows(len(text) // 2, 2)),
        "sensitivity": partial(voytui.sensitivity, path),
        "export HTML": partial(voytui.export, analysis, folder / "report.html"),
        "export network": partial(voytui.export, analysis, folder / "network.graphml"),
    }


def _commands(path: Path, folder: Path) -> dict[str, tuple[object, ...]]:
    return {
        "report": ("report", path),
        "report, cached": ("report", path),
        "key": ("key", path),
        "glyphs": ("glyphs", path),
        "pages": ("pages", path),
        "search": ("search", path, "*a *e*", "--top", 20),
        "text": ("text", path, "--transform", "drop-vowels"),
        "compare": ("compare", path, "--control", "shuffle"),
        "sensitivity": ("sensitivity", path),
        "batch": ("batch", path, "--no-cache", "-o", folder / f"{path.stem}.jsonl"),
        "generate": ("generate", "shuffle", path),
    }


def _in_the_app(path: Path, folder: Path) -> dict[str, float]:
    found = {}
    with Terminal(*VOYTUI, "--no-cache", path) as app:
        found["keywords"] = app.until("Reading notes")
        found["verdicts"] = app.until("No verdict here")
        app.settled()
        found["slowest view to open"] = max(app.press(key).settled() for key in reversed(TABS.values()))
        app.type("c", "Control: shuffle")
        found["compare"] = app.press("\r").until("distance")
        app.type("e", f"\x15{folder / path.stem}.html")
        found["export HTML"] = app.press("\r").until("Saved")
    return found


def _timings(path: Path, folder: Path) -> dict[str, float]:
    analysis = voytui.analyze(voytui.load(path))
    repeats = 3 if len(analysis.text) < _REPEATED_BELOW else 1
    found = {
        f"Python: {name}": seconds(work, repeats) for name, work in _in_python(path, analysis, folder).items()
    }
    for name, arguments in _commands(path, folder).items():
        found[f"Command: {name}"] = seconds(partial(run, *VOYTUI, *arguments))
    if os.name == "posix":
        found |= {f"App: {name}": taken for name, taken in _in_the_app(path, folder).items()}
    return found


def feature_table(folder: Path, kinds: Sequence[str], sizes: Sequence[int]) -> None:
    for kind in kinds:
        columns = [_timings(written(folder, kind, size), folder) for size in sizes]
        print(f"\n| {kind}, seconds |", *(f"{size:,} |" for size in sizes))
        print("|---|" + "--:|" * len(sizes))
        for name in columns[0]:
            print(f"| {name} |", *(f"{column[name]:.2f} |" for column in columns), flush=True)


def largest_table(folder: Path, kinds: Sequence[str], size: int) -> None:
    """The two slowest features, as multiples of the text's analysis."""
    print(
        f"\n| {size:,} words | Analysis, seconds | Network | Sensitivity | Report, MB "
        "|\n|---|--:|--:|--:|--:|"
    )
    for kind in kinds:
        path = written(folder, kind, size)
        start = time.perf_counter()
        analysis = voytui.analyze(voytui.load(path))
        analysing = time.perf_counter() - start
        network = seconds(partial(voytui.export, analysis, folder / "network.graphml"))
        del analysis
        sensitivity = seconds(partial(voytui.sensitivity, path))
        memory = peak_megabytes(*VOYTUI, "report", "--no-cache", path)
        print(
            f"| {kind} | {analysing:.1f} | {network / analysing:.2f} | {sensitivity / analysing:.2f} | "
            f"{memory:,.0f} |",
            flush=True,
        )
