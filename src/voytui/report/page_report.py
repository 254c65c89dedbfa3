"""The report on a text's pages, with the tables and the map that the app shares."""

import numpy as np

from voytui.display import listed, printable
from voytui.document import Block, Bullets, Column, Document, Heatmap, Plot, Section, Series, Table
from voytui.engine.keyness import Mark
from voytui.engine.page_clusters import FEWEST_TESTED
from voytui.errors import VoytuiError
from voytui.report.citations import MONTEMURRO
from voytui.report.provenance import describe_text, inputs_sections
from voytui.studies.page_labels import LABELS
from voytui.studies.page_study import MOST_PAIRED_PAGES, WORD_EDGE, PageStudy
from voytui.studies.records import InputRecord
from voytui.text.selection import SECTIONS
from voytui.verdicts.wording import p_phrase, plural

_PRINTED_PAGES = 300
_PRINTED_PARTS = 40
_NAMED_CHANGES = 3
_NAMED_LABELS = 6
_LINE_OF_MARKS = 46
_LONGEST_MARK = 20
_LABEL_PHRASES = {
    "currier": "Currier's languages",
    "hand": "the scribes' hands",
    "quire": "the quires",
    "section": "the sections",
}


def page_document(study: PageStudy) -> Document:
    """Return the report of `voytui pages`."""
    sections = [
        Section(
            "Where the text changes", [Bullets(page_summary(study)), page_map(study), change_table(study)]
        ),
        Section("Clusters", [cluster_table(study), agreement_table(study)]),
        Section("Bifolios", [bifolio_table(study)]),
        Section("Topics", [information_plot(study), section_table(study), shared_keyword_table(study)]),
        *inputs_sections([InputRecord(study.run, study.text)], MONTEMURRO, reference=False),
        Section(f"{study.unit.capitalize()}s", [page_table(study)], appendix=True),
    ]
    return Document(study.text.name, describe_text(study.text), sections, study.images)


def page_findings(study: PageStudy) -> list[Block]:
    """Return what the whole report has of it, the most telling table first."""
    return [Bullets(page_summary(study)), change_table(study), cluster_table(study), section_table(study)]


def page_summary(study: PageStudy) -> list[str]:
    """Return the answer, and then a sentence for each finding."""
    findings = (rebinding, grouping, matching, changing, pairing)
    sentences = [sentence for finding in findings if (sentence := finding(study))]
    if study.unit == "block" and len(study.pages) > 1:
        sentences.append(
            f"It has no pages, and was cut into blocks of {_tokens(study, study.pages[0].words)}."
        )
    short = sum(page.cluster is None for page in study.pages)
    if short and study.clusters:
        sentences.append(f"Too short to place: {plural(short, study.unit)} of under {_least(study)}.")
    return sentences


def _tokens(study: PageStudy, count: int) -> str:
    return plural(count, "word" if study.has_words else "sign")


def _least(study: PageStudy) -> str:
    return _tokens(study, study.least_words)


def grouping(study: PageStudy) -> str:
    """Return a sentence on the clusters."""
    if not study.clusters:
        return f"No {study.unit} has the {_least(study)} that it takes to compare it with others."
    judged = plural(sum(cluster.pages for cluster in study.clusters), study.unit)
    if study.clusters_asked:
        clear = sum(split.stands for split in study.splits)
        cuts = f" Of the {plural(len(study.splits), 'cut')} between them, {clear} would stand unasked."
        asked = f"Its {judged} were put into {plural(len(study.clusters), 'group')}, as asked."
        return asked + cuts if study.splits else asked
    if len(study.clusters) > 1:
        sizes = listed(f"{cluster.pages:,}" for cluster in study.clusters)
        return f"Its {judged} fall into {len(study.clusters)} groups that are spelt differently, of {sizes}."
    if study.clusters[0].pages < FEWEST_TESTED:
        return f"With {judged} to compare, there are too few to show groups."
    return f"Its {judged} show no groups that stand clearly apart in spelling."


def matching(study: PageStudy) -> str:
    """Return a sentence on the label that the clusters follow best, if the file has any."""
    if len(study.clusters) < 2 or not study.agreements:
        return ""
    best = max(study.agreements, key=lambda each: (each.matched - each.baseline) / (1 - each.baseline))
    return (
        f"The groups were found without labels. They follow {_LABEL_PHRASES[best.label]} best: "
        f"{best.matched:.0%} of {plural(best.pages, 'labelled ' + study.unit)} have their group's usual one, "
        f"where one group would match {best.baseline:.0%}."
    )


def changing(study: PageStudy) -> str:
    """A sentence on the sharp changes, and one on any drift."""
    if not study.changes_sought:
        return "The text is too short to show where it changes."
    changes = study.changes
    if len(changes) > _NAMED_CHANGES:
        changes = sorted(changes, key=lambda change: -change.size)[:_NAMED_CHANGES]
    places = listed(_where(study, change.word) for change in changes)
    count = f"in {len(study.changes):,} places, most " if len(study.changes) > len(changes) else ""
    sharp = f"The mix of glyph pairs changes {count}at {places}." if changes else ""
    if not (drift := study.drift):
        return sharp or "No clear change of spelling was found along the text."
    return (
        f"{sharp or 'No sharp change was found.'} The spelling drifts steadily from "
        f"{_where(study, drift.start)} to {_where(study, drift.end - 1)}: the first and last thirds of that "
        f"stretch differ by {drift.size:.0%} of their glyph pairs."
    )


