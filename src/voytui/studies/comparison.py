"""`compare`: texts, or the parts of one, side by side at equal length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import combinations

import numpy as np

from voytui.arrays import Floats, defined
from voytui.controls import generate
from voytui.display import listed
from voytui.engine import measure
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE
from voytui.engine.keyness import marks
from voytui.engine.words import WordTable
from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import PART_KINDS, RunOptions
from voytui.progress import Progress
from voytui.reference.catalogue import BOOK
from voytui.reference.profile import SHUFFLES, from_feature, profile_of
from voytui.reference.store import Reference, Slice
from voytui.serialise import INLINED, Json
from voytui.studies.analysis import run_options
from voytui.studies.records import input_record
from voytui.studies.study import Study
from voytui.text.model import Text
from voytui.text.selection import SECTIONS

COMPARED = (*MEASUREMENTS, *HEADLINE)
LEAST_WINDOWS, MOST_WINDOWS = 3, 8
LONGEST_WINDOW = 10_000
_LEAST_PAIRS = 20
_MOST_NAMED = 12


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Comparison(Study):
    """Texts, or the parts of one, side by side."""

    findings: Json = field(metadata=INLINED)


def compare(
    texts: Text | Sequence[Text],
    *,
    by: str | None = None,
    controls: Sequence[str] = (),
    languages: Sequence[str] = (),
    shuffles: int = 10,
    seed: int = 0,
    null: str = "text",
    jobs: int | None = None,
    reference: PathLike | Reference | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Compare texts, or with `by` their parts.

    `controls` adds texts of those kinds, made from the first, and `languages` adds reference languages.
    """
    options, against = run_options(reference, shuffles=shuffles, seed=seed, null=null, jobs=jobs)
    progress, texts = progress or Progress(), [texts] if isinstance(texts, Text) else list(texts)
    notes: list[str] = []
    parts = _parts(texts, by, LEAST_WINDOWS * against.lengths[0], notes)
    made = [replace(generate(kind, texts[0], seed=seed), name=kind) for kind in controls]
    parts += _parts(made, None, LEAST_WINDOWS * against.lengths[0], notes)
    if not parts or len(parts) + len(languages) < 2:
        raise VoytuiError(
            " ".join([*notes, "A comparison needs two texts or parts. Give another file, or --by."])
        )
    window = min(min(map(len, parts)) // LEAST_WINDOWS, LONGEST_WINDOW, against.lengths[-1])
    samples = against.at(window).natural.only(list(COMPARED))
    columns = {}
    for done, part in enumerate(parts):
        progress.report(f"Measuring part {done + 1} of {len(parts)}", done, len(parts))
        columns[part.name] = window_features(part, window, options, progress.quiet())
    codes = {name.casefold(): code for code, name in against.language_names.items()}
    for code in (codes.get(language.casefold(), language) for language in languages):
        if code not in samples.language:
            known = ", ".join(sorted(set(samples.language.tolist())))
            raise VoytuiError(f"The reference has no language {code!r}. It has {known}.")
        columns[f"{against.language_names[code]} (reference)"] = samples.values[samples.language == code]

    limits = within_book_limits(samples)
    if null != "text" or shuffles < SHUFFLES:
        limits[[key in MEASUREMENTS and MEASUREMENTS[key].normalised for key in COMPARED]] = np.nan
        notes.append(f"X is not judged: real books were measured with {SHUFFLES} shuffles of the whole text.")
    elif np.isnan(limits).all():
        notes.append("The reference has too few long books to say which differences are large.")
    rows = {
        key: _row(key, {name: each[:, i] for name, each in columns.items()}, limits[i])
        for i, key in enumerate(COMPARED)
    }
    keywords = [part.spelt(WordTable(part).keywords()) for part in parts]
    found = marks(parts) if len(parts) > 1 else [[]]
    differing = [key for key, row in rows.items() if row["differs"]]
    judged = sum(row["differs"] is not None for row in rows.values())
    findings = {
        "runs": [input_record(text, options) for text in texts],
        "by": by,
        "window": window,
        "columns": list(columns),
        "parts": [
            {"name": part.name, "tokens": len(part), "types": part.types, "windows": len(columns[part.name])}
            | {"marks": [asdict(mark) for mark in own], "keywords": top}
            for part, own, top in zip(parts, found, keywords, strict=True)
        ],
        "measurements": rows,
        "shared_keywords": {
            word: [part.name for part, top in zip(parts, keywords, strict=True) if word in top]
            for word, count in Counter(word for top in keywords for word in top).most_common()
            if count > 1
        },
        "notes": notes,
        "summary": f"In windows of {window:,} words, {len(differing)} of {judged} "
        "measurements differ by more than two stretches of one real book do 95 times in 100"
        + (f": {listed(differing)}." if 0 < len(differing) <= _MOST_NAMED else "."),
    }
    return Comparison(findings=findings, sources=[text.path for text in texts if text.path])


def _parts(texts: list[Text], by: str | None, shortest: int, notes: list[str]) -> list[Text]:
    parts = [part for text in texts for part in _split(text, by, len(texts) > 1, notes)] if by else texts
    for part in parts:
        if len(part) < shortest:
            problem = f"{part.name} has {len(part):,} words, and a comparison needs {shortest:,}."
            if not by:
                raise VoytuiError(f"{problem} Give a longer text.")
            notes.append(f"{problem} It was left out.")
    seen: Counter[str] = Counter()
    named = []
    for part in parts:
        seen[part.name] += 1
        named.append(part if seen[part.name] == 1 else replace(part, name=f"{part.name} ({seen[part.name]})"))
    return [part for part in named if len(part) >= shortest]


def _split(text: Text, by: str, with_name: bool, notes: list[str]) -> list[Text]:
    if by not in PART_KINDS:
        raise VoytuiError(f"--by cannot be {by!r}: it must be one of {', '.join(PART_KINDS)}.")
    if by not in text.lines or not (text.lines[by] != "").any():
        raise VoytuiError(
            f"{text.name} has no {by} marks, which only transliterations carry. Give files instead."
        )
    marked = text.column(by)
    if unmarked := np.count_nonzero(marked == ""):
        notes.append(f"Left out {unmarked:,} words of {text.name} that have no {by} mark.")
    titles = {value: f"{by.title()} {value}" for value in np.unique(marked).tolist() if value}
    if by == "section":
        titles = {value: SECTIONS.get(value, title).title() for value, title in titles.items()}
    return [
        text.take(marked == value, name=f"{text.name} {title}" if with_name else title)
        for value, title in titles.items()
    ]


def window_features(text: Text, window: int, options: RunOptions, progress: Progress) -> Floats:
    """A row for each window, and a column for each of `COMPARED`."""
    how = {name: getattr(options, name) for name in ("shuffles", "seed", "null", "jobs")}
    profiles = [
        profile_of(measure(part, **how, progress=progress)) for part in text.windows(window, MOST_WINDOWS)
    ]
    return np.array([[profile.get(key, np.nan) for key in COMPARED] for profile in profiles])


def within_book_limits(samples: Slice) -> Floats:
    """For each feature, the difference that 95% of pairs of windows from one book stay within."""
    books = samples.where(samples.genre == BOOK)
    first, second = np.nonzero(np.triu(books.text[:, None] == books.text, 1))
    if len(first) < _LEAST_PAIRS:
        return np.full(len(samples.features), np.nan)
    return np.quantile(np.nan_to_num(np.abs(books.values[first] - books.values[second])), 0.95, axis=0)


def _row(key: str, by_column: dict[str, Floats], limit: float) -> Json:
    known = {name: values[~np.isnan(values)] for name, values in by_column.items()}
    means = {name: float(values.mean()) for name, values in known.items() if len(values)}
    gaps = {pair: abs(means[pair[0]] - means[pair[1]]) for pair in combinations(means, 2)}
    cells = {}
    for name, values in known.items():
        figures = from_feature(
            key, np.array([means[name], values.min(), values.max()] if name in means else [np.nan] * 3)
        )
        cells[name] = dict(zip(("value", "low", "high"), map(defined, figures), strict=True))
    judged = bool(gaps) and limit > 0
    pairs = [list(pair) for pair, gap in gaps.items() if gap > limit] if judged else []
    return {
        "columns": cells,
        "differs": bool(pairs) if judged else None,
        "pairs": pairs,
        "times_limit": float(max(gaps.values()) / limit) if judged else None,
    }
