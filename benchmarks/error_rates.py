"""The error rates that `voytui reference evaluate` does not cover: `python -m benchmarks.error_rates`."""

from pathlib import Path

import numpy as np

import voytui
from benchmarks.artefacts import ARTEFACTS, shuffled_with
from benchmarks.inputs import CORPORA
from voytui.engine.clustering import VOCABULARY_CUTS
from voytui.engine.distinctness import LEVEL, shuffle_test
from voytui.engine.local_order import LOCAL_LEVEL, local_test
from voytui.engine.words import WordTable
from voytui.models.natural.judge import SHORTEST, judge_for
from voytui.papers.amancio import Framework
from voytui.papers.espitia import hits
from voytui.progress import process_pool
from voytui.reference.splits import SET_ASIDE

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


def false_word_order(reference: voytui.Reference) -> None:
    """On the historical texts that were set aside."""
    chosen = (reference.folds == SET_ASIDE) & (reference.column("corpus") == "historical")
    texts = [voytui.load(CORPORA / file, max_words=40_000) for file in reference.column("file")[chosen]]
    for length in (2000, 8000, 20_000):
        windows = [text.window(0, length) for text in texts if len(text) >= length]
        for artefact in ARTEFACTS:
            tests = [local_test(shuffled_with(artefact, each, seed)) for seed, each in enumerate(windows)]
            alarms = sum(each.p < LOCAL_LEVEL for each in tests)
            print(f"Word order in {alarms} of {len(tests)} shuffles of {length:,} words with {artefact}")


def papers_rules(reference: voytui.Reference) -> None:
    for length in (2500, 10_000, 37_919):
        print(f"Amancio et al. at {length:,} words: {Framework(reference.at(length)).book_record()}")
    for cut in VOCABULARY_CUTS:
        found = hits(reference, cut)
        print(f"Espitia and Larralde at {cut:,} types: right for {sum(found)} of {len(found)} books")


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
    false_word_order(reference)
    papers_rules(reference)
    for path in sorted((CORPORA / "controls").glob("*/*.txt")):
        text = voytui.load(path).without_repeats
        if text.has_words and len(text) >= SHORTEST:
            opening, whole = (judge_for(each, reference) for each in (text.window(0, SHORTEST), text))
            closest = next(iter(whole.kinds(np.median(whole.deviations, axis=0), whole.answer)))
            print(f"{path.parent.name}/{path.name}: {whole.answer}, {closest}; its opening {opening.answer}")


if __name__ == "__main__":
    main()
