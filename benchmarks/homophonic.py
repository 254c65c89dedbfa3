"""Homophonic ciphers: Zodiac 408 beside the `subbreaker` package, and AZdecrypt's generated test ciphers."""

import lzma
import random
import statistics
import time
from importlib.resources import files

import numpy as np
import subbreaker

import voytui
from benchmarks.cracking import LETTERS
from benchmarks.inputs import CORPORA
from voytui.ciphers.kind import Task
from voytui.ciphers.kinds.homophonic import signs_text
from voytui.ciphers.library import library_of
from voytui.ciphers.search import Found, search

_SEEDS = 20
_ZODIAC_OPENING = "ilikekillingpeoplebecauseitissomuchfun"
_RIGHT = 0.85
_BANDS = ((0, 0.25), (0.25, 0.3))


def _searched(text: voytui.Text, language: str | None, seed: int = 0) -> tuple[str, float]:
    """The trusted reading, or none, by the search of an analysis; and its processor time."""
    start = time.process_time()
    task = Task(text, library_of(voytui.load_reference()), language, random=np.random.default_rng(seed))
    found = search(task)
    spent = time.process_time() - start
    if not (isinstance(found, Found) and found.key.trusted and task.best):
        return "", spent
    letters = [task.best.values.get(sign) or "" for sign in text.words]
    return "".join(letter if len(letter) == 1 else "?" for letter in letters), spent


def zodiac() -> None:
    words = voytui.load(voytui.sample_path("manuscript")).words
    with files("subbreaker").joinpath("quadgram/EN.json").open() as quadgrams:
        breaker = subbreaker.Breaker(quadgrams)
    random.seed(0)
    times = []
    for _ in range(3):
        start = time.process_time()
        breaker.break_cipher("".join(words)[:LETTERS])
        times.append(time.process_time() - start)
    peer = statistics.median(times)
    print(f"subbreaker, English given, {LETTERS:,} letters of the sample: {peer:.2f} s")
    text = voytui.load(CORPORA / "ciphers" / "zodiac408.txt")
    for language in ("eng", None):
        readings, spent = zip(*(_searched(text, language, seed) for seed in range(_SEEDS)), strict=True)
        read, own = sum(each.startswith(_ZODIAC_OPENING) for each in readings), statistics.median(spent)
        print(
            f"Zodiac 408, {'English' if language else 'no language'} given: read on {read} of {_SEEDS} "
            f"seeds, in {own:.2f} s (the first in {spent[0]:.2f}), {peer / own:.1f} times as fast"
        )


def generated_ciphers() -> None:
    """Every second cipher: the search was tuned on the others."""
    with lzma.open(CORPORA / "homophonic" / "ciphers.tsv.xz", "rt") as table:
        rows = [line.split() for line in table][2::2]
    for least, most in _BANDS:
        shares = []
        for *signs, plain in rows:
            if least <= len(set(signs)) / len(signs) < most:
                reading, _ = _searched(signs_text(signs), "eng")
                shares.append(sum(map(str.__eq__, reading, plain)) / len(plain))
        print(
            f"Multiplicity {least} to {most}, English given: {sum(each >= _RIGHT for each in shares)} of "
            f"{len(shares)} read, {sum(0 < each < _RIGHT for each in shares)} trusted with more errors"
        )


def homophonic() -> None:
    zodiac()
    generated_ciphers()
