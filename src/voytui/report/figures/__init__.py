"""A picture as SVG, PDF or PNG."""

import io
import warnings
from typing import Any

import matplotlib

from voytui.document import Picture, Plot
from voytui.report.figures.fonts import families_for
from voytui.report.figures.heatmaps import draw_heatmap
from voytui.report.figures.plots import draw_plot

_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "voytui",
    "pdf.fonttype": 42,
    "font.size": 9,
    "figure.dpi": 200,
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_UNDATED: dict[str, dict[str, Any]] = {
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
    "pdf": {"CreationDate": None},
    "png": {},
}


def to_figure(picture: Picture, format: str) -> bytes:
    """Return the file's bytes, which are the same on every run."""
    # SVG keeps text as text, so the viewer's fonts draw what matplotlib's lack.
    fonts: dict[Any, Any] = (
        {} if format == "svg" else {"font.family": families_for(picture.lettering, format)}
    )
    with matplotlib.rc_context(_SETTINGS | fonts), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = draw_plot(picture) if isinstance(picture, Plot) else draw_heatmap(picture)
        # A heat map is laid out by hand, so its frame must grow to hold long names.
        frame = None if isinstance(picture, Plot) else "tight"
        content = io.BytesIO()
        figure.savefig(content, format=format, metadata=_UNDATED[format], bbox_inches=frame)
    return content.getvalue()
