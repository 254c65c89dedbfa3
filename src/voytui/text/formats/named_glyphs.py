"""Glyphs that a file gives by name, and that must each count as one."""

from collections.abc import Iterable

_PRIVATE_USE = 0xF0000
_PRIVATE_USE_SIZE = 0xFFFE


class NamedGlyphs:
    """Gives each name a private-use character of its own."""

    def __init__(self) -> None:
        self.characters: dict[str, str] = {}

    def character(self, name: str) -> str:
        spare = chr(_PRIVATE_USE + len(self.characters) % _PRIVATE_USE_SIZE)
        return self.characters.setdefault(name, spare)


def spell_out(signs: Iterable[str], groups: dict[str, None]) -> str:
    """One word of these signs. Longer names stand in braces, and are added to `groups`."""
    spelt = [sign if len(sign) <= 1 else f"{{{sign}}}" for sign in signs]
    groups.update(dict.fromkeys(sign for sign in spelt if len(sign) > 1))
    return "".join(spelt)
