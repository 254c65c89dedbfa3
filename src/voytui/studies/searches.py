"""`search`: where a word, a pattern or a phrase occurs, how often, and in what company."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from voytui.engine.shuffles import shuffled
from voytui.errors import VoytuiError
from voytui.options import RunOptions
from voytui.searching.matches import Matches, find, find_place, histogram, starts_of
from voytui.searching.query import parse_query
from voytui.searching.rates import Rate, rates
from voytui.studies.records import RunRecord, TextRecord, seeded_record, text_record
from voytui.studies.study import Study
from voytui.text.model import Text

CONTEXT_WORDS = 5
_STRETCHES = 60


@dataclass(frozen=True)
class Form:
    form: str
    count: int


@dataclass(frozen=True)
class Match:
    word: int
    """The number of words before it."""
    place: str
    left: str
    match: str
    right: str


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Search(Study):
    """What `search` finds. Each field is a key of the JSON."""

    run: RunRecord
    text: TextRecord
    query: str
    kind: str
    """`word`, `phrase`, or `place` where the query names a page or a line."""
    total: int
    shuffled_total: int | None
    """For a phrase, its count in one shuffled copy of the text."""
    strip: list[int]
    """The matches in each of 60 equal stretches of the text."""
    rates: list[Rate]
    forms: list[Form]
    matches: list[Match]


def search(
    text: Text,
    query: str,
    *,
    by: str | None = None,
    context: int = CONTEXT_WORDS,
    top: int | None = None,
    starred: Collection[str] = (),
    seed: int = RunOptions.seed,
) -> Search:
    r"""Find a word, a pattern, a phrase or a page.

    Parameters
    ----------
    text : Text
    query : str
        Whole words, as in `chol`, or a phrase, as in `chol daiin`. `*` stands for any glyphs and `?` for
        one, and `\` makes a sign stand for itself. `/^ch.+y$` is a regular expression. `>10`, `<=3`, `=1`
        and `5..20` keep the words with such a count. The name of a page or a line finds its first word.
    by : {"section", "currier", "hand", "quire", "bifolio", "locus", "page"}, optional
        The parts to give rates for: one kind, or several with commas. By default sections, or else tenths.
    context : int
        The words to give on each side of a match. `¦` marks a line's end there, and `‖` a page's.
    top : int, optional
        List only the first so many matches. The totals still count them all.
    starred : collection of str
        The words that the term `:starred` keeps.
    seed : int
        Of the shuffled copy that a phrase is also counted in.

    Returns
    -------
    Search

    Examples
    --------
    >>> import voytui
    >>> text = voytui.Text.from_words("chol daiin shedy chol daiin qokedy".split())
    >>> found = voytui.search(text, "daiin *edy")
    >>> found.total, found.matches[0].left, found.matches[0].match
    (2, 'chol', 'daiin shedy')
    """
    if not query.strip():
        raise VoytuiError("The query is empty. Give a word, a pattern such as *edy, or a phrase.")
    if context < 0 or (top is not None and top < 0):
        raise VoytuiError("--context and --top cannot be negative.")
    run = seeded_record(text, seed)
    position = find_place(text, query)
    shuffled_total = None
    if position is None:
        found = find(text, parse_query(query, text), starred)
        kind = "word" if found.length == 1 else "phrase"
    else:
        found = Matches(text, np.array([position]))
        kind = "place"
    if kind == "phrase":
        shuffled_total = len(starts_of(found.passes, shuffled(text.ids, None, seed, 1)))
    firsts, counts = found.forms()
    return Search(
        sources=text.sources,
        run=run,
        text=text_record(text),
        query=query,
        kind=kind,
        total=len(found),
        shuffled_total=shuffled_total,
        strip=histogram(found.positions, len(text), _STRETCHES).tolist(),
        rates=rates(found, by),
        forms=[
            Form(found.wording(first), count) for first, count in zip(firsts, counts.tolist(), strict=True)
        ],
        matches=[
            Match(
                at,
                text.place(at),
                found.before(number, context),
                found.written(number),
                found.after(number, context),
            )
            for number, at in enumerate(found.positions[:top].tolist())
        ],
    )
