"""The reports on a reference: Amancio et al.'s Table 1, the credits and the error rates."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from voytui.document import UNDEFINED, Document, Section, Table, formatted
from voytui.papers.amancio_table import PANEL_SET, TableOne, TableOneRow
from voytui.reference.catalogue import Credit
from voytui.reference.store import Reference
from voytui.serialise import Result

if TYPE_CHECKING:
    from voytui.training.evaluation.error_rates import Evaluation

_MET = {True: "•", False: "", None: UNDEFINED}
_ZETAS = range(1, 5)


@dataclass(frozen=True)
class Credits(Result):
    reference: str
    credits: list[Credit]


def table_one_document(table: TableOne) -> Document:
    """Return Amancio et al.'s Table 1 for a reference, and the 95% intervals of v behind its ζ3."""
    titles = {name: "panel" if name == PANEL_SET else name for name in table.sets}
    books = list(table.sets)[1:]
    rows = [{"key": key, **_cells(row)} for key, row in table.measurements.items()]
    main = Table.of(
        "Table 1",
        rows,
        ("key", "Key"),
        *((f"zeta{n}", f"ζ{n}") for n in _ZETAS),
        *((f"X {name}", f"X {title}") for name, title in titles.items()),
        *((f"rho {name}", f"ρ {title}", ".2f") for name, title in titles.items()),
        *((f"v_ratio {name}", f"v panel/{name}", ".2f") for name in books),
        *((f"c {name}", f"c {name}", ".2f") for name in books),
        ("R_M", "R_M", "+.2f"),
        note="The panel has one text in each language. ρ is the share of texts whose X ± ε holds 1, v = sd / "
        "mean, c is a language's own text against its books, and R_M the correlation with vocabulary. ζ1: "
        "tells texts from shuffles. ζ2: varies more with language than with book. ζ3: significantly so, "
        "either way. ζ4: one text stands for its language.",
    )
    intervals = Table.of(
        "v, with 95% intervals",
        rows,
        ("key", "Key"),
        *((f"v {name}", title) for name, title in titles.items()),
    )
    sizes = [
        f"Panel: a text in each of {', '.join(table.panel)}",
        *(f"{name}: {table.sets[name]} books" for name in books),
    ]
    subtitle = f"At {table.tokens:,} words. {'; '.join(sizes)}."
    return Document(
        f"Reference: {table.reference}", subtitle, [Section("Amancio et al.'s Table 1", [main, intervals])]
    )


def _cells(row: TableOneRow) -> dict[str, str | float | None]:
    cells: dict[str, str | float | None] = {"R_M": row.R_M}
    for name, mean in row.mean.items():
        spec = ",.0f" if (mean or 0) >= 100 else ".2f"
        low, high = row.v_interval.get(name, (None, None))
        cells |= {
            f"X {name}": f"{formatted(mean, spec)} ± {formatted(row.sd.get(name), spec)}",
            f"v {name}": f"{formatted(row.v.get(name))} ({formatted(low)} to {formatted(high)})",
            f"rho {name}": row.rho.get(name),
            f"v_ratio {name}": row.v_ratio.get(name),
            f"c {name}": row.c.get(name),
        }
    return cells | {f"zeta{n}": _MET[getattr(row, f"zeta{n}")] for n in _ZETAS}


def credits_of(reference: Reference) -> Credits:
    """Return the reference's name with the credit of each of its texts, as a result to export."""
    return Credits(reference.name, reference.credits)


def credits_document(found: Credits) -> Document:
    """Return a table of the reference's texts, with the author, licence and source of each."""
    table = Table.of(
        "Credits",
        found.credits,
        ("language_name", "Language"),
        ("author", "Author"),
        ("title", "Title"),
        ("genre", "Genre"),
        ("period", "Period"),
        ("licence", "Licence"),
        ("source", "Source"),
    )
    subtitle = "The reference holds statistics computed from these texts, and none of their running words."
    return Document(f"Reference: {found.reference}", subtitle, [Section("Credits", [table])])


def evaluation_document(found: "Evaluation") -> Document:
    """Return a section of cross-validated error rates for each test that could be made."""
    subtitle = f"Cross-validated on {found.texts:,} texts in {found.languages:,} languages."
    if not found.fresh:
        subtitle += " Give the folders that the reference was built from for the tests that need the texts."
    sections = [Section(rates.TITLE, rates.blocks()) for rates in found.rates.values()]
    nothing = Section("Evaluation", ["The reference has too few texts to hold any out."])
    return Document(f"Error rates: {found.reference}", subtitle, sections or [nothing])
