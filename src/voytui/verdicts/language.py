"""Which language is the text in, and under what key?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from voytui.ciphers.key import Key
from voytui.ciphers.kind import Task
from voytui.ciphers.library import Library, library_of
from voytui.ciphers.naming.kinship import BRANCH, FAMILY, LANGUAGE
from voytui.ciphers.passages import Passage
from voytui.ciphers.search import Found, search
from voytui.ciphers.tasks import checked_kinds, parsed_cribs, rules_tested, task_for
from voytui.document import Block, Quotation, Table
from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.papers.amancio import NearLanguage
from voytui.progress import Progress
from voytui.reference.catalogue import Credit
from voytui.reference.profile import MOST_WINDOWS
from voytui.reference.store import Reference, load_reference
from voytui.serialise import UNREPORTED
from voytui.text.model import Text
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.key_summary import KeySummary
from voytui.verdicts.key_wording import (
    Candidate,
    Suspect,
    candidate_table,
    described,
    diagnosis_table,
    entry_table,
    opening_of,
    passage_table,
    restored_words,
)
from voytui.verdicts.verdict import Cell, Verdict
from voytui.verdicts.wording import percent, undecided

READING_LENGTH = 400
_LISTED_FROM = 0.0005
"""A lower probability would be printed as 0.000."""


@dataclass(frozen=True, kw_only=True)
class LanguageVerdict(Verdict):
    """The language of a text, and the key that reads it.

    Attributes
    ----------
    answer, branch, family : str or None
        The language's code, and the names of its groups. Each is given when it is likelier than not.
    ranking : list
        The languages that came nearest, with `code`, `name`, `probability` and `evidence`.
    writing, key, reading
        How the text was written, a letter for each glyph, and the opening under that key. None unless the
        key is trusted. A text that is `readable` as it stands has no key and no reading.
    bits : float or None
        What the best key saves, after its own cost.
    cipher : str or None
        Its kind, if it is trusted.
    passages : list
        Where the text is `read`, `clear` or `unread`, from token `start` up to `end`.
    diagnosis : list
        When nothing reads: the kinds that the text's statistics suggest, with `kind`, `why` and `tried`.
    best : Key or None
        The best key that was found, trusted or not.
    """

    QUESTION = "Which language is it?"
    TITLE = "Language"
    METHOD = (
        "The language was sought by trial decipherment, after Hauer and Kondrak (2016): a key was searched "
        "for into each reference language. A key was trusted if it shortened the description of the text by "
        "10 bits, after its own cost, against an adaptive code that knows no language. The probabilities of "
        "related languages were calibrated on enciphered texts, some with their language left out."
    )
    COLUMNS = ("language", "nearest_language", "nearest_probability", "branch", "writing")

    answer: str | None = None
    branch: str | None = None
    family: str | None = None
    ranking: list[Candidate] = field(default_factory=list)
    """Empty where the verdict is undecided."""
    none_probability: float | None = None
    """That it is none of them. With the ranking's probabilities it sums to 1."""
    readable: bool = False
    writing: str | None = None
    key: dict[str, str] | None = None
    confidence: dict[str, float | None] | None = None
    """By glyph of the key: that its letter is right. None for a pinned glyph."""
    reading: str | None = None
    key_probability: float | None = None
    """That the best key, shown or not, is no accident."""
    bits: float | None = None
    cipher: str | None = None
    passages: list[Passage] = field(default_factory=list)
    diagnosis: list[Suspect] = field(default_factory=list)
    fitted: Credit | None = None
    """The reference text that fits best, where anything is named or read."""
    windows: list[str | None] = field(default_factory=list)
    paper: list[NearLanguage] = field(default_factory=list)
    best: Key | None = field(default=None, metadata=UNREPORTED, repr=False)
    opening: Quotation | None = field(default=None, metadata=UNREPORTED, repr=False)
    restored: list[str] = field(default_factory=list, metadata=UNREPORTED, repr=False)
    overview: str = field(default="", metadata=UNREPORTED, repr=False)
    is_partial: bool = field(default=False, metadata=UNREPORTED, repr=False)

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        library = library_of(evidence.reference)
        text = evidence.as_read
        if text.rules or text.steps:
            found = rules_tested(text, library, evidence.progress)
            verdict = cls.of(found, library, text, tests_rules=True)
            return replace(verdict, paper=evidence.nearest_in_panel())
        found = search(Task(text, library, progress=evidence.progress))
        verdict = cls.of(found, library, text)
        if len(evidence.profiles) > 1 and not isinstance(found, str):
            parts = evidence.text.windows(evidence.length, MOST_WINDOWS)
            tasks = [Task(part, library, progress=evidence.progress.quiet()) for part in parts]
            windows = [cls.of(search(task, [found.key.cipher]), library, task.text).answer for task in tasks]
            summary = verdict.summary + _disagreement(windows, library.reference)
            verdict = replace(verdict, summary=summary, windows=windows)
        return replace(verdict, paper=evidence.nearest_in_panel())

    @classmethod
    def of(
        cls,
        found: Found | str,
        library: Library,
        text: Text,
        asked_for: str | None = None,
        tests_rules: bool = False,
    ) -> Self:
        """Return the verdict from a search of this text. `asked_for` is a language that the user chose."""
        if isinstance(found, str):
            return cls(summary=undecided(found))
        key = found.key
        said = KeySummary(found, library, asked_for, tests_rules)
        ranking = _ranking(said)
        shown = key.trusted and found.needs_key and not tests_rules
        confidence = {each.glyph: each.confidence for each in key.entries if each.letter is not None}
        reading = key.reading(text, READING_LENGTH) if shown else None
        words = restored_words(reading, key, library) if reading else []
        return cls(
            summary=said.whole,
            overview=said.brief,
            answer=said.named.get(LANGUAGE),
            branch=said.named.get(BRANCH),
            family=said.named.get(FAMILY),
            ranking=ranking,
            none_probability=max(0.0, 1 - sum(each.probability for each in ranking)),
            readable=said.is_readable or (tests_rules and key.trusted and not said.is_partial),
            is_partial=said.is_partial,
            writing=key.writing if key.trusted else None,
            key=key.letters if shown else None,
            confidence=confidence if shown else None,
            reading=reading,
            restored=words,
            key_probability=key.probability,
            bits=key.bits,
            cipher=key.cipher if key.trusted and found.needs_key else None,
            passages=found.passages,
            diagnosis=[Suspect(each.kind, each.why, each.kind in found.tried) for each in found.diagnosis],
            fitted=said.chosen[0] if said.chosen else None,
            windows=[said.named.get(LANGUAGE)],
            best=key,
            opening=opening_of(text, key, words) if shown else None,
        )

    @property
    def trusted(self) -> bool:
        """Is there a key to show? A readable text needs none."""
        return self.key is not None

    @property
    def brief(self) -> str:
        return self.overview or super().brief

    @property
    def short_answer(self) -> str:
        if not self.best:
            return "undecided"
        if not self.best.trusted:
            return "no key found"
        names = (each.name for each in self.ranking if each.code == self.answer)
        name = next(names, None) or self.branch or self.family or "not named"
        return f"{name}, in part" if self.is_partial else name

    def exhibits(self) -> list[Block]:
        return [self.opening] if self.opening else []

    def reading_blocks(self) -> list[Block]:
        """More of the reading than the opening line, for a report."""
        blocks: list[Block] = [Quotation(self.reading.split())] if self.reading else []
        if self.restored:
            blocks += [
                "The same with word spaces, which are the language model's guess:",
                Quotation(self.restored),
            ]
        return blocks

    def answers(self) -> dict[str, str | None]:
        return {"language": self.answer}

    def figures(self) -> dict[str, Cell]:
        best = self.ranking[0] if self.ranking else None
        return {
            "nearest_language": best.code if best else None,
            "nearest_probability": best.probability if best else None,
            "branch": self.branch,
            "writing": self.writing,
        }

    def language_table(self) -> Table:
        """Return the nearest languages. Without a trusted key none is probable, and there is no row."""
        note = f"The probability that it is none of these is {percent(self.none_probability or 0)}."
        likely = [
            each
            for each in self.ranking
            if self.best and self.best.trusted and each.probability >= _LISTED_FROM
        ]
        return candidate_table(likely, note if likely else "")

    def key_table(self) -> Table:
        return entry_table(self.best.entries if self.best and self.trusted else [])

    def passage_table(self) -> Table:
        return passage_table(self.passages)

    def diagnosis_table(self) -> Table:
        return diagnosis_table(self.diagnosis)

    TABLES: ClassVar = {
        "key": key_table,
        "languages": language_table,
        "passages": passage_table,
        "diagnosis": diagnosis_table,
    }


