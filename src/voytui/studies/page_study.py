"""`study_pages`: where a text changes, and which of its pages are alike."""

from dataclasses import dataclass, field, replace

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.engine.alphabet import Alphabet
from voytui.engine.binding import Bifolios, Binding, bifolio_test, binding_score
from voytui.engine.change_points import FEWEST_BLOCKS, Drift, change_points
from voytui.engine.keyness import Mark, marks_of
from voytui.engine.page_clusters import cluster_pages
from voytui.engine.page_features import PairFeatures
from voytui.engine.pages import Pages, block_starts, departures, page_starts, pages_of
from voytui.errors import VoytuiError
from voytui.options import RunOptions
from voytui.serialise import UNREPORTED
from voytui.studies.images import page_images
from voytui.studies.page_labels import (
    Agreement,
    Section,
    Topics,
    agreement,
    page_labels,
    section_tokens,
    sections,
    topics,
)
from voytui.studies.records import RunRecord, TextRecord, seeded_record, text_record
from voytui.studies.study import Study
from voytui.text.model import Text
from voytui.verdicts.wording import plural

MOST_CLUSTERS = 50
MOST_PAIRED_PAGES = 2000
"""Past this, a table of every two pages has over four million cells."""
WORD_EDGE = "·"
_MARKS = 10
_MAP_CELLS = 240
_NO_CLUSTER = -1


@dataclass(frozen=True)
class Page:
    page: str
    """Its name, or a block's number."""
    start: int
    """The place of its first word in the text, from 0."""
    words: int
    cluster: int | None
    """From 1, in order of first occurrence. None if the page is too short."""
    labels: dict[str, str]
    """Whichever of `currier`, `hand`, `quire`, `bifolio` and `section` the file gives it."""


@dataclass(frozen=True)
class Change:
    word: int
    """The number of words before it."""
    page: str
    place: str
    """A locus, or a line number."""
    size: float
    """The share of glyph pairs by which the two sides differ."""
    clarity: float
    """About the share of blocks that show on which side they stand."""


@dataclass(frozen=True)
class Cluster:
    cluster: int
    pages: int
    words: int
    marks: list[Mark]
    """The words that it uses more than the rest of the text does."""
    pairs: list[Mark]
    """Likewise the pairs of glyphs, with `WORD_EDGE` for a word's start or end."""


@dataclass(frozen=True)
class Split:
    """One of the cuts that made the clusters."""

    pages: int
    separation: float
    p: float
    stands: bool
    """False for a cut that was made only because so many clusters were asked for."""


@dataclass(frozen=True, eq=False)
class PageMap:
    rows: Ints
    """For each cell, the place in `pages` of the first page that it holds."""
    similarity: Floats
    vectors: Floats
    """The `departures` of each page that has a cluster. Empty past `MOST_PAIRED_PAGES`."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PageStudy(Study):
    """What `study_pages` finds. Each field but `map` and `images` is a key of the JSON."""

    run: RunRecord
    text: TextRecord
    unit: str
    """`page`, or `block` for a text that has no pages."""
    has_words: bool
    least_words: int
    clusters_asked: int | None
    pages: list[Page]
    changes: list[Change]
    changes_sought: bool
    """False for a text too short to show any."""
    drift: Drift | None
    clusters: list[Cluster]
    splits: list[Split]
    agreements: list[Agreement]
    """How the clusters fall among each kind of label, which had no part in finding them."""
    sections: list[Section]
    """The keywords of each section that the file names, or else of each stretch between changes."""
    topics: Topics | None
    """An analysis leaves this to `study_pages`."""
    images: dict[str, str] = field(default_factory=dict, metadata=UNREPORTED)
    bifolios: Bifolios | None
    binding: Binding | None
    """None unless `pages` put the pages in another order than the file's."""
    map: PageMap = field(metadata=UNREPORTED)


def study_pages(text: Text, *, clusters: int | None = None, seed: int = RunOptions.seed) -> PageStudy:
    """Group a text's pages by their spelling and find where it changes, without using any label.

    It also tests its bifolios, scores the order that `pages` gave it, and finds its topics.

    Parameters
    ----------
    text : Text
        One without pages is cut into blocks.
    clusters : int, optional
        How many groups to make. By default, as many as stand clearly apart, which may be one.
    seed : int
        Of the draws that clusters and changes are tested against.

    Returns
    -------
    PageStudy

    Examples
    --------
    >>> import voytui
    >>> words = voytui.load(voytui.sample_path("shuffled")).words
    >>> text = voytui.Text.from_words(words[:3000] + [word[::-1] for word in words[3000:6000]])
    >>> found = voytui.study_pages(text)
    >>> len(found.clusters), [round(change.word, -1) for change in found.changes]
    (2, [3000])
    """
    return page_study(Alphabet.of(text), RunOptions(seed=seed).seed, clusters, in_full=True)


