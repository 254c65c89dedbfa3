"""The answers to the questions, each of which leads to its evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message

from voytui.tui.keys import key
from voytui.tui.widgets.prose import Prose


class Answers(VerticalScroll, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j", "move(1)", "Down", id="down"),
        key("up,k", "move(-1)", "Up", id="up"),
        key("g,home", "move(-99)", "First row", id="top"),
        key("G,end", "move(99)", "Last row", id="bottom"),
        key("pagedown", "page_down", "Page down"),
        key("pageup", "page_up", "Page up"),
        key("enter", "select", "Open", show=True),
    ]

    @dataclass
    class Chosen(Message):
        name: str

    def __init__(self) -> None:
        super().__init__(id="answers")
        self._answers: dict[str, Prose] = {}
        self._cursor = 0

    def show(self, answers: Mapping[str, Content]) -> None:
        for name, content in answers.items():
            if name not in self._answers:
                self._answers[name] = Prose(classes="" if self._answers else "-current")
                self.mount(self._answers[name])
            self._answers[name].update(content)

    def action_move(self, step: int) -> None:
        if shown := list(self._answers.values()):
            shown[self._cursor].remove_class("-current")
            self._cursor = max(0, min(self._cursor + step, len(shown) - 1))
            shown[self._cursor].add_class("-current")
            self.scroll_to_widget(shown[self._cursor], animate=False)

    def action_select(self) -> None:
        if self._answers:
            self.post_message(self.Chosen(list(self._answers)[self._cursor]))

    def on_click(self, event: events.Click) -> None:
        for place, answer in enumerate(self._answers.values()):
            if answer is event.widget:
                self.action_move(place - self._cursor)
                self.action_select()
