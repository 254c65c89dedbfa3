"""Searches of the reference's own texts, each with a library that has seen nothing of the text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from voytui.arrays import Arrays, Bools
from voytui.ciphers.library import Library
from voytui.ciphers.naming.kinship import UNSIGNED, kind_of
from voytui.progress import on_executor
from voytui.reference import splits
from voytui.reference.ngram_tables import NGRAMS
from voytui.reference.store import Reference
from voytui.text.loading import load
from voytui.text.model import Text
from voytui.training.keys.cases import Case
from voytui.training.ngrams import counted_ngrams
from voytui.training.parts import Build

Outcome = TypeVar("Outcome")

_TRIALS_A_TASK = 150


@dataclass(frozen=True, eq=False)
class Trial:
    """One search to be run."""

    text: int
    path: Path
    case: Case
    label: str = ""
    parts: Mapping[str, Arrays] = field(default_factory=dict)
    """Those that replace the library's own."""

    @property
    def source(self) -> Text:
        """The reference text, without its long repeats."""
        return _loaded(self.path, self.path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _loaded(path: Path, _modified: int) -> Text:
    return load(path).without_repeats


class HeldOut:
    """Which of a reference's texts may be searched when one of them is the test."""

    def __init__(self, reference: Reference) -> None:
        credits = reference.credits
        self.language = reference.column("language")
        self.kinds = np.array([kind_of(credit) for credit in credits])
        # A text that no one signed has only itself to leave out: the test is against its language's others.
        signed = np.array([bool(credit.author or credit.work) for credit in credits])
        self.related: Bools = splits.related(credits) & signed[:, None] | np.eye(len(credits), dtype=bool)

    def searched(self, text: int, case: Case) -> Bools:
        """Return, by text, whether its tables are searched."""
        own = self.language == self.language[text]
        others: Bools = ~self.related[text] & ~(own & case.absent)
        if case.searched == "no unsigned":
            others &= self.kinds != UNSIGNED
        elif case.searched != "all":
            kept = np.flatnonzero(others & own & (self.kinds == case.searched))[:1]
            others &= ~own
            others[kept] = True
        return others

    def can_be_named(self, text: int, case: Case) -> bool:
        """Return whether any text of its language is searched."""
        return bool((self.language[self.searched(text, case)] == self.language[text]).any())


def outcomes_of(
    build: Build, trials: Sequence[Trial], run: Callable[[Library, Trial], Outcome]
) -> list[Outcome]:
    """Return what `run` gives for each trial, in the order of their folds and texts.

    The text's author and work are left out of the tables, and its whole fold out of the n-grams.
    """
    reference = build.reference
    tasks = []
    for fold in range(splits.FOLDS):
        own = sorted(
            (each for each in trials if reference.folds[each.text] == fold), key=lambda each: each.text
        )
        without = reference
        if own and NGRAMS in reference.parts:
            without = reference.with_part(NGRAMS, counted_ngrams(build, reference.folds == fold))
        tasks += [(without, own[at : at + _TRIALS_A_TASK]) for at in range(0, len(own), _TRIALS_A_TASK)]
    done: dict[int, list[Outcome]] = {}
    for number, outcomes in on_executor(partial(_carry_out, run), tasks, build.executor, build.jobs):
        done[number] = outcomes
        build.progress.report("Searching held-out texts", len(done), len(tasks))
    return [each for number in sorted(done) for each in done[number]]


def _carry_out(
    run: Callable[[Library, Trial], Outcome], task: tuple[Reference, list[Trial]]
) -> list[Outcome]:
    reference, trials = task
    library = Library.of(reference)
    held_out = HeldOut(reference)
    outcomes = []
    for trial in trials:
        parts = {**library.parts, **trial.parts}
        if trial.case.searched not in ("all", "no unsigned"):
            # The n-grams would know more of the language than the one text that it keeps.
            own = f"{reference.credits[trial.text].language} "
            parts[NGRAMS] = {name: array for name, array in parts[NGRAMS].items() if not name.startswith(own)}
        usable = held_out.searched(trial.text, trial.case)[library.tables.text]
        outcomes.append(run(replace(library, usable=usable, parts=parts), trial))
    return outcomes
