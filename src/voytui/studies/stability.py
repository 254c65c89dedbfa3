"""`sensitivity`: which verdicts and keywords survive the choices made in reading a text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike as OsPath
from typing import Any

import numpy as np

from voytui.engine import measure
from voytui.engine.words import WordTable
from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import ReadingOptions, RunOptions
from voytui.progress import Progress
from voytui.reference.profile import MOST_WINDOWS
from voytui.reference.store import Reference
from voytui.serialise import INLINED, UNREPORTED
from voytui.studies.analysis import run_options
from voytui.studies.cache import cached
from voytui.studies.records import InputRecord, input_record
from voytui.studies.study import Study
from voytui.text.loading import parse
from voytui.text.model import Text, window_places
from voytui.text.notation import looks_like_eva
from voytui.text.source import Source, read_source
from voytui.verdicts import Verdicts
from voytui.verdicts.evidence import gather_evidence
from voytui.verdicts.ranges import range_of
from voytui.verdicts.verdict import Cell
from voytui.verdicts.wording import plural

KEYWORDS = 20
STILL_A_KEYWORD = 50
"""A top keyword is stable if no rerun ranks it below this, which leaves room to drift from the top 20."""
_GLANCE = 5000


@dataclass(frozen=True)
class Outcome:
    answers: dict[str, str | None] = field(metadata=INLINED)
    figures: dict[str, Cell] = field(metadata=INLINED)
    h2: float | None


@dataclass(frozen=True)
class Run:
    file: str
    change: str
    tokens: int
    outcome: Outcome = field(metadata=INLINED)
    same_alphabet: bool


@dataclass(frozen=True)
class Answers:
    stable: bool
    answers: list[str | None]


@dataclass(frozen=True)
class KeywordRanks:
    word: str
    rank: int
    best: int
    worst: int | None
    """None if it is no keyword at all in some run."""
    stable: bool


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Sensitivity(Study):
    """The answers and keywords under each way of reading."""

    inputs: list[InputRecord]
    runs: list[Run]
    verdicts: dict[str, Answers]
    keywords: list[KeywordRanks]
    summary: str
    names: dict[str, str] = field(metadata=UNREPORTED)
    """Of the languages and kinds of text among the answers, which are codes."""


def sensitivity(
    paths: PathLike | Sequence[PathLike],
    *,
    shuffles: int = RunOptions.shuffles,
    seed: int = RunOptions.seed,
    null: str = RunOptions.null,
    jobs: int | None = None,
    reference: PathLike | Reference | None = None,
    use_cache: bool = False,
    progress: Progress | None = None,
    **reading: Any,
) -> Sensitivity:
    """Which verdicts and keywords survive the choices made in reading a text.

    Each file is run again with one change at a time: its uncertain spaces, glyph groups, labels, the
    order of its sheets, and the seed.

    Parameters
    ----------
    paths : path or sequence of paths
        The first, read as asked, is the baseline. Others are further transliterations of it.
    shuffles, seed, null, jobs, reference, progress
        As for `analyze`.
    use_cache : bool
        Whether to keep each run in the cache that the app and the commands use.
    **reading
        The options of `load`.

    Returns
    -------
    Sensitivity

    Examples
    --------
    >>> import voytui
    >>> study = voytui.sensitivity(voytui.sample_path("manuscript"), max_words=1000)
    >>> [run.change for run in study.runs], study.verdicts["language"].stable
    (['as read', 'seed 1', 'seed 2'], True)
    """
    options, against = run_options(reference, shuffles=shuffles, seed=seed, null=null, jobs=jobs)
    progress = progress or Progress()
    asked = ReadingOptions.of(reading)
    files = [paths] if isinstance(paths, str | OsPath) else paths
    sources = [read_source(path, asked.encoding) for path in files]
    if not sources:
        raise VoytuiError("Give at least one file.")
    texts = [parse(source, asked) for source in sources]
    variants = [
        each for source, text in zip(sources, texts, strict=True) for each in _variants(source, text, seed)
    ]
    runs = []
    ranks = []
    for done, (change, text, run_seed) in enumerate(variants):
        progress.report(f"Run {done + 1} of {len(variants)}: {change}", done, len(variants))
        how = replace(options, seed=run_seed)
        judge = partial(_outcome, text, how, against, progress.quiet())
        outcome = cached("outcome", text, how, judge, use_cache and not isinstance(reference, Reference))
        runs.append(Run(text.name, change, len(text), outcome, _shares_words(texts[0], text)))
        if runs[-1].same_alphabet and run_seed == seed:
            keywords = text.spelt(WordTable(text).keywords(None))
            ranks.append({word: rank for rank, word in enumerate(keywords, 1)})
    verdicts = {key: _answers(key, runs) for key in runs[0].outcome.answers}
    followed = [_keyword_ranks(word, ranks) for word in list(ranks[0])[:KEYWORDS]]
    summary = _summary(runs, list(verdicts.values()), followed, len(ranks))
    if any(run.tokens > MOST_WINDOWS * against.lengths[-1] for run in runs):
        summary += (
            f" The answers are for {MOST_WINDOWS} windows of {against.lengths[-1]:,} words across the text."
        )
    return Sensitivity(
        sources=[*(path for text in texts for path in text.sources), *filter(None, [options.reference])],
        inputs=[input_record(text, options) for text in texts],
        runs=runs,
        verdicts=verdicts,
        keywords=followed,
        summary=summary,
        names=against.language_names,
    )


def _summary(runs: list[Run], answers: list[Answers], keywords: list[KeywordRanks], readings: int) -> str:
    """What could not have changed is not counted as having stood."""
    stable = sum(each.stable for each in answers)
    summary = f"Over {len(runs)} runs, {stable} of {len(answers)} answers never change"
    if readings > 1 and keywords:
        kept = sum(each.stable for each in keywords)
        summary += (
            f", and {kept} of the top {plural(len(keywords), 'keyword')} stay in the top {STILL_A_KEYWORD}"
        )
    summary += "."
    if undecided := sum(each.answers == ["undecided"] for each in answers):
        summary += f" Undecided in every run: {plural(undecided, 'answer')}."
    if readings == 1 and keywords:
        summary += (
            " Its keywords were not put to the test, as there was no other reading of its words to try."
        )
    return summary


def _outcome(text: Text, how: RunOptions, reference: Reference, progress: Progress) -> Outcome:
    measured = measure(
        _judged_part(text, reference),
        shuffles=how.shuffles,
        seed=how.seed,
        null=how.null,
        jobs=how.jobs,
        progress=progress,
    )
    evidence = gather_evidence(measured, reference, how.jobs, progress)
    verdicts = Verdicts.judge(evidence)
    return Outcome(verdicts.answers(), verdicts.figures(), range_of(evidence, "h2").value)


def _judged_part(text: Text, reference: Reference) -> Text:
    """Of a very long text, the windows that its verdicts against real texts rest on in any case."""
    length = reference.lengths[-1]
    whole = (text.unsplit or text).without_repeats
    if len(whole) <= MOST_WINDOWS * length:
        return text
    return whole.take(window_places(len(whole), length, MOST_WINDOWS))


def _answers(key: str, runs: list[Run]) -> Answers:
    given = list(dict.fromkeys(run.outcome.answers[key] for run in runs))
    return Answers(len(given) == 1, given)


def _keyword_ranks(word: str, ranks: list[dict[str, int]]) -> KeywordRanks:
    known = [each[word] for each in ranks if word in each]
    worst = max(known) if len(known) == len(ranks) else None
    return KeywordRanks(word, known[0], min(known), worst, worst is not None and worst <= STILL_A_KEYWORD)


def _shares_words(baseline: Text, other: Text) -> bool:
    """Keywords can be followed only into a text that is written in the same alphabet."""
    shared = np.array([word in other.index for word in baseline.vocabulary])
    return other.name == baseline.name or bool(2 * baseline.counts[shared].sum() > len(baseline))


def _variants(source: Source, text: Text, seed: int) -> Iterator[tuple[str, Text, int]]:
    """Only the changes that make a difference to this file."""
    asked = text.options
    yield "as read", text, seed
    if text.format in ("ivtff", "dotted"):
        spaces = "join" if asked.uncertain_spaces == "split" else "split"
        respaced = parse(source, replace(asked, uncertain_spaces=spaces))
        if not np.array_equal(respaced.ids, text.ids):
            yield f"uncertain spaces {spaces}", respaced, seed
        if asked.glyph_groups or looks_like_eva(" ".join(text.spelt(text.ids[:_GLANCE]))):
            groups = None if asked.glyph_groups else "eva"
            yield (
                f"glyph groups {groups or 'off'}",
                replace(text, options=replace(asked, glyph_groups=groups)),
                seed,
            )
    if text.format == "ivtff":
        labels = np.strings.startswith(text.column("loci"), "L")
        if labels.any() and not labels.all():
            yield "labels out", text.take(~labels), seed
        elif asked.loci:
            yield "all loci in", parse(source, replace(asked, loci=None)), seed
        if len(set(text.lines["bifolio"].tolist())) > 1:
            yield "bifolios renested", rebound(text, seed, within_quires=True), seed
            yield "bifolios in any order", rebound(text, seed, within_quires=False), seed
    for other in (seed + 1, seed + 2):
        yield f"seed {other}", text, other


def rebound(text: Text, seed: int, *, within_quires: bool) -> Text:
    """Each quire's sheets nested in a random order, or all sheets loose and each read as a booklet."""
    sheets, sheet_of = np.unique(
        np.strings.add(text.lines["quire"], text.lines["bifolio"]), return_inverse=True
    )
    place = np.random.default_rng(seed).permutation(len(sheets))[sheet_of]
    keys = [place]
    if within_quires:
        # Folios a to f are the first leaves of their sheets, and u to z the second.
        second_leaf = text.lines.get("$F", np.full(len(place), "a")) >= "u"
        keys = [np.where(second_leaf, -place, place), second_leaf, text.lines["quire"]]
    return text.take(np.lexsort([key[text.line_of] for key in keys]))
