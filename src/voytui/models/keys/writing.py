"""The ways in which a language may have been written down."""

from dataclasses import dataclass

from voytui.reference.key_tables import SPELT, UNSPACED, VOWELLESS
from voytui.reference.letters import Letters


@dataclass(frozen=True)
class Writing:
    form: int = SPELT
    backwards: bool = False
    many: bool = False
    """Whether a letter may have many signs."""
    annealed: bool = False
    """Whether those are grouped by the slower search that suits short texts."""

    @property
    def name(self) -> str:
        parts = {
            "without spaces": self.form == UNSPACED,
            "without vowels": self.form == VOWELLESS,
            "backwards": self.backwards,
            "with many signs for one letter": self.many,
        }
        return ", ".join(part for part, holds in parts.items() if holds) or "as spelt"

    def undone(self, text: Letters) -> Letters:
        text = text.unspaced() if self.form == UNSPACED else text
        return text.backwards() if self.backwards else text
