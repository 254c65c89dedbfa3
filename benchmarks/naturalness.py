"""CPU time of the naturalness verdict and the local null: `python -m benchmarks.naturalness`."""

import time
from collections.abc import Callable
from functools import partial

import voytui
from benchmarks.inputs import CORPORA, VOYNICH
from voytui.engine.local_order import local_test
from voytui.models.natural.judge import judge_for


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main() -> None:
    reference = voytui.load_reference()
    for path in (voytui.sample_path(), VOYNICH, CORPORA / "gutenberg" / "don_quixote_en.txt.xz"):
        text = voytui.load(path)
        natural = milliseconds(lambda text=text: judge_for(text, reference).scores)
        local = milliseconds(partial(local_test, text))
        print(f"| {text.name} | {len(text):,} words | natural {natural:.0f} ms | local null {local:.0f} ms |")


if __name__ == "__main__":
    main()
