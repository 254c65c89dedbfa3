"""The word statistics that the naturalness verdict rests on. Spelling has no part in any of them."""

from itertools import pairwise

import numpy as np

from voytui.arrays import Floats, Ints, stable_order
from voytui.engine.neighbours import CLASSES, Neighbours, dealt, dependence, recurrences
from voytui.reference.profile import Profile
from voytui.text.model import Text

_TOP_RANKS = (3, 10, 50)
_GAP_EDGES = (3, 9, 30, 100, 300, 1000)
_GAP_BANDS = [f"{low} to {high}" for low, high in pairwise(_GAP_EDGES)]
_COMMON_BANDS = 4

# The models take exactly these. Each name is of something that a higher value means more of.
FEATURES = {
    "vocabulary": "type-token ratio",
    "hapax": "share of hapax legomena (words used once)",
    "twice": "share of dis legomena (words used twice)",
    "top1": "share of the commonest word",
    **{f"top{rank}": f"share of the {rank} commonest words" for rank in _TOP_RANKS},
    "pair_share": "share of word pairs that recur",
    "run3": "share of three-word runs that recur",
    "run4": "share of four-word runs that recur",
    "run6": "share of six-word runs that recur",
    "beyond2": "recurrence of three-word phrases, beyond what pairs explain",
    "beyond3": "recurrence of four-word phrases, beyond what triples explain",
    "pairs": "recurrence of bigrams (word pairs)",
    "rare_pairs": "recurrence of rarer words' bigrams (pairs)",
    "triples": "recurrence of trigrams (three-word phrases)",
    "frames": "recurrence of skip-grams (a _ b)",
    "wide_frames": "recurrence of skip-grams (a _ _ b)",
    "both_ways": "number of pairs found in both orders",
    "reversible": "share of recurring pairs that are found in both orders",
    "doubled": "number of doubled words, beyond local shuffles'",
    "echoed": "tendency of words to return after one other",
    "choice": "association of common words with their neighbours",
    "choice_apart": "association of common words with the next but one",
    "direction": "preference of common words for one order",
    "direction_apart": "preference for one order, two words apart",
    "common_together": "tendency of the commonest words to stand together",
    "alike1": "likeness in frequency of neighbouring words",
    "alike2": "likeness in frequency of words two apart",
    "alike3": "likeness in frequency of words three apart",
    "triangles": "tendency of a common word's neighbours to be neighbours",
    **{f"rare_gap{n}": f"return of rarer words after {band} words" for n, band in enumerate(_GAP_BANDS)},
    **{
        f"common_gap{n}": f"return of common words after {band} words"
        for n, band in enumerate(_GAP_BANDS[:_COMMON_BANDS])
    },
    "drift_short": "change in common words from sentence to sentence",
    "drift_middle": "change in common words from page to page",
    "drift_long": "change in common words along the whole text",
    "pairs_near": "share of recurring pairs that recur soon",
    "pair_gap": "distance between a pair's occurrences",
    "twice_gap": "distance between the occurrences of words used twice",
    "few_gap": "distance between the occurrences of words used a few times",
    "new_late": "share of once-only words that come late",
}

_BLOCK = 10
"""Words shuffled together: about a line, which loses its grammar and keeps its topic."""
_SHUFFLED_WORDS = 24_000
"""Short texts get more shuffles than long ones, to about so many words in all."""
_FEWEST_SHUFFLES = 2
_MOST_SHUFFLES = 8
_PADDING = 3
"""Added to counts, so that a few chance events do not make a large ratio."""
_COMMON_SHARE = 1 / 250
_NEAR_SHARE = 1 / 20
_FEW = 8
"""A word with three uses or more, but under so many, counts as rare when its gaps are measured."""
_HUBS = 60
_SENTENCE = 25
_PAGE = 100
_PARTS = 8
# Scales at which arcsinh turns from linear to logarithmic.
_LIKENESS_UNIT = 0.05
_LOG_RATIO_UNIT = 0.25


