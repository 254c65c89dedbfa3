"""A key as its user has left it: the search that it came from, and the letters pinned since."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from voytui.ciphers.key import UNREAD, Key, KeyEntry
from voytui.progress import Progress
from voytui.reference.store import Reference
from voytui.text.glyphs import spell
from voytui.text.model import Text
from voytui.text.rules import format_rules
from voytui.text.stream import BREAK
from voytui.verdicts.language import LanguageVerdict, find_key
from voytui.verdicts.users_key import UsersKeyVerdict

_PIN = "pin "


@dataclass(frozen=True, eq=False)
class Decipherment:
    """Each change gives a new one, so that the earlier ones are the steps to undo."""

    text: Text
    searches: tuple[LanguageVerdict, ...]
    """The analysis's own, and then the user's."""
    pins: Mapping[str, str] = field(default_factory=dict)
    language: str | None = None
    """The code of the one that the user chose."""
    is_forced: bool = False
    """Whether the user asked to see the best key, trusted or not."""
    needs_wide: bool = False
    """Whether the way of writing is one that only the widest search found."""

    @classmethod
    def restored(cls, text: Text, search: LanguageVerdict, stored: Mapping[str, str]) -> "Decipherment":
        """Return the work that `stored` gave, laid over a new search. Pins of absent glyphs are left out."""
        pins = {name.removeprefix(_PIN): letter for name, letter in stored.items() if name.startswith(_PIN)}
        written = " ".join(text.vocabulary)
        pins = {glyph: pins[glyph] for glyph in sorted(pins) if glyph in written}
        return cls(text, (search,), pins, stored.get("language") if pins else None, is_forced=bool(pins))

    @property
    def stored(self) -> dict[str, str]:
        """What the user chose, as it is kept between runs: the pins, and any language."""
        pins = {_PIN + glyph: letter for glyph, letter in self.pins.items()}
        return pins | ({"language": self.language} if self.language else {})

    @property
    def search(self) -> LanguageVerdict:
        return self.searches[-1]

    @cached_property
    def key(self) -> Key | None:
        """None where there is none to show."""
        best = self.search.best
        if not best or not (self.search.trusted or self.is_forced):
            return None
        entries = [self._as_found(each) if each.pinned else each for each in best.entries]
        key = replace(best, entries=[*entries, *self._unsearched(best)])
        for glyph, letter in self.pins.items():
            key = key.pinning(glyph, letter)
        return key

    def _unsearched(self, key: Key) -> list[KeyEntry]:
        """The glyphs of a long text that the searched part lacks. They too can be given letters."""
        known = {self.text.unreadable, BREAK, *(each.glyph for each in key.entries)}
        return [KeyEntry(glyph, None, 0, 0.0) for glyph in spell(self.text).glyphs if glyph not in known]

    def _as_found(self, pinned: KeyEntry) -> KeyEntry:
        """By the latest search into this language that was free to choose."""
        keys = [each.best for each in reversed(self.searches) if each.best]
        entries = (entry for key in keys if key.language == keys[0].language for entry in key.entries)
        found = (each for each in entries if each.glyph == pinned.glyph and not each.pinned)
        return next(found, replace(pinned, letter=None, confidence=0.0))

    @property
    def is_trusted(self) -> bool:
        """Whether the last search trusted its key."""
        return bool(self.search.best and self.search.best.trusted)

    @property
    def is_changed(self) -> bool:
        """Whether any letter differs from the last search's, whose trust then does not cover it."""
        return bool(self.key and self.search.best and self.key.letters != self.search.best.letters)

    @property
    def is_users_own(self) -> bool:
        return bool(self.key and (self.pins or len(self.searches) > 1 or not self.search.trusted))

    def forced(self) -> "Decipherment":
        return replace(self, is_forced=True)

    def pinning(self, glyph: str, letter: str) -> "Decipherment":
        return replace(self, pins={**self.pins, glyph: letter})

    def unpinning(self, glyph: str) -> "Decipherment":
        return replace(self, pins={each: letter for each, letter in self.pins.items() if each != glyph})

    def search_again(
        self, language: str | None, wide: bool, reference: Reference, progress: Progress
    ) -> LanguageVerdict:
        """Around the pins. A search of all languages can miss a key that it had, so that one is tried too."""
        search = partial(
            find_key,
            self.text,
            pins=self.pins,
            start=self.searches[-1].best,
            wide=wide or self.needs_wide,
            reference=reference,
            progress=progress,
        )
        found = search(language=language)
        known = [each.best for each in self.searches if each.best and each.best.trusted]
        if language or not known or not found.best or found.best.trusted:
            return found
        return max(found, search(language=known[-1].language), key=lambda each: each.key_probability or 0)

    def after(self, search: LanguageVerdict, language: str | None, wide: bool) -> "Decipherment":
        is_new_writing = search.trusted and search.writing != self.search.writing
        return replace(
            self,
            searches=(*self.searches, search),
            language=language,
            is_forced=bool(self.pins or language) or (self.is_forced and not search.readable),
            needs_wide=self.needs_wide or (wide and is_new_writing),
        )

    @cached_property
    def verdict(self) -> LanguageVerdict:
        """For the overview and reports. A search that found nothing does not unsay an earlier finding."""
        if not (self.key and self.is_users_own):
            return self.search if self.search.readable else self.searches[0]
        finding = self.search if self.is_trusted else self.searches[0]
        return UsersKeyVerdict.over(
            finding, self.key, self.text, is_changed=self.is_changed, chosen_language=self.language
        )

    def to_rules(self) -> str:
        """A rules file for the text as it is written: any rules now in force are folded in."""
        assert self.key
        key = self.key
        # Left as it is written, a glyph that has no letter would pass for one.
        letters = {each.glyph: UNREAD if each.letter is None else each.letter for each in key.entries}
        for old, new in self.text.rules.items():
            letters[old] = " ".join(self._respelt(part, key) for part in new.split(" "))
        remarks = key.remarks
        if self.pins:
            remarks.append(f"The user pinned these glyphs: {' '.join(self.pins)}")
        if self.is_changed:
            remarks.append("No search has checked the letters that the user changed.")
        if self.text.options.transform:
            remarks.append(f"It was made for the text under --transform {self.text.options.transform}.")
        return format_rules(letters, remarks)

    @staticmethod
    def _respelt(written: str, key: Key) -> str:
        letters = key.letters
        return "".join(letters.get(glyph, UNREAD) for glyph in key.glyphs_in(written))
