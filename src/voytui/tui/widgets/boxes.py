"""Containers that only arrange. Textual's paint a background under their children, at 1 ms each."""

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Box(Widget):
    """Its children stand one above another."""

    DEFAULT_CSS = "Box { width: 1fr; height: 1fr; layout: vertical; overflow: hidden hidden; }"

    def render_lines(self, crop: Region) -> list[Strip]:
        return super().render_lines(crop) if self.styles.border else []


class SideBySide(Box):
    DEFAULT_CSS = "SideBySide { layout: horizontal; }"
