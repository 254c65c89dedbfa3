"""`Text`: words as integer ids, with the place that each came from."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Bools, Ints, ranges, renumber, run_starts
from voytui.display import printable
from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.serialise import Displayed
from voytui.text import repeats
from voytui.text.plan import Plan
from voytui.text.stream import Stream, intern

UNREADABLE = "?"
WORDS_PER_MADE_LINE = 10

Columns = Mapping[str, NDArray[Any]]


class Passage(NamedTuple):
    """Clear text as it was written, which stands before the token at `position`, on a row of `lines`."""

    position: int
    line: int
    words: str


@dataclass(frozen=True, eq=False, repr=False)
class Text(Displayed):
    """Words as integer ids, with the place that each came from. `load` makes one, and it never changes.

    Attributes
    ----------
    ids : numpy.ndarray
        A word id for each token. Ids count up from 0 in order of first occurrence.
    vocabulary : tuple of str
        The word that each id stands for.
    lines : mapping of str to numpy.ndarray
        A table with a row for each line of the source. Its columns are `label` and `paragraph`; for a file,
        `source`; where the format has pages, `page` and perhaps `image`; and for a transliteration `loci`,
        `currier`, `hand`, `section`, `quire`, `bifolio` and every page variable, as `$I`.
    line_of : numpy.ndarray
        Each token's row of `lines`.
    tokenising : {"prose", "glyphs", "signs", "characters"}
        What a token is.
    plan : Plan
        How the file was cut into tokens.
    clear_text : tuple of Passage
        Clear text among a cipher. It is no token of this text; `with_clear` has it in place.
    notes : tuple of str
        What was decided or left out in reading.
    original : Text or None
        Under rules or transforms, the text before them.

    Examples
    --------
    >>> text = Text.from_words(["daiin", "chol", "daiin"])
    >>> len(text), text.vocabulary, text.ids.tolist()
    (3, ('daiin', 'chol'), [0, 1, 0])
    """

    ids: Ints
    vocabulary: tuple[str, ...]
    line_of: Ints
    lines: Columns
    name: str = "text"
    format: str = "words"
    encoding: str | None = None
    tokenising: str = "glyphs"
    transcriber: str | None = None
    notes: tuple[str, ...] = ()
    options: ReadingOptions = field(default_factory=ReadingOptions)
    path: str | None = None
    file_sha256: str | None = None
    glyphs: tuple[str, ...] = ()
    """Groups of characters that the file's format defines as one glyph each."""
    unreadable: str = UNREADABLE
    """The sign for an unreadable glyph: `?`, unless the text has that as a glyph."""
    unsplit: "Text | None" = None
    """Under `split_compounds`, the same text with its compounds whole, as references read theirs."""
    original: "Text | None" = None
    rules: Mapping[str, str] = field(default_factory=dict)
    """The replacements that made it from `original`."""
    steps: tuple[str, ...] = ()
    """The steps of a key, which came before the replacements."""
    plan: Plan = field(default_factory=Plan)
    clear_text: tuple[Passage, ...] = ()

    def __post_init__(self) -> None:
        if not len(self.ids):
            raise VoytuiError(f"{self.name} has no words.")
        self.ids.flags.writeable = self.line_of.flags.writeable = False

    @classmethod
    def from_words(cls, words: Iterable[str], name: str = "text", **options: Any) -> "Text":
        """A text of exactly these words. Of the reading options, only `glyph_groups` applies."""
        if isinstance(words, str):
            raise VoytuiError("Text.from_words takes a list of words, not one string. Split it first.")
        ids, vocabulary = intern(words)
        if not all(isinstance(word, str) and word for word in vocabulary):
            raise VoytuiError("Every word must be a string that is not empty.")
        line_of = np.arange(len(ids), dtype=np.int32) // WORDS_PER_MADE_LINE
        numbers = np.arange(len(ids) // WORDS_PER_MADE_LINE + 1)
        lines = {"label": numbers + 1, "paragraph": numbers // 10}
        return cls(ids, tuple(vocabulary), line_of, lines, name, options=ReadingOptions.of(options))

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Text {self.name!r}: {len(self):,} words of {self.types:,} types>"

    @property
    def types(self) -> int:
        """How many distinct words it has."""
        return len(self.vocabulary)

    @property
    def has_words(self) -> bool:
        """False where each token is one sign or character."""
        return self.tokenising not in ("signs", "characters")

    @property
    def space(self) -> str:
        """What stands between its tokens when they are written out."""
        return "" if self.tokenising == "characters" else " "

    @property
    def words(self) -> list[str]:
        """Every token, in order."""
        return self.spelt(self.ids)

    @property
    def sources(self) -> list[str]:
        """The files that it was read from, which no output may overwrite."""
        return [path for path in (self.path, self.options.rules) if path]

    @property
    def changes(self) -> tuple[str, ...]:
        """The notes on what rules and transforms did."""
        return self.notes[len(self.original.notes) :] if self.original else ()

    def spelt(self, ids: Ints) -> list[str]:
        """The word for each of these ids."""
        return list(map(self.vocabulary.__getitem__, ids.tolist()))

    def written(self, clear: bool = False) -> str:
        """As a plain file, a line for each of its lines. With `clear`, clear text stands in brackets."""
        words = [printable(word) for word in self.vocabulary]
        tokens = list(map(words.__getitem__, self.ids.tolist()))
        line_of = self.line_of
        if clear and self.clear_text:
            for passage in reversed(self.clear_text):
                tokens.insert(passage.position, f"[{printable(passage.words)}]")
            positions, lines, _ = zip(*self.clear_text, strict=True)
            line_of = np.insert(line_of, positions, lines)
        bounds = [*run_starts(line_of).tolist(), len(tokens)]
        return "".join(self.space.join(tokens[start:end]) + "\n" for start, end in pairwise(bounds))

    @cached_property
    def clear(self) -> Bools:
        """By position in `with_clear`: is the token a word of clear text?"""
        positions = [each.position for each in self.clear_text for _ in each.words.split()]
        return np.insert(np.zeros(len(self), bool), positions, True)

    @cached_property
    def with_clear(self) -> "Text":
        """This text with each word of its clear text as a token, whole and in its place."""
        if not self.clear_text:
            return self
        words, line_of = np.empty(len(self.clear), object), np.empty(len(self.clear), np.int32)
        words[~self.clear], line_of[~self.clear] = self.words, self.line_of
        clear = [(word, each.line) for each in self.clear_text for word in each.words.split()]
        words[self.clear], line_of[self.clear] = zip(*clear, strict=True)
        return self.retokenised(Stream(*intern(words), line_of), clear_text=())

    def rows(self) -> list[dict[str, Any]]:
        """A dictionary for each token, ready for `pandas.DataFrame`.

        Returns
        -------
        list of dict
            With `word`; `page`; `line`, a locus or a line number; `place` in the line, from 1; `paragraph`;
            and the page's variables, such as `currier` and `$I`. None is a value that the file does not give.

        Examples
        --------
        >>> Text.from_words(["daiin", "chol"]).rows()[1]
        {'word': 'chol', 'page': None, 'line': 1, 'place': 2, 'paragraph': 1}
        """
        starts = self.line_starts
        lengths = np.diff(starts, append=len(self))
        paragraphs = self.column("paragraph")
        columns: dict[str, list[Any]] = {
            "word": self.words,
            "page": [None] * len(self),
            "line": self.column("label").tolist(),
            "place": (np.arange(len(self)) - np.repeat(starts, lengths) + 1).tolist(),
            "paragraph": np.cumsum(np.append(True, paragraphs[1:] != paragraphs[:-1])).tolist(),
        }
        variables = sorted(
            self.lines.keys() - {"source", "label", "paragraph", "image", "file_row"},
            key=lambda name: (name[0] == "$", name),
        )
        for name in variables:
            by_line = np.array(
                [None if value == "" else value for value in self.lines[name].tolist()], object
            )
            columns[name] = by_line[self.line_of].tolist()
        return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]

    def ids_of(self, words: Iterable[str]) -> Ints:
        """Of those that the text has, in order of first occurrence."""
        return np.array(sorted(self.index[word] for word in words if word in self.index), np.intp)

    @cached_property
    def index(self) -> Mapping[str, int]:
        """The id of each word."""
        return {word: number for number, word in enumerate(self.vocabulary)}

    @cached_property
    def counts(self) -> Ints:
        """By word id: how often the word occurs."""
        return np.bincount(self.ids)

    @cached_property
    def readable(self) -> Bools:
        """By word id: does the word have no unreadable glyph?"""
        if self.unreadable not in "".join(self.vocabulary):
            return np.ones(self.types, bool)
        return np.array([self.unreadable not in word for word in self.vocabulary])

    @cached_property
    def line_starts(self) -> Ints:
        """The position of the first token of each line that has any."""
        return run_starts(self.line_of)

    @cached_property
    def sha256(self) -> str:
        """Of the file as it was given; for a text made in memory, of its words."""
        return self.file_sha256 or hashlib.sha256(" ".join(self.words).encode(errors="replace")).hexdigest()

    @cached_property
    def repeated(self) -> Bools:
        """By position: is the token in a long passage that has come before?"""
        return repeats.repeated_tokens(
            self.ids, repeats.LEAST_WORDS if self.has_words else repeats.LEAST_SIGNS
        )

    @cached_property
    def without_repeats(self) -> "Text":
        """The text that verdicts judge: this one, with each long passage only once."""
        return self.take(~self.repeated) if self.repeated.any() else self

    def place(self, position: int) -> str:
        """Where a token stands: a locus such as `f1r.3`, or a line number."""
        return str(self.lines["label"][self.line_of[position]])

    def column(self, name: str) -> NDArray[Any]:
        """A column of `lines`, for each token."""
        return np.asarray(self.lines[name][self.line_of])

    def take(self, tokens: slice | Ints | Bools, **changes: Any) -> "Text":
        """The text made of these tokens, in this order."""
        ids, old = renumber(self.ids[tokens])
        parts = {"ids": ids, "vocabulary": tuple(self.spelt(old)), "line_of": self.line_of[tokens]}
        if self.clear_text:
            parts["clear_text"] = self._clear_text_among(np.arange(len(self))[tokens])
        return replace(self, **{"unsplit": None, "original": None, **parts, **changes})

    def retokenised(self, tokens: Stream, **changes: Any) -> "Text":
        """Other tokens on the same lines."""
        if not len(tokens.codes):
            raise VoytuiError(f"The rules or transforms leave nothing of {self.name}. Use fewer.")
        ids, old = renumber(tokens.codes)
        vocabulary = tuple(tokens.types[code] for code in old.tolist())
        changes = {
            "clear_text": tuple(self._moved(each, tokens.line_of) for each in self.clear_text)
        } | changes
        return replace(self, ids=ids, vocabulary=vocabulary, line_of=tokens.line_of, unsplit=None, **changes)

    def _clear_text_among(self, kept: Ints) -> tuple[Passage, ...]:
        """While tokens keep their order, a passage stays with the one after it, or else with the last."""
        if np.any(np.diff(kept) < 0):
            return ()
        beside = np.minimum([each.position for each in self.clear_text], len(self) - 1)
        staying = compress(self.clear_text, np.isin(beside, kept))
        return tuple(each._replace(position=int(kept.searchsorted(each.position))) for each in staying)

    def _moved(self, passage: Passage, line_of: Ints) -> Passage:
        """Among other tokens, a passage stands after the same share of its line."""
        old, new = (lines.searchsorted([passage.line, passage.line + 1]) for lines in (self.line_of, line_of))
        return passage._replace(position=round(np.interp(passage.position, old, new)))

    def window(self, start: int, length: int) -> "Text":
        """The text of `length` tokens from position `start`."""
        return self if length >= len(self) and not start else self.take(slice(start, start + length))

    def windows(self, length: int, most: int) -> list["Text"]:
        """Up to `most` windows that do not overlap, spread from one end to the other."""
        return [self.window(start, length) for start in window_starts(len(self), length, most)]


def window_starts(total: int, length: int, most: int) -> list[int]:
    """Starts of up to `most` windows that do not overlap, spread evenly from one end to the other."""
    count = max(1, min(most, total // length))
    return np.linspace(0, max(0, total - length), count).astype(int).tolist()  # type: ignore[no-any-return]


def window_places(total: int, length: int, most: int) -> Ints:
    """The positions in those windows, or all positions if there are no more than they would hold."""
    if total <= most * length:
        return np.arange(total)
    return ranges(np.array(window_starts(total, length, most)), np.full(most, length))
