"""Change how the text is read and analysed. The form is made from the options' declarations."""

from collections.abc import Callable, Iterable
from dataclasses import Field, asdict, fields
from typing import Any

from textual import events
from textual.containers import Horizontal, VerticalScroll
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Static

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions, RunOptions
from voytui.settings.config import split_options
from voytui.tui.dialogs.prompt import FormDialog

_MOST_DIGITS = 19
_SWITCH = {"yes": True, "no": False}


class OptionsDialog(FormDialog):
    def __init__(
        self, reading: ReadingOptions, run: RunOptions, apply: Callable[[ReadingOptions, RunOptions], None]
    ) -> None:
        super().__init__("Reading and analysis options", "↑↓ move · Enter rerun · Esc close")
        self._declared = {declared.name: declared for declared in (*fields(reading), *fields(run))}
        self._values = asdict(reading) | asdict(run)
        self._apply = apply

    def body(self) -> Iterable[Widget]:
        rows = []
        for name, declared in self._declared.items():
            value = self._values[name]
            choices = _choices(declared)
            shown = "" if value == declared.default else "yes" if value is True else str(value)
            example = " | ".join(choices) or f"({declared.metadata.get('metavar')})"
            if declared.default is not None:
                example = example if choices else str(declared.default)
            line = Input(shown, example, id=name, compact=True, suggester=SuggestFromList(choices))
            rows.append(Horizontal(Static(name.replace("_", " ")), line, classes="field"))
        yield VerticalScroll(*rows, can_focus=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        declared = self._declared[str(event.widget.id)]
        about = declared.metadata["help"]
        if declared.default is not None and _choices(declared):
            about += f" Blank is {declared.default or 'no'}."
        self.say(about, "$foreground-muted")

    def on_input_submitted(self) -> None:
        typed = {str(line.id): line.value.strip() for line in self.query(Input) if line.value.strip()}
        try:
            options = split_options(
                {name: _parsed(self._declared[name], value) for name, value in typed.items()}
            )
        except VoytuiError as error:
            self.say(str(error))
            return
        self.close(self._apply, *options)


def _choices(declared: Field[Any]) -> tuple[str, ...]:
    return tuple(_SWITCH) if declared.metadata["kind"] is bool else declared.metadata.get("choices", ())


def _parsed(declared: Field[Any], typed: str) -> object:
    """What does not parse is passed on as it is, for the options' own check to name."""
    kind = declared.metadata["kind"]
    typed = next((choice for choice in _choices(declared) if choice.startswith(typed.lower())), typed)
    if kind is int and (digits := typed.replace(",", "")).isdecimal() and len(digits) <= _MOST_DIGITS:
        return int(digits)
    return _SWITCH.get(typed, typed) if kind is bool else typed
