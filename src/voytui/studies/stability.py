"""`sensitivity`: which verdicts and keywords survive the choices made in reading a text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike as OsPath
from typing import Any

import numpy as np

from voytui.engine import measure
from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import ReadingOptions
from voytui.progress import Progress
from voytui.reference.store import Reference
from voytui.studies.analysis import SCHEMA, Json, run_options, run_record, text_record
from voytui.studies.study import Study
from voytui.text.loading import parse
from voytui.text.model import Text
from voytui.text.notation import looks_like_eva
from voytui.text.source import Source, read_source
from voytui.verdicts import judge

KEYWORDS, STILL_A_KEYWORD = 20, 50
QUESTIONS = ("shuffled", "natural", "closest_kind", "language")


class Sensitivity(Study):
    """The answers and keywords under each way of reading."""


def sensitivity(
    paths: PathLike | Sequence[PathLike],
    *,
    shuffles: int = 10,
    seed: int = 0,
    null: str = "text",
    jobs: int | None = None,
    reference: PathLike | Reference | None = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Sensitivity:
    """Rerun each file, changing one choice at a time. The first file, read as asked, is the baseline."""
    options, against = run_options(reference, shuffles=shuffles, seed=seed, null=null, jobs=jobs)
    progress, asked = progress or Progress(), ReadingOptions.of(reading)
    sources = [
        read_source(path, asked.encoding) for path in ([paths] if isinstance(paths, str | OsPath) else paths)
    ]
    if not sources:
        raise VoytuiError("Give at least one file.")
    texts = [parse(source, asked) for source in sources]
    variants = [
        each for source, text in zip(sources, texts, strict=True) for each in _variants(source, text, seed)
    ]
    runs, ranks = [], []
    for done, (change, text, run_seed) in enumerate(variants):
        progress.report(f"Run {done + 1} of {len(variants)}: {change}", done, len(variants))
        measured = measure(
            text, shuffles=shuffles, seed=run_seed, null=null, jobs=jobs, progress=progress.quiet()
        )
        judged = judge(measured, against, jobs, progress.quiet())
        verdicts = judged["verdicts"]
        runs.append(
            {"file": text.name, "change": change, "tokens": len(text)}
            | {question: verdicts[question]["answer"] for question in ("shuffled", "natural", "language")}
            | {"closest_kind": verdicts["natural"]["closest_kind"], "natural_p": verdicts["natural"]["p"]}
            | {
                "h2": judged["glyphs"]["statistics"]["h2"]["value"],
                "same_alphabet": _shares_words(texts[0], text),
            }
        )
        if runs[-1]["same_alphabet"]:
            ranks.append(
                {word: rank for rank, word in enumerate(text.spelt(measured.words.keywords(None)), 1)}
            )
    answers = {question: list(dict.fromkeys(run[question] for run in runs)) for question in QUESTIONS}
    keywords = [_keyword(word, [each.get(word) for each in ranks]) for word in list(ranks[0])[:KEYWORDS]]
    steady = sum(len(each) == 1 for each in answers.values())
    return Sensitivity(
        {
            "schema": SCHEMA,
            "inputs": [run_record(text, options) | {"text": text_record(text)} for text in texts],
            "runs": runs,
            "verdicts": {
                question: {"stable": len(each) == 1, "answers": each} for question, each in answers.items()
            },
            "keywords": keywords,
            "summary": f"Over {len(runs)} runs, {steady} of {len(QUESTIONS)} answers never change, and "
            f"{sum(each['stable'] for each in keywords)} of the top {len(keywords)} keywords stay in the top "
            f"{STILL_A_KEYWORD}.",
        },
        [source.path for source in sources if source.path],
    )


def _keyword(word: str, ranks: list[int | None]) -> Json:
    known = [rank for rank in ranks if rank]
    worst = max(known) if len(known) == len(ranks) else None
    return {
        "word": word,
        "rank": ranks[0],
        "best": min(known),
        "worst": worst,
        "stable": bool(worst and worst <= STILL_A_KEYWORD),
    }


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
        if asked.glyph_groups or looks_like_eva(" ".join(text.words[:5000])):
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