def features_of(text: Text, seed: int = 0) -> Profile:
    """Return each of `FEATURES`, for a text of some thousands of words. Most are set against shuffles."""
    random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(0, 2)))
    words = Neighbours(text.ids, random)
    shuffles = int(np.clip(_SHUFFLED_WORDS // len(text), _FEWEST_SHUFFLES, _MOST_SHUFFLES))
    found = {
        **_frequencies(words.counts),
        **_against_local_shuffles(words, shuffles, random),
        **_phrases(words.ranks, shuffles, random),
        **_against_whole_shuffles(words, shuffles, random),
        **_distances(words),
    }
    return {key: float(found[key]) for key in FEATURES}


def _frequencies(counts: Ints) -> Profile:
    tokens = counts.sum()
    return {
        "vocabulary": np.log(len(counts) / tokens),
        "hapax": (counts == 1).mean(),
        "twice": (counts == 2).mean(),
        **{f"top{rank}": np.log(counts[:rank].sum() / tokens) for rank in (1, *_TOP_RANKS)},
    }


def _surprise(count: float, expected: float) -> float:
    """About the number of standard deviations, for a count; large values are drawn in."""
    return float(np.arcsinh((count - expected) / np.sqrt(expected + _PADDING)))


def _against_local_shuffles(words: Neighbours, shuffles: int, random: np.random.Generator) -> Profile:
    """Shuffles within short blocks keep the topics, so what differs from them is grammar."""
    places = np.arange(len(words.ranks))
    orders = [dealt(words.ranks, (places + 3 * n) // _BLOCK, random) for n in range(shuffles)]
    own = words.tallies(words.ranks)
    others = [words.tallies(order) for order in orders]
    expected = {key: sum(each[key] for each in others) / shuffles for key in own}
    found = {key: _surprise(own[key], expected[key]) for key in own}
    for lag in (1, 2, 3):
        by_chance = np.mean([words.likeness(order, lag) for order in orders])
        found[f"alike{lag}"] = np.arcsinh((words.likeness(words.ranks, lag) - by_chance) / _LIKENESS_UNIT)

    def reversible(tallies: Profile) -> float:
        return float(np.log((tallies["both_ways"] + _PADDING) / (tallies["pairs"] + 2 * _PADDING)))

    found["reversible"] = reversible(own) - reversible(expected)
    found["pair_share"] = np.sqrt(own["pairs"] / len(places))
    return found


def _phrases(ranks: Ints, shuffles: int, random: np.random.Generator) -> Profile:
    """Dealing what follows each run among that run's occurrences keeps short phrases and breaks longer."""
    tokens = len(ranks)
    found = {}
    runs = ranks
    for inner in (1, 2):
        middle = np.roll(runs, -1)
        order = stable_order(middle)
        openings = (middle * tokens + ranks)[order] * tokens
        last = np.roll(ranks, -inner - 1)[order]
        recurring = recurrences(openings + last)
        by_chance = [recurrences(openings + dealt(last, middle[order], random)) for _ in range(shuffles)]
        found[f"beyond{inner + 1}"] = _surprise(recurring, sum(by_chance) / shuffles)
        found[f"run{inner + 2}"] = np.log((recurring + _PADDING) / tokens)
        runs = np.unique(runs * tokens + np.roll(ranks, -inner), return_inverse=True)[1]
    found["run6"] = np.log((recurrences(runs * tokens + np.roll(runs, -3)) + _PADDING) / tokens)
    return found


def _against_whole_shuffles(words: Neighbours, shuffles: int, random: np.random.Generator) -> Profile:
    own = _spread(words, words.ranks)
    others = [_spread(words, random.permutation(words.ranks)) for _ in range(shuffles)]
    return {
        key: np.arcsinh(np.log(own[key] * shuffles / sum(each[key] for each in others)) / _LOG_RATIO_UNIT)
        for key in own
    }


def _spread(words: Neighbours, ranks: Ints) -> Profile:
    """Positive statistics of how words are spread along this order of the text."""
    gaps, of_word = _gaps(ranks)
    bands = np.searchsorted(_GAP_EDGES, gaps, "right")
    is_common = words.counts[of_word] >= _COMMON_SHARE * len(ranks)
    found = {"triangles": _transitivity(ranks)}
    for name, chosen in (("rare", ~is_common), ("common", is_common)):
        counts = np.bincount(bands[chosen], minlength=len(_GAP_EDGES) + 1)[1:-1]
        found |= {f"{name}_gap{band}": count + _PADDING for band, count in enumerate(counts.tolist())}
    classes = words.class_of[ranks]
    for name, size in (("short", _SENTENCE), ("middle", _PAGE), ("long", len(ranks) // _PARTS)):
        blocks = len(ranks) // size
        cells = np.arange(blocks).repeat(size) * CLASSES + classes[: blocks * size]
        table = np.bincount(cells, minlength=blocks * CLASSES).reshape(blocks, CLASSES)
        found[f"drift_{name}"] = dependence(table) + 1
    return found


def _gaps(keys: Ints) -> tuple[Ints, Ints]:
    """The distance from each recurrence back to the last occurrence, and its key."""
    places = stable_order(keys)
    ordered = keys[places]
    again = ordered[1:] == ordered[:-1]
    return np.diff(places)[again], ordered[1:][again]


def _transitivity(ranks: Ints) -> float:
    """Of the network among the commonest words."""
    nodes = np.minimum(ranks, _HUBS)
    arcs = np.zeros((_HUBS + 1, _HUBS + 1), np.float32)
    arcs[nodes[:-1], nodes[1:]] = 1
    links = np.maximum(arcs, arcs.T)[:_HUBS, :_HUBS]
    np.fill_diagonal(links, 0)
    degrees = links.sum(axis=1)
    return float(((links @ links * links).sum() + _PADDING) / (degrees @ (degrees - 1) + 3 * _PADDING))


def _distances(words: Neighbours) -> Profile:
    ranks = words.ranks
    tokens = len(ranks)
    pair_gaps, _ = _gaps(ranks[:-1] * len(words.counts) + ranks[1:])
    gaps, of_word = _gaps(ranks)
    counts = words.counts[of_word]
    few = (counts > 2) & (counts < _FEW)
    is_once = words.counts[ranks] == 1
    late_excess = 2 * int(is_once[tokens // 2 :].sum()) - int(is_once.sum())
    near = np.count_nonzero(pair_gaps < _NEAR_SHARE * tokens)
    return {
        "pairs_near": np.log((near + 1) / (len(pair_gaps) + 3 * _PADDING)),
        "pair_gap": _mean_log(pair_gaps / tokens),
        "twice_gap": _mean_log(gaps[counts == 2] / tokens),
        "few_gap": _mean_log(gaps[few] * counts[few] / tokens),
        "new_late": late_excess / (is_once.sum() + _PADDING),
    }


def _mean_log(values: Floats) -> float:
    return float(np.log(values).sum() / (len(values) + _PADDING))
