"""The report on a text's glyphs, with the tables and figures that the app shares."""

from dataclasses import replace

import numpy as np

from voytui.arrays import ratio
from voytui.display import listed, printable
from voytui.document import Block, Bullets, Column, Document, Heatmap, Plot, Section, Series, Table
from voytui.engine.similar_words import NETWORK_STATISTICS
from voytui.engine.word_structure import STRUCTURE_STATISTICS
from voytui.report.citations import TIMM
from voytui.report.drawings import gauge
from voytui.report.provenance import describe_text, inputs_sections
from voytui.studies.glyph_study import Affix, GlyphStudy
from voytui.studies.page_study import WORD_EDGE
from voytui.studies.records import InputRecord
from voytui.verdicts.wording import percent, plural

_MAPPED_GLYPHS = 36
_MAPPED_SHARE = 0.0002
_PRINTED_GLYPHS = 40
_PRINTED_PAIRS = 15
_NAMED_VOWELS = 8
_LEAST_TYPES = 30
"""A few words fit some order of slots whatever they are, so the summary claims none for them."""
_UNUSUAL = 0.05
_LONGEST_GLYPH = 12


def glyph_document(study: GlyphStudy) -> Document:
    """Return the report of `voytui glyphs`."""
    sections = [
        Section("Glyphs and word structure", [Bullets(glyph_summary(study)), structure_table(study)]),
        Section("Which glyph follows which", [pair_map(study), pair_table(study)]),
        Section("Similar words", [similar_word_table(study), decay_plot(study)]),
        Section("Slots", [slot_table(study)]),
        Section("Glyphs", [glyph_use_table(study)]),
        Section("Beginnings and endings", [beginning_table(study), ending_table(study)]),
        Section("Word lengths", [length_plot(study), _length_table(study)]),
        *inputs_sections([InputRecord(study.run, study.text)], TIMM),
    ]
    return Document(study.text.name, describe_text(study.text), sections)


def glyph_findings(study: GlyphStudy) -> list[Block]:
    """Return what the whole report has of it, the most telling table first."""
    return [Bullets(glyph_summary(study)), structure_table(study), slot_table(study)]


def glyph_summary(study: GlyphStudy) -> list[str]:
    """Return the answer, and then a sentence for each finding."""
    sentences = [_standing(study), _inventory(study)]
    if study.text.types < _LEAST_TYPES:
        return sentences
    if study.slots:
        slots = plural(len(study.slots.order), "slot")
        usual = _usual(study, "slot_coverage", ".0%")
        sentences.append(f"{study.slots.coverage:.0%} of its words fit one order of {slots}{usual}.")
    if study.link and study.link.shuffled_bits is not None:
        sentences.append(
            f"A word's last glyph tells {study.link.bits:.2f} bits of the next word's first"
            f"{_usual(study, 'link_bits', '.2f')}, "
            f"and {study.link.shuffled_bits:.2f} once each line is shuffled."
        )
    return sentences


def _standing(study: GlyphStudy) -> str:
    ranges = study.real_texts
    if ranges.obstacle:
        return f"Its statistics are not set against real texts: {ranges.obstacle}."
    if not ranges.outside or ranges.as_unusual is None:
        return f"Its words are built as real texts' are, in all {len(ranges.figures)} respects measured."
    how = "unlike most real texts'" if ranges.as_unusual < _UNUSUAL else "much as real texts' are"
    return (
        f"Its words are built {how}: it is outside their range in {ranges.outside} of {len(ranges.figures)} "
        f"respects. Of real texts, {percent(ranges.as_unusual)} are outside in as many."
    )


def _inventory(study: GlyphStudy) -> str:
    counted = f"It has {plural(len(study.glyphs), 'different ' + ('glyph' if study.has_words else 'sign'))}"
    vowels = [printable(each.glyph, _LONGEST_GLYPH) for each in study.glyphs if each.vowel]
    if not vowels:
        return f"{counted}, and none clearly behaves as a vowel."
    if len(vowels) > _NAMED_VOWELS:
        vowels[_NAMED_VOWELS - 1 :] = [f"{len(vowels) - _NAMED_VOWELS + 1} rarer ones"]
    return f"{counted}. Most like vowels in how they alternate with the rest: {listed(vowels)}."


def _usual(study: GlyphStudy, key: str, spec: str) -> str:
    real = study.real_texts.figures[key]
    return "" if real.low is None else f" (real texts: {real.low:{spec}} to {real.high:{spec}})"


