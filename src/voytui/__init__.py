"""Statistics and verdicts for texts that nobody can read.

Names load on first use, so that `voytui --help` and the app's first paint do not wait for numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from voytui.errors import Cancelled, VoytuiError
from voytui.version import __version__

if TYPE_CHECKING:
    from voytui.controls import generate
    from voytui.engine import Measured, measure
    from voytui.progress import Progress
    from voytui.reference.build import build_reference
    from voytui.reference.store import Reference, load_reference
    from voytui.report.export import export
    from voytui.samples import sample_path
    from voytui.studies.analysis import Analysis, analyze
    from voytui.studies.batches import batch
    from voytui.studies.comparison import compare
    from voytui.studies.stability import sensitivity
    from voytui.text.loading import load
    from voytui.text.model import Text

_HOMES = {
    "Analysis": "studies.analysis",
    "Measured": "engine",
    "Progress": "progress",
    "Reference": "reference.store",
    "Text": "text.model",
    "analyze": "studies.analysis",
    "batch": "studies.batches",
    "build_reference": "reference.build",
    "compare": "studies.comparison",
    "export": "report.export",
    "generate": "controls",
    "load": "text.loading",
    "load_reference": "reference.store",
    "measure": "engine",
    "sample_path": "samples",
    "sensitivity": "studies.stability",
}
__all__ = [
    "Analysis",
    "Cancelled",
    "Measured",
    "Progress",
    "Reference",
    "Text",
    "VoytuiError",
    "__version__",
    "analyze",
    "batch",
    "build_reference",
    "compare",
    "export",
    "generate",
    "load",
    "load_reference",
    "measure",
    "sample_path",
    "sensitivity",
]


def __getattr__(name: str) -> Any:
    if name == "engine":
        return import_module("voytui.engine")
    if name not in _HOMES:
        raise AttributeError(f"module 'voytui' has no attribute {name!r}")
    return getattr(import_module(f"voytui.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
