"""The dialogs by which a hypothesis, or its target, is changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.screen import Screen

from voytui.options import TRANSFORMS, ReadingOptions
from voytui.reference.store import load_reference
from voytui.studies.comparison.moves import Target
from voytui.studies.comparison.parts import reading_of
from voytui.studies.comparison.windows import measured_languages
from voytui.text.loading import load
from voytui.text.rules import parse_replacements
from voytui.tui.background import Job
from voytui.tui.dialogs.choice import Choice, ChoiceDialog
from voytui.tui.dialogs.files import FilePicker
from voytui.tui.dialogs.prompt import PromptDialog
from voytui.tui.messages import Redraw
from voytui.tui.open_text import OpenText

_HOW = (
    "With commas between: k=t merges k into t, ch=c makes one glyph of two, q= drops q, x=<space> parts "
    "words, and dy<end>=us holds only at a word's end. All act at once."
)


@dataclass(frozen=True)
class Hypotheses:
    screen: Screen[None]
    open_text: OpenText
    all_texts: Sequence[OpenText]
    read: Callable[[ReadingOptions], None]

    def offer(self) -> None:
        options = self.open_text.reading_options
        choices: list[Choice] = [
            (f"Replace glyphs: {options.replace or 'such as k=t, q='}", self._ask_for_replacements),
            ("Rules file, such as a published key…", self._pick_rules),
            ("Target: a text or a language to move toward…", self._ask_for_target),
        ]
        if options.rules:
            choices.append((f"Read {Path(options.rules).name} again", self._reread))
            choices.append(("Undo the rules file", partial(self._reread, rules=None)))
        in_force = options.listed("transform")
        for name, what in TRANSFORMS.items():
            others = [each for each in in_force if each != name]
            if name in in_force:
                choices.append((f"Undo {name}", partial(self._reread, transform=others)))
            else:
                choices.append((f"{name}: {what}", partial(self._reread, transform=[*others, name])))
        if options.replace or options.rules or in_force:
            choices.append(
                ("Undo all changes", partial(self._reread, rules=None, replace=None, transform=None))
            )
        self.screen.app.push_screen(ChoiceDialog("Try a hypothesis", choices))

    def _reread(self, **changes: Any) -> None:
        self.read(replace(self.open_text.reading_options, **changes))

    def _ask_for_replacements(self) -> None:
        def prepare(typed: str) -> Callable[[], None]:
            typed = typed.strip(", ")
            parse_replacements(typed)
            return partial(self._reread, replace=typed or None)

        fields = {"Replacements": self.open_text.reading_options.replace or ""}
        self.screen.app.push_screen(PromptDialog("Replace glyphs", fields, prepare, _HOW))

    def _pick_rules(self) -> None:
        picker = FilePicker(lambda path: self._reread(rules=path), "Apply a rules file", whole_folders=False)
        self.screen.app.push_screen(picker)

    def _ask_for_target(self) -> None:
        texts = [each.reading.text for each in self.all_texts if each.reading and each is not self.open_text]
        choices: list[Choice] = [
            (f"Open text: {reading_of(text)}", partial(self._aim_at, Target(reading_of(text), text)))
            for text in texts
        ]
        choices.append(("Another file…", self._pick_target))
        for code, name in measured_languages(load_reference(self.open_text.run_options.reference)).items():
            choices.append((f"Language: {name} ({code})", partial(self._aim_at, Target(name, language=code))))
        self.screen.app.push_screen(ChoiceDialog("Move toward", choices))

    def _pick_target(self) -> None:
        def read(path: Path) -> None:
            Job(self.screen).start(lambda _: load(path), lambda text: self._aim_at(Target(text.name, text)))

        self.screen.app.push_screen(FilePicker(read, "Move toward"))

    def _aim_at(self, target: Target) -> None:
        if self.open_text.reading:
            self.open_text.reading.trial.target = target
            self.screen.post_message(Redraw())
