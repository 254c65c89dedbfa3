"""Comparisons' error rates and timings: `python -m benchmarks.comparison [rates|distances|times|largest]`."""

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

import voytui
from benchmarks.inputs import CORPORA, drawn, written
from voytui.engine.alphabet import Alphabet
from voytui.engine.keyness import marks
from voytui.engine.similar_words import similar_network
from voytui.engine.usage import Lexicon, compare_usage
from voytui.reference.store import load_reference
from voytui.studies.comparison.summary import NEAR_FLOOR
from voytui.studies.similar_words import similar_words

Two = tuple[voytui.Text, voytui.Text]
DEALS = 300
WORDS = 8000


def dealt(text: voytui.Text, unit_of: np.ndarray, share: float, random: np.random.Generator) -> Two:
    units = np.unique(unit_of)
    first = np.isin(unit_of, random.permutation(units)[: round(share * len(units))])
    return text.take(first), text.take(~first)


def without_pages(text: voytui.Text) -> voytui.Text:
    return replace(text, lines={name: column for name, column in text.lines.items() if name != "page"})


def historical() -> Iterator[tuple[str, voytui.Text]]:
    for path in sorted((CORPORA / "historical").glob("*/*")):
        text = voytui.load(path, max_words=WORDS)
        if len(text) >= 3000:
            yield path.parent.name, text


def print_rate(title: str, pairs: Iterable[Two]) -> None:
    found = []
    for a, b in pairs:
        if usage := compare_usage(Lexicon(a), Lexicon(b), seed=len(found)):
            found.append((usage.differs, any(marks([a, b]))))
    by_units, by_words = np.mean(found, axis=0)
    print(f"| {title} | {len(found)} | {by_units:.1%} | {by_words:.0%} |", flush=True)


def rates() -> None:
    random = np.random.default_rng(0)
    print("| Pairs | Tried | Differ | Counting words one by one |\n|---|--:|--:|--:|")
    herbal = voytui.load(CORPORA / "voynich" / "ZL3b-n.txt", section="H", currier="A")
    pages = herbal.column("page")
    for title, text, share in (
        ("Random halves of Herbal A's pages", herbal, 1 / 2),
        ("A tenth of them against the rest", herbal, 1 / 10),
        ("The halves, with no page marks", without_pages(herbal), 1 / 2),
    ):
        print_rate(title, (dealt(text, pages, share, random) for _ in range(DEALS)))
    texts = list(historical())
    for length in (100, 400):
        print_rate(
            f"Historical texts, dealt in stretches of {length} words",
            (
                dealt(text, np.arange(len(text)) // length, 1 / 2, random)
                for _, text in texts
                for _ in range(2)
            ),
        )
    print_rate("Their first and second halves", (tuple(text.windows(len(text) // 2, 2)) for _, text in texts))
    print_rate(
        "Two works in one language", ((a, b) for (one, a), (other, b) in pairwise(texts) if one == other)
    )


def distances() -> None:
    """Each side has half of a text's first 8,000 words."""
    halves = [(language, text.windows(len(text) // 2, 2)) for language, text in historical()][::2]
    found = defaultdict(list)
    for number, (language, (first, second)) in enumerate(halves):
        near_language, (near, _) = halves[number - 1]
        far_language, (far, _) = halves[number - len(halves) // 2]
        itself, neighbour, stranger = voytui.distances(first, [second, near, far], jobs=1)
        found["Two halves of one text"].append(itself)
        if near_language == language:
            found["Two works in one language"].append(neighbour)
        if far_language != language:
            found["Two languages"].append(stranger)
    print(
        f"| Pairs | Tried | Median distance | Median floor | At {NEAR_FLOOR} floors or more "
        "|\n|---|--:|--:|--:|--:|"
    )
    for title, pairs in found.items():
        distance, floor = np.array([(pair.distance, pair.floor) for pair in pairs]).T
        beyond = np.mean(distance >= NEAR_FLOOR * floor)
        print(
            f"| {title} | {len(pairs)} | {np.median(distance):.2f} | {np.median(floor):.2f} | {beyond:.0%} |"
        )


def times() -> None:
    voynich = voytui.load(CORPORA / "voynich" / "ZL3b-n.txt")
    books = [
        word for path in sorted((CORPORA / "books" / "eng").iterdir()) for word in voytui.load(path).words
    ]
    large = voytui.Text.from_words(books[: 20 * len(voynich)])
    work = {
        "The Voynich text by Currier's language": lambda: voytui.compare(voynich, by="currier"),
        "The Voynich text by quire": lambda: voytui.compare(voynich, by="quire"),
        f"Two texts of {len(large) // 2:,} words": lambda: voytui.compare(large.windows(len(large) // 2, 2)),
        "15 texts of 3,000 words": lambda: voytui.compare(large.windows(3000, 15)),
        "60 texts of 3,000 words": lambda: voytui.compare(large.windows(3000, 60)),
        "`distances`, the Voynich text against itself": lambda: voytui.distances(voynich, voynich),
    }
    print("| Comparison | Seconds | Of CPU |\n|---|--:|--:|")
    for title, run in work.items():
        wall = time.perf_counter()
        cpu = time.process_time()
        run()
        print(f"| {title} | {time.perf_counter() - wall:.2f} | {time.process_time() - cpu:.2f} |")


def _cpu_seconds(work: Callable[[voytui.Text], object], text: voytui.Text) -> float:
    """On a copy of the text, which has kept nothing from earlier work."""
    fresh = replace(text)
    start = time.process_time()
    work(fresh)
    return time.process_time() - start


def largest() -> None:
    """Each is to take at most the time of the text's analysis."""

    def with_control(text: voytui.Text) -> object:
        return voytui.compare(text, controls=["shuffle"])

    def similar(text: voytui.Text) -> object:
        return similar_network(Alphabet.of(text)), similar_words(text, load_reference())

    print("| Work | Words | Distinct | CPU seconds | Times the analysis |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (dense := folder / "dense.txt").write_text(drawn(400_000, 100_000))
        for title, work, path in (
            ("Similar words, inflected languages", similar, written(folder, "inflected", 500_000)),
            ("Similar words, densely linked", similar, dense),
            ("Comparing English with a shuffle", with_control, written(folder, "english", 4_000_000)),
        ):
            text = voytui.load(path)
            analysing = _cpu_seconds(voytui.analyze, text)
            taken = _cpu_seconds(work, text)
            print(f"| {title} | {len(text):,} | {text.types:,} | {taken:.2f} | {taken / analysing:.2f} |")


if __name__ == "__main__":
    for part in (rates, distances, times, largest):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
