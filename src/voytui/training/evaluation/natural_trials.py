"""The naturalness tests that need the texts themselves: fresh windows, and the local null."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np

from voytui.arrays import Arrays, Floats
from voytui.controls import GENERATED, control_from, generate
from voytui.engine.local_order import local_test
from voytui.models.natural.features import features_of
from voytui.models.natural.judge import SHORTEST
from voytui.progress import on_executor
from voytui.reference.samples import NATURAL
from voytui.text.loading import load
from voytui.text.model import Text
from voytui.training.evaluation.rates import Testing
from voytui.training.figure_store import FigureStore, digest_of, fingerprint, probe_text

LENGTHS = (2000, 8000, 20_000)
FRESH_LENGTHS = (3000, 13_000, 30_000)
"""Between the rungs that the models are fitted at."""
_READ_WORDS = 64_000
_MOST_PER_CORPUS = 320
# Far from the seeds that a reference is built with, which are under 2**32.
_SEEDS = 2**33


@dataclass(frozen=True)
class Window:
    text: int
    kind: str
    length: int
    values: Floats


@dataclass(frozen=True)
class LocalTrial:
    text: int
    length: int
    real_p: float
    page_shuffled_p: float


def try_texts(testing: Testing) -> tuple[list[Window], list[LocalTrial]]:
    """Of a large corpus, only some of the texts."""
    corpora = testing.reference.column("corpus")
    chosen: list[int] = []
    for corpus in sorted(set(corpora.tolist())):
        texts = [text for text in testing.paths if corpora[text] == corpus]
        chosen += texts[:: len(texts) // _MOST_PER_CORPUS + 1]
    tasks = [(text, testing.paths[text]) for text in chosen]
    windows = []
    local = []
    tried = on_executor(partial(_try_text, testing.store), tasks, testing.executor, testing.jobs)
    for done, (number, figures) in enumerate(tried, 1):
        testing.progress.report("Measuring fresh windows", done, len(tasks))
        for name, values in figures.items():
            kind, length = name.split()
            if kind == "local":
                local.append(LocalTrial(chosen[number], int(length), *values.tolist()))
            else:
                windows.append(Window(chosen[number], kind, int(length), values))
    return windows, local


def _try_text(store: FigureStore, task: tuple[int, Path]) -> Arrays:
    number, path = task
    text = load(path, max_words=_READ_WORDS).without_repeats
    key = (digest_of(text), number, _version(), LENGTHS, FRESH_LENGTHS)
    return store.kept("natural-trials", key, lambda: dict(_figures(text, number)))


@cache
def _version() -> tuple[object, ...]:
    probe = probe_text()
    made = [digest_of(control_from(probe, kind, SHORTEST, 0)) for kind in GENERATED]
    return fingerprint(features_of(probe)), fingerprint(local_test(probe).t), made


def _figures(text: Text, number: int) -> Iterator[tuple[str, Floats]]:
    seed = _SEEDS + number
    random = Random(seed)
    for length in (length for length in LENGTHS if length <= len(text)):
        window = text.window(random.randint(0, len(text) - length), length)
        tested = (window, generate("page-shuffle", window, seed=seed))
        yield f"local {length}", np.array([local_test(each, seed).p or 1 for each in tested])
    lengths = [length for length in FRESH_LENGTHS if length <= len(text)]
    if not lengths:
        return
    kind = random.choice(GENERATED)
    control = control_from(text, kind, lengths[-1], seed).without_repeats
    for length in lengths:
        window = text.window(random.randint(0, len(text) - length), length)
        yield f"{NATURAL} {length}", np.array(list(features_of(window, seed).values()))
        if length <= len(control):
            yield f"{kind} {length}", np.array(list(features_of(control.window(0, length), seed).values()))
