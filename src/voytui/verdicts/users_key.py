"""The language verdict with a key that the user has worked on, and what they did to it."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Self, cast

from voytui.ciphers.key import Key
from voytui.display import listed
from voytui.document import Block, Column, Quotation, Table
from voytui.serialise import UNREPORTED
from voytui.text.model import Text
from voytui.verdicts.key_summary import saves
from voytui.verdicts.key_wording import entry_table, opening_of
from voytui.verdicts.language import READING_LENGTH, LanguageVerdict
from voytui.verdicts.wording import plural


@dataclass(frozen=True, kw_only=True)
class UsersKeyVerdict(LanguageVerdict):
    """As ever, `key` and `reading` are those of a trusted search. Any other key has fields of its own."""

    finding: LanguageVerdict = field(metadata=UNREPORTED, repr=False)
    pins: dict[str, str] = field(default_factory=dict)
    cribs: list[str] = field(default_factory=list)
    chosen_language: str | None = None
    changed_since_search: bool = False
    is_measured: bool = field(default=True, metadata=UNREPORTED)
    """Whether the key's bits take in the letters that were changed."""
    untrusted_key: dict[str, str] | None = None
    untrusted_reading: str | None = None

    @classmethod
    def over(cls, finding: LanguageVerdict, key: Key, text: Text, **done: Any) -> Self:
        """`finding` gives the answer and its evidence, `key` what is shown, and `done` the other fields."""
        parts: dict[str, Any] = {each.name: getattr(finding, each.name) for each in fields(finding)}
        reading = key.reading(text, READING_LENGTH)
        if key.trusted:
            confidence = {each.glyph: each.confidence for each in key.entries if each.letter is not None}
            parts |= {"key": key.letters, "reading": reading, "confidence": confidence, "readable": False}
            parts |= {"bits": key.bits, "key_probability": key.probability}
        else:
            parts |= {"untrusted_key": key.letters, "untrusted_reading": reading}
        verdict = cls(**parts, **done, finding=finding, pins=key.pins)
        account = verdict._account_of(key)
        return replace(
            verdict,
            summary=f"{finding.summary} {account}",
            overview=f"{finding.brief} {account}",
            best=key,
            opening=opening_of(text, key),
        )

    @property
    def short_answer(self) -> str:
        return self.finding.short_answer

    def _account_of(self, key: Key) -> str:
        done = []
        if self.chosen_language:
            done.append("chose that language")
        if self.pins:
            done.append(f"pinned {plural(len(self.pins), 'glyph')}")
        if self.cribs:
            done.append(f"gave {plural(len(self.cribs), 'crib')}")
        account = listed(done) or "asked for it"
        sentences = [f"The key shown, into {key.language_name}, is the user's, who {account}."]
        if self.changed_since_search:
            unmeasured = "The letters that were changed have not been measured."
            sentences.append(f"As it stands, it {saves(key.bits)}." if self.is_measured else unmeasured)
        if not key.trusted:
            sentences.append("It is not trusted, and its reading may well be chance.")
        return " ".join(sentences)

    def exhibits(self) -> list[Block]:
        warning: list[Block] = ["Under the user's key, which is not trusted:"] if self.untrusted_key else []
        return [*warning, *super().exhibits()]

    def reading_blocks(self) -> list[Block]:
        assert self.best
        return [
            self._account_of(self.best),
            Quotation((self.untrusted_reading or self.reading or "").split()),
        ]

    def key_table(self) -> Table:
        assert self.best
        table = entry_table(self.best.entries)
        pinned = Column("pinned", "Pinned", ["yes" if each.pinned else "" for each in self.best.entries])
        account = self._account_of(self.best)
        if self.untrusted_key:
            columns = table.only("glyph", "letter", "count").columns
            return Table("The user's key, not trusted", [*columns, pinned], account)
        return Table("The user's key", [*table.columns, pinned], f"{account} {table.note}")

    TABLES: ClassVar = {**LanguageVerdict.TABLES, "key": cast(Any, key_table)}
