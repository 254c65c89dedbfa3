"""The dialogs by which a key is saved, or sought in another language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from textual.screen import Screen

from voytui.progress import Progress
from voytui.tui.background import Job
from voytui.tui.content import tell
from voytui.tui.dialogs.choice import Choice, ChoiceDialog
from voytui.tui.dialogs.export import Export, ExportDialog
from voytui.tui.open_text import OpenText, Reading
from voytui.verdicts.wording import plural


@dataclass(frozen=True)
class KeyCommands:
    screen: Screen[None]
    open_text: OpenText
    reading: Reading
    all_texts: Sequence[OpenText]

    def choose_language(self, seek: Callable[[str | None], None]) -> None:
        if not (analysis := self.reading.analysis):
            tell(self.screen, "A language can be tried once the analysis is done.")
            return

        def names(_: Progress) -> dict[str, str]:
            return analysis.reference.language_names

        Job(self.screen).start(names, partial(self._offer_languages, seek))

    def _offer_languages(self, seek: Callable[[str | None], None], names: dict[str, str]) -> None:
        """Those that came nearest are first."""
        assert self.reading.decipherment
        nearest = [each.code for each in self.reading.decipherment.search.ranking]
        codes = dict.fromkeys([*nearest, *sorted(names, key=names.__getitem__)])
        choices: list[Choice] = [("Any language", partial(seek, None))]
        choices += [(f"{names[code]} ({code})", partial(seek, code)) for code in codes]
        self.screen.app.push_screen(ChoiceDialog(f"Try one of {plural(len(names), 'language')}", choices))

    def save(self) -> None:
        state = self.reading.decipherment
        if not (state and state.key):
            tell(self.screen, "There is no key to save.")
            return

        def write(path: Path, save: Callable[[], None]) -> None:
            saved = f"Saved {path}. Read a text under it with --rules {path}"
            Job(self.screen, must_finish=True).start(lambda _: save(), lambda _: tell(self.screen, saved))

        rules = Export("key", "The key, as a rules file", "text", state.to_rules)
        inputs = [path for each in self.all_texts for path in each.files()]
        self.screen.app.push_screen(ExportDialog(self.open_text.name, [rules], inputs, write))
