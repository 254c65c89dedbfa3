"""The readings that the calibration of languages is fitted on. Their mixture is its prior."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from voytui.arrays import Arrays
from voytui.ciphers.kind import Task
from voytui.ciphers.library import Library, library_of
from voytui.ciphers.naming.calibration import Finalists
from voytui.ciphers.naming.kinship import UNSIGNED, groups_of
from voytui.ciphers.proposing import finalists_for, scope_of
from voytui.ciphers.pairs.writing import Writing
from voytui.ciphers.sample import Sample
from voytui.progress import on_executor
from voytui.reference.catalogue import BOOK, SCRIPTURE
from voytui.reference.key_tables import KEYS, SPELT, UNSPACED, VOWELLESS
from voytui.reference.store import Reference
from voytui.training.figure_store import FigureStore
from voytui.training.keys.cases import Case, HeldOut, loaded
from voytui.training.keys.fitting import Example
from voytui.training.parts import Build

_VERSION = 1
"""Raise it when the search or its measures change, so that kept examples are not reused."""
_KINDS = (BOOK, "other", UNSIGNED, SCRIPTURE)
_COUNTS = {
    (False, "all"): (800, 1000, 450, 150),
    (False, SCRIPTURE): (150, 150, 0, 0),
    (False, UNSIGNED): (100, 150, 0, 0),
    (True, "all"): (650, 700, 450, 150),
}
"""For each of `_KINDS`, by whether the text's language is absent and by `Case.searched`.

Most languages rest on one text, so in some examples the language keeps only one.
"""
_WAYS = {
    ((), SPELT): 0.54,
    (("misread",), SPELT): 0.04,
    (("misplaced spaces",), SPELT): 0.03,
    (("no accents",), SPELT): 0.1,
    (("no spaces",), UNSPACED): 0.19,
    (("no accents", "no spaces"), UNSPACED): 0.05,
    (("no vowels",), VOWELLESS): 0.05,
}
_WORDS = (30, 3000)
_MOST_OF_A_TEXT = 8
_TEXTS_A_TASK = 50
_LEAST_GAIN = 0.0
"""A key under which the language predicts no better than the letters' own counts would not be trusted."""

Drawn = list[tuple[Case, int]]


def examples_of(build: Build) -> list[Example]:
    """Return the pair search's finalists for windows of the texts, each without its author and work."""
    reference = build.reference
    listed = [(text, build.paths[text], drawn) for text, drawn in sorted(_drawn(reference).items())]
    tasks = [listed[start : start + _TEXTS_A_TASK] for start in range(0, len(listed), _TEXTS_A_TASK)]
    tables_alone = replace(reference, parts={KEYS: reference.parts[KEYS]})
    done: dict[int, list[Example]] = {}
    for number, found in on_executor(
        partial(_search, tables_alone, build.store), tasks, build.executor, build.jobs
    ):
        done[number] = found
        build.progress.report("Trying known keys", len(done), len(tasks))
    return [example for number in sorted(done) for example in done[number]]


def _drawn(reference: Reference) -> dict[int, Drawn]:
    """Each text's cases are drawn from its name, so that they stay the same when texts are added."""
    held_out = HeldOut(reference)
    drawn: dict[int, Drawn] = {}
    for (absent, searched), counts in _COUNTS.items():
        for kind, count in zip(_KINDS, counts, strict=True):
            case = Case(0, absent=absent, searched=searched)
            texts = np.flatnonzero(held_out.kinds == kind).tolist()
            texts = [text for text in texts if count and (absent or held_out.can_be_named(text, case))]
            for text in texts:
                seed = zlib.crc32(repr((reference.credits[text].file, absent, searched)).encode())
                if cases := list(_cases(case, count / len(texts), np.random.default_rng(seed))):
                    drawn.setdefault(text, []).extend(cases)
    return drawn


def _cases(case: Case, mean: float, random: np.random.Generator) -> Iterator[tuple[Case, int]]:
    for draw in range(min(int(mean + random.random()), _MOST_OF_A_TEXT)):
        changes, form = list(_WAYS)[random.choice(len(_WAYS), p=list(_WAYS.values()))]
        words = round(float(np.exp(random.uniform(*np.log(_WORDS)))))
        yield replace(case, words=words, changes=changes, draw=draw), form


def _search(reference: Reference, store: FigureStore, task: list[tuple[int, Path, Drawn]]) -> list[Example]:
    library = library_of(reference)
    held_out = HeldOut(reference)
    groups = groups_of(reference.credits)
    digest = hashlib.sha256(library.tables.arrays["packed"].tobytes() + groups.tobytes()).hexdigest()
    examples = []
    for text, path, drawn in task:
        for case, form in drawn:
            without = replace(library, usable=held_out.searched(text, case)[library.tables.text])
            key = (_VERSION, digest, text, case, case.searched, form)
            kept = store.kept("finalists", key, partial(_finalists, without, path, case, form))
            finalists = Finalists(
                form, int(kept["length"]), kept["tables"], kept["measures"], kept["attested"]
            )
            if finalists.columns("gain").max(initial=-np.inf) > _LEAST_GAIN:
                right = library.kinship.groups[:, finalists.tables] == groups[:, text, None]
                examples.append(Example(text, finalists, right))
    return examples


def _finalists(library: Library, path: Path, case: Case, form: int) -> Arrays:
    task = Task(case.made_from(loaded(path))[0], library)
    sample = Sample.of(task.signs, {})
    writing = Writing(form)
    _, found = finalists_for(library, writing.undone(sample.letters), writing, scope_of(task, sample))
    return {name: np.asarray(value) for name, value in vars(found).items()}
