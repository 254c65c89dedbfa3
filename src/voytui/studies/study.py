"""What every whole run on one or more texts gives."""

from dataclasses import dataclass, field

from voytui.serialise import SCHEMA, UNREPORTED, Json, Result


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Study(Result):
    sources: list[str] = field(metadata=UNREPORTED)
    """The files that it came from, which an export must not overwrite."""

    def to_dict(self) -> Json:
        """The JSON report. None is undefined."""
        return {"schema": SCHEMA, **super().to_dict()}
