"""The table of words, which the app shows before the rest of the analysis has loaded."""

import numpy as np

from voytui.document import Column, Table
from voytui.engine.words import COLUMNS, WordTable

ESTIMATE = "≈"
ESTIMATE_NOTE = f"{ESTIMATE} marks an estimate from sampled words, good to about 0.2% for path length."
_WORD_COLUMNS = {
    "count": ("Count", ",d"),
    "intermittency": ("Intermittency", ".2f"),
    "omega": ("Ω", ".2f"),
    "selectivity": ("Selectivity", ".2f"),
    "degree": ("Degree", ",.0f"),
    "clustering": ("Clustering", ".3f"),
    "path_length": ("Path length", ".2f"),
    "p": ("p", "p"),
    "q": ("q", "p"),
    "information": ("Information", ".5f"),
    "repeats": ("Repeats", ",.0f"),
}
KEYWORD_COLUMNS = ("word", "count", "intermittency", "omega", "p", "q", "information")


def word_table(words: WordTable, *, ready_only: bool = False) -> Table:
    """Return a row for each word id. A column's title is its standard term, and its help explains that.

    `ready_only` leaves blank the columns that are not yet worked out.
    """
    columns = [Column("word", "Word", words.text.vocabulary)]
    for key, (title, spec) in _WORD_COLUMNS.items():
        values = np.full(len(words), np.nan) if ready_only and key not in words.known else words[key]
        is_estimate = key == "path_length" and words.estimated
        columns.append(Column(key, title + ESTIMATE if is_estimate else title, values, spec, COLUMNS[key]))
    if not words.estimated:
        return Table("Words", columns)
    columns.append(Column("path_length_estimated", "Estimated", [True] * len(words)))
    return Table("Words", columns, ESTIMATE_NOTE)
