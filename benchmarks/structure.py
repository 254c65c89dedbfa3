"""How well pages and vowels are found: `python -m benchmarks.structure`.

The method's settings were chosen with the Voynich text and `_SEEN` in view. The figures leave `_SEEN` out.
"""

import sys
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

import voytui
from benchmarks.inputs import CORPORA
from voytui import Text
from voytui.engine.alphabet import Alphabet
from voytui.engine.word_structure import WordStructure

RELATED = ("spa por", "ita spa", "dan swe", "deu nld", "rus ukr", "ces pol", "slv ces", "ita lat")
OLD_RELATED = ("osp cat", "gmh gml", "dum gml", "fro frm", "enm eng", "ita vec", "osp por", "chu orv")
NEAR = 300
_SEEN = {"books": 20, "historical": 2}
"""Of each corpus's files in order, the first and then every so many; and each language's first books."""
_SEEN_BOOKS = 4
_MIXTURES = 50
_LENGTHS = (2000, 8000, 30_000)


def unseen(corpus: str) -> list[Path]:
    files = sorted((CORPORA / corpus).rglob("*.xz"))
    seen = set(files[:: _SEEN[corpus]] if corpus in _SEEN else [])
    if corpus == "books":
        seen.update(path for path in files if path in sorted(path.parent.iterdir())[:_SEEN_BOOKS])
    return [path for path in files if path not in seen]


def currier_match(path: Path) -> float:
    """With the page variables removed, the share of labelled pages that two clusters get right."""
    text = voytui.load(path)
    bare = replace(text, lines={column: text.lines[column] for column in ("page", "label")})
    pages = voytui.study_pages(bare, clusters=2).pages
    languages = text.column("currier")
    agree = [
        (page.cluster == 1) == (languages[page.start] == "A")
        for page in pages
        if page.cluster and languages[page.start]
    ]
    return float(max(np.mean(agree), 1 - np.mean(agree)))


def false_alarm(text: Text, seed: int) -> bool:
    order = np.random.default_rng(seed).permutation(len(text))
    found = voytui.study_pages(Text.from_words(text.spelt(text.ids[order])))
    return bool(found.changes) or len(found.clusters) > 1 or found.drift is not None


def drifting(words: list[str], random: np.random.Generator) -> list[str]:
    """Three of the eight commonest letters give way evenly to new glyphs."""
    common = [letter for letter, _ in Counter("".join(words)).most_common(8)]
    new = dict(zip(random.choice(common, 3, replace=False), "☉☽♁", strict=True))
    return [
        "".join(
            new.get(letter, letter) if random.random() < place / len(words) else letter for letter in word
        )
        for place, word in enumerate(words)
    ]


def largest_change(first: Text, second: Text) -> tuple[float, float]:
    """How many words it is from their join, and its size."""
    changes = voytui.study_pages(Text.from_words(first.words + second.words)).changes
    if not changes:
        return np.inf, 0
    largest = max(changes, key=lambda change: change.size)
    return abs(largest.word - len(first)), largest.size


def vowel_accuracy(text: Text) -> float | None:
    """The share of letters put on the right side, y and w apart. None unless the script is Latin."""
    structure = WordStructure(Alphabet.of(text))
    letters = [unicodedata.normalize("NFD", glyph)[0] for glyph in structure.alphabet.glyphs]
    if not "".join(letters[:8]).isascii():
        return None
    letters = letters[: len(structure.vowels)]
    right = structure.vowels == [letter in "aeiouæøœɨɛɔ" for letter in letters]
    counted = [letter.isalpha() and letter not in "yw" for letter in letters]
    return float(np.average(right, weights=structure.alphabet.counts[: len(letters)] * counted))


def _alarms_and_vowels(texts: dict[str, dict[Path, Text]]) -> None:
    for corpus, by_path in texts.items():
        for length in _LENGTHS:
            windows = [text.window(0, length) for text in by_path.values() if len(text) >= length]
            if not windows:
                continue
            alarms = sum(false_alarm(window, seed) for seed, window in enumerate(windows))
            real = [voytui.study_pages(Text.from_words(window.words)) for window in windows]
            sizes = [change.size for each in real for change in each.changes]
            print(
                f"{corpus}, {length:,} words: alarms on {alarms} of {len(windows)} shuffles; as written, "
                f"{np.mean([bool(each.changes) for each in real]):.0%} have changes "
                f"(19 in 20 are smaller than {np.quantile(sizes, 0.95):.0%}) "
                f"{np.mean([bool(each.drift) for each in real]):.0%} a drift "
                f"and {np.mean([len(each.clusters) > 1 for each in real]):.0%} clusters"
            )
        scores = [score for text in by_path.values() if (score := vowel_accuracy(text.window(0, 3000)))]
        print(f"{corpus}: vowels right for {np.mean(scores):.1%} of letters, in {len(scores)} texts")


