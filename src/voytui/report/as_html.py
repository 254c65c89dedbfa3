"""One self-contained page, which makes no request and prints well."""

import re

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from voytui.display import printable
from voytui.document import Document, Picture
from voytui.report.figures import to_figure


def to_html(document: Document) -> str:
    environment = Environment(
        loader=PackageLoader("voytui.report", "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {"kind": lambda block: type(block).__name__, "inline": _inline}
    return environment.get_template("page.html").render(document=document, sections=document.without())


def _inline(picture: Picture) -> Markup:
    """Matplotlib has escaped every label. Its ids would repeat from one figure to the next."""
    svg = to_figure(picture, "svg").decode()
    return Markup(re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :]))
