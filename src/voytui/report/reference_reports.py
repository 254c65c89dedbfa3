"""The reports on a reference: paper 1's Table 1, the credits and the error rates."""

from dataclasses import asdict

from voytui.document import UNDEFINED, Document, Section, Table, figure
from voytui.reference.store import Reference
from voytui.serialise import Json


def table_one_document(table: Json) -> Document:
    sets, rows = list(table["sets"]), table["measurements"]
    books = sets[1:]

    def spread(row: Json, name: str) -> str:
        mean = row["mean"][name]
        spec = ",.0f" if (mean or 0) >= 100 else ".2f"
        return f"{figure(mean, spec)} ± {figure(row['sd'].get(name), spec)}"

    def variation(row: Json, name: str) -> str:
        low, high = row["v_interval"].get(name, (None, None))
        return f"{figure(row['v'].get(name))} ({figure(low)} to {figure(high)})"

    flat = [
        {"key": key, "R_M": row["R_M"]}
        | {f"X {name}": spread(row, name) for name in sets}
        | {f"v {name}": variation(row, name) for name in sets}
        | {f"{part} {name}": value for part in ("rho", "v_ratio", "c") for name, value in row[part].items()}
        | {f"zeta{n}": {True: "•", False: "", None: UNDEFINED}[row[f"zeta{n}"]] for n in range(1, 5)}
        for key, row in rows.items()
    ]
    main = Table.of(
        "Table 1",
        flat,
        ("key", "Key"),
        *((f"zeta{n}", f"ζ{n}") for n in range(1, 5)),
        *((f"X {name}", f"X {name}") for name in sets),
        *((f"rho {name}", f"ρ {name}", ".2f") for name in sets),
        *((f"v_ratio {name}", f"v new/{name}", ".2f") for name in books),
        *((f"c {name}", f"c {name}", ".2f") for name in books),
        ("R_M", "R_M", "+.2f"),
        note="ρ is the share of texts whose X ± ε holds 1, v = sd / mean, c is a language's own text against "
        "its books, and R_M the correlation with vocabulary. ζ1: tells texts from shuffles. ζ2: varies more "
        "with language than with book. ζ3: significantly so, either way. ζ4: one text stands for its "
        "language.",
    )
    intervals = Table.of(
        "v, with 95% intervals", flat, ("key", "Key"), *((f"v {name}", name) for name in sets)
    )
    sizes = [
        f"new: a text in each of {', '.join(table['panel'])}",
        *(f"{name}: {table['sets'][name]} books" for name in books),
    ]
    subtitle = f"At {table['tokens']:,} words. {'; '.join(sizes)}."
    return Document(
        f"Reference: {table['reference']}", subtitle, [Section("Paper 1's Table 1", [main, intervals])]
    )


def credits_of(reference: Reference) -> Json:
    return {"reference": reference.name, "credits": [asdict(credit) for credit in reference.credits]}


def credits_document(found: Json) -> Document:
    table = Table.of(
        "Credits",
        found["credits"],
        ("language_name", "Language"),
        ("author", "Author"),
        ("title", "Title"),
        ("licence", "Licence"),
        ("source", "Source"),
    )
    subtitle = "The reference holds figures computed from these texts, and none of their words."
    return Document(f"Reference: {found['reference']}", subtitle, [Section("Credits", [table])])


def evaluation_document(found: Json) -> Document:
    length = (("length", "Words", ",d"), ("on_ladder", "On ladder"), ("texts", "Books", "d"))
    tables = [
        Table.of(
            "Language",
            found["books"],
            *length,
            ("first", "First", ".1%"),
            ("answered", "Answered", ".1%"),
            ("answer_wrong", "Wrong answer", ".1%"),
            ("stated", "Stated", ".1%"),
            ("calibration_gap", "Gap", ".1%"),
            note="First: the right language ranks first. Stated: its mean probability. Gap: the mean "
            "distance between the first language's probability and the hit rate, in bins of ten points.",
        ),
        Table.of(
            "Language, with less evidence",
            found["books"],
            length[0],
            ("testament_first", "Testament: first", ".1%"),
            ("testament_top5", "Top five", ".1%"),
            ("testament_stated", "Stated", ".1%"),
            ("unknown_null", "Left out: null", ".1%"),
            ("unknown_stated", "Stated", ".1%"),
            ("paper1_first", "Paper 1", ".1%"),
            note="Testament: the language's books are left out. Left out: its Testament is too. Paper 1: Eq. "
            "3 ranks it first among all languages.",
        ),
        Table.of(
            "Language by paper 2's rule",
            found["paper2"],
            ("vocabulary", "Types", ",d"),
            ("texts", "Books", "d"),
            ("first", "First", ".1%"),
            note="The right language's Gaussian is the densest, among only those languages that have one.",
        ),
        Table.of(
            "Real books",
            found["books"],
            length[0],
            ("distinct", "Distinct from shuffles", ".1%"),
            ("not_compatible", "Not compatible", ".1%"),
            ("incompatible", "Incompatible", ".1%"),
            ("paper_fails", "Paper 1 fails", ".1%"),
            note="Paper 1 fails: c ≤ 0.05 on one or more of its ten measurements.",
        ),
        Table.of(
            "Controls",
            found["controls"],
            ("kind", "Kind"),
            length[0],
            ("texts", "Texts", "d"),
            ("distinct", "Distinct", ".1%"),
            ("compatible", "Compatible", ".1%"),
            ("kind_right", "Kind right", ".1%"),
            ("null", "No language", ".1%"),
        ),
        Table.of(
            "Files outside the reference",
            found["outside"],
            ("kind", "Folder"),
            length[0],
            ("texts", "Texts", "d"),
            ("compatible", "Compatible", ".1%"),
            ("null", "No language", ".1%"),
            ("closest", "Closest kinds"),
        ),
    ]
    subtitle = (
        f"Cross-validated by author in {found['folds']} folds, among {found['languages']} languages, on "
    )
    subtitle += (
        "freshly measured windows." if found["fresh"] else "the reference's stored windows, interpolated."
    )
    return Document(f"Error rates: {found['reference']}", subtitle, [Section("Evaluation", [*tables])])
