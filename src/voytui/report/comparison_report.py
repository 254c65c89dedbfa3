"""The report on a comparison."""

from voytui.display import listed
from voytui.document import UNDEFINED, Bullets, Document, Section, Table, figure
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE
from voytui.report.provenance import inputs_sections
from voytui.serialise import Json
from voytui.studies.comparison import Comparison


def comparison_document(comparison: Comparison) -> Document:
    found = comparison.findings
    rows = [
        {f"column {name}": _interval(cell) for name, cell in row["columns"].items()}
        | {"key": key, "name": HEADLINE.get(key) or MEASUREMENTS[key].name}
        | {"differs": row["differs"], "times_limit": row["times_limit"]}
        for key, row in found["measurements"].items()
    ]
    side_by_side = Table.of(
        "Side by side",
        rows,
        ("key", "Key"),
        ("differs", "Differs"),
        ("times_limit", "× limit", ".1f"),
        *((f"column {name}", name) for name in found["columns"]),
        note="X, or the raw value where order cannot matter: the mean over windows, then the lowest and "
        "highest. The limit is the difference that 95% of pairs of windows from one real book stay within."
        + " With more than two columns, the widest pair is judged, which passes the limit more often."
        * (len(found["columns"]) > 2),
    )
    parts = Table.of(
        "Parts",
        found["parts"],
        ("name", "Part"),
        ("tokens", "Words", ",d"),
        ("types", "Distinct", ",d"),
        ("windows", "Windows", "d"),
    )
    marks = [
        Table.of(
            f"Marks of {part['name']}",
            part["marks"],
            ("word", "Word"),
            ("count", "Count", ",d"),
            ("per_10000", "Per 10,000", ".1f"),
            ("elsewhere_per_10000", "Elsewhere", ".1f"),
            ("log_likelihood", "G²", ".1f"),
            note="Words that it uses more than the other parts do, by log-likelihood.",
        )
        for part in found["parts"]
    ]
    shared = [{"word": word, "parts": ", ".join(names)} for word, names in found["shared_keywords"].items()]
    shared_table = Table.of("Shared keywords", shared, ("word", "Word"), ("parts", "In the top 50 of"))
    sections = [
        Section("Comparison", [found["summary"], Bullets(found["notes"]), side_by_side, parts]),
        Section("Words", [*marks, shared_table or "The parts share none of their top 50 keywords."]),
    ]
    subtitle = f"Compared in windows of {found['window']:,} words"
    return Document(listed(found["columns"]), subtitle, sections + inputs_sections(found["runs"]))


def _interval(cell: Json) -> str:
    if cell["value"] is None:
        return UNDEFINED
    value, low, high = (
        figure(cell[key], ",.0f" if cell["high"] >= 100 else ".2f") for key in ("value", "low", "high")
    )
    return f"{value} ({low}–{high})" if cell["low"] >= 0 else f"{value} ({low} to {high})"
