"""A view of one part of the analysis, which need not wait for the rest."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from voytui.tui.bases.sheets import SheetView

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis

Found = TypeVar("Found")


class StudyView(SheetView, Generic[Found]):
    study: Found | None = None

    def study_in(self, analysis: "Analysis") -> Found:
        raise NotImplementedError

    def study_alone(self) -> Found:
        """Run in the background, while there is no analysis."""
        raise NotImplementedError

    def draw(self) -> None:
        if self.study:
            return
        if self.reading.analysis:
            self._was_studied(self.study_in(self.reading.analysis))
        else:
            self.run_study(self.study_alone)

    def run_study(self, work: Callable[[], Found]) -> None:
        self.in_background(lambda _: work(), self._was_studied, name="study")

    def _was_studied(self, study: Found) -> None:
        self.study = study
        super().draw()
