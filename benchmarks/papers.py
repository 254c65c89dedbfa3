"""Our figures beside the papers' tables, as Markdown: `python -m benchmarks.papers`."""

from collections.abc import Iterable

import numpy as np

import voytui
from benchmarks import published
from benchmarks.inputs import CORPORA, VOYNICH
from voytui.engine.clustering import clustering_at
from voytui.engine.words import WordTable
from voytui.papers.amancio import VOYNICH_LENGTH
from voytui.papers.amancio_table import table_one


def table(title: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    lines = [list(header), *map(list, rows)]
    lines.insert(1, ["---"] * len(lines[0]))
    print(f"\n### {title}\n", *(f"| {' | '.join(map(str, line))} |" for line in lines), sep="\n")


def pair(paper: float, ours: float, spec: str = ".2f") -> str:
    spec = ",.0f" if paper > 100 else spec
    return f"{paper:{spec}} / {ours:{spec}}"


def amancio() -> None:
    rows = []
    for key, row in table_one(voytui.load_reference()).to_dict()["measurements"].items():
        *means, marked = published.TABLE_1[key]
        ours = "".join(number for number in "1234" if row[f"zeta{number}"])
        rows.append([f"`{key}`", *map(pair, means, row["mean"].values()), f"{marked or '–'} / {ours or '–'}"])
    table("Table 1", ("Key", "Testaments", "English books", "Portuguese books", "ζ met"), rows)
    analysis = voytui.analyze(voytui.load(VOYNICH), shuffles=100)
    rows = [[f"`{key}`", pair(x, analysis.measured[key].X, ".3f")] for key, x in published.TABLE_3.items()]
    table("Table 3", ("Key", "X"), rows)
    c = analysis.verdicts["natural"]["paper"]
    table(
        "Table 4", ("Key", "c"), ([f"`{key}`", pair(each, c[key])] for key, each in published.TABLE_4.items())
    )
    rows = []
    for name, keywords in published.KEYWORDS.items():
        path = VOYNICH if name == "voynich" else CORPORA / "nt" / f"{name}.txt.xz"
        text = voytui.load(path, max_words=VOYNICH_LENGTH)
        top = text.spelt(WordTable(text).keywords(18))
        rows.append(
            [name, len(set(top) & set(keywords.split())), " ".join(keywords.split()[:3]), " ".join(top[:3])]
        )
    table("Table 5", ("Text", "Its 15 in our top 18", "Its first three", "Ours"), rows)


def espitia() -> None:
    def hapax(text: voytui.Text) -> tuple[float, float]:
        at = clustering_at(text, 11_260)
        return at.hapax0, at.hapax1

    rows = []
    for name, figures in published.HAPAX_BY_BOOK.items():
        text = voytui.load(CORPORA / "gutenberg" / f"{name}.txt.xz", split_compounds=True)
        rows.append([name, f"{min(text.types, 11_260):,}", *map(pair, figures, hapax(text), [".3f"] * 2)])
    table("Table 3", ("Book", "Types", "ν′H(0)", "ν′H(1)"), rows)
    rows = []
    for code, figures in published.HAPAX_BY_LANGUAGE.items():
        paths = sorted((CORPORA / "books" / code.replace("random", "eng")).iterdir())
        texts = [voytui.load(path, split_compounds=True) for path in paths]
        texts = [voytui.generate("random-spaces", text) for text in texts] if code == "random" else texts
        types = np.mean([min(text.types, 11_260) for text in texts])
        ours = np.mean(list(map(hapax, texts)), axis=0)
        rows.append([code, len(texts), f"{types:,.0f}", *map(pair, figures, ours, [".3f"] * 2)])
    table("Table 4", ("Language", "Our books", "Mean types", "ν′H(0)", "ν′H(1)"), rows)


def information() -> None:
    words = WordTable(voytui.load(VOYNICH))
    ours = " ".join(words.text.spelt(words.keywords(10, "information")))
    rows = [
        ["Published", published.INFORMATION_SCALE, published.INFORMATION_RANKING],
        ["Ours", words.information.scale, ours],
    ]
    table("The Voynich text by information", ("Source", "Scale, words", "Top ten"), rows)


if __name__ == "__main__":
    amancio()
    espitia()
    information()
