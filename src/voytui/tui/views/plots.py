"""The plots."""

from functools import partial

from voytui.engine.catalogue import MEASUREMENTS
from voytui.report.papers import amancio
from voytui.report.plots import PLOTS, plot_maker
from voytui.tui.bases.sheets import Sheet, SheetView
from voytui.tui.bases.titles import title_of


class PlotsView(SheetView):
    HELP = (
        "Choose a plot with the arrows; e saves it as SVG, PDF or PNG. Against real texts shows the "
        "measurement that is farthest from them. For any other, press p on it in the measurements."
    )
    _measurement: str | None = None

    def sheets(self) -> list[Sheet]:
        if not (analysis := self.reading.analysis):
            return []
        sheets = [
            Sheet(name, title_of(name), partial(make, analysis), slow=True)
            for name, make in PLOTS.items()
            if name not in amancio.FIGURES
        ]
        if key := self._measurement:
            sheets.append(Sheet(key, MEASUREMENTS[key].name, partial(plot_maker(key), analysis)))
        return sheets

    def show(self, target: str) -> None:
        """A measurement's key."""
        self._measurement = target
        self.draw()
        super().show(target)
