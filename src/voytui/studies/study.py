"""What a comparison and a sensitivity study both give."""

import copy
from dataclasses import dataclass

from voytui.studies.analysis import Json


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    findings: Json
    inputs: list[str]
    """The files that it came from, which an export must not overwrite."""

    def to_dict(self) -> Json:
        """The JSON report."""
        return copy.deepcopy(self.findings)
