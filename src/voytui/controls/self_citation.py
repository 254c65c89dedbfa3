"""Timm and Schinner's self-citation: each word is an altered copy of one written earlier."""

from collections import Counter
from random import Random

from voytui.controls.habits import Habits, Word
from voytui.controls.request import Request, own_or_eva_habits

_LINE_LETTERS = 55
_PAGE_LINES = 29
_SHORT = 6
"""In letters: a shorter word may be added to. These three are the settings of Timm's program."""
_TRIES = 50

vary = own_or_eva_habits


def make(request: Request) -> list[str]:
    """Return words written paragraph by paragraph, copied and altered by the request's glyph habits."""
    count = request.count_to_invent
    scribe = _Scribe(request.habits, request.random)
    while len(scribe.written) < count:
        scribe.write_paragraph()
    return ["".join(word) for word in scribe.written[:count]]


def _letters(word: Word) -> int:
    return sum(map(len, word))


class _Scribe:
    def __init__(self, habits: Habits, random: Random) -> None:
        self.habits = habits
        self.random = random
        self.common = list(habits.words)[:60]
        self.lines = [random.sample(self.common, 10)]
        self.first_lines = self.lines[:]
        self.written: list[Word] = []
        self.with_staple: Counter[str] = Counter()

    def write_paragraph(self) -> None:
        number = 0
        last = False
        while not last:
            number += 1
            last = number >= 4 and self.random.random() < 0.1 * number
            self._write_line(self.random.randint(15, _LINE_LETTERS) if last else _LINE_LETTERS, number == 1)

    def _write_line(self, room: int, opening: bool) -> None:
        line: list[Word] = []
        while room > 2:
            for word in self._next_words(line, opening):
                if opening and not line and word[0] not in self.habits.openers:
                    word = (self.random.choice(self.habits.openers), *word)
                if _letters(word) > room and len(word) > 2:
                    word = (
                        *word[: max(1, min(len(word) - 1, room // 2))],
                        self.random.choice(self.habits.closers),
                    )
                line.append(word)
                self.written.append(word)
                self.with_staple.update(self.habits.staples.keys() & set(word))
                room -= _letters(word) + 1
        self.lines.append(line)
        if opening:
            self.first_lines.append(line)

    def _next_words(self, line: list[Word], opening: bool) -> list[Word]:
        chance = self.random.random
        for _ in range(_TRIES):
            source, neighbour = self._sources(line, opening)
            if _letters(source) > _SHORT and chance() < 0.15 * (_letters(source) - _SHORT):
                continue
            words = self._alter(source, neighbour)
            if chance() < 0.1:
                words += self._alter(words[-1], source)[:1]
            repeated = bool(line) and words[0] == line[-1] and chance() < 0.5
            one_family = len(line) > 2 and all(word[-1] == words[0][-1] for word in line[-3:] if words[0])
            if all(map(self.habits.allows, words)) and not repeated and not one_family:
                return words
        return [self.random.choice(self.common)]

    def _sources(self, line: list[Word], opening: bool) -> tuple[Word, Word]:
        random = self.random
        if opening and random.random() < 0.7:
            earlier = random.choice(self.first_lines)
        else:
            earlier = self.lines[-random.randint(1, max(1, (len(self.lines) - 1) % _PAGE_LINES))]
        above = random.random() < (0.28 if line else 0.14)
        place = min(len(line), len(earlier) - 1) if above else random.randrange(len(earlier))
        source = earlier[place]
        staples = self.habits.staples
        lacking = [unit for unit in staples if self.with_staple[unit] < staples[unit] * len(self.written)]
        if lacking and random.random() < 0.4:
            unit = random.choice(lacking)
            source = random.choice([word for word in self.common if unit in word][:5] or [source])
        if source[0] in self.habits.openers and len(source) > 2:
            source = source[1:]
        return source, earlier[(place + 1) % len(earlier)]

    def _alter(self, word: Word, neighbour: Word) -> list[Word]:
        random = self.random
        way = random.random()
        if way < 0.5:
            units = list(word)
            for _ in range(random.choices((1, 2, 3), (3, 6, 1))[0]):
                place = random.randrange(len(units))
                if alike := self.habits.look_alikes.get(units[place]):
                    weights = [self.habits.weights.get(unit, 0) + 1e-9 for unit in alike]
                    units[place] = random.choices(alike, weights)[0]
            return [tuple(units)]
        short = _letters(word) < _SHORT or len(word) < 2
        if way < 0.7:
            return [(random.choice(self.habits.prefixes), *word) if short else word[1:]]
        if short:
            return [word + neighbour]
        cut = random.randrange(1, len(word))
        return [word[:cut], word[cut:]]
