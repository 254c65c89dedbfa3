"""Rules and transforms on the Voynich text and at ten times its size, in seconds of CPU."""

import time
from functools import partial

import numpy as np

import voytui
from benchmarks.inputs import CORPORA
from voytui.options import TRANSFORMS

RULES = {"rules inside words": {"k": "t", "ch": "c"}, "a rule across spaces": {"r a": "ra"}}


def hypothesis_table() -> None:
    text = voytui.load(CORPORA / "voynich" / "ZL3b-n.txt")
    texts = [text, text.take(np.repeat(np.arange(len(text)), 10))]
    works = {name: partial(voytui.apply_rules, rules=rules) for name, rules in RULES.items()}
    works |= {name: partial(voytui.apply_rules, transform=name) for name in TRANSFORMS}
    works["rows"] = partial(voytui.Text.rows)
    print("| Work | " + " | ".join(f"{len(each):,} words" for each in texts) + " |\n|---|--:|--:|")
    for name, work in works.items():
        seconds = []
        for each in texts:
            started = time.process_time()
            work(each)
            seconds.append(f"{time.process_time() - started:.3f}")
        print(f"| {name} | {' | '.join(seconds)} |")
