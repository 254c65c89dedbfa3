"""A comparison, a sensitivity study or a batch as one sheet."""

from functools import partial

from textual.message import Message

from voytui.document import Block, Plot, Table
from voytui.engine.usage import Marker
from voytui.report.comparison_report import overall_blocks, pair_blocks
from voytui.searching.query import escaped
from voytui.studies.comparison import Comparison, Pair
from voytui.studies.comparison.summary import summary_of_pair
from voytui.tui.bases.sheets import Body, Follow, Panel, PlotPanel, Sheet
from voytui.tui.messages import Go, ShowStudy, WordChoice, to_words
from voytui.tui.open_text import StudyRun


def made(body: Body, follow: Follow | None = None) -> Panel:
    """The panel for a table or a figure that is already made."""
    return (PlotPanel if isinstance(body, Plot) else Panel)(body.title, lambda: body, follow, slow=False)


def study_sheet(run: StudyRun) -> Sheet:
    """A comparison gives the detail of one pair at a time, which Enter on a row of pairs chooses."""
    summary = " ".join(run.document.opening or [run.document.subtitle])
    blocks: list[Block] = [block for section in run.document.without() for block in section.blocks]
    if isinstance(run.study, Comparison):
        pairs = run.study.pairs
        pair = pairs[0] if len(pairs) == 1 else run.pair
        parts = (pair_blocks(pair) if pair else [], overall_blocks(run.study))
        blocks = [block for part in parts for block in _table_first(part)]
        if len(pairs) > 1:
            summary = summary_of_pair(pair) if pair else f"Enter on a pair shows its detail. {summary}"
    bodies = [each for each in blocks if isinstance(each, Body) and each and not getattr(each, "is_empty", 0)]
    panels = [made(body, _follower(run, body)) for body in bodies]
    return Sheet(run.title, panels, f"{summary} Run on {run.run_on}.")


def _table_first(blocks: list[Block]) -> list[Block]:
    """A sheet opens with a table, as it is from rows that Enter leads on."""
    first = next((place for place, block in enumerate(blocks) if isinstance(block, Table)), 0)
    return [*blocks[first : first + 1], *blocks[:first], *blocks[first + 1 :]]


def _follower(run: StudyRun, body: Body) -> Follow | None:
    if not (isinstance(body, Table) and body.subjects):
        return None
    if isinstance(body.subjects[0], Pair):
        return partial(_to_pair, run)
    return _to_words_holding if body.columns[0].key == "glyphs" else None


def _to_pair(run: StudyRun, pair: Pair) -> Message:
    run.pair = pair
    return ShowStudy(run.title)


def _to_words_holding(marker: Marker) -> Go:
    before = "*" if marker.parts[0] else ""
    after = "*" if marker.parts[-1] else ""
    return to_words(WordChoice(before + escaped("".join(marker.parts)) + after))
