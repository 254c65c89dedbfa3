"""The error rates that `voytui reference evaluate` does not cover: `python -m benchmarks.error_rates`."""

from pathlib import Path

import numpy as np

import voytui
from benchmarks.inputs import CORPORA
from voytui.engine.distinctness import LEVEL, shuffle_test
from voytui.engine.words import WordTable
from voytui.models.natural.judge import SHORTEST, judge_for
from voytui.progress import process_pool

LENGTHS = (400, 1000, 2000)


def is_distinct(text: voytui.Text) -> bool:
    return shuffle_test(voytui.measure(text, jobs=1)).p < LEVEL


def tested(seed: int, path: Path) -> dict[str, bool]:
    text = voytui.load(path, max_words=8000)
    shuffled = voytui.generate("shuffle", text, seed=seed)
    return {
        **{f"distinct at {n:,} words": is_distinct(text.window(len(text) - n, n)) for n in LENGTHS},
        "distinct when shuffled": is_distinct(shuffled),
        "have a keyword with q < 0.05 when shuffled": np.nanmin(WordTable(shuffled)["q"]) < LEVEL,
    }


def flagged_between_halves(number: int) -> float:
    """The limits come from the other four folds of authors."""
    reference = voytui.load_reference()
    text = voytui.load(CORPORA / reference.credits[number].file, max_words=60_000)
    others = reference.without(reference.folds == reference.folds[number])
    found = voytui.compare(text.windows(len(text) // 2, 2), reference=others, jobs=1)
    return float(np.mean([bool(row["differs"]) for row in found.to_dict()["measurements"].values()]))


def main() -> None:
    reference = voytui.load_reference()
    books = np.flatnonzero(reference.books).tolist()
    with process_pool(None) as pool:
        results = list(pool.map(tested, books, [CORPORA / reference.credits[each].file for each in books]))
        for name in results[0]:
            print(f"{sum(each[name] for each in results)} of {len(books)} books: {name}")
        flagged = list(pool.map(flagged_between_halves, books[::6]))
        print(
            f"Between the halves of {len(flagged)} books, {np.mean(flagged):.1%} of measurements are flagged"
        )
    for folder in ("conlang", "undeciphered", "wordcode"):
        for path in sorted((CORPORA / "controls" / folder).iterdir()):
            text = voytui.load(path).without_repeats
            if len(text) >= SHORTEST:
                print(f"{folder}/{path.name}: {judge_for(text, reference).scores.median().answers[0]}")


if __name__ == "__main__":
    main()
