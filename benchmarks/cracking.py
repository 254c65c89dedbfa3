"""`voytui.find_key` over every language, beside the `subbreaker` package with English given."""

import random
import time
from importlib.resources import files

import subbreaker

import voytui
from benchmarks.timing import VOYTUI, run, seconds
from voytui.ciphers.library import library_of

LETTERS = 8000
_REPEATS = 5
_SIZES = (100, 8000, 4_000_000)


def _first_time(text: voytui.Text) -> voytui.LanguageVerdict:
    """With nothing kept from an earlier search."""
    library_of.cache_clear()
    return voytui.find_key(text.take(slice(None)))


def against_subbreaker() -> None:
    whole = voytui.load(voytui.sample_path("manuscript"))
    plain = voytui.load(voytui.sample_path("compendium"))
    words = next(count for count in range(len(whole)) if sum(map(len, whole.words[:count])) >= LETTERS)
    text = whole.window(0, words)
    with files("subbreaker").joinpath("quadgram/EN.json").open() as quadgrams:
        breaker = subbreaker.Breaker(quadgrams)
    truth = "".join(plain.words[:words])

    def right(reading: str) -> str:
        pairs = zip("".join(reading.split()), truth, strict=True)
        return f"{sum(ours == theirs for ours, theirs in pairs) / len(truth):.1%} of letters right"

    random.seed(0)
    cipher = " ".join(text.words)
    peer = seconds(lambda: breaker.break_cipher(cipher), _REPEATS)
    print(
        f"subbreaker, English given, {LETTERS:,} letters: {peer:.2f} s, "
        f"{right(breaker.break_cipher(cipher).plaintext)}"
    )
    accuracy = right(voytui.find_key(text).best.reading(text))
    languages = len(voytui.load_reference().language_names)
    for name, work in (
        ("the same letters, first search", lambda: _first_time(text)),
        ("the same letters, later searches", lambda: voytui.find_key(text)),
        ("the whole sample, first search", lambda: _first_time(whole)),
    ):
        own = seconds(work, _REPEATS)
        print(
            f"find_key, {languages:,} languages, {name}: {own * 1000:.0f} ms, {peer / own:.0f} times as fast"
        )
    print(f"find_key: {accuracy}")


def by_size() -> None:
    """A text with no key is the slowest, as every writing is tried."""
    sample = voytui.load(voytui.sample_path("manuscript"))
    for kind, source in (("a cipher", sample), ("no key", voytui.load(voytui.sample_path("self-citation")))):
        for size in _SIZES:
            text = voytui.Text.from_words(random.Random(0).choices(source.words, k=size))
            start = time.perf_counter()
            _first_time(text)
            print(f"find_key, {kind}, {size:,} words: {(time.perf_counter() - start) * 1000:.0f} ms")
    for name in ("manuscript", "self-citation"):
        print(
            f"voytui key, {name}: "
            f"{seconds(lambda name=name: run(*VOYTUI, 'key', voytui.sample_path(name))):.2f} s"
        )


def cracking() -> None:
    against_subbreaker()
    by_size()
