"""Choose what to export and where. It asks before it overwrites."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from textual.widget import Widget

from voytui.display import printable
from voytui.errors import VoytuiError
from voytui.files import Content, check_writable, write_atomically
from voytui.report.as_csv import to_csv
from voytui.report.as_latex import to_latex
from voytui.report.export import render, render_plot
from voytui.report.formats import FIGURE_FORMATS, NETWORK_FORMATS, REPORT_FORMATS, format_of, suffix_of
from voytui.tui.bases.view import View
from voytui.tui.dialogs.choice import ListDialog
from voytui.tui.open_text import Reading
from voytui.tui.widgets.menu import Item


@dataclass(frozen=True)
class Export:
    what: str
    title: str
    format: str
    content: Callable[..., Content]
    """A report's is told its `path`, from which it links to the images of pages."""


def exports_of(reading: Reading, view: View) -> list[Export]:
    """Return all that can be exported from this view of a text."""
    exports = []
    analysis = reading.analysis_as_left
    if analysis:
        studies = [run.study for run in reading.studies if run.study]
        report = partial(render, analysis, starred=set(reading.stars), studies=studies)
        exports += [
            Export("report", "Report", format, partial(report, format)) for format in reversed(REPORT_FORMATS)
        ]
    if table := view.table():
        exports.append(Export("table", "This table, as filtered", "csv", lambda: to_csv(table())))
        exports.append(Export("table", "This table, as filtered", "latex", lambda: to_latex(table())))
    if plot := view.plot():
        exports += [
            Export("figure", f"Figure: {plot.title}", format, partial(render_plot, plot, format))
            for format in FIGURE_FORMATS
        ]
    if analysis:
        exports += [
            Export("network", "Network", format, partial(render, analysis, format))
            for format in NETWORK_FORMATS
        ]
    return exports


class ExportDialog(ListDialog):
    def __init__(
        self,
        name: str,
        exports: list[Export],
        inputs: list[str],
        write: Callable[[Path, Callable[[], None]], None],
    ) -> None:
        super().__init__("Export", "↑↓ choose · Enter save · Esc close", "file name")
        self._stem = printable(name).split(".")[0] or "text"
        self._exports = exports
        self._inputs = inputs
        self._write = write
        self._suggested = ""
        self._warned = ""

    def body(self) -> Iterable[Widget]:
        numbered = enumerate(self._exports)
        self.menu.show(
            Item(f"{each.format.upper():10}{each.title}", str(number)) for number, each in numbered
        )
        return self.menu, self.line

    def on_mount(self) -> None:
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        chosen = self._exports[self.menu.cursor]
        typed = self.line.value
        suffix = suffix_of(chosen.format)
        is_users_own = typed and typed != self._suggested
        self._suggested = f"{self._stem}-{chosen.what}{suffix}"
        self.line.value = typed.removesuffix(Path(typed).suffix) + suffix if is_users_own else self._suggested
        self.line.cursor_position = len(self.line.value)

    def on_input_changed(self) -> None:
        self._warned = ""
        self.say("")

    def on_input_submitted(self) -> None:
        try:
            path = Path(self.line.value.strip()).expanduser()
            # A suffix that was typed decides the format.
            formats = [each.format for each in self._exports]
            chosen = self._exports[formats.index(format_of(path, formats, formats[self.menu.cursor]))]
            check_writable(path, self._inputs)
        except (VoytuiError, RuntimeError) as error:
            self.say(str(error))
            return
        if path.exists() and self._warned != str(path):
            self._warned = str(path)
            self.say(
                f"{path} exists. Press Enter again to overwrite it, or change the name.", "bold $text-warning"
            )
            return
        content = partial(chosen.content, path=path) if chosen.what == "report" else chosen.content
        self.close(self._write, path, lambda: write_atomically(path, content()))
