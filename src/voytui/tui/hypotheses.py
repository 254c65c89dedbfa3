"""The dialogs by which a hypothesis, or its target, is changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.screen import Screen

from voytui.options import TRANSFORMS
from voytui.progress import Progress
from voytui.reference.store import load_reference
from voytui.studies.comparison.moves import Target
from voytui.studies.comparison.parts import reading_of
from voytui.text.loading import load
from voytui.tui.background import Job
from voytui.tui.dialogs.choice import ChoiceDialog
from voytui.tui.dialogs.files import FilePicker
from voytui.tui.dialogs.replacements import ReplacementsDialog
from voytui.tui.messages import Redraw, Reread
from voytui.tui.open_text import OpenText

Choices = list[tuple[str, Callable[[], object]]]


@dataclass(frozen=True)
class Hypotheses:
    screen: Screen[None]
    open_text: OpenText
    all_texts: Sequence[OpenText]

    def change(self, what: str) -> None:
        asking = {
            "replace": self._ask_for_replacements,
            "rules": self._ask_for_rules,
            "transform": self._ask_for_transform,
            "target": self._ask_for_target,
        }
        asking[what]()

    def _reread_with(self, option: str, value: object) -> None:
        change: dict[str, Any] = {option: value or None}
        self.screen.post_message(Reread(replace(self.open_text.reading_options, **change)))

    def _ask_for_replacements(self) -> None:
        typed = self.open_text.reading_options.replace or ""
        self.screen.app.push_screen(ReplacementsDialog(typed, partial(self._reread_with, "replace")))

    def _ask_for_rules(self) -> None:
        def pick() -> None:
            picker = FilePicker(
                partial(self._reread_with, "rules"), "Apply a rules file", whole_folders=False
            )
            self.screen.app.push_screen(picker)

        if in_force := self.open_text.reading_options.rules:
            choices: Choices = [
                (f"Read {Path(in_force).name} again", partial(self._reread_with, "rules", in_force)),
                ("Choose another file", pick),
                ("Use no rules file", partial(self._reread_with, "rules", None)),
            ]
            self.screen.app.push_screen(ChoiceDialog("Rules file", choices))
        else:
            pick()

    def _ask_for_transform(self) -> None:
        in_force = self.open_text.reading_options.listed("transform")
        choices: Choices = []
        for name, what in TRANSFORMS.items():
            others = [each for each in in_force if each != name]
            if name in in_force:
                choices.append((f"Undo {name}", partial(self._reread_with, "transform", others)))
            else:
                choices.append((f"{name}: {what}", partial(self._reread_with, "transform", [*others, name])))
        self.screen.app.push_screen(ChoiceDialog("Transforms", choices))

    def _ask_for_target(self) -> None:
        def languages(_: Progress) -> dict[str, str]:
            reference = load_reference(self.open_text.run_options.reference)
            measured = set(reference.at(reference.lengths[0]).natural.language.tolist())
            return {code: reference.language_names[code] for code in measured}

        Job(self.screen).start(languages, self._offer_targets)

    def _offer_targets(self, languages: dict[str, str]) -> None:
        targets = [
            (f"Open text: {reading_of(text)}", Target(reading_of(text), text))
            for text in (
                each.reading.text for each in self.all_texts if each.reading and each is not self.open_text
            )
        ]
        choices: Choices = [(label, partial(self._aim_at, target)) for label, target in targets]
        choices.append(("Another file…", self._pick_target))
        for code in sorted(languages, key=languages.__getitem__):
            target = Target(languages[code], language=code)
            choices.append((f"Language: {target.name} ({code})", partial(self._aim_at, target)))
        self.screen.app.push_screen(ChoiceDialog("Move toward", choices))

    def _pick_target(self) -> None:
        def read(path: Path) -> None:
            Job(self.screen).start(lambda _: load(path), lambda text: self._aim_at(Target(text.name, text)))

        self.screen.app.push_screen(FilePicker(read, "Move toward"))

    def _aim_at(self, target: Target) -> None:
        if self.open_text.reading:
            self.open_text.reading.trial.target = target
            self.screen.post_message(Redraw())
