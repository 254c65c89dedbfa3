"""A cursor over any number of rows, of which only those on screen are drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from voytui.report.cells import cropped, width_of
from voytui.tui.content import copy
from voytui.tui.keys import NO_KEY, VERTICAL_KEYS, key

Piece = tuple[str, str]
"""Text, and the name of its style: one of `Rows.PARTS`, `chosen`, or "" for none."""
_WHEEL_ROWS = 3


class Rows(Widget, can_focus=True):
    """It scrolls itself: a `ScrollView` lays the screen out again whenever its length changes."""

    HEADER = 0
    KEEPS_ROWS = False
    """Whether a row looks the same wherever else the cursor is, and so need not be drawn again."""
    PARTS = ("header", "cursor", "unfocused", "muted", "lit", "drawn")
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"rows--{part}" for part in PARTS}
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *VERTICAL_KEYS,
        key("enter", "select", "Open"),
        key(NO_KEY, "copy_row", "Copy the row"),
    ]

    @dataclass
    class Moved(Message):
        rows: "Rows"

    @dataclass
    class Selected(Message):
        rows: "Rows"

    cursor = 0
    top = 0
    count = 0
    _centred = False
    _drawn_for: object = None
    _strips: list[Strip] | None = None

    def pieces(self, row: int) -> list[Piece]:
        """A row's text. The header is row -1."""
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        """A change of view paints three times, so the lines are kept until something changes."""
        state = (self.size, self.has_focus, self._part_styles)
        if state != self._drawn_for:
            self._drawn_for = state
            self._kept: dict[tuple[int, bool, bool], Strip] = {}
            self._strips = None
        if self._strips is None:
            self._reveal_cursor()
            self._strips = list(self._draw())
        lines = self._strips[crop.y : crop.bottom]
        return lines if crop.width == state[0].width else [line.crop(crop.x, crop.right) for line in lines]

    def _draw(self) -> Iterator[Strip]:
        styles = self._part_styles
        if self.can_focus and not self.has_focus:
            styles = styles | {"cursor": styles["unfocused"]}
        width = self.room
        height = self.page_height
        thumb = max(1, height * height // max(self.count, 1))
        thumb_top = self.top * (height - thumb) // max(self.count - height, 1)
        has_bar = self.has_scroll_bar
        kept = self._kept if self.KEEPS_ROWS else {}
        self._kept = {}
        for y in range(-self.HEADER, height):
            row = y if y < 0 else self.top + y
            in_thumb = has_bar and 0 <= y - thumb_top < thumb
            look = (row, row == self.cursor, in_thumb)
            self._kept[look] = kept.get(look) or _strip(self.pieces(row), styles, width, in_thumb)
            yield self._kept[look]

    def redraw(self) -> None:
        self._drawn_for = None
        self.refresh()

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style rule depends on it, and Textual would spend 2 ms on matching them all again."""

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.__dict__.pop("_part_styles", None)

    @cached_property
    def _part_styles(self) -> dict[str, Style | None]:
        """With the app's filters, such as NO_COLOR, applied once for all lines."""
        base = self.rich_style
        styles = {
            part: base + self.get_component_rich_style(f"rows--{part}", partial=True) for part in self.PARTS
        }
        styles |= {"": base, "chosen": styles["header"] + Style(underline=True)}
        segments = [Segment(part, style) for part, style in styles.items()]
        for line_filter in self.get_line_filters():
            segments = line_filter.apply(segments, self.background_colors[1])
        return {segment.text: segment.style for segment in segments}

    def set_count(self, count: int) -> None:
        self.count = count
        self.cursor = max(0, min(self.cursor, count - 1))
        self.redraw()

    @property
    def room(self) -> int:
        """The width beside the scroll bar."""
        return max(0, self.size.width - 1)

    @property
    def has_scroll_bar(self) -> bool:
        return self.count > self.page_height

    @property
    def page_height(self) -> int:
        return max(1, self.size.height - self.HEADER)

    def move_to(self, row: int, centre: bool = False) -> None:
        self.cursor = max(0, min(row, self.count - 1))
        self._centred = centre
        self._strips = None
        self.refresh()
        self.post_message(self.Moved(self))

    def _reveal_cursor(self) -> None:
        """Left until painting, when the height is known."""
        height = self.page_height
        top = self.cursor - height // 2 if self._centred else self.top
        self.top = max(0, self.cursor - height + 1, min(top, self.cursor, self.count - height))

    def row_text(self, row: int) -> str:
        raise NotImplementedError

    def text_line(self) -> int | None:
        """The row of `text.lines` that the cursor is on, where its rows are places in the text."""
        return None

    def on_click(self, event: events.Click) -> None:
        y = event.y - self.HEADER
        if y >= 0 and event.x == self.room:
            self.move_to(y * (self.count - 1) // max(self.page_height - 1, 1), centre=True)
        elif 0 <= y < self.count - self.top:
            self.move_to(self.top + y)
            if event.chain > 1:
                self.action_select()

    def on_mouse_scroll_down(self) -> None:
        self._shift(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._shift(-_WHEEL_ROWS)

    def _shift(self, rows: int) -> None:
        self.top += rows
        self.move_to(self.cursor + rows)

    def action_move(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self._shift(pages * self.page_height)

    def action_top(self) -> None:
        self.move_to(0)

    def action_bottom(self) -> None:
        self.move_to(self.count - 1)

    def action_select(self) -> None:
        if self.count:
            self.post_message(self.Selected(self))

    def action_copy_row(self) -> None:
        if self.count:
            copy(self, self.row_text(self.cursor))


def _strip(pieces: list[Piece], styles: dict[str, Style | None], width: int, in_thumb: bool) -> Strip:
    """One row, cut or padded to the width, with its cell of the scroll bar."""
    segments = []
    room = width
    for part, run in groupby(pieces, itemgetter(1)):
        text = "".join(text for text, _ in run)
        used = width_of(text)
        if used > room:
            text = cropped(text, room)
            used = width_of(text)
        segments.append(Segment(text, styles[part]))
        room -= used
    if in_thumb:
        segments += [Segment(" " * room, styles[""]), Segment("▐", styles["muted"])]
    else:
        segments.append(Segment(" " * (room + 1), styles[""]))
    return Strip(segments, width + 1)
