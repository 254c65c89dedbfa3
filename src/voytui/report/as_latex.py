"""A table as LaTeX, for a document that loads `booktabs`."""

import re

from voytui.display import printable
from voytui.document import UNDEFINED, Column, Drawing, Table

_LONGEST_FLOAT = 45
"""Rows. A longer table may run over pages, which takes `longtable`."""
_COMMANDS = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "²": r"\textsuperscript{2}",
}
# The signs of our own headings and notes, so that pdfLaTeX takes any table whose words are in Latin letters.
_MATHS = {
    "Ω": r"\Omega",
    "ε": r"\varepsilon",
    "ν": r"\nu",
    "ρ": r"\rho",
    "γ": r"\gamma",
    "δ": r"\delta",
    "ζ": r"\zeta",
    "σ": r"\sigma",
    "χ": r"\chi",
    "±": r"\pm",
    "×": r"\times",
    "≈": r"\approx",
    "≤": r"\leq",
    "≥": r"\geq",
    "−": "-",
    "′": "'",
    "→": r"\rightarrow",
    "←": r"\leftarrow",
    "↔": r"\leftrightarrow",
}
_SYMBOL = re.compile(r"(?<![Ͱ-Ͽἀ-῿])[{}](?![Ͱ-Ͽἀ-῿])".format("".join(_MATHS)))


def to_latex(table: Table) -> str:
    """Return every row, with the note in the caption, and a label made from the title."""
    columns = [column for column in table.columns if not _is_drawn(column)]
    alignment = "".join("r" if column.is_set_right else "l" for column in columns)
    header = [r"\toprule", _row([_escaped(column.title) for column in columns]), r"\midrule"]
    body = [_row([_cell(column, row) for column in columns]) for row in range(len(table))]
    label = "-".join(re.findall("[a-z0-9]+", table.title.lower()))
    caption = rf"\caption{{{_escaped(_caption(table))}}}" + (rf"\label{{tab:{label}}}" if label else "")
    if len(table) > _LONGEST_FLOAT:
        packages = "booktabs,longtable"
        opening = [rf"\begin{{longtable}}{{{alignment}}}", caption + r" \\", *header, r"\endhead"]
        closing = [r"\end{longtable}"]
    else:
        packages = "booktabs"
        opening = [
            r"\begin{table}",
            r"\centering",
            caption + r"\smallskip",
            rf"\begin{{tabular}}{{{alignment}}}",
            *header,
        ]
        closing = [r"\end{tabular}", r"\end{table}"]
    needs = rf"% Needs \usepackage{{{packages}}}, and XeLaTeX or LuaLaTeX for words in other scripts."
    return "\n".join([needs, *opening, *body, r"\bottomrule", *closing]) + "\n"


def _caption(table: Table) -> str:
    """Drawn columns are left out, and so is what the note says of them."""
    caption = f"{table.title}. {table.note}"
    for column in filter(_is_drawn, table.columns):
        caption = caption.replace(column.help, "")
    return " ".join(caption.split())


def _is_drawn(column: Column) -> bool:
    return column.spec is None and any(isinstance(value, Drawing) for value in column.values)


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(column: Column, row: int) -> str:
    cell = column.cell(row)
    if column.spec is None or cell == UNDEFINED:
        return _escaped(cell)
    number = re.sub(r"e([-+]\d+)$", lambda power: rf"\times10^{{{int(power[1])}}}", cell)
    return "$" + number.replace(",", "{,}").replace("%", r"\%") + "$"


def _escaped(text: str) -> str:
    safe = "".join(_COMMANDS.get(sign, sign) for sign in printable(text))
    # Two hyphens would become a dash.
    safe = re.sub("-(?=-)", "-{}", safe).replace("–", "--")
    # A Greek letter beside another is part of a word, and not a symbol.
    return _SYMBOL.sub(lambda found: f"${_MATHS[found[0]]}$", safe)
