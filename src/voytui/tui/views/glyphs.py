"""The glyphs, and how words are built from them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from voytui.arrays import Ints
from voytui.engine.affixes import Side, words_with_affix
from voytui.engine.alphabet import Alphabet
from voytui.report import glyph_report
from voytui.searching.query import escaped
from voytui.studies.analysis import Analysis
from voytui.studies.glyph_study import Affix, GlyphPair, GlyphStudy, GlyphUse, Slot, study_glyphs
from voytui.studies.page_study import WORD_EDGE
from voytui.tui.bases.sheets import Sheet
from voytui.tui.bases.study_view import StudyView
from voytui.tui.messages import WordChoice, to_search, to_word, to_words
from voytui.tui.open_text import Reading
from voytui.tui.widgets.heatmap import CellMap
from voytui.tui.widgets.rows import Rows


class GlyphsView(StudyView[GlyphStudy]):
    map: CellMap
    HELP = (
        "How the text's words are built. Choose a sheet with the arrows; Enter or Tab moves into it. There, "
        "Enter on a glyph, a pair, a slot, a beginning or an ending lists its words.\n\n"
        "Every figure depends on what counts as one glyph: press r to set glyph groups, such as eva."
    )

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.map = CellMap(self._describe_pair)
        self.map.column = 1

    def study_in(self, analysis: Analysis) -> GlyphStudy:
        return analysis.structure

    def study_alone(self) -> GlyphStudy:
        options = self.reading.run_options
        return study_glyphs(self.reading.text, seed=options.seed, reference=options.reference)

    def sheets(self) -> list[Sheet]:
        if not (study := self.study):
            return []
        summary = " ".join(glyph_report.glyph_summary(study)[:2])
        sheets = [
            Sheet("structure", "Summary", partial(glyph_report.structure_table, study), summary),
            Sheet("glyphs", "Glyphs", partial(glyph_report.glyph_use_table, study), follow=self._to_glyph),
        ]
        if study.pairs:
            sheets += [
                Sheet("map", "What follows", partial(glyph_report.pair_map, study)),
                Sheet("pairs", "Pairs", partial(glyph_report.pair_table, study), follow=self._to_pair),
            ]
        if study.slots:
            slots = partial(glyph_report.slot_table, study)
            sheets.append(Sheet("slots", "Slots", slots, follow=self._to_slot))
        if study.beginnings:
            beginnings = partial(glyph_report.beginning_table, study)
            endings = partial(glyph_report.ending_table, study)
            sheets += [
                Sheet("beginnings", "Beginnings", beginnings, follow=partial(self._to_affix, "beginning")),
                Sheet("endings", "Endings", endings, follow=partial(self._to_affix, "ending")),
            ]
        if study.lengths:
            sheets.append(Sheet("lengths", "Word lengths", partial(glyph_report.length_plot, study)))
        return sheets

    def _pair_under_cursor(self) -> tuple[str | None, str | None]:
        glyphs = glyph_report.mapped_glyphs(self.study) if self.study else []
        return glyphs[self.map.cursor], glyphs[self.map.column]

    def _describe_pair(self) -> str:
        before, after = self._pair_under_cursor()
        share = np.nan_to_num(self.map.heatmap.values[self.map.cursor, self.map.column])
        if before is None:
            return f"{share:.1%} of words begin with {after}" if after else "Word edges"
        return f"{share:.1%} of {before} " + (f"are followed by {after}" if after else "end their word")

    def on_rows_selected(self, event: Rows.Selected) -> None:
        if event.rows is self.map:
            self._list_pair(*self._pair_under_cursor())

    def _list(self, title: str, find: Callable[[Alphabet], Ints]) -> None:
        def found(ids: Ints) -> None:
            self.post_message(to_words(WordChoice(ids=ids.tolist(), title=title)))

        self.in_background(lambda _: find(Alphabet.of(self.reading.text)), found, name="words")

    def _list_pair(self, before: str | None, after: str | None) -> None:
        if not self.reading.text.has_words:
            self.post_message(to_search(f"{escaped(before or '')} {escaped(after or '')}"))
        elif before or after:
            title = f"With {before or WORD_EDGE}{after or WORD_EDGE}"
            self._list(title, lambda alphabet: alphabet.holding(before, after))

    def _to_pair(self, pair: GlyphPair) -> None:
        self._list_pair(pair.before, pair.after)

    def _to_glyph(self, use: GlyphUse) -> None:
        if self.reading.text.has_words:
            self._list(f"With {use.glyph}", lambda alphabet: alphabet.words_with([use.glyph]))
        else:
            self.post_message(to_word(self.reading.text.index[use.glyph]))

    def _to_slot(self, slot: Slot) -> None:
        self._list(f"With {' or '.join(slot.glyphs)}", lambda alphabet: alphabet.words_with(slot.glyphs))

    def _to_affix(self, side: Side, affix: Affix) -> None:
        title = f"With the {side} {''.join(affix.glyphs)}"
        self._list(title, lambda alphabet: words_with_affix(alphabet, side, affix.glyphs))
