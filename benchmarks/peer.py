"""The work of `voytui.measure`, done with igraph and NetworKit, each where it is the faster."""

import igraph
import networkit
import numpy as np

from voytui.engine.catalogue import MOTIFS
from voytui.engine.intermittency import intermittency


def measure_ordering(ids: np.ndarray) -> dict[str, float]:
    """One process runs this for each order of the words. Intermittency is our own, as neither has it."""
    networkit.setNumberOfThreads(1)
    counts = np.bincount(ids)
    frequent = np.argsort(-counts, kind="stable")[:50]
    repeated = ids[1:] == ids[:-1]
    directed = igraph.Graph(
        len(counts), np.column_stack([ids[:-1], ids[1:]])[~repeated].tolist(), directed=True
    )
    directed.simplify()
    undirected = directed.as_undirected()
    graph = networkit.Graph(len(counts))
    graph.addEdges(tuple(np.array(undirected.get_edgelist()).T.copy()))
    closeness = networkit.centrality.Closeness(graph, True, networkit.centrality.ClosenessVariant.STANDARD)
    degree = np.array(undirected.degree())
    selectivity = 2 * counts / (degree + (np.bincount(ids[1:][repeated], minlength=len(counts)) > 0))
    by_word = {
        "L": 1 / np.array(closeness.run().scores()),
        "C": np.array(undirected.transitivity_local_undirected(mode="zero")),
        "I": intermittency(ids, counts),
        "k": degree,
        "s": selectivity,
    }
    census = directed.triad_census()
    return {
        **{key: float(np.nanmean(values)) for key, values in by_word.items()},
        **{f"{key}*": float(np.nanmean(values[frequent])) for key, values in by_word.items()},
        **{key: census[motif.census] for key, motif in MOTIFS.items()},
        "r": undirected.assortativity_degree(directed=False),
        "d": networkit.distance.Diameter(graph, algo=networkit.distance.DiameterAlgo.EXACT)
        .run()
        .getDiameter()[0],
        "B": int(repeated.sum()),
        "gamma_s": 1 + (selectivity > 1).sum() / np.log(selectivity[selectivity > 1]).sum(),
    }
