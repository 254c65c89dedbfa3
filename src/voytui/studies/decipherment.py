"""A key as its user has left it: the search that it came from, and the pins and cribs given since."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from voytui.ciphers.alignment import Alignment
from voytui.ciphers.key import UNREAD, Key, KeyEntry
from voytui.ciphers.library import Library
from voytui.ciphers.sample import is_code
from voytui.ciphers.search import search
from voytui.ciphers.tasks import parsed_cribs, task_for
from voytui.errors import VoytuiError
from voytui.progress import Progress
from voytui.studies.pinned_bits import bits_gained, can_measure
from voytui.text.model import Text
from voytui.text.rules import parse_rules
from voytui.verdicts.language import LanguageVerdict
from voytui.verdicts.users_key import UsersKeyVerdict

_PIN = "pin "
_CRIB = "crib "


@dataclass(frozen=True, eq=False)
class Decipherment:
    """Each change gives a new one, so that the earlier ones are the steps to undo."""

    text: Text
    searches: tuple[LanguageVerdict, ...]
    """The analysis's own, and then the user's."""
    pins: Mapping[str, str] = field(default_factory=dict)
    cribs: tuple[str, ...] = ()
    """Plain text that occurs somewhere. One that was typed over a passage is among the pins."""
    language: str | None = None
    """The code of the one that the user chose."""
    is_forced: bool = False
    """Whether the user asked to see the best key, trusted or not."""
    last_run: Mapping[str, str] = field(default_factory=dict)
    """What was stored by an earlier run that had searched. It waits here for that search to be run again."""
    cribbed: frozenset[str] = frozenset()
    """The signs that the cribs, and no pin, fixed in the last search."""
    alignment: Alignment | None = None
    gained: float | None = None
    """The bits that the pins add to the last search's. This and `alignment` are None until `measured`."""

    @classmethod
    def restored(cls, text: Text, found: LanguageVerdict, stored: Mapping[str, str]) -> Self:
        """Return the work that `stored` gave, laid over the analysis's search."""
        pins = {name.removeprefix(_PIN): stored[name] for name in sorted(stored) if name.startswith(_PIN)}
        cribs = tuple(name.removeprefix(_CRIB) for name in sorted(stored) if name.startswith(_CRIB))
        last_run = {name: stored[name] for name in ("key", "cipher") if name in stored}
        return cls(text, (found,), pins, cribs, stored.get("language"), bool(pins or cribs), last_run)

    @property
    def stored(self) -> dict[str, str]:
        """What is kept between runs: the pins, the cribs, any language, and the key of the user's search."""
        stored = {_PIN + glyph: letter for glyph, letter in self.pins.items()} | dict(self.last_run)
        stored |= {_CRIB + crib: "" for crib in self.cribs}
        if len(self.searches) > 1 and (best := self.search.best) and (stored or self.search.trusted):
            stored |= {"key": best.to_rules(), "cipher": best.cipher}
        return stored | ({"language": self.language} if self.language and stored else {})

    @property
    def search(self) -> LanguageVerdict:
        return self.searches[-1]

    @property
    def only_tested_rules(self) -> bool:
        """Whether rules are in force, and no key has been sought on top of them."""
        return len(self.searches) == 1 and bool(self.text.rules or self.text.steps)

    @cached_property
    def key(self) -> Key | None:
        """None where there is none to show. Pins of glyphs that the text lacks are left out."""
        best = self.search.best
        if not best or self.last_run or self.only_tested_rules or not (self.search.trusted or self.is_forced):
            return None
        found = [self._as_found(each) if each.pinned else each for each in best.entries]
        entries = [
            replace(each, letter=self.pins[each.glyph], confidence=None) if each.glyph in self.pins else each
            for each in found
            if each.count
        ]
        return replace(best, entries=entries, bits=best.bits + (self.gained or 0))

    def _as_found(self, pinned: KeyEntry) -> KeyEntry:
        """By the latest search into this language, after these steps, that was free to choose."""
        if pinned.glyph in self.cribbed:
            return replace(pinned, confidence=1.0)
        keys = [each.best for each in reversed(self.searches) if each.best]
        alike = (key for key in keys if (key.language, key.steps) == (keys[0].language, keys[0].steps))
        found = (
            each for key in alike for each in key.entries if each.glyph == pinned.glyph and not each.pinned
        )
        return next(found, replace(pinned, letter=None, confidence=0.0))

    @property
    def is_trusted(self) -> bool:
        """Whether the key saves enough bits, as far as they have been measured."""
        key = self.key or self.search.best
        return bool(key and key.trusted)

    @property
    def is_changed(self) -> bool:
        """Whether any letter differs from the last search's."""
        return bool(self.key and self.search.best and self.key.letters != self.search.best.letters)

    @property
    def is_measured(self) -> bool:
        """Whether the key's bits take in every letter that was changed."""
        return not self.is_changed or bool(self.gained is not None and self.key and can_measure(self.key))

    def pinning(self, pins: Mapping[str, str]) -> Self:
        return replace(self, pins={**self.pins, **pins}, gained=None)

    def unpinning(self, glyph: str) -> Self:
        pins = {each: letter for each, letter in self.pins.items() if each != glyph}
        return replace(self, pins=pins, gained=None)

    def measured(self, library: Library) -> Self:
        """Return it with its `alignment` and `gained`, which take too long for a key to wait for them."""
        if not (key := self.key):
            return self
        alignment = self.alignment or Alignment.of(self._searched, key, self.search.passages, library)
        # The model's tables are made at its first use.
        alignment.words(key, 0, 100)
        return replace(
            self, alignment=alignment, gained=bits_gained(self.search, key.letters, alignment, library)
        )

    @property
    def _searched(self) -> Text:
        return self.text.unsplit or self.text

    def searched_again(self, language: str | None, wide: bool, library: Library, progress: Progress) -> Self:
        """Return it after a search around the pins and cribs.

        A pin names a sign as the last key's steps left it, so kinds that need other steps are then not tried.
        """
        best = self.search.best
        start, steps, cipher = (best.letters, best.steps, best.cipher) if best else ({}, (), "")
        if self.last_run:
            start = parse_rules(self.last_run.get("key", ""))
            steps, cipher = start.steps, self.last_run.get("cipher", "")
        keeps_kind = not wide and bool(self.key or self.last_run)
        keeps_signs = keeps_kind or bool(self.pins)
        kinds = ["substitution", "homophonic", cipher, *(["nomenclator"] if wide else [])]

        def into(language: str | None, pins: Mapping[str, str] = self.pins) -> LanguageVerdict:
            task = task_for(
                self._searched,
                library,
                language=language,
                pins=pins,
                cribs=parsed_cribs(self.cribs),
                steps=steps if keeps_signs else (),
                wide=wide,
                progress=progress,
            )
            task.start = {sign: each for sign, each in start.items() if not (each == UNREAD or is_code(each))}
            found = search(task, kinds if keeps_signs else ())
            if isinstance(found, str):
                raise VoytuiError(f"No key could be sought: {found}.")
            return LanguageVerdict.of(found, library, self._searched, task.language)

        found = into(language)
        if (letters := {sign: each for sign, each in self.pins.items() if not is_code(each)}) != self.pins:
            # The mark of a code must not cost the key its standing.
            found = max(found, into(language, letters), key=lambda each: each.bits or 0)
        known = [each.best.language for each in self.searches if each.best and each.trusted]
        if known and not (language or found.trusted or found.readable):
            # A search of all languages can miss a key that it had.
            found = max(found, into(known[-1]), key=lambda each: each.bits or 0)
        is_asked_for = self.pins or self.cribs or language or (self.is_forced and not found.readable)
        cribbed = frozenset(found.best.pins.keys() - self.pins.keys() if found.best else ())
        searches = (*self.searches, found)
        return type(self)(
            self.text, searches, self.pins, self.cribs, language, bool(is_asked_for), {}, cribbed
        )

    @cached_property
    def verdict(self) -> LanguageVerdict:
        """For the overview and reports. A search that found nothing does not unsay an earlier finding."""
        if not (self.key and (self.pins or len(self.searches) > 1 or not self.search.trusted)):
            return self.search if self.search.readable else self.searches[0]
        finding = self.search if self.search.trusted else self.searches[0]
        return UsersKeyVerdict.over(
            finding,
            self.key,
            self._searched,
            cribs=list(self.cribs),
            chosen_language=self.language,
            changed_since_search=self.is_changed,
            is_measured=self.is_measured,
        )

    def to_rules(self) -> str:
        """Return a rules file for the text as it is written, with any rules in force folded in."""
        assert self.key
        key = self.key
        rules = self.text.rules
        transforms = self.text.options.listed("transform")
        before = [*self.text.steps, *transforms]
        remarks = [f"The user pinned these glyphs: {' '.join(self.pins)}"] if self.pins else []
        if rules and (transforms or key.all_steps):
            # A file's steps come before its replacements, and here they would have to follow some.
            remarks.append(
                "It is for the text that `voytui text` prints under the hypothesis, not for the file."
            )
            before = []
        else:
            letters = key.letters
            for old, new in rules.items():
                parts = map(key.glyphs_in, new.split(" "))
                key = key.pinning(
                    old, " ".join("".join(letters.get(each, UNREAD) for each in part) for part in parts)
                )
        return key.to_rules(before) + "".join(f"# {remark}\n" for remark in remarks)