def _drifts(texts: dict[str, dict[Path, Text]]) -> None:
    random = np.random.default_rng(0)
    for corpus, by_path in texts.items():
        windows = [text.window(0, 8000) for text in by_path.values() if len(text) >= 8000]
        found = [voytui.study_pages(Text.from_words(drifting(each.words, random))) for each in windows]
        alone = sum(bool(each.drift) and not each.changes for each in found)
        print(f"{corpus}: a drift over 8,000 words is found, and no change, in {alone} of {len(found)}")


def _bifolios(texts: dict[str, dict[Path, Text]]) -> None:
    """Texts are laid out in reading order, as four quires of four sheets with 150 words to a page."""
    leaf = np.arange(64) // 2
    sheet = leaf // 8 * 4 + np.minimum(leaf % 8, 7 - leaf % 8)
    names = np.array([f"f{page // 2 + 1}{'rv'[page % 2]}" for page in range(64)])
    lines = {"label": names, "page": names, "bifolio": sheet.astype(str)}
    for corpus, by_path in texts.items():
        laid_out = [
            replace(text.window(0, 9600), lines=lines, line_of=np.arange(9600) // 150)
            for text in by_path.values()
            if len(text) >= 9600
        ]
        alarms = sum(voytui.study_pages(text).bifolios.p <= 0.05 for text in laid_out)
        print(f"{corpus}: the bifolio test gives p ≤ 0.05 for {alarms} of {len(laid_out)}")


def _joins(books: dict[Path, Text], related: tuple[str, ...]) -> None:
    by_language = defaultdict(list)
    for path, text in books.items():
        by_language[path.parent.name].append(text)
    pairs = [
        pair
        for codes in related
        for pair in zip(*(by_language[code] for code in codes.split()), strict=False)
    ]
    random = np.random.default_rng(0)
    for lengths in ((500, 1000), (1000, 4000), (4000, 30_000)):
        errors, sizes = np.transpose(
            [
                largest_change(*(text.window(0, int(random.integers(*lengths))) for text in pair))
                for pair in pairs
            ]
        )
        print(
            f"Joins of {lengths[0]:,} to {lengths[1]:,} words a side: "
            f"{np.sum(errors <= NEAR)} of {len(errors)} within {NEAR} words, median {np.median(errors):.0f}; "
            f"19 in 20 are larger than {np.quantile(sizes, 0.05):.0%}"
        )


def _counts(books: dict[Path, Text]) -> None:
    random = np.random.default_rng(0)
    paths = list(books)
    for languages in (2, 3, 6):
        found = []
        for _ in range(_MIXTURES):
            by_language = {paths[number].parent: paths[number] for number in random.permutation(len(paths))}
            chosen = list(by_language.values())[:languages]
            words = [word for path in chosen for word in books[path].window(0, 3000).words]
            found.append(len(voytui.study_pages(Text.from_words(words)).clusters))
        tally = sorted(Counter(found).items())
        print(f"{languages} languages of 3,000 words each, mixtures by clusters: {tally}")


def main() -> None:
    sys.stdout.reconfigure(line_buffering=True)
    for name in ("ZL3b-n", "IT2a-n", "GC2a-n", "CD2a-n"):
        print(f"{name}: {currier_match(CORPORA / 'voynich' / f'{name}.txt'):.1%} of labelled pages")
    texts = {
        corpus: {path: voytui.load(path, max_words=_LENGTHS[-1]) for path in unseen(corpus)}
        for corpus in ("books", "historical", "wikipedia")
    }
    _joins(texts["books"], RELATED)
    _joins(texts["historical"], OLD_RELATED)
    _drifts(texts)
    _bifolios(texts)
    _counts(texts["books"])
    _alarms_and_vowels(texts)


if __name__ == "__main__":
    main()
