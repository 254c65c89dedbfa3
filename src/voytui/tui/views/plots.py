"""The plots."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from voytui.document import Plot
from voytui.report.plots import PLOTS
from voytui.tui.base import plain
from voytui.tui.views.view import WAITING, View
from voytui.tui.widgets.chart import Chart
from voytui.tui.widgets.menu import Menu

_TITLES = {"clustering": "C(k)", "nu": "ν(C)", "map": "ν(0)–ν(1)"}


class PlotsView(View):
    HELP = (
        "Choose a plot on the left; e saves it as SVG, PDF or PNG. Reference shows the measurement that is "
        "farthest from real texts, or the one on which you pressed p in the measurements."
    )

    def compose(self) -> ComposeResult:
        self.menu, self.chart, self.caption = (
            Menu(classes="side"),
            Chart(),
            Static(WAITING, id="caption", classes="note"),
        )
        self._measurement = "reference"
        for name in PLOTS:
            self.menu.add(Content(_TITLES.get(name, name.title())), name)
        self.menu.highlighted = 0
        yield Horizontal(self.menu, Vertical(self.chart, self.caption))

    def draw(self) -> None:
        name = list(PLOTS)[self.menu.highlighted or 0]
        if self.reading.analysis:
            plot = self.reading.plot(
                self._measurement if name == "reference" else name, self.reading.analysis
            )
            self.chart.show(plot)
            fitted = [f" Line: {series.label}." for series in plot.series if series.style == "line"]
            caption = (
                "The text is too short or too uniform for this plot."
                if plot.is_empty
                else plot.caption + "".join(fitted)
            )
            self.caption.update(plain(f"{plot.title}. ", "bold") + plain(caption), layout=False)

    def show(self, target: str) -> None:
        """A measurement's key."""
        self._measurement, self.menu.highlighted = target, list(PLOTS).index("reference")
        self.draw()

    def on_option_list_option_highlighted(self) -> None:
        self.draw()

    def plot(self) -> Plot | None:
        return self.chart.shown
