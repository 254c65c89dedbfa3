"""`Plan`: how a text is cut into tokens. Each part is chosen from the text, unless its option gives it.

Rules choose the parts. In trials the shortest description of the file chose worse: it takes unspaced rows for
words, and a homophonic cipher's numbers for single digits.
"""

from dataclasses import dataclass, fields

from voytui.options import ReadingOptions, flag

SPACE = "space"
WIDE_SPACE = "spaces"
NONE = "none"
WORDS = "words"
TAGS = "tags"


@dataclass(frozen=True)
class Plan:
    """The parts have the names and values of their reading options. None is a part not yet chosen."""

    tokens: str | None = None
    word_gap: str | None = None
    """The mark that parts words, or `space`, or `spaces` for a wider one."""
    sign_gap: str | None = None
    """The mark that parts signs, or `space`."""
    sign_width: int | None = None
    letters: str | None = None
    """The digits and marks that words are spelt with."""
    clear_text: str | None = None
    """The brackets around clear text; `words` where it stands unmarked among signs; or a format's `tags`."""
    labels: int | None = None
    """How many groups at the start of each line are its label."""

    @classmethod
    def of(cls, options: ReadingOptions) -> "Plan":
        """The parts that these options give."""
        return cls(**{part.name: getattr(options, part.name) for part in fields(cls)})

    def __str__(self) -> str:
        """A line for each part, under the option that overrides it."""
        return "\n".join(f"{flag(part.name):14}{getattr(self, part.name) or NONE}" for part in fields(self))


def marks_in(part: str | None) -> str:
    """The characters that a part names. Blanks need no naming."""
    return "" if part in (None, SPACE, WIDE_SPACE, NONE) else "".join(str(part).split())
