"""The ways in which a language may have been written down."""

from dataclasses import dataclass

from voytui.reference.key_tables import SPELT, UNSPACED, VOWELLESS
from voytui.reference.letters import Letters

WITHOUT_SPACES = "without spaces"


@dataclass(frozen=True)
class Writing:
    """A form of the tables, a direction, and whether there are homophones."""

    form: int = SPELT
    backwards: bool = False
    many: bool = False
    """Whether a letter may have homophones."""

    @property
    def name(self) -> str:
        parts = {
            WITHOUT_SPACES: self.form == UNSPACED,
            "without vowels": self.form == VOWELLESS,
            "backwards": self.backwards,
            "with many signs for one letter": self.many,
        }
        return ", ".join(part for part, holds in parts.items() if holds) or "as spelt"

    def undone(self, text: Letters) -> Letters:
        """Return the signs as this form's tables would count them."""
        text = text.unspaced() if self.form == UNSPACED else text
        return text.backwards() if self.backwards else text