def find_key(
    text: Text,
    *,
    language: str | None = None,
    pins: Mapping[str, str] | None = None,
    start: Key | None = None,
    wide: bool = False,
    cipher: str | Iterable[str] = (),
    cribs: str | Iterable[str] = (),
    reference: PathLike | Reference | None = None,
    progress: Progress | None = None,
) -> LanguageVerdict:
    """Find a text's language by finding its key: the language verdict alone, without measuring the network.

    A key is trusted when it shortens the description of the text by 10 bits, after paying for itself, its
    language and its kind.

    Parameters
    ----------
    text : Text
    language : str, optional
        A code or a name. The key is then the best into that language.
    pins : mapping, optional
        Glyphs whose letters are known, and stay fixed. A glyph may stand for several letters, for a word
        space (`" "`) or for nothing (`""`). A letter such as `"⟨114⟩"` marks a code.
    start : Key, optional
        An earlier key for this text, which is tried beside those that the search finds.
    wide : bool
        Try every kind of cipher, with more starts. It takes seconds.
    cipher : str or iterable of str, optional
        Try only these kinds, such as `"homophonic"`, with more starts.
    cribs : str or iterable of str, optional
        Plain text that occurs somewhere, or as `"TEXT@N"` from sign N on.
    reference : path or Reference, optional
        By default, the shipped one.
    progress : Progress, optional

    Returns
    -------
    LanguageVerdict
        `key` and `reading` are None unless the key is trusted. `best` is the best `Key` in either case.

    Examples
    --------
    >>> import voytui
    >>> verdict = voytui.find_key(voytui.load(voytui.sample_path("manuscript")))
    >>> verdict.answer, verdict.writing, verdict.key["y"]
    ('eng', 'as spelt', 's')
    """
    if not isinstance(text, Text):
        raise VoytuiError("find_key takes a Text. Make one with voytui.load or Text.from_words.")
    library = library_of(load_reference(reference))
    text = text.unsplit or text
    ciphers = checked_kinds(cipher)
    task = task_for(
        text,
        library,
        language=language,
        pins=pins,
        cribs=parsed_cribs(cribs),
        start=start,
        wide=wide or bool(ciphers),
        progress=progress,
    )
    verdict = LanguageVerdict.of(search(task, ciphers), library, text, task.language)
    if verdict.readable and (text.rules or text.steps):
        # It is the rules that read it, and they must be paid for.
        return LanguageVerdict.of(rules_tested(text, library, task.progress), library, text, tests_rules=True)
    return verdict


def _ranking(said: KeySummary) -> list[Candidate]:
    key = said.found.key
    names = said.library.reference.language_names
    return [
        Candidate(credit.language, names[credit.language], key.probability * own[LANGUAGE], described(credit))
        for credit, own in said.languages
    ] or [Candidate(key.language, key.language_name, 0.0, "")]


def _disagreement(windows: list[str | None], reference: Reference) -> str:
    if len(set(windows)) < 2:
        return ""
    names = [reference.language_names[code] if code else "none" for code in windows]
    return f" Its windows disagree: {', '.join(names)}."
