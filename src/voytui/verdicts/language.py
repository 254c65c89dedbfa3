"""Which language is the text in, and under what key?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from voytui.document import Block, Quotation, Table
from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.models.keys.deciding import NAMED_ABOVE
from voytui.models.keys.finder import Found, KeyFinder, key_finder
from voytui.models.keys.key import Key
from voytui.models.keys.kinship import BRANCH, FAMILY, LANGUAGE
from voytui.papers.amancio import NearLanguage
from voytui.progress import Progress
from voytui.reference.catalogue import Credit
from voytui.reference.profile import MOST_WINDOWS
from voytui.reference.store import Reference, load_reference
from voytui.serialise import UNREPORTED
from voytui.text.model import Text
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.key_wording import (
    PRINTED,
    Closeness,
    candidate_table,
    described,
    entry_table,
    key_summary,
    opening_of,
)
from voytui.verdicts.verdict import Cell, Verdict
from voytui.verdicts.word_statistics import Candidate, WordRanking, rank_by_words
from voytui.verdicts.wording import percent, undecided

READING_LENGTH = 400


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
    best : Key or None
        The best key that was found, trusted or not.
    """

    QUESTION = "Which language is it?"
    TITLE = "Language"
    METHOD = (
        "The language was sought by trial decipherment, after Hauer and Kondrak (2016): a key was searched "
        "for into each reference text's letter sequences, and the best readings were checked against its "
        "commonest words. Probabilities were calibrated on enciphered texts of known language, on languages "
        "left out of the search, and on generated and shuffled text."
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
    """That the best key, shown or not, is right."""
    closeness: Closeness | None = None
    fitted: Credit | None = None
    """The reference text that fits best, where anything is named or read."""
    windows: list[str | None] = field(default_factory=list)
    word_statistics: list[Candidate] = field(default_factory=list)
    """The nearest languages by the statistics of words, as further evidence."""
    paper: list[NearLanguage] = field(default_factory=list)
    best: Key | None = field(default=None, metadata=UNREPORTED, repr=False)
    opening: Quotation | None = field(default=None, metadata=UNREPORTED, repr=False)

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        paper = evidence.nearest_in_panel()
        by_words = rank_by_words(evidence)
        finder = key_finder(evidence.reference)
        if finder is None:
            return replace(cls._by_words_alone(by_words, evidence.reference), paper=paper)
        found = finder.find(evidence.text, progress=evidence.progress.quiet())
        verdict = cls.of(found, finder, evidence.text)
        summary = verdict.summary
        windows = verdict.windows
        if len(evidence.profiles) > 1 and not isinstance(found, str):
            windows = [
                cls.of(finder.find(each, writings=[found.writing]), finder, each).answer
                for each in evidence.text.windows(evidence.length, MOST_WINDOWS)
            ]
            summary += _disagreement(windows, evidence.reference)
        nearest = [] if isinstance(by_words, str) else by_words.ranking[:PRINTED]
        if nearest and nearest[0].probability > NAMED_ABOVE and not verdict.fitted:
            summary += (
                f" The statistics of its words are nearest {nearest[0].name}, which is weaker evidence."
            )
        return replace(verdict, summary=summary, windows=windows, word_statistics=nearest, paper=paper)

    @classmethod
    def _by_words_alone(cls, by_words: WordRanking | str, reference: Reference) -> Self:
        """All that a reference without key tables can give."""
        if isinstance(by_words, str):
            return cls(summary=undecided(by_words))
        return cls(
            summary=by_words.summary + _disagreement(by_words.windows, reference),
            answer=by_words.answer,
            ranking=by_words.ranking,
            none_probability=by_words.none_probability,
            windows=by_words.windows,
        )

    @classmethod
    def of(cls, found: Found | str, finder: KeyFinder, text: Text, asked_for: bool = False) -> Self:
        """From a search of this text. `asked_for` tells that the user chose the language."""
        if isinstance(found, str):
            return cls(summary=undecided(found))
        choice = found.choice
        key = found.key
        credit = finder.credit(choice.table)
        ranking = _ranking(found, finder)
        rival = ranking[0] if choice.rank and ranking[0].probability > NAMED_ABOVE else None
        names = {LANGUAGE: credit.language, BRANCH: credit.branch, FAMILY: credit.family}
        levels = [level for level in names if choice.names(level)]
        if asked_for and key.trusted and not rival:
            levels = list(names)
        elif rival and not key.trusted:
            levels = []
        named = {level: names[level] for level in levels if names[level]}
        languages = len(finder.reference.language_names)
        summary = key_summary(found, credit, min(named, default=None), languages, asked_for)
        if rival:
            summary += f" {rival.name} fits better, with probability {percent(rival.probability)}."
        if finder.borrows_calibration:
            summary += " The probabilities are calibrated on the shipped reference."
        confidence = {each.glyph: each.confidence for each in key.entries if each.letter is not None}
        shown = key.trusted and not found.readable
        return cls(
            summary=summary,
            answer=named.get(LANGUAGE),
            branch=named.get(BRANCH),
            family=named.get(FAMILY),
            ranking=ranking,
            none_probability=max(0.0, 1 - sum(each.probability for each in ranking)),
            readable=found.readable,
            writing=key.writing if key.trusted or found.readable else None,
            key=key.letters if shown else None,
            confidence=confidence if shown else None,
            reading=key.reading(text, READING_LENGTH) if shown else None,
            key_probability=key.probability,
            closeness=Closeness.of(found),
            fitted=credit if named or key.trusted else None,
            windows=[named.get(LANGUAGE)],
            best=key,
            opening=opening_of(text, key) if shown else None,
        )

    @property
    def trusted(self) -> bool:
        """Is there a key to show? A readable text needs none."""
        return self.key is not None

    @property
    def short_answer(self) -> str:
        if not self.ranking:
            return "undecided"
        if self.answer:
            return next(each.name for each in self.ranking if each.code == self.answer)
        if group := self.branch or self.family:
            return group
        if self.trusted or self.readable:
            return "not named"
        return "no key found" if self.best else "none fits"

    def exhibits(self) -> list[Block]:
        return [self.opening] if self.opening else []

    def reading_blocks(self) -> list[Block]:
        """More of the reading than the opening line, for a report."""
        return [Quotation(self.reading.split())] if self.reading else []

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
        note = f"The probability that it is none of these is {percent(self.none_probability or 0)}."
        return candidate_table("Languages", self.ranking, note if self.ranking else "")

    def key_table(self) -> Table:
        return entry_table(self.best.entries if self.best and self.trusted else [])

    def word_statistics_table(self) -> Table:
        note = "This needs no key, and is weaker evidence: it follows genre and spelling as well as language."
        return candidate_table("Languages by the statistics of words", self.word_statistics, note)

    TABLES: ClassVar = {
        "key": key_table,
        "languages": language_table,
        "word-statistics": word_statistics_table,
    }


def find_key(
    text: Text,
    *,
    language: str | None = None,
    pins: Mapping[str, str] | None = None,
    start: Key | None = None,
    wide: bool = False,
    reference: PathLike | Reference | None = None,
    progress: Progress | None = None,
) -> LanguageVerdict:
    """Find a text's language by finding its key: the language verdict alone, without measuring the network.

    The text is tried as spelt, without word spaces, backwards and without vowels. One that was read as signs
    or characters is also tried with many signs for one letter.

    Parameters
    ----------
    text : Text
    language : str, optional
        A code or a name. The key is then the best into that language.
    pins : mapping, optional
        Glyphs whose letters are known, and stay fixed. A glyph may stand for several letters, for a word
        space (`" "`) or for nothing (`""`).
    start : Key, optional
        An earlier key for this text, which is tried beside those that the search finds.
    wide : bool
        Try every writing on any text, with more starts, and anneal a short text. It takes seconds.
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
    loaded = load_reference(reference)
    finder = key_finder(loaded)
    if finder is None:
        raise VoytuiError(
            f"The reference {loaded.name} was built by voytui 0.1.0, and has no key tables. "
            "Build it again with `voytui reference build`."
        )
    text = text.unsplit or text
    found = finder.find(text, language=language, pins=pins, start=start, wide=wide, progress=progress)
    return LanguageVerdict.of(found, finder, text, asked_for=bool(language))


def _ranking(found: Found, finder: KeyFinder) -> list[Candidate]:
    weighing = found.choice.weighing
    credits = [finder.credit(table) for table in weighing.figures.tables[weighing.places].tolist()]
    names = finder.reference.language_names
    return [
        Candidate(credit.language, names[credit.language], chance, described(credit))
        for credit, chance in zip(credits, weighing.chances[:, LANGUAGE].tolist(), strict=True)
    ]


def _disagreement(windows: list[str | None], reference: Reference) -> str:
    if len(set(windows)) < 2:
        return ""
    names = [reference.language_names[code] if code else "none" for code in windows]
    return f" Its windows disagree: {', '.join(names)}."
