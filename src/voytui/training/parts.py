"""The parts of a build, and the one pass over the texts that measures them all."""

import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from voytui.arrays import Arrays
from voytui.errors import VoytuiError
from voytui.progress import Progress, on_executor
from voytui.reference.catalogue import SCRIPTURE, Credit
from voytui.reference.store import Reference
from voytui.text.loading import load
from voytui.text.model import Text
from voytui.training.figure_store import FigureStore, digest_of

SHORTEST_TEXT = 625
_MANY_TRANSLATIONS = 500


@dataclass(frozen=True)
class Source:
    """One reference text, as a part's `measure` sees it."""

    text: Text
    """Without its long repeats, as verdicts judge a user's text."""
    credit: Credit
    store: FigureStore
    peers: int
    """How many texts of its genre its corpus has, so that a part can spend less on each of many."""
    among: int
    """How many texts the reference has."""

    @property
    def is_one_of_many_translations(self) -> bool:
        """Such a text adds little but its language, and is measured less."""
        return self.credit.genre == SCRIPTURE and self.peers > _MANY_TRANSLATIONS

    @property
    def seed(self) -> int:
        """From the file's name, so that other texts may come and go without changing its figures."""
        return zlib.crc32(self.credit.file.encode(errors="replace"))


@dataclass(frozen=True)
class Build:
    """What a part's `assemble` may use."""

    reference: Reference
    """With the parts that come before."""
    paths: list[Path]
    """Of the texts, in the order of the credits."""
    store: FigureStore
    executor: Executor | None
    jobs: int | None
    progress: Progress


@dataclass(frozen=True)
class Part:
    """A named set of arrays in a reference. Its functions must be importable, for worker processes."""

    name: str
    assemble: Callable[[Build, list[Arrays]], Arrays]
    """Makes the part from each text's figures. With no arrays, the reference goes without it."""
    measure: Callable[[Source], Arrays] | None = None
    """One text's figures. It should keep what is costly in `Source.store`."""


def build_parts(build: Build, parts: Sequence[Part]) -> Reference:
    """The build's reference with these parts made anew."""
    credits = build.reference.credits
    kinds = [(credit.corpus, credit.genre) for credit in credits]
    tasks = list(zip(build.paths, credits, map(kinds.count, kinds), strict=True))
    measured: dict[int, tuple[str, list[Arrays]]] = {}
    work = partial(_measure_text, parts, build.store, len(tasks))
    for number, result in on_executor(work, tasks, build.executor, build.jobs):
        measured[number] = result
        build.progress.report("Measuring reference texts", len(measured), len(tasks))
    ordered = [measured[number] for number in range(len(tasks))]
    reference = replace(build.reference, digests=[digest for digest, _ in ordered])
    for place, part in enumerate(parts):
        figures = [by_part[place] for _, by_part in ordered]
        if arrays := part.assemble(replace(build, reference=reference), figures):
            reference = reference.with_part(part.name, arrays)
    return reference


def _measure_text(
    parts: Sequence[Part], store: FigureStore, among: int, task: tuple[Path, Credit, int]
) -> tuple[str, list[Arrays]]:
    path, credit, peers = task
    text = load(path)
    if len(text) < SHORTEST_TEXT:
        raise VoytuiError(
            f"{path} has {len(text):,} words, and a reference text needs {SHORTEST_TEXT}. Remove it."
        )
    source = Source(text.without_repeats, credit, store, peers, among)
    return digest_of(text), [part.measure(source) if part.measure else {} for part in parts]
