"""The limit on words, and counts that are quick enough to refuse a text before it is tokenised."""

import numpy as np

from voytui.errors import VoytuiError

MAX_WORDS = 20_000_000
BLOCK = 1 << 22

_IN_ANY_TEXT = b" \t\n\r.,;:!?"
_IN_PROSE = _IN_ANY_TEXT + b"0123456789#$%&*+/<=>@\\^_{|}~"


def require_within_limit(words: int, name: str) -> None:
    """Refuse a text of more than `MAX_WORDS` words."""
    if words > MAX_WORDS:
        raise VoytuiError(
            f"{name} is over the limit of {MAX_WORDS // 10**6} million words. Split it into parts."
        )


def rough_word_count(block: bytes, separators: bytes = _IN_ANY_TEXT) -> int:
    """Return the number of runs of separators in these bytes."""
    # Without NULs, UTF-16 has the same runs of separators as any other encoding.
    table = bytes(byte in separators for byte in range(256))
    is_separator = np.frombuffer(block.translate(table, b"\0"), np.uint8)
    return int(np.count_nonzero(is_separator[1:] > is_separator[:-1]))


def require_prose_within_limit(body: str, name: str) -> None:
    """Prose is also parted by signs that, in other texts, are glyphs."""
    # A word and its separator take two characters at least.
    if len(body) <= 2 * MAX_WORDS:
        return
    words = 0
    for start in range(0, len(body), BLOCK):
        words += rough_word_count(body[start : start + BLOCK].encode(errors="replace"), _IN_PROSE)
        require_within_limit(words, name)