def page_study(
    alphabet: Alphabet, seed: int, clusters: int | None = None, in_full: bool = False
) -> PageStudy:
    """As `study_pages`. Topics come only `in_full`, as an analysis need not wait for them."""
    text = alphabet.text
    pages = pages_of(text, alphabet.has_words)
    unit = "block" if pages.are_blocks else "page"
    judged = np.flatnonzero(pages.sizes >= pages.least)
    _check_clusters(clusters, len(judged), unit)
    features = PairFeatures.of(alphabet)
    counts = features.counts(pages.starts, judged)
    cluster_of = np.full(len(pages.starts), _NO_CLUSTER)
    cluster_of[judged], cuts = cluster_pages(counts, clusters, seed)
    changes, drift = _changes(alphabet, features, pages, counts, seed)
    labels = page_labels(text, pages.starts)
    page_map = _map(counts, judged)
    parts = section_tokens(text, [change.word for change in changes])
    bifolios = binding = None
    if "bifolio" in labels:
        names = [pages.names[row] for row in judged]
        bifolios = bifolio_test(names, [labels["bifolio"][row] for row in judged], counts)
    if "file_row" in text.lines and len(page_map.vectors):
        binding = binding_score(page_map.vectors, text.column("file_row")[pages.starts[judged]], seed)
    # Any label as fine as a bifolio agrees with the clusters, and would only crowd the map.
    broad = [kind for kind in labels if kind != "bifolio"]
    return PageStudy(
        sources=text.sources,
        run=seeded_record(text, seed),
        text=text_record(text),
        unit=unit,
        has_words=alphabet.has_words,
        least_words=pages.least,
        clusters_asked=clusters,
        pages=_listed(pages, cluster_of, labels),
        changes=changes,
        changes_sought=len(block_starts(len(text), text.has_words)) >= FEWEST_BLOCKS,
        clusters=_clusters(alphabet, features, pages, cluster_of, counts),
        splits=[Split(len(cut.pages), cut.separation, cut.p, cut.stands) for cut in cuts],
        agreements=[found for kind in broad if (found := agreement(kind, labels[kind], cluster_of))],
        drift=drift,
        sections=sections(text, parts),
        topics=topics(text, parts) if in_full else None,
        bifolios=bifolios,
        binding=binding,
        map=page_map,
        images=page_images(text) if in_full else {},
    )


def with_similarity_of(whole: PageStudy, part: PageStudy) -> PageStudy:
    """Return the study of some pages, as alike as they are in the whole. By themselves, two are opposites."""
    if part.unit != "page" or not len(whole.map.vectors):
        return part
    placed = [page.page for page in whole.pages if page.cluster]
    rows = [placed.index(page.page) for page in part.pages if page.cluster]
    return replace(part, map=replace(part.map, vectors=whole.map.vectors[rows]))


def _check_clusters(clusters: int | None, judged: int, unit: str) -> None:
    if clusters is None:
        return
    if not hasattr(clusters, "__index__") or not 1 <= clusters <= MOST_CLUSTERS:
        raise VoytuiError(
            f"--clusters cannot be {clusters!r}: give a whole number from 1 to {MOST_CLUSTERS}."
        )
    if clusters > max(judged, 1):
        raise VoytuiError(
            f"The text has {plural(judged, unit)} long enough to judge, too few for {clusters} clusters. "
            "Ask for fewer, or leave --clusters out."
        )


def _listed(pages: Pages, cluster_of: Ints, labels: dict[str, list[str]]) -> list[Page]:
    rows = zip(pages.names, pages.starts.tolist(), pages.sizes.tolist(), cluster_of.tolist(), strict=True)
    return [
        Page(
            name,
            start,
            size,
            None if cluster == _NO_CLUSTER else cluster + 1,
            {kind: values[row] for kind, values in labels.items() if values[row]},
        )
        for row, (name, start, size, cluster) in enumerate(rows)
    ]


def _changes(
    alphabet: Alphabet, features: PairFeatures, pages: Pages, counts: Floats, seed: int
) -> tuple[list[Change], Drift | None]:
    text = alphabet.text
    blocks = block_starts(len(text), alphabet.has_words)
    if not pages.are_blocks:
        counts = features.counts(blocks, np.arange(len(blocks)))
    points, drift = change_points(features, blocks, counts, page_starts(text), seed)
    changes = [
        Change(
            point.position,
            pages.names[pages.starts.searchsorted(point.position, "right") - 1],
            text.place(point.position),
            point.distance,
            point.clarity,
        )
        for point in points
    ]
    return changes, drift


def _clusters(
    alphabet: Alphabet, features: PairFeatures, pages: Pages, cluster_of: Ints, counts: Floats
) -> list[Cluster]:
    text = alphabet.text
    by_token = np.repeat(cluster_of, pages.sizes)
    by_row = cluster_of[cluster_of != _NO_CLUSTER]
    all_pairs = counts.sum(axis=0, dtype=float).astype(int)
    joiner = "" if alphabet.has_words else " "
    pair_names = [joiner.join(glyph or WORD_EDGE for glyph in pair) for pair in features.pairs]
    named = np.array([alphabet.has_words or None not in pair for pair in features.pairs] + [False])
    found = []
    for number in range(cluster_of.max() + 1):
        words = np.bincount(text.ids[by_token == number], minlength=text.types)
        pairs = counts[by_row == number].sum(axis=0, dtype=float).astype(int)
        found.append(
            Cluster(
                number + 1,
                int(np.count_nonzero(by_row == number)),
                int(words.sum()),
                marks_of(text.vocabulary, words, text.counts, len(text), text.readable, _MARKS),
                marks_of(pair_names, pairs, all_pairs, int(all_pairs.sum()), named, _MARKS),
            )
        )
    return found


def _map(counts: Floats, judged: Ints) -> PageMap:
    """Past `_MAP_CELLS` pages, a cell holds several. Two cells would only ever be each other's opposites."""
    firsts = np.arange(0, len(judged), max(1, -(-len(judged) // _MAP_CELLS)))
    if len(firsts) <= 2:
        return PageMap(judged[:0], np.zeros((0, 0)), counts[:0])
    cells = departures(np.add.reduceat(counts, firsts))
    vectors = cells
    if len(cells) < len(judged):
        vectors = departures(counts) if len(judged) <= MOST_PAIRED_PAGES else cells[:0]
    return PageMap(judged[firsts], cells @ cells.T, vectors)
