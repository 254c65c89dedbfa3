"""`build_reference`: measure folders of texts, and fit the models on them."""

from collections.abc import Iterable
from concurrent.futures import Executor

from voytui.files import PathLike
from voytui.models.calibration import calibrated
from voytui.progress import Progress
from voytui.reference.build import measure_reference
from voytui.reference.store import Reference


def build_reference(
    folders: PathLike | Iterable[PathLike],
    *,
    executor: Executor | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Reference:
    """Build a reference from folders of texts. Keep it with `save`."""
    progress = progress or Progress()
    measured = measure_reference(folders, executor=executor, jobs=jobs, progress=progress)
    progress.report("Calibrating")
    return calibrated(measured)