def _where(study: PageStudy, position: int) -> str:
    if study.unit == "page":
        page = next(page for page in reversed(study.pages) if page.start <= position)
        return printable(page.page, _LONGEST_MARK)
    return f"{'word' if study.has_words else 'sign'} {position + 1:,}"


def pairing(study: PageStudy) -> str:
    """A sentence on the bifolio test, if it was made."""
    if not (test := study.bifolios):
        return ""
    return (
        f"In {test.closer} of {plural(len(test.sheets), 'bifolio')}, the two leaves are more alike than they "
        f"are to their neighbours in the binding; chance would give half ({p_phrase(test.p)})."
    )


def rebinding(study: PageStudy) -> str:
    """A sentence on the order of `--pages`, if it is not the file's."""
    if not (binding := study.binding):
        return ""
    return (
        f"The mean similarity of each page to the next is {binding.proposed:.3f} in the order given, and "
        f"{binding.present:.3f} in the file's. Random orders of the same pieces get {binding.shuffled:.3f}, "
        f"and {binding.p:.1%} of them score as high as the order given."
    )


def bifolio_table(study: PageStudy) -> Table:
    """Return, for each sheet, how alike its leaves are to each other and to their neighbours."""
    sheets = study.bifolios.sheets if study.bifolios else []
    return Table.of(
        "Bifolios",
        [vars(each) | {"leaves": listed(map(str, each.leaves))} for each in sheets],
        ("bifolio", "Bifolio"),
        ("leaves", "Leaves"),
        ("similarity", "With each other", ".2f"),
        ("neighbours", "With neighbours", ".2f"),
        note="Cosine similarity of the leaves' glyph pairs, from −1 to 1. One scribe or subject to a sheet "
        "is enough to raise it: --hand and --section hold those fixed.",
    )


def similarity_table(study: PageStudy) -> Table:
    """The cosine similarity of every two pages. Those that are too short to place are left blank."""
    vectors = study.map.vectors
    if not len(vectors) or len(study.pages) > MOST_PAIRED_PAGES:
        raise VoytuiError(
            f"The table of similarity takes 3 to {MOST_PAIRED_PAGES:,} {study.unit}s, of {_least(study)} or "
            "more. Choose them with --pages."
        )
    names = [page.page for page in study.pages]
    placed = [page.cluster is not None for page in study.pages]
    values = np.full((len(names), len(names)), np.nan)
    values[np.ix_(placed, placed)] = (vectors @ vectors.T).astype(float).round(4)
    columns = [Column(name, name, column, ".2f") for name, column in zip(names, values, strict=True)]
    return Table("Similarity", [Column("page", study.unit.capitalize(), names), *columns])


def information_plot(study: PageStudy) -> Plot:
    """Return Montemurro and Zanette's curve of information against the length of a part."""
    curve = study.topics.curve if study.topics else {}
    caption = "What words tell of the part that they are in, beyond shuffles (Montemurro and Zanette)."
    if curve:
        scale = max(curve, key=curve.__getitem__)
        caption += f" It peaks at {curve[scale]:.2f} bits, in parts of {_tokens(study, scale)}."
    series = Series("information", np.array(list(curve)), np.array(list(curve.values())), "line")
    return Plot("Information by scale", "length of a part", "bits per word", [series], caption, log_x=True)


def shared_keyword_table(study: PageStudy) -> Table:
    """Return pairs of sections, with the informative words that both favour."""
    links = study.topics.links if study.topics else []
    return Table.of(
        "Keywords that sections share",
        [vars(each) | {"count": len(each.words), "words": _line_of(each.words)} for each in links],
        ("a", "Section"),
        ("b", "With"),
        ("count", "Shared", "d"),
        ("words", "Such as"),
        note="Of the 100 most informative words, those that both use clearly more than the whole text does.",
        printed=_PRINTED_PARTS,
    )


def page_map(study: PageStudy) -> Heatmap:
    """Return the similarity matrix of the pages, under bands of their clusters and labels."""
    pages = [study.pages[row] for row in study.map.rows.tolist()]
    names = [page.page for page in pages]
    bands = {"Cluster": [str(page.cluster) for page in pages]} if len(study.clusters) > 1 else {}
    for each in study.agreements:
        marks = [page.labels.get(each.label, "") for page in pages]
        in_full = SECTIONS if each.label == "section" else {}
        bands[each.label.capitalize()] = [in_full.get(mark, mark) for mark in marks]
    values = study.map.similarity.copy()
    np.fill_diagonal(values, np.nan)
    cuts = np.searchsorted([page.start for page in pages], [change.word for change in study.changes])
    caption = f"Each cell compares the glyph pairs of two {study.unit}s: a stronger shade is more alike."
    if len(pages) < sum(cluster.pages for cluster in study.clusters):
        caption += f" Neighbouring {study.unit}s share a cell, under the first one's name."
    if study.changes:
        caption += " Changes are marked."
    if study.agreements:
        caption += " The labels were laid over it afterwards."
    return Heatmap(
        f"Map of the {study.unit}s",
        names,
        names,
        values,
        "similarity",
        caption,
        x_label=study.unit,
        bands=bands,
        cuts=[cut for cut in np.unique(cuts).tolist() if cut < len(pages)],
    )


