"""Installed fonts that can draw a figure's words, which may be in any script."""

import unicodedata

from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.ft2font import FT2Font

from voytui.errors import VoytuiError

_DEFAULT = "DejaVu Sans"
_REGULAR_WEIGHT = 400
# Matplotlib's own font of last resort has a box for every character.
_PLACEHOLDER = "Last Resort"


def families_for(text: str, format: str) -> list[str]:
    """The default font, and then what else it takes to draw every character."""
    missing = {sign for sign in text if not sign.isspace() and unicodedata.category(sign) != "Cf"}
    families = []
    for font in sorted(filter(_is_plain, fontManager.ttflist), key=_preference):
        if not missing:
            break
        try:
            face = FT2Font(font.fname)
        except (OSError, RuntimeError):
            continue
        if held := {sign for sign in missing if face.get_char_index(ord(sign))}:
            families.append(font.name)
            missing -= held
    if missing:
        sign = min(missing)
        raise VoytuiError(
            f"No font that matplotlib knows can draw {sign} (U+{ord(sign):04X}) in a {format.upper()}. "
            "Save the figure as SVG, which uses the viewer's fonts."
        )
    return families or [_DEFAULT]


def _is_plain(font: FontEntry) -> bool:
    return font.style == "normal" and font.weight == _REGULAR_WEIGHT and _PLACEHOLDER not in font.name


def _preference(font: FontEntry) -> tuple[bool, bool, str]:
    return font.name != _DEFAULT, "Sans" not in font.name, font.name
