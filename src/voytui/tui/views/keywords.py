"""The words that come in bursts, best first."""

from voytui.arrays import Ints
from voytui.report.analysis_report import KEYWORD_NOTE
from voytui.tui.views.words import SEARCH_HELP, WordsView


class KeywordsView(WordsView):
    HELP = (
        f"{KEYWORD_NOTE} Sort by Info for their ranking. Only words that occur five times or more are "
        f"scored.\n\n{SEARCH_HELP}"
    )
    SHOWN = ("word", "count", "omega", "intermittency", "p", "q", "information")

    def listed(self) -> Ints:
        return self.reading.words.keywords(None)
