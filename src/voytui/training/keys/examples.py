"""The readings that the calibration of languages is fitted on. Their mixture is its prior."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from voytui.arrays import Arrays
from voytui.ciphers.kind import Task
from voytui.ciphers.library import Library
from voytui.ciphers.naming.calibration import Finalists
from voytui.ciphers.naming.kinship import UNSIGNED, groups_of
from voytui.ciphers.pairs.writing import Writing
from voytui.ciphers.proposing import finalists_for, scope_of
from voytui.ciphers.sample import Sample
from voytui.reference.catalogue import BOOK, SCRIPTURE
from voytui.reference.key_tables import KEYS, SPELT, UNSPACED, VOWELLESS
from voytui.training.figure_store import FigureStore
from voytui.training.keys.cases import Case
from voytui.training.keys.fitting import Example
from voytui.training.keys.held_out import HeldOut, Trial, outcomes_of
from voytui.training.parts import Build

_VERSION = 3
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
_CHANGES = {
    (): 0.46,
    ("misread",): 0.08,
    ("misplaced spaces",): 0.03,
    ("no accents",): 0.1,
    ("no spaces",): 0.1,
    ("no accents", "no spaces", "misread"): 0.11,
    ("no accents", "no spaces"): 0.07,
    ("no vowels",): 0.05,
}
"""Real ciphers have slips, nulls and codes, so some examples are misread."""
_WORDS = (25, 3000)
_MOST_OF_A_TEXT = 8
_LEAST_GAIN = 0.0
"""A key under which the language predicts no better than the letters' own counts would not be trusted."""


def examples_of(build: Build) -> list[Example]:
    """Return the finalists for windows of the reference's texts, each held out."""
    reference = build.reference
    groups = groups_of(reference.credits)
    table_groups = groups[:, reference.parts[KEYS]["text"]]
    digest = hashlib.sha256(repr(reference.digests).encode() + groups.tobytes()).hexdigest()
    found = outcomes_of(build, list(_trials(build)), partial(_finalists, build.store, digest))
    return [
        Example(
            trial.text,
            finalists,
            trial.case.absent,
            table_groups[:, finalists.tables] == groups[:, trial.text, None],
        )
        for trial, finalists in found
        if finalists.columns("gain").max(initial=-np.inf) > _LEAST_GAIN
    ]


def _trials(build: Build) -> Iterator[Trial]:
    """Each text's cases are drawn from its name, so that they stay the same when texts are added."""
    held_out = HeldOut(build.reference)
    for (absent, searched), counts in _COUNTS.items():
        for kind, count in zip(_KINDS, counts, strict=True):
            case = Case(0, absent=absent, searched=searched)
            texts = np.flatnonzero(held_out.kinds == kind).tolist()
            texts = [text for text in texts if count and (absent or held_out.can_be_named(text, case))]
            for text in texts:
                name = repr((build.reference.credits[text].file, absent, searched))
                random = np.random.default_rng(zlib.crc32(name.encode()))
                for draw in range(min(int(count / len(texts) + random.random()), _MOST_OF_A_TEXT)):
                    changes = list(_CHANGES)[random.choice(len(_CHANGES), p=list(_CHANGES.values()))]
                    words = round(float(np.exp(random.uniform(*np.log(_WORDS)))))
                    yield Trial(
                        text, build.paths[text], replace(case, words=words, changes=changes, draw=draw)
                    )


def _finalists(store: FigureStore, digest: str, library: Library, trial: Trial) -> tuple[Trial, Finalists]:
    case = trial.case
    form = UNSPACED if "no spaces" in case.changes else VOWELLESS if "no vowels" in case.changes else SPELT

    def search() -> Arrays:
        cipher, meanings = case.made_from(trial.source)
        # A language is named only once a key is found, by whichever solver, so the true key is a start.
        task = Task(cipher, library, start=meanings)
        sample = Sample.of(task.signs, {})
        _, found = finalists_for(
            library, Writing(form).undone(sample.letters), Writing(form), scope_of(task, sample)
        )
        return {name: np.asarray(value) for name, value in vars(found).items()}

    kept = store.kept("finalists", (_VERSION, digest, trial.text, case, case.searched), search)
    return trial, Finalists(form, int(kept["length"]), kept["tables"], kept["measures"], kept["attested"])
