"""The part of a reference that holds letter n-grams, and the same without some texts, for a test."""

from functools import partial
from pathlib import Path

import numpy as np

from voytui.arrays import Arrays, Bools
from voytui.progress import on_executor
from voytui.reference.key_tables import KEYS, MOST_COUNTED
from voytui.reference.letters import Letters, letters_of
from voytui.reference.ngram_tables import NGRAMS, count_ngrams
from voytui.reference.store import Reference
from voytui.text.loading import load
from voytui.training.figure_store import FigureStore
from voytui.training.parts import Build, Part

_VERSION = 1
"""Raise it when the counting changes, so that kept counts are not reused."""
_FEWEST_WORDS = 200_000
"""With less text, most of a new text's 5-grams would be unseen."""


def sources_of(reference: Reference) -> dict[str, list[int]]:
    """Return the texts that each language's n-grams are counted from, the best attested language first.

    An earlier stage with too little text of its own, such as Middle Dutch, is counted with its language.
    """
    languages = reference.column("language")
    words = reference.parts[KEYS]["words"][: len(languages)]
    names = reference.language_names
    totals = {code: int(words[languages == code].sum()) for code in names}
    chosen = sorted((code for code in names if totals[code] >= _FEWEST_WORDS), key=lambda code: -totals[code])
    sources = {}
    for code in chosen:
        stages = {f"{age} {names[code]}" for age in ("Old", "Middle")}
        counted = [code, *(each for each in names if names[each] in stages and each not in chosen)]
        sources[code] = np.flatnonzero(np.isin(languages, counted)).tolist()
    return sources


def counted_ngrams(build: Build, left_out: Bools | None = None) -> Arrays:
    """Return the arrays of the n-gram part, counted without the texts that are left out."""
    tasks = []
    for language, texts in sources_of(build.reference).items():
        kept = [text for text in texts if left_out is None or not left_out[text]]
        if kept:
            tasks.append((language, [(build.paths[text], build.reference.digests[text]) for text in kept]))
    done: dict[int, Arrays] = {}
    for number, arrays in on_executor(partial(_count, build.store), tasks, build.executor, build.jobs):
        done[number] = arrays
        build.progress.report("Counting letter n-grams", len(done), len(tasks))
    return {name: array for number in sorted(done) for name, array in done[number].items()}


def _count(store: FigureStore, task: tuple[str, list[tuple[Path, str]]]) -> Arrays:
    language, files = task

    def count() -> Arrays:
        kept = [store.kept("letters", digest, partial(_letters, path)) for path, digest in files]
        return count_ngrams(language, [Letters(each["codes"], each["glyphs"].tolist()) for each in kept])

    return store.kept("ngrams", (_VERSION, language, [digest for _, digest in files]), count)


def _letters(path: Path) -> Arrays:
    letters = letters_of(load(path).without_repeats.window(0, MOST_COUNTED))
    return {"codes": letters.codes.astype(np.uint8), "glyphs": np.array(letters.glyphs)}


def _assemble(build: Build, _: list[Arrays]) -> Arrays:
    return counted_ngrams(build)


PART = Part(NGRAMS, _assemble)
