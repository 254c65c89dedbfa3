"""Markdown, with GitHub's tables."""

import re

from voytui.display import isolated, printable
from voytui.document import (
    Answer,
    Bullets,
    Column,
    Document,
    Heatmap,
    Link,
    Links,
    Listing,
    Plot,
    Quotation,
    Table,
)
from voytui.report.cells import quoted_lines

_WIDTH = 100
_SPECIAL = re.compile(r"[\\`*_\[\]<>|$~&#@]|^[-+=]|(?<=\d)[.)](?= )")


def to_markdown(document: Document) -> str:
    """Return the document without its figures, and with users' text escaped."""
    parts = [f"# {_escaped(document.title)}", _escaped(document.subtitle)]
    for section in document.without(Plot, Heatmap):
        parts.append(f"## {_escaped(section.title)}")
        for block in section.blocks:
            match block:
                case Answer():
                    parts.append(
                        f"**{block.question}** *{_escaped(block.answer)}*. {_escaped(block.summary)}"
                    )
                case Bullets():
                    parts.append("\n".join(f"- {_escaped(item)}" for item in block.items))
                case Links():
                    parts.append(" ".join(map(_link, block.items)))
                case Listing():
                    parts.append(_fenced(block.text.splitlines()))
                case Quotation():
                    parts.append(_fenced(quoted_lines(block, _WIDTH)))
                case Table():
                    if block.title not in ("", section.title):
                        parts.append(f"### {_escaped(block.title)}")
                    parts += [_table(block), _escaped(block.note)]
                case str():
                    parts.append(_escaped(block))
    return "\n\n".join(filter(None, parts)) + "\n"


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: "&lt;" if found[0] == "<" else f"\\{found[0]}", printable(text))


def _fenced(lines: list[str]) -> str:
    """The fence is longer than any run of backticks inside it."""
    body = "\n".join(map(printable, lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{fence}\n{body}\n{fence}"


def _table(table: Table) -> str:
    rows = [
        [_escaped(column.title) for column in table.columns],
        ["--:" if column.is_set_right else "---" for column in table.columns],
    ]
    rows += [[_cell(column, row) for column in table.columns] for row in table.printed_rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(column: Column, row: int) -> str:
    if isinstance(value := column.values[row], Link):
        return _link(value)
    return column.cell(row) if column.spec else isolated(_escaped(column.cell(row)))


def _link(link: Link) -> str:
    return f"[{_escaped(link)}]({link.address})"
