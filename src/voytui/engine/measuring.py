"""`measure`: Amancio et al.'s 29 measurements of a text and of its shuffles."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from voytui.arrays import Floats, Ints, defined, ratio, reuse_freed_memory
from voytui.engine.catalogue import FREQUENT_WORDS, MEASUREMENTS, MOTIFS, WORD_MEANS
from voytui.engine.intermittency import intermittency
from voytui.engine.network import assortativity, build_network
from voytui.engine.paths import shortest_paths
from voytui.engine.powerlaws import PowerLaw, fit_power_law
from voytui.engine.shuffles import shuffled, units_of
from voytui.engine.triads import triads
from voytui.engine.words import WordColumns, WordTable
from voytui.options import RunOptions
from voytui.progress import Progress, alongside, core_count, in_threads
from voytui.serialise import Displayed
from voytui.text.model import Text

_MEMORY = 1_200_000_000
_BYTES_PER_TOKEN = 110
_BYTES_PER_TYPE = 120


@dataclass(frozen=True)
class Measurement:
    """X = raw / shuffled_mean, with its error epsilon and D = |X − 1| / epsilon. None is undefined."""

    raw: float | None
    shuffled_mean: float | None = None
    shuffled_sd: float | None = None
    X: float | None = None
    epsilon: float | None = None
    D: float | None = None
    estimated: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Measured(Displayed):
    """What `measure` gives. `measured[key]` is a `Measurement`, and `words` has each word's values.

    Examples
    --------
    >>> import voytui
    >>> measured = voytui.measure(voytui.Text.from_words("a b a c a b b".split()), shuffles=5)
    >>> measured["M"].raw, len(measured.shuffled["B"])
    (3, 5)
    """

    text: Text
    shuffles: int
    seed: int
    null: str
    words: WordTable
    raw: Mapping[str, float]
    """The 29 measurements, with `nu0`, `nu1` and `B_types`. NaN is undefined."""
    shuffled: Mapping[str, Floats]
    """The null distribution: each order-dependent value in each shuffle."""
    frequency_law: PowerLaw | None
    estimated: bool
    """Whether L comes from sampled sources, in the text or in a shuffle."""

    def __getitem__(self, key: str) -> Measurement:
        raw = self.raw[key]
        known = defined(raw) if isinstance(raw, float) else raw
        if key not in self.shuffled:
            return Measurement(known)
        null = self.shuffled[key]
        mean = null.mean()
        sd = (null - null[0]).std(ddof=1) if len(null) > 1 else np.nan
        x = ratio(raw, mean)
        epsilon = abs(x) * ratio(sd, abs(mean))
        return Measurement(
            raw=known,
            shuffled_mean=defined(mean),
            shuffled_sd=defined(sd),
            X=defined(x),
            epsilon=defined(epsilon),
            D=defined(ratio(abs(x - 1), epsilon)),
            estimated=self.estimated and key == "L",
        )

    @property
    def measurements(self) -> dict[str, Measurement]:
        return {key: self[key] for key in MEASUREMENTS}

    def value(self, key: str) -> float:
        """Return what Amancio et al. compare between texts: X, or the raw value where order cannot matter."""
        return float(ratio(self.raw[key], self.shuffled[key].mean() if key in self.shuffled else 1))


@dataclass(frozen=True)
class _Ordering:
    """What one order of the words gives."""

    values: dict[str, float]
    columns: WordColumns
    estimated: bool


def measure(
    text: Text,
    *,
    shuffles: int = RunOptions.shuffles,
    seed: int = RunOptions.seed,
    null: str = RunOptions.null,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Measured:
    """The 29 measurements of Amancio et al. (2013), for a text and for shuffled copies of it.

    They describe the words' counts, their spacing, and the network that links adjacent words.

    Parameters
    ----------
    text : Text
    shuffles : int
        How many shuffled copies to compare with.
    seed : int
        The seed of every random choice.
    null : {"text", "section", "page", "line"}
        Words are shuffled only within these units.
    jobs : int, optional
        Cores to use, all by default. It changes no result.
    progress : Progress, optional
        Is told each stage, and can cancel the work.

    Returns
    -------
    Measured

    Examples
    --------
    >>> import voytui
    >>> measured = voytui.measure(voytui.Text.from_words("a b a c a b b".split()))
    >>> measured["B"].raw, measured["d"].raw
    (1, 2)
    """
    RunOptions(shuffles=shuffles, seed=seed, null=null, jobs=jobs)
    reuse_freed_memory()
    watching = progress or Progress()
    frequent = np.argsort(-text.counts, kind="stable")[:FREQUENT_WORDS]
    units = units_of(text, null)

    def measure_copy(number: int) -> _Ordering:
        watching.check()
        ids = shuffled(text.ids, units, seed, number) if number else text.ids
        ordering = _measure_ordering(ids, text.counts, frequent, watching)
        return _Ordering(ordering.values, {}, ordering.estimated) if number else ordering

    watching.report("Measuring the text", 0, shuffles + 1)
    # Each thread holds a network, so a large text on many cores would fill the memory.
    each_takes = _BYTES_PER_TOKEN * len(text) + _BYTES_PER_TYPE * text.types
    jobs = min(core_count(jobs), max(1, _MEMORY // each_takes))
    orderings = []
    # The first fit imports scipy, which takes half as long as the orderings do.
    with alongside(partial(fit_power_law, text.counts), jobs) as fitting:
        for done, ordering in enumerate(in_threads(measure_copy, range(shuffles + 1), jobs), 1):
            orderings.append(ordering)
            watching.report(f"Shuffle {min(done, shuffles)} of {shuffles}", done, shuffles + 1)
    real, *copies = orderings
    law = fitting.result()
    return Measured(
        text,
        shuffles,
        seed,
        null,
        words=WordTable(text, real.columns, real.estimated),
        raw={"M": text.types, "gamma_N": law.exponent if law else np.nan, **real.values},
        shuffled={key: np.array([copy.values[key] for copy in copies], float) for key in real.values},
        frequency_law=law,
        estimated=any(ordering.estimated for ordering in orderings),
    )


def _measure_ordering(ids: Ints, counts: Ints, frequent: Ints, progress: Progress) -> _Ordering:
    network = build_network(ids, len(counts))
    clustering, census = triads(network, progress)
    paths = shortest_paths(network, ids, frequent, progress)
    degree = network.degree[network.node_of]
    repeats = np.bincount(ids[1:][ids[1:] == ids[:-1]], minlength=len(counts))
    selectivity = ratio(2 * counts, degree + (repeats > 0))
    columns: WordColumns = {
        "intermittency": intermittency(ids, counts),
        "selectivity": selectivity,
        "degree": degree,
        "clustering": clustering,
        "path_length": paths.by_word,
        "repeats": repeats,
    }
    selective = selectivity[selectivity > 1]
    values = {
        **{key: _mean(columns[column]) for key, column in WORD_MEANS.items()},
        **{f"{key}*": _mean(columns[column][frequent]) for key, column in WORD_MEANS.items()},
        **{key: census[motif.census] for key, motif in MOTIFS.items()},
        "L*": paths.frequent_mean,
        "d": paths.diameter,
        "r": assortativity(network),
        "B": int(repeats.sum()),
        "B_types": int(np.count_nonzero(repeats)),
        "gamma_s": 1 + float(ratio(len(selective), np.log(selective).sum())),
        "nu0": float((clustering == 0).mean()),
        "nu1": float((clustering == 1).mean()),
    }
    return _Ordering(values, columns, paths.estimated)


def _mean(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan
