"""The words that come in bursts, best first."""

from voytui.arrays import Ints
from voytui.report.analysis_report import KEYWORD_NOTE
from voytui.tui.bases.word_list import LIST_HELP, WordListView


class KeywordsView(WordListView):
    HELP = f"{KEYWORD_NOTE} Only words that occur five times or more are scored.\n\n{LIST_HELP}"
    COLUMNS = ("word", "count", "omega", "intermittency", "p", "q", "information")

    def listed(self) -> Ints:
        return self.reading.words.keywords(None)
