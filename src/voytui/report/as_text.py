"""Plain text, for a terminal or a pipe."""

import textwrap

from voytui.display import printable
from voytui.document import Answer, Bullets, Document, Heatmap, Links, Listing, Plot, Quotation, Table
from voytui.report.cells import quoted_lines, width_of
from voytui.report.text_table import table_lines

_WIDTH = 80


def to_text(document: Document) -> str:
    """Return the document without its figures and links, with paragraphs wrapped and tables aligned."""
    parts = [f"{printable(document.title)}\n{_wrapped(document.subtitle)}"]
    for section in document.without(Plot, Heatmap, Links):
        title = printable(section.title)
        parts.append(f"\n{title}\n{'=' * width_of(title)}")
        for block in section.blocks:
            match block:
                case Answer():
                    parts.append(
                        f"{block.question}  "
                        f"{printable(block.answer).upper()}\n{_wrapped(block.summary, '  ')}"
                    )
                case Bullets():
                    parts.append("\n".join("-" + _wrapped(item, "  ")[1:] for item in block.items))
                case Listing():
                    parts.append("\n".join(f"  {printable(line)}" for line in block.text.splitlines()))
                case Quotation():
                    parts.append("\n".join(f"  | {line}" for line in quoted_lines(block, _WIDTH - 4)))
                case Table():
                    parts.append(_table(block, section.title))
                case str():
                    parts.append(_wrapped(block))
    return "\n\n".join(parts) + "\n"


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        printable(text),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _table(table: Table, section_title: str) -> str:
    body = "\n".join(table_lines(table, _WIDTH))
    title = "" if table.title == section_title else printable(table.title)
    return "\n".join(filter(None, [title, body, _wrapped(table.note)]))