def most_alike(study: PageStudy, cell: int) -> int:
    """Return the other cell of the map that is most like this one."""
    alike = np.nan_to_num(study.map.similarity[cell], nan=-1)
    alike[cell] = -np.inf
    return int(alike.argmax())


def change_table(study: PageStudy) -> Table:
    """Return each change point in the spelling, with its place, size and clarity."""
    return Table.of(
        "Changes",
        study.changes,
        ("word", "After word" if study.has_words else "After sign", ",d"),
        ("page", study.unit.capitalize()),
        ("place", "Line"),
        ("size", "Size", ".0%"),
        ("clarity", "Clarity", ".0%"),
        note="Size is the share of glyph pairs by which the two sides differ. Most changes within a book are "
        "under a fifth, and most between languages over. Clarity is the share of blocks that show on which "
        "side they stand.",
        printed=_PRINTED_PARTS,
    )


def _marks(marks: list[Mark], separator: str = " ") -> str:
    return _line_of([mark.word for mark in marks], separator)


def _line_of(words: list[str], separator: str = " ") -> str:
    """As many as fit a line."""
    names = [printable(word, _LONGEST_MARK) for word in words]
    while len(separator.join(names)) > _LINE_OF_MARKS:
        names.pop()
    return separator.join(names)


def cluster_table(study: PageStudy) -> Table:
    """Return the words and the glyph pairs that each cluster favours. One cluster gives no rows."""
    clusters = study.clusters if len(study.clusters) > 1 else []
    tokens = "words" if study.has_words else "signs"
    separator = " " if study.has_words else ", "
    rows = [
        vars(cluster) | {"kind": kind, "marked": marked}
        for cluster in clusters
        for kind, marked in ((tokens, _marks(cluster.marks)), ("pairs", _marks(cluster.pairs, separator)))
    ]
    note = "What each cluster uses more than the rest of the text does, the surest first."
    return Table.of(
        "What marks each cluster",
        rows,
        ("cluster", "Cluster", "d"),
        ("pages", f"{study.unit.capitalize()}s", ",d"),
        ("kind", "Kind"),
        ("marked", "Marks"),
        note=f"{note} {WORD_EDGE} is a word's edge." if study.has_words else note,
        subjects=[cluster for cluster in clusters for _ in (tokens, "pairs")],
    )


def _tallied(counts: dict[str, int]) -> str:
    tallies = [f"{label}: {count}" for label, count in counts.items()]
    if len(tallies) > _NAMED_LABELS:
        tallies[_NAMED_LABELS - 1 :] = [f"others: {sum(list(counts.values())[_NAMED_LABELS - 1 :])}"]
    return ", ".join(tallies)


def agreement_table(study: PageStudy) -> Table:
    """Return each cluster's pages, tallied by the file's own labels. One cluster gives no rows."""
    rows = [
        {
            "label": LABELS[each.label],
            "cluster": cluster,
            "pages": _tallied(counts),
        }
        for each in (study.agreements if len(study.clusters) > 1 else [])
        for cluster, counts in each.counts.items()
    ]
    return Table.of(
        "The clusters under the file's own labels",
        rows,
        ("label", "Label"),
        ("cluster", "Cluster", "d"),
        ("pages", f"{study.unit.capitalize()}s"),
    )


def section_table(study: PageStudy) -> Table:
    """Return each section's length, and the words that it uses more than the rest of the text does."""
    return Table.of(
        "Keywords by section",
        [vars(each) | {"keywords": _marks(each.keywords)} for each in study.sections],
        ("name", "Section"),
        ("words", "Words", ",d"),
        ("keywords", "Keywords"),
        note="What each uses more than the rest of the text does, the surest first. Where the file names no "
        "sections, they are the stretches between changes.",
        printed=_PRINTED_PARTS,
        subjects=study.sections,
    )


def page_table(study: PageStudy) -> Table:
    """Return each page's or block's start, length, cluster and labels."""
    kinds = [kind for kind in LABELS if any(kind in page.labels for page in study.pages)]
    more = f"Reports print the first {_PRINTED_PAGES} of {len(study.pages):,}; JSON has all."
    return Table.of(
        f"{study.unit.capitalize()}s",
        [vars(page) | page.labels for page in study.pages],
        ("page", study.unit.capitalize()),
        ("start", "After word" if study.has_words else "After sign", ",d"),
        ("words", "Words" if study.has_words else "Signs", ",d"),
        ("cluster", "Cluster", "d"),
        *((kind, kind.capitalize()) for kind in kinds),
        note=more if len(study.pages) > _PRINTED_PAGES else "",
        printed=_PRINTED_PAGES,
        subjects=study.pages,
    )