def structure_table(study: GlyphStudy) -> Table:
    """Return the statistics of word structure, against the range of real texts."""
    ranges = study.real_texts
    rows = [vars(each) | {"name": STRUCTURE_STATISTICS[key]} for key, each in ranges.figures.items()]
    table = Table.of(
        "Word structure",
        rows,
        ("name", "Statistic"),
        ("value", "Text", ".2f"),
        ("low", "From", ".2f"),
        ("high", "To", ".2f"),
    )
    if ranges.obstacle:
        return table.only("name", "value")
    of_gauges = "The gauge sets the text (●) against that range (━), by its rank."
    gauges = Column("gauge", "Real texts", list(map(gauge, ranges.figures.values())), help=of_gauges)
    note = (
        f"From and To bound the middle 95% of real texts of {ranges.tokens:,} words, in every script. "
        f"{of_gauges} All depend on what counts as one glyph (--glyph-groups)."
    )
    return replace(table, columns=[*table.columns, gauges], note=note)


def similar_word_table(study: GlyphStudy) -> Table:
    """The network of words one edit apart and the decay curve, beside real texts and self-citation."""
    statistics = {NETWORK_STATISTICS[key]: each for key, each in study.similar_words.items()}
    note = ""
    if decay := study.decay:
        for distance, each in decay.lines.items():
            statistics[f"× shuffled, {plural(distance, 'line')} apart"] = each
        note = (
            f"Measured on {decay.tokens:,} words. Similar words differ by one glyph, and no shuffle changes "
            f"their network. In shuffles, {decay.shuffled:.1%} of pairs of words are the same or similar. "
            "From and To bound the middle 95% of real texts, where the reference has them."
        )
    return Table.of(
        "Similar words",
        [vars(each) | {"name": name} for name, each in statistics.items() if each.value is not None],
        ("name", "Statistic"),
        ("value", "Text", ".2f"),
        ("low", "From", ".2f"),
        ("high", "To", ".2f"),
        ("self_citation", "Self-citation", ".2f"),
        note=note,
    )


def decay_plot(study: GlyphStudy) -> Plot:
    """Return how often two words are similar, by their distance in lines."""
    lines = study.decay.lines if study.decay else {}
    places = np.arange(len(lines))
    series = [Series("shuffled", places, np.ones(len(lines)), "dashed")]
    for label, key in (("this text", "value"), ("real texts", "median"), ("self-citation", "self_citation")):
        values = np.array([getattr(each, key) for each in lines.values()], float)
        if (known := np.isfinite(values)).any():
            series.append(Series(label, places[known], values[known], "group"))
            series.append(Series("", places[known], values[known], "dashed"))
    return Plot(
        "Similar words by distance",
        "lines apart" if study.decay and study.decay.own_lines else "lines of ten words apart",
        "× shuffled",
        series,
        "How often two words are the same or one edit apart (after Timm and Schinner). Any curves of real "
        "texts and self-citation are medians, in lines of ten words.",
        x_names=list(map(str, lines)),
    )


def glyph_use_table(study: GlyphStudy) -> Table:
    """Return each glyph's count, in all and by its place in the word, and whether it acts as a vowel."""
    note = "Vowels are glyphs that alternate with the rest, as half of a common digraph can too."
    if len(study.glyphs) > _PRINTED_GLYPHS:
        note += f" Reports print {_PRINTED_GLYPHS} of the {len(study.glyphs):,}."
    table = Table.of(
        "Glyphs",
        study.glyphs,
        ("glyph", "Glyph"),
        ("count", "Count", ",d"),
        ("first", "First", ",d"),
        ("inside", "Inside", ",d"),
        ("last", "Last", ",d"),
        ("alone", "Alone", ",d"),
        ("vowel", "Vowel"),
        note=f"A glyph alone is its word's first and last too. {note}",
        printed=_PRINTED_GLYPHS,
    )
    return table if study.has_words else replace(table.only("glyph", "count", "vowel"), note=note)


def pair_table(study: GlyphStudy) -> Table:
    """Return the commonest pairs of adjacent glyphs, each with its count over that expected by chance."""
    return Table.of(
        "Commonest pairs",
        [vars(each) | {"ratio": each.count / each.expected} for each in study.pairs],
        ("before", "Glyph"),
        ("after", "Next"),
        ("count", "Count", ",d"),
        ("expected", "Chance", ",.0f"),
        ("ratio", "Ratio", ".1f"),
        note="Chance is the count if each glyph were as likely after any other.",
        printed=_PRINTED_PAIRS,
        subjects=study.pairs,
    )


