"""A file with several people's readings of each line gives one person's."""

from collections import Counter
from collections.abc import Sequence

from voytui.errors import VoytuiError


def choose_transcriber(codes: Sequence[str], wanted: str | None, notes: list[str]) -> str | None:
    """`codes` has each line's transcriber. By default, the one with the most lines is chosen."""
    counts = Counter(codes)
    present = ", ".join(f"{code} ({count:,} loci)" for code, count in counts.most_common() if code)
    if wanted and wanted not in counts and wanted.upper() not in counts:
        remedy = f"It has {present}." if present else "It holds a single reading: leave the option out."
        raise VoytuiError(f"The file has no transcriber {wanted}. {remedy}")
    chosen = (wanted if wanted in counts else wanted.upper()) if wanted else counts.most_common(1)[0][0]
    if present:
        why = "as asked" if wanted else "the most complete"
        others = len(codes) - counts[chosen]
        notes.append(f"Read transcriber {chosen or '(unnamed)'}, {why}; left out {others:,} lines by others.")
    return chosen or None
