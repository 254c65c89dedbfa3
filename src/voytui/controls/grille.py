"""Rugg's table and grille: a card with three holes, moved over a table of syllables."""

from random import Random

from voytui.controls.habits import Habits
from voytui.controls.request import Request, own_or_eva_habits

_ROWS = 40
_TRIPLES = 13
"""Columns of prefix, midfix and suffix. Rugg's accounts fix no sizes, so these are voytui's own."""
_WORDS_PER_GRILLE = 600
_GRILLES_PER_TABLE = 12

vary = own_or_eva_habits


def make(request: Request) -> list[str]:
    """Return words of a prefix, a midfix and a suffix, read through a series of grilles and tables."""
    habits = request.habits
    count = request.count_to_invent
    random = request.random
    words: list[str] = []
    while len(words) < count:
        table = [[_column(habits, slot, random) for slot in range(3)] for _ in range(_TRIPLES)]
        for _ in range(_GRILLES_PER_TABLE):
            holes = [random.randrange(4) for _ in range(3)]
            row = random.randrange(_ROWS)
            for step in range(random.randint(_WORDS_PER_GRILLE // 2, _WORDS_PER_GRILLE * 3 // 2)):
                row += random.randint(-2, 2)
                cells = zip(table[step % _TRIPLES], holes, strict=True)
                if word := "".join(column[(row + hole) % _ROWS] for column, hole in cells):
                    words.append(word)
    return words[:count]


def _column(habits: Habits, slot: int, random: Random) -> list[str]:
    """Prefixes, midfixes or suffixes: that third of model words. Short words leave cells empty."""
    models = random.choices(list(habits.words), list(habits.words.values()), k=_ROWS)
    cells = ["".join(word[len(word) * slot // 3 : len(word) * (slot + 1) // 3]) for word in models]
    if slot == 0:
        # Rugg found that a table needs some regularity.
        cells[random.randrange(4) :: 4] = [max(cells, key=lambda cell: bool(cell) * cells.count(cell))] * (
            _ROWS // 4
        )
    return cells
