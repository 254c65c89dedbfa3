"""Every word, commonest first."""

from voytui.arrays import Ints
from voytui.engine.words import COLUMNS
from voytui.tui.bases.word_list import LIST_HELP, WordListView

_FIRST = ("word", "count", "omega")


class WordsView(WordListView):
    HELP = f"Every word, commonest first.\n\n{LIST_HELP}"
    COLUMNS = (*_FIRST, *(name for name in COLUMNS if name not in _FIRST), "path_length_estimated")

    def listed(self) -> Ints:
        return self.reading.words.ranked("count")
