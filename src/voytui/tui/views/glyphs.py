"""The glyphs, how words are built from them, and where in the line they stand."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from voytui.arrays import Ints
from voytui.engine.affixes import Side, words_with_affix
from voytui.engine.alphabet import Alphabet
from voytui.report import glyph_report
from voytui.report.plots import h2_plot
from voytui.report.tables import glyph_table, layout_table
from voytui.searching.query import escaped
from voytui.studies.glyph_study import Affix, GlyphPair, GlyphStudy, GlyphUse, Slot, study_glyphs
from voytui.studies.page_study import WORD_EDGE
from voytui.tui.background import once
from voytui.tui.bases.sheets import SHEET_HELP, Body, Follow, Panel, PlotPanel, Sheet, SheetView
from voytui.tui.messages import Go, WordChoice, to_search, to_words
from voytui.tui.open_text import Reading
from voytui.tui.widgets.heatmap import CellMap
from voytui.tui.widgets.rows import Rows

_LAYOUT_QUERIES = {"paragraph_start": "{}*", "line_start": "{}*", "line_end": "*{}", "first_line": "*{}*"}


class GlyphsView(SheetView):
    HELP = (
        f"How the text's words are built. {SHEET_HELP} There, Enter on a glyph, a pair, a slot, a beginning "
        "or an ending lists its words.\n\n"
        "Every statistic depends on what counts as one glyph: press r to set glyph groups, such as eva."
    )
    study: GlyphStudy | None = None

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.map = CellMap(self._describe_pair)
        run = reading.run_options
        # The analysis has all of this but the similar words.
        self._whole = once(partial(study_glyphs, reading.text, seed=run.seed, reference=run.reference))

    def draw(self) -> None:
        """It need not wait for the rest of the analysis."""
        if self.reading.analysis:
            self._was_studied(self.reading.analysis.structure)
        else:
            self.in_background(lambda _: self._whole(), self._was_studied)

    def _was_studied(self, study: GlyphStudy) -> None:
        self.study = study
        super().draw()

    def sheets(self) -> list[Sheet]:
        if not (study := self.study):
            return []

        def panel(title: str, make: Callable[[GlyphStudy], Body], follow: Follow | None = None) -> Panel:
            return Panel(title, partial(make, study), follow)

        structure = [panel("Statistics", glyph_report.structure_table)]
        if study.lengths:
            structure.append(PlotPanel("Word lengths", partial(glyph_report.length_plot, study)))
        sheets = [
            Sheet("Structure", structure, " ".join(glyph_report.glyph_summary(study)[:2])),
            Sheet("Glyphs", [panel("Glyphs", glyph_report.glyph_use_table, self._to_glyph)]),
        ]
        if study.pairs:
            pairs = [
                panel("Map", glyph_report.pair_map),
                panel("Table", glyph_report.pair_table, self._to_pair),
            ]
            sheets.append(Sheet("Bigrams", pairs))
        if study.slots or study.beginnings:
            parts = [
                panel("Slots", glyph_report.slot_table, self._to_slot),
                panel("Beginnings", glyph_report.beginning_table, partial(self._to_affix, "beginning")),
                panel("Endings", glyph_report.ending_table, partial(self._to_affix, "ending")),
            ]
            sheets.append(Sheet("Word parts", parts))
        if study.has_words:
            similar = [
                Panel("Statistics", lambda: glyph_report.similar_word_table(self._whole()), slow=True),
                PlotPanel("By distance", lambda: glyph_report.decay_plot(self._whole())),
            ]
            sheets.append(Sheet("Similar words", similar))
        if analysis := self.reading.analysis:
            entropy = [
                Panel("Statistics", partial(glyph_table, analysis)),
                PlotPanel("h2 among languages", partial(h2_plot, analysis)),
            ]
            layout = Panel("Layout", partial(layout_table, analysis), self._to_favoured)
            sheets += [Sheet("Entropy", entropy), Sheet("Layout", [layout])]
        return sheets

    def _to_favoured(self, row: Mapping[str, Any]) -> Go:
        if row["of"] == "glyphs":
            return to_words(WordChoice(_LAYOUT_QUERIES[row["at"]].format(escaped(row["item"]))))
        return to_search(self.reading.text.index[row["item"]])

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
            self.post_message(to_search(self.reading.text.index[use.glyph]))

    def _to_slot(self, slot: Slot) -> None:
        self._list(f"With {' or '.join(slot.glyphs)}", lambda alphabet: alphabet.words_with(slot.glyphs))

    def _to_affix(self, side: Side, affix: Affix) -> None:
        title = f"With the {side} {''.join(affix.glyphs)}"
        self._list(title, lambda alphabet: words_with_affix(alphabet, side, affix.glyphs))
