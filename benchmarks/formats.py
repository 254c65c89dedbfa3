"""Reading each format at its usual size and at ten times that, in seconds of CPU."""

import csv
import io
import json
import time
import zipfile
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path

import voytui
from benchmarks.inputs import KINDS

USUAL_WORDS = 40_000
_LINES_ON_A_PAGE = 30
_OUTLINE = " ".join(f"{x},{x % 97}" for x in range(600, 1800, 30))

Page = list[str]


def _each(template: str, items: Iterable[str]) -> str:
    return "".join(template.format(escape(item)) for item in items)


def _page_xml(page: Page) -> str:
    line = (
        f"<TextLine><Coords points='{_OUTLINE}'/><TextEquiv><Unicode>{{}}</Unicode></TextEquiv></TextLine>\n"
    )
    return f"<PcGts><Page><TextRegion>{_each(line, page)}</TextRegion></Page></PcGts>"


def _alto(pages: list[Page]) -> str:
    word = '<String HPOS="610" VPOS="479" WIDTH="164" HEIGHT="99" WC="0.93" CONTENT="{}"/><SP/>\n'
    blocks = ("".join(f"<TextLine>{_each(word, line.split())}</TextLine>" for line in page) for page in pages)
    return "<alto>" + "".join(f"<Page><TextBlock>{block}</TextBlock></Page>" for block in blocks) + "</alto>"


def _tei(pages: list[Page], word: str) -> str:
    lines = ("".join(f"<lb/>{_each(word, line.split())}\n" for line in page) for page in pages)
    return "<TEI><text><body>" + "".join(f"<pb/><p>{each}</p>" for each in lines) + "</body></text></TEI>"


def _word(lines: Page) -> bytes:
    saved = io.BytesIO()
    body = _each("<w:p><w:pPr/><w:r><w:rPr><w:i/></w:rPr><w:t>{}</w:t></w:r></w:p>", lines)
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document xmlns:w='w'>{body}</w:document>")
    return saved.getvalue()


def _csv(rows: Iterable[Iterable[object]]) -> str:
    saved = io.StringIO()
    csv.writer(saved).writerows([("page", "line", "text"), *rows])
    return saved.getvalue()


def _conllu(line: str) -> str:
    rows = (
        f"{n}\t{word}\t{word}\tNOUN\t_\tCase=Nom\t0\troot\t_\t_\n" for n, word in enumerate(line.split(), 1)
    )
    return "".join(rows) + "\n"


def _groups(line: str) -> str:
    return "".join(" ".join(str(sum(word.encode()))) + " , " for word in line.split()) + "\n"


def _sta(line: str) -> str:
    return ".".join(
        "".join(f"{'ABCKL'[code % 5]}{code % 7}" for code in word.encode()) for word in line.split()
    )


def _writers(lines: Page) -> dict[str, Callable[[], str | bytes | list[str]]]:
    """A list is a folder of files."""
    pages = [lines[start : start + _LINES_ON_A_PAGE] for start in range(0, len(lines), _LINES_ON_A_PAGE)]
    rows = [(page, number, line) for page, own in enumerate(pages, 1) for number, line in enumerate(own, 1)]
    records = [{"page": page, "line": number, "text": line} for page, number, line in rows]
    return {
        "plain text": lambda: "\n".join(lines),
        "folder of plain text": lambda: list(map("\n".join, pages)),
        "folder of PAGE XML": lambda: list(map(_page_xml, pages)),
        "ALTO": lambda: _alto(pages),
        "TEI": lambda: _tei(pages, "{} "),
        "TEI, a tag for each word": lambda: _tei(pages, "<w>{}</w>"),
        "OSIS": lambda: f"<osis>{_each('<verse>{}</verse>', lines)}</osis>",
        "XML treebank": lambda: "<t>" + _each('<word form="{}"/>', " ".join(lines).split()) + "</t>",
        "other XML": lambda: f"<book>{_each('<verse>{}</verse>', lines)}</book>",
        "HTML": lambda: "<html>" + _each("<p>{}</p>", lines),
        "Markdown": lambda: "---\ntitle: a\n---\n" + "\n\n".join(map("\n".join, pages)),
        "Word": lambda: _word(lines),
        "CSV": lambda: _csv(rows),
        "CSV, a row for each word": lambda: _csv((*row[:2], word) for row in rows for word in row[2].split()),
        "JSON": lambda: json.dumps(records),
        "JSON Lines": lambda: "\n".join(map(json.dumps, records)),
        "CoNLL-U": lambda: "".join(map(_conllu, lines)),
        "DECODE": lambda: "#CATALOG NAME: a\n" + "".join(map(_groups, lines)),
        "OpenITI": lambda: "######OpenITI#\n" + "".join(f"# {line}\n" for line in lines),
        "STA": lambda: (
            "#=IVTFF STA1 2.0\n" + "".join(f"<f{p}r.{n},+P0> {_sta(line)}\n" for p, n, line in rows)
        ),
    }


def _save(content: str | bytes | list[str], path: Path) -> int:
    """Gives the number of bytes."""
    if isinstance(content, list):
        path.mkdir()
        return sum(_save(page, path / str(number)) for number, page in enumerate(content, 1))
    return path.write_bytes(content.encode() if isinstance(content, str) else content)


def format_table(folder: Path) -> None:
    sizes = (USUAL_WORDS, 10 * USUAL_WORDS)
    writers = [_writers(KINDS["english"](size).splitlines()) for size in sizes]
    print(f"| Format | {sizes[0]:,} words | {sizes[1]:,} words | MB |\n|---|--:|--:|--:|")
    for name in writers[0]:
        cells = []
        for size, writer in zip(sizes, writers, strict=True):
            path = folder / f"{name} {size}"
            stored = _save(writer[name](), path)
            if size == USUAL_WORDS:
                voytui.load(path)  # Its parser is imported now.
            start = time.process_time()
            text = voytui.load(path)
            cells.append(f"{time.process_time() - start:.2f} s")
            assert len(text) > 0.95 * size, name
        print(f"| {name} | {' | '.join(cells)} | {stored / 2**20:.1f} |")
