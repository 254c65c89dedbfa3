"""One self-contained page, which makes no request and prints well."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from voytui.display import printable
from voytui.document import Column, Document, Drawing, Link, Picture, Table

_SHORT_CELL = 14


def to_html(document: Document, *, whole_page: bool = True) -> str:
    """Without `whole_page` it is one element with its own styles, to stand in a notebook."""
    template = _environment().get_template("page.html" if whole_page else "document.html")
    return template.render(document=document, sections=document.without())


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("voytui.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "inline": _inline,
        "cell": _cell,
        "link": _link,
        "styles": _styles,
    }
    return environment


def _styles(table: Table) -> list[str]:
    """Each column's class. Short cells, such as `0.90 ± 0.10`, stay on one line."""

    def style(column: Column) -> str:
        if column.spec:
            return "number"
        if column.context:
            return column.context
        return "short" if all(len(column.cell(row)) <= _SHORT_CELL for row in table.printed_rows) else ""

    return list(map(style, table.columns))


def _cell(column: Column, row: int) -> str:
    value = column.values[row]
    if isinstance(value, Link):
        return _link(value)
    return Markup(value.svg) if isinstance(value, Drawing) else column.cell(row)


def _link(link: Link) -> Markup:
    return Markup('<a href="{}" rel="noreferrer">{}</a>').format(link.address, printable(link))


def _inline(picture: Picture) -> Markup:
    """Matplotlib has escaped every label. Its ids would repeat from one figure to the next."""
    from voytui.report.figures import to_figure

    svg = to_figure(picture, "svg").decode()
    return Markup(re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :]))
