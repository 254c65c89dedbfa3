"""The word-adjacency network."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Ints, ratio, run_starts, stable_order

OUT = 1
IN = 2
MUTUAL = 3


@dataclass(frozen=True)
class Network:
    """Each link is listed from both ends, in compressed sparse rows.

    Nodes are numbered by falling degree, and each node's neighbours are sorted. `node_of` turns an
    array by node into one by word id: `degree[node_of]`.
    """

    node_of: Ints
    degree: Ints
    starts: Ints
    owners: Ints
    neighbours: Ints
    kinds: Ints
    """`OUT`, `IN` or `MUTUAL`, as the owner sees the link."""

    def __len__(self) -> int:
        return len(self.degree)


def build_network(ids: Ints, types: int) -> Network:
    """Return the network with an arc a→b if a is ever directly before b; no self-loops and no weights."""
    bits = types.bit_length()
    mask = (1 << bits) - 1
    word: Ints = ids.astype(np.int32 if bits < 15 else np.int64, copy=False)
    before = word[:-1]
    after = word[1:]
    arcs = (np.minimum(before, after) << bits | np.maximum(before, after)) << 1 | (before > after)
    arcs = np.sort(arcs[before != after])
    first = run_starts(arcs >> 1)
    last = np.append(first[1:], len(arcs))[: len(first)] - 1
    links = arcs[first]
    kinds = ((links & 1) + 1) | ((arcs[last] & 1) + 1)
    low = links >> (bits + 1)
    high = links >> 1 & mask

    degree = np.bincount(low, minlength=types) + np.bincount(high, minlength=types)
    order = stable_order(degree.max() - degree)
    node_of = np.empty(types, word.dtype)
    node_of[order] = np.arange(types)
    low = node_of[low]
    high = node_of[high]
    del arcs, first, last, links
    reversed_kinds = kinds >> 1 | (kinds & 1) << 1
    entries = np.sort(
        np.concatenate([(low << bits | high) << 2 | kinds, (high << bits | low) << 2 | reversed_kinds])
    )
    degree = degree[order]
    return Network(
        node_of=node_of.astype(np.intp),
        degree=degree,
        starts=np.cumsum(degree) - degree,
        owners=(entries >> (bits + 2)).astype(np.intp),
        neighbours=(entries >> 2 & mask).astype(np.intp),
        kinds=(entries & 3).astype(np.int8),
    )


def assortativity(network: Network) -> float:
    """Return Pearson's correlation of the degrees at the two ends of a link (Newman 2002)."""
    degree = network.degree
    offset = degree - ratio((degree * degree).sum(), degree.sum())
    around = np.bincount(network.owners, offset[network.neighbours], len(network))
    return float(ratio((offset * around).sum(), (degree * offset * offset).sum()))
