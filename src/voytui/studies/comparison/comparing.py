"""`compare`: texts, or the parts of one, set against each other at equal length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from voytui.control_kinds import CONTROLS
from voytui.controls import generate
from voytui.display import listed
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.keyness import Mark, marks
from voytui.engine.words import WordTable
from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import RunOptions
from voytui.progress import Progress
from voytui.reference.profile import SHUFFLES
from voytui.reference.store import Reference
from voytui.studies.analysis import run_options
from voytui.studies.comparison.pairs import Pair, Side, pair_of
from voytui.studies.comparison.parts import long_enough, numbered, parts_of, reading_of
from voytui.studies.comparison.scale import COMPARED, limits
from voytui.studies.comparison.sides import compare_command
from voytui.studies.comparison.summary import summary_of
from voytui.studies.comparison.windows import (
    LEAST_WINDOWS,
    SHORTEST_PART,
    ByPart,
    Windows,
    language_windows,
    window_for,
    windows_of,
)
from voytui.studies.records import InputRecord, input_record
from voytui.studies.study import Study
from voytui.text.model import Text, window_places

MOST_PARTS = 60
_LONG_PART = 1875
"""A shorter part gives windows of under 625 words, in which most statistics are mainly noise."""
_CONTROL_STRETCH = 1000
_CONTROL_STRETCHES = 200
"""A control is made from at most so many stretches of a text: over twice what its windows can hold."""


@dataclass(frozen=True)
class Part:
    name: str
    tokens: int
    types: int
    windows: int
    marks: list[Mark]
    """The words that it uses more than the other parts do."""
    keywords: list[str]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Comparison(Study):
    """Texts, or the parts of one, set against each other. Each field is a key of the JSON report."""

    summary: str
    pairs: list[Pair]
    ranking: list[str]
    """The other columns, by their distance from the first: the closest first."""
    runs: list[InputRecord]
    by: str | None
    window: int
    distance_window: int
    """Both are the length of the windows in which every part was measured."""
    columns: list[str]
    """The names of the parts, and then of the reference languages."""
    parts: list[Part]
    measurements: dict[str, ByPart]
    shared_keywords: dict[str, list[str]]
    notes: list[str]
    readings: list[str]
    """Each file, with the options that it was read under."""
    command: str
    """The command that repeats it, in the folder of its files."""

    def pair(self, a: str, b: str) -> Pair:
        """The pair of these two columns, which are in the order of `columns` within it."""
        for each in self.pairs:
            if {each.a, each.b} == {a, b}:
                return each
        raise VoytuiError(f"There is no pair of {a!r} and {b!r}. The parts are {listed(self.columns)}.")


def compare(
    texts: Text | Sequence[Text],
    *,
    by: str | None = None,
    controls: Sequence[str] = (),
    languages: Sequence[str] = (),
    shuffles: int = RunOptions.shuffles,
    seed: int = RunOptions.seed,
    null: str = RunOptions.null,
    jobs: int | None = None,
    reference: PathLike | Reference | None = None,
    use_cache: bool = False,
    progress: Progress | None = None,
) -> Comparison:
    """Give each pair of texts a distance, and test their use of glyphs and words if they share an alphabet.

    Parameters
    ----------
    texts : Text or list of Text
        The others are ranked by their distance from the first. Each needs 600 words, and may have been
        read with options of its own.
    by : {"currier", "hand", "section", "quire", "bifolio", "locus"}, optional
        Compare the parts of a transliteration. A text that has no such marks stays whole. Several kinds may
        be given, with commas.
    controls : list of str
        Kinds of control to add, made from the first text. See `generate`.
    languages : list of str
        Reference languages to add, by code or name.
    shuffles, seed, null, jobs, reference, progress
        As for `analyze`.
    use_cache : bool
        Whether to read and write the cache that the commands and the app share.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> import voytui
    >>> text = voytui.load(voytui.sample_path("compendium"), max_words=3000)
    >>> comparison = voytui.compare(text, controls=["grille", "markov"])
    >>> comparison.ranking
    ['markov', 'grille']
    >>> comparison.pair("compendium.txt", "grille").vocabulary.differs
    True
    """
    options, against = run_options(reference, shuffles=shuffles, seed=seed, null=null, jobs=jobs)
    progress = progress or Progress()
    texts = [texts] if isinstance(texts, Text) else list(texts)
    notes: list[str] = []
    # The reference's statistics start at this length, and nothing shorter can be set beside them.
    shortest = max(SHORTEST_PART, LEAST_WINDOWS * against.lengths[0] if languages else 0)
    parts = _parts(texts, by, controls, shortest, seed, notes)
    if not parts or len(parts) + len(languages) < 2:
        raise VoytuiError(
            " ".join([*notes, "A comparison needs two texts or parts. Give another file, or --by."])
        )

    window = min(window_for(parts), against.lengths[-1]) if languages else window_for(parts)
    of_languages = dict(language_windows(against, language, window) for language in languages)
    columns = {}
    for done, part in enumerate(parts):
        progress.report(f"Measuring part {done + 1} of {len(parts)}", done, len(parts))
        columns[part.name] = windows_of(part, window, options, use_cache, progress)
    columns |= of_languages
    pairs = _pairs(columns, parts, window, seed, progress)
    ranking = sorted(pairs[: len(columns) - 1], key=lambda pair: pair.distance)
    described = _described(parts, columns)
    return Comparison(
        sources=[*(path for text in texts for path in text.sources), *filter(None, [options.reference])],
        summary=summary_of(pairs, ranking, of_parts=by is not None),
        pairs=pairs,
        ranking=[pair.b for pair in ranking],
        runs=[input_record(text, options) for text in texts],
        by=by,
        window=window,
        distance_window=window,
        columns=list(columns),
        parts=described,
        measurements=_measurements(columns, window, options),
        shared_keywords=_shared_keywords(described),
        notes=notes + _cautions(parts),
        readings=[reading_of(text) for text in texts],
        command=compare_command(texts, options, by, controls, languages),
    )


def _parts(
    texts: list[Text], by: str | None, controls: Sequence[str], shortest: int, seed: int, notes: list[str]
) -> list[Text]:
    if not texts:
        return []
    parts = parts_of(texts, by, shortest, notes)
    source = texts[0]
    if controls and len(source) > _CONTROL_STRETCH * _CONTROL_STRETCHES:
        source = source.take(window_places(len(source), _CONTROL_STRETCH, _CONTROL_STRETCHES))
        notes.append(f"Controls were made from {len(source):,} words, spread evenly over {source.name}.")
    made = [_control(kind, source, seed) for kind in controls]
    parts += long_enough(made, shortest, notes)
    if len(parts) > MOST_PARTS:
        raise VoytuiError(
            f"A comparison takes at most {MOST_PARTS} texts or parts, and this has {len(parts):,}. Give "
            "fewer, or use `voytui batch`."
        )
    names = numbered([part.name for part in parts])
    return [replace(part, name=name) for part, name in zip(parts, names, strict=True)]


def _control(kind: str, source: Text, seed: int) -> Text:
    control = replace(generate(kind, source, seed=seed), name=kind)
    # Signs that were only reordered or renamed are still signs.
    if not source.has_words and not CONTROLS[kind].imitates_voynich and control.types <= source.types:
        return replace(control, tokenising=source.tokenising)
    return control


def _pairs(
    columns: dict[str, Windows], parts: list[Text], window: int, seed: int, progress: Progress
) -> list[Pair]:
    """Those with the first column come first."""
    texts = {part.name: part for part in parts}
    sides = [Side.of(name, windows, texts.get(name)) for name, windows in columns.items()]
    every_two = list(combinations(sides, 2))
    pairs = []
    for done, (a, b) in enumerate(every_two):
        progress.report(f"Comparing pair {done + 1:,} of {len(every_two):,}", done, len(every_two))
        pairs.append(pair_of(a, b, window, seed))
    return pairs


def _measurements(columns: dict[str, Windows], window: int, options: RunOptions) -> dict[str, ByPart]:
    limit = limits(window)
    if options.null != "text" or options.shuffles < SHUFFLES:
        # Real texts were measured against other shuffles, so their limits do not hold for X.
        limit = {
            key: limit[key] for key in limit if not (key in MEASUREMENTS and MEASUREMENTS[key].normalised)
        }
    return {key: ByPart.of(key, columns, limit.get(key)) for key in COMPARED}


def _described(parts: list[Text], columns: dict[str, Windows]) -> list[Part]:
    return [
        Part(
            part.name,
            len(part),
            part.types,
            len(columns[part.name]),
            own,
            part.spelt(WordTable(part).keywords()),
        )
        for part, own in zip(parts, marks(parts), strict=True)
    ]


def _shared_keywords(parts: list[Part]) -> dict[str, list[str]]:
    counts = Counter(word for part in parts for word in part.keywords)
    return {
        word: [part.name for part in parts if word in part.keywords]
        for word, count in counts.most_common()
        if count > 1
    }


def _cautions(parts: list[Text]) -> list[str]:
    cautions = []
    shortest = min(parts, key=len)
    if len(shortest) < _LONG_PART:
        cautions.append(
            f"All distances are rough, as {shortest.name} has only {len(shortest):,} words. Read each "
            "against its floor."
        )
    if wordless := [part.name for part in parts if not part.has_words]:
        cautions.append(
            f"Single signs stand for words in {listed(wordless)}, so spelling and lengths are not compared."
        )
        if len(wordless) < len(parts):
            cautions.append(
                "Signs and words are not alike. To read every text as signs, give --tokens characters."
            )
    return cautions