def mapped_glyphs(study: GlyphStudy) -> list[str | None]:
    """The rows of `pair_map`, and its columns. None is a word's edge."""
    paired = {glyph for pair in study.pairs for glyph in (pair.before, pair.after)}
    least = _MAPPED_SHARE * sum(each.count for each in study.glyphs)
    common = study.glyphs[:_MAPPED_GLYPHS]
    glyphs = [each.glyph for each in common if each.glyph in paired and each.count >= least]
    return [None, *glyphs] if study.has_words and glyphs else [*glyphs]


def pair_map(study: GlyphStudy) -> Heatmap:
    """Return the transition matrix: the share of each glyph's occurrences that another follows."""
    glyphs = mapped_glyphs(study)
    place = {glyph: number for number, glyph in enumerate(glyphs)}
    counts = np.zeros((len(glyphs), len(glyphs)))
    totals = np.full(len(glyphs), study.text.tokens)
    for pair in study.pairs:
        if pair.before in place and pair.after in place:
            counts[place[pair.before], place[pair.after]] = pair.count
    for each in study.glyphs:
        if each.glyph in place:
            totals[place[each.glyph]] = each.count
            if study.has_words:
                counts[0, place[each.glyph]] = each.first
                counts[place[each.glyph], 0] = each.last
    names = [glyph or WORD_EDGE for glyph in glyphs]
    caption = "Each row shows what follows one glyph; a blank pair never occurs."
    return Heatmap(
        "Which glyph follows which",
        names,
        names,
        np.where(counts > 0, ratio(counts, totals[:, None]), np.nan),
        "share of the row's glyph",
        f"{caption} {WORD_EDGE} is a word's edge." if study.has_words else caption,
        x_label="is followed by",
        y_label="glyph",
    )


def slot_table(study: GlyphStudy) -> Table:
    """Return the slots in order, each with its glyphs and the share of fitting words that fill it."""
    slots = study.slots
    rows = [
        {"slot": number, "glyphs": " ".join(slot.glyphs), "filled": slot.filled}
        for number, slot in enumerate(slots.order if slots else [], 1)
    ]
    note = "No order of slots was found."
    if slots:
        note = (
            f"{slots.coverage:.0%} of words, and {slots.type_coverage:.0%} of different words, can be read "
            "off these slots from top to bottom. A slot is left empty or takes one of its glyphs, which may "
            "repeat. Other orders may fit as well."
        )
    table = Table.of("Slots", rows, ("slot", "Slot", "d"), ("glyphs", "Glyphs"), ("filled", "Filled", ".0%"))
    return replace(table, note=note, subjects=slots.order if slots else ())


def beginning_table(study: GlyphStudy) -> Table:
    """Return the commonest first two and three glyphs of words, with their tokens and types."""
    return _affix_table("Beginnings", "{}-", study.beginnings, study)


def ending_table(study: GlyphStudy) -> Table:
    """Return the commonest last two and three glyphs of words, with their tokens and types."""
    return _affix_table("Endings", "-{}", study.endings, study)


def _affix_table(title: str, form: str, affixes: list[Affix], study: GlyphStudy) -> Table:
    rows = [
        vars(each) | {"affix": form.format("".join(each.glyphs)), "share": each.tokens / study.text.tokens}
        for each in affixes
    ]
    return Table.of(
        title,
        rows,
        ("affix", title[:-1]),
        ("tokens", "Words", ",d"),
        ("share", "Share", ".1%"),
        ("types", "Different words", ",d"),
        note="The commonest of two glyphs and of three, in words that are longer.",
        subjects=affixes,
    )


def _length_table(study: GlyphStudy) -> Table:
    return Table.of(
        "Word lengths",
        study.lengths,
        ("length", "Glyphs", "d"),
        ("tokens", "Words", ",d"),
        ("types", "Different words", ",d"),
    )


def length_plot(study: GlyphStudy) -> Plot:
    """Return the shares of tokens and of types at each word length, in glyphs."""
    lengths = np.array([each.length for each in study.lengths])
    tokens = np.array([each.tokens for each in study.lengths])
    types = np.array([each.types for each in study.lengths])
    return Plot(
        "Word lengths",
        "glyphs in the word",
        "share",
        [
            Series("words", lengths, ratio(tokens, tokens.sum()), "line"),
            Series("different words", lengths, ratio(types, types.sum()), "points"),
        ],
        "Words with an unreadable glyph are left out.",
    )
