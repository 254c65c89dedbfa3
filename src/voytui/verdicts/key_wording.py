"""What the search for a key found, in plain sentences and tables."""

from dataclasses import dataclass, replace

from voytui.display import listed
from voytui.document import Quotation, Table
from voytui.models.keys.finder import Found
from voytui.models.keys.key import Key, KeyEntry
from voytui.models.keys.kinship import BRANCH, FAMILY, LANGUAGE
from voytui.reference.catalogue import Credit
from voytui.text.model import Text
from voytui.verdicts.word_statistics import Candidate
from voytui.verdicts.wording import percent, plural

PRINTED = 10
_OPENING_GLYPHS = 60
_SPELLINGS = {
    "normalised": "normalised spelling",
    "diplomatic": "spelt as written",
    "abbreviated": "abbreviated as on the page",
}
_SHOWN_LETTERS: dict[str | None, str] = {" ": "(space)", "": "(nothing)"}
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Overlap:
    """With a reference text, from 0 to 1."""

    score: float
    low: float
    """Nineteen in twenty right keys score more, on real texts of this length."""
    usual: float
    """Their median."""


@dataclass(frozen=True)
class Closeness:
    """How well the best key's reading matches its reference text."""

    letters: Overlap
    """In runs of three."""
    words: Overlap

    @classmethod
    def of(cls, found: Found) -> "Closeness":
        letters, words = found.usual.reshape(2, 2).tolist()
        return cls(Overlap(found.choice.fit.triples, *letters), Overlap(found.choice.fit.words, *words))


def described(credit: Credit) -> str:
    """As in "De re coquinaria by Apicius (4th century, normalised spelling)"."""
    title = credit.title if len(credit.title) <= _LONGEST_TITLE else credit.title[: _LONGEST_TITLE - 1] + "…"
    surname, _, given_names = credit.author.split("(")[0].partition(",")
    author = " ".join(f"{given_names} {surname}".split())
    is_named = author and not author.casefold().startswith(("anonymous", "various"))
    about = ", ".join(filter(None, [credit.period, _SPELLINGS.get(credit.spelling, credit.spelling)]))
    return (f"{title} by {author}" if is_named else title) + (f" ({about})" if about else "")


def entry_table(entries: list[KeyEntry]) -> Table:
    return Table.of(
        "The key",
        [replace(each, letter=_SHOWN_LETTERS.get(each.letter, each.letter)) for each in entries],
        ("glyph", "Glyph"),
        ("letter", "Letter"),
        ("count", "Count", ",d"),
        ("confidence", "Confidence", ".2f"),
        note="Confidence: the probability that the letter is right, if the key as a whole is. A pinned glyph "
        "has none. Counts are in the part of the text that was searched.",
    )


def candidate_table(title: str, candidates: list[Candidate], note: str) -> Table:
    return Table.of(
        title,
        candidates,
        ("name", "Language"),
        ("code", "Code"),
        ("probability", "Probability", ".3f"),
        ("evidence", "Evidence"),
        note=note,
        printed=PRINTED,
    )


def opening_of(text: Text, key: Key) -> Quotation:
    """The first words, with their readings beneath. Signs and backward lines give the reading alone."""
    is_run_together = len(text.vocabulary[0]) > _OPENING_GLYPHS
    if not text.has_words or is_run_together or key.reversal in ("lines", "text"):
        return Quotation(key.reading(text, _OPENING_GLYPHS).split())
    words: list[str] = []
    for word in text.spelt(text.ids[:_OPENING_GLYPHS]):
        if sum(map(len, words)) + len(words) < _OPENING_GLYPHS:
            words.append(word)
    return Quotation(words, key.read_each(words))


def one_of(group: str) -> str:
    """
    >>> one_of("Romance"), one_of("Indo-European"), one_of("Uralic")
    ('a Romance language', 'an Indo-European language', 'a Uralic language')
    """
    takes_an = group[0] in "AEIOU" and not group.startswith(("Ur", "Uto", "Ub"))
    return f"{'an' if takes_an else 'a'} {group} language"


def key_summary(found: Found, credit: Credit, level: int | None, languages: int, asked_for: bool) -> str:
    """`level` is the narrowest of language, branch and family that is named."""
    key = found.key
    among = f"among {plural(languages, 'language')}"
    chance = percent(found.choice.chance(LANGUAGE))
    if level == LANGUAGE:
        what = key.language_name
        odds = f"That language's probability is {chance}, {among}."
    elif level is not None:
        group = {BRANCH: credit.branch, FAMILY: credit.family}[level]
        what = one_of(group) if asked_for else f"{one_of(group)}, likeliest {key.language_name}"
        odds = (
            f"The probability is {percent(found.choice.chance(level))} for {group} and {chance} for "
            f"{key.language_name}, {among}."
        )
    elif key.trusted:
        what = "a language that cannot be named"
        odds = f"The nearest is {key.language_name}, whose probability is {chance}, {among}."
    else:
        return _no_key(found, languages, asked_for)
    writing = "" if key.writing == "as spelt" else f", taken {key.writing}"
    fitted = f"The reference text that fits best is {described(credit)}."
    if found.readable:
        return f"The text is already readable, with no key: it is {what}. {odds} {fitted}"
    if key.trusted:
        return f"Under a key the text reads as {what}{writing}. {odds} {fitted}"
    return (
        f"The text is probably {what}{writing}, but no key is sure enough to show. {odds} "
        f"The best key's is {percent(key.probability)}. {_shortfall(found)}"
    )


def _no_key(found: Found, languages: int, asked_for: bool) -> str:
    name = found.key.language_name
    where = name if asked_for or languages == 1 else f"any of {plural(languages, 'language')}"
    tried = listed(dict.fromkeys(part for each in found.tried for part in each.name.split(", ")))
    nearest = "" if where == name else f" The least bad key, into {name}, is no identification."
    if found.as_it_stands:
        nearest = (
            f" No key does better than its own letters. They are nearest {name}, which is no identification."
        )
    summary = f"No key was found that reads the text as {where}. It was tried {tried}.{nearest}"
    return f"{summary} {_shortfall(found)}"


def _shortfall(found: Found) -> str:
    closeness = Closeness.of(found)
    letters = closeness.letters
    words = closeness.words
    return (
        f"That reading scores {letters.score:.2f} for its runs of letters and {words.score:.2f} for its "
        f"words; real texts of this length usually score {letters.usual:.2f} and {words.usual:.2f}, and "
        f"seldom under {letters.low:.2f} and {words.low:.2f}."
    )
