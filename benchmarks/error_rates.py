"""The error rates that `voytui reference evaluate` does not cover: `python -m benchmarks.error_rates`."""

from pathlib import Path

import numpy as np

import voytui
from benchmarks.inputs import CORPORA
from voytui.engine.distinctness import shuffle_test
from voytui.engine.words import WordTable
from voytui.progress import process_pool
from voytui.reference.catalogue import BOOK


def false_alarms(number: int, path: Path) -> tuple[bool, bool]:
    text = voytui.generate("shuffle", voytui.load(path, max_words=8000), seed=number)
    return shuffle_test(voytui.measure(text, jobs=1)).p < 0.05, np.nanmin(WordTable(text)["q"]) < 0.05


def flagged_between_halves(number: int) -> float:
    """The limits come from the other four folds of authors."""
    reference = voytui.load_reference()
    fold, text = reference.folds, voytui.load(CORPORA / reference.credits[number].file)
    found = voytui.compare(
        text.windows(len(text) // 2, 2), reference=reference.without(fold == fold[number]), jobs=1
    )
    return float(np.mean([bool(row["differs"]) for row in found.to_dict()["measurements"].values()]))


def outside(path: Path) -> str:
    analysis = voytui.analyze(voytui.load(path), jobs=1)
    natural, language = analysis.verdicts["natural"], analysis.verdicts["language"]
    cells = (
        f"{len(analysis.text):,}",
        natural["answer"],
        natural["closest_kind"] or "–",
        language["answer"] or "none",
    )
    return f"| {path.parent.name}/{path.name.split('.')[0]} | {' | '.join(cells)} |"


def main() -> None:
    credits = voytui.load_reference().credits
    books = [number for number, credit in enumerate(credits) if credit.genre == BOOK]
    files = [CORPORA / credits[number].file for number in books]
    folders = ("conlang", "markov", "undeciphered", "wordcode")
    with process_pool(None) as pool:
        distinct, significant = np.sum(list(pool.map(false_alarms, books, files)), axis=0)
        print(
            f"Of {len(books)} shuffled books, {distinct} are distinct and {significant} have a keyword with "
            "q < 0.05"
        )
        flagged = list(pool.map(flagged_between_halves, books[::3]))
        print(
            f"Between the halves of {len(flagged)} books, {np.mean(flagged):.1%} of measurements are flagged"
        )
        print(
            *pool.map(
                outside,
                [path for each in folders for path in sorted((CORPORA / "controls" / each).iterdir())],
            ),
            sep="\n",
        )


if __name__ == "__main__":
    main()
