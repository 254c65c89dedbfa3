"""How a text uses its signs: the counts from which `signs` decides."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import filterfalse

import numpy as np
import regex

from voytui.text.letters import AFTER_A_LETTER, JOINERS, LETTER, LETTERS, is_letter, is_punctuation
from voytui.text.stream import Stream

SENTENCE_ENDS = 0.003
"""One point or comma in about 330 words. A text with fewer is not punctuated."""
_MOST_TYPES = 8000
"""The first so many kinds of chunk show a text's habits."""
_LONGEST_CHUNK = 100
_SOME_LENGTH = 4
_WORDS_TO_TRY = 40
_LETTERS_TO_TRY = 40
_PLAIN_WORD = regex.compile(rf"[{LETTERS}{AFTER_A_LETTER}{regex.escape(JOINERS)}]*+")
_CANNOT_OPEN = regex.compile(r"(?![.])\p{Term}")


class Census:
    """Counts over the chunks between spaces. A chunk's core is what is left without edge punctuation."""

    def __init__(self, chunks: Stream) -> None:
        counted = zip(chunks.types[:_MOST_TYPES], chunks.counts.tolist(), strict=False)
        self.chunks = [pair for pair in counted if len(pair[0]) <= _LONGEST_CHUNK]
        self.total = sum([count for _, count in self.chunks])
        self.marked = [pair for pair in self.chunks if not pair[0].isalpha()]
        self.writing = "".join([chunk for chunk, _ in self.marked])
        self.signs = {sign for sign in set(self.writing) if not is_letter(sign)}
        closing = "".join(filter(is_punctuation, self.signs))
        opening = _CANNOT_OPEN.sub("", closing)
        self.cores = {chunk: count for chunk, count in self.chunks if chunk.isalpha()}
        for chunk, count in self.marked:
            core = chunk.rstrip(closing).lstrip(opening)
            self.cores[core] = self.cores.get(core, 0) + count
        marked_cores = list(filterfalse(str.isalpha, self.cores))
        self.spelling = "".join(marked_cores)
        odd = filterfalse(_PLAIN_WORD.fullmatch, marked_cores)
        self.words_with: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """For each sign, the cores that hold it beside letters."""
        for core in filter(LETTER.search, odd):
            for sign in self.signs.intersection(core):
                self.words_with[sign][core.lower()] += self.cores[core]
        self._stream = chunks

    def uses(self, sign: str) -> int:
        """How many chunks hold the sign, anywhere."""
        return sum(count for chunk, count in self.marked if sign in chunk)

    @cached_property
    def inside_lines(self) -> dict[str, int]:
        """The count of each marked chunk, where it neither opens nor ends a line."""
        stream = self._stream
        inside = stream.codes[1:-1][stream.line_of[2:] == stream.line_of[:-2]]
        counts = np.bincount(inside)[:_MOST_TYPES].tolist()
        counted = zip(stream.types, counts, strict=False)
        return {chunk: count for chunk, count in counted if count and chunk and not chunk.isalpha()}

    @cached_property
    def within_lines(self) -> dict[str, int]:
        """Those of them that have no letter."""
        counted = self.inside_lines.items()
        return {chunk: n for chunk, n in counted if not (chunk[0].isalpha() or LETTER.search(chunk))}

    @cached_property
    def known(self) -> Counter[str]:
        """The count of each core, in small letters."""
        known: Counter[str] = Counter()
        for core, count in self.cores.items():
            small = core.lower()
            known[small] = known.get(small, 0) + count
        return known

    @cached_property
    def recurrence(self) -> float:
        """How often a word of some length is one that the text has elsewhere."""
        counts = [count for word, count in self.known.items() if len(word) >= _SOME_LENGTH]
        return sum(count for count in counts if count > 1) / max(1, sum(counts))

    def word_length(self, without: str) -> float:
        """The mean length of the words that lack this sign."""
        lengths = [(len(core), count) for core, count in self.cores.items() if core and without not in core]
        return sum(length * count for length, count in lengths) / max(1, sum(count for _, count in lengths))

    @cached_property
    def _alphabet(self) -> list[str]:
        letters = Counter(filter(is_letter, "".join(self.known)))
        return [letter for letter, _ in letters.most_common(_LETTERS_TO_TRY)]

    def written_with(self, sign: str) -> Counter[str]:
        """The count of each word that holds the sign, if that were no punctuation."""
        return self._words(sign, [pair for pair in self.marked if sign in pair[0]])

    def _words(self, sign: str, chunks: list[tuple[str, int]]) -> Counter[str]:
        others = "".join(filter(is_punctuation, self.signs - {sign}))
        written: Counter[str] = Counter()
        for chunk, count in chunks:
            written[chunk.strip(others).lower()] += count
        return written

    def is_spelt_at_edges(self, sign: str) -> bool:
        """Are the words that begin or end with this mark more often written with it than without?"""
        written = self._words(sign, self.chunks)
        spelt_so = 0
        marked_so = 0
        for word, count in written.items():
            bare = word.strip(sign)
            if bare and word == sign + bare + sign:
                # Marks on both sides enclose a word, as the points of `.xij.` do.
                marked_so += count
            elif bare and bare != word:
                spelt_so += count if count > max(1, written[bare]) else 0
                marked_so += count if count < written[bare] else 0
        return spelt_so > marked_so

    def share_misread(self, sign: str, words: Counter[str]) -> float:
        """Of these words with the sign, how many are commoner with a letter in its place?"""
        tried = list(words.items())[:: len(words) // _WORDS_TO_TRY + 1]
        misread = [
            count
            for word, count in tried
            if any(self.known.get(word.replace(sign, letter), 0) > count for letter in self._alphabet)
        ]
        return sum(misread) / sum(count for _, count in tried)
