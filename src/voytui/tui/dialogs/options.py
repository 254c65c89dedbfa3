"""Change how the text is read and analysed. The form is made from the options' declarations."""

from collections.abc import Callable, Iterable
from dataclasses import Field, asdict, fields
from functools import partial
from typing import Any

from textual import events
from textual.containers import Horizontal, VerticalScroll
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Static

from voytui.options import ReadingOptions, RunOptions
from voytui.settings.config import split_options
from voytui.tui.dialogs.prompt import PromptDialog

_MOST_DIGITS = 19
_SWITCH = {"yes": True, "no": False}
_DECLARED = {declared.name: declared for declared in (*fields(ReadingOptions), *fields(RunOptions))}


class OptionsDialog(PromptDialog):
    def __init__(
        self, reading: ReadingOptions, run: RunOptions, apply: Callable[[ReadingOptions, RunOptions], None]
    ) -> None:
        def prepare(*typed: str) -> Callable[[], None]:
            given = zip(_DECLARED.items(), typed, strict=True)
            options = {name: _parsed(declared, value) for (name, declared), value in given if value}
            return partial(apply, *split_options(options))

        shown = {
            name: "" if value == _DECLARED[name].default else "yes" if value is True else str(value)
            for name, value in (asdict(reading) | asdict(run)).items()
        }
        super().__init__("Reading and analysis options", shown, prepare)

    def body(self) -> Iterable[Widget]:
        rows = []
        for name, declared in _DECLARED.items():
            choices = _choices(declared)
            example = " | ".join(choices) or f"({declared.metadata.get('metavar')})"
            if declared.default is not None and not choices:
                example = str(declared.default)
            line = Input(
                self.fields[name], example, id=name, compact=True, suggester=SuggestFromList(choices)
            )
            rows.append(Horizontal(Static(name.replace("_", " ")), line, classes="field"))
        yield VerticalScroll(*rows, can_focus=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        declared = _DECLARED[str(event.widget.id)]
        about = declared.metadata["help"]
        if declared.default is not None and _choices(declared):
            about += f" Blank is {declared.default or 'no'}."
        self.say(about, "$foreground-muted")


def _choices(declared: Field[Any]) -> tuple[str, ...]:
    return tuple(_SWITCH) if declared.metadata["kind"] is bool else declared.metadata.get("choices", ())


def _parsed(declared: Field[Any], typed: str) -> object:
    """What does not parse is passed on as it is, for the options' own check to name."""
    kind = declared.metadata["kind"]
    typed = next((choice for choice in _choices(declared) if choice.startswith(typed.lower())), typed)
    if kind is int and (digits := typed.replace(",", "")).isdecimal() and len(digits) <= _MOST_DIGITS:
        return int(digits)
    return _SWITCH.get(typed, typed) if kind is bool else typed
