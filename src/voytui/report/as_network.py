"""The directed word network as GraphML or GEXF, for Gephi, Cytoscape and the like."""

import io

import networkx as nx
import numpy as np

from voytui.display import printable
from voytui.engine.words import WordTable


def to_network(words: WordTable, format: str) -> bytes:
    """Nodes carry the word measures that are defined; arcs carry `count`, which no measurement uses."""
    text = words.text
    graph: nx.DiGraph[str] = nx.DiGraph()
    # Two words may differ only in characters that XML cannot hold.
    names = [
        word if printable(word) == word else f"{printable(word)} {number}"
        for number, word in enumerate(text.vocabulary)
    ]
    estimated = {"path_length_estimated": True} if words.estimated else {}
    for name, row in zip(names, words.rows(np.arange(text.types)), strict=True):
        measures = {key: value for key, value in row.items() if value is not None and key != "word"}
        graph.add_node(name, label=name, **measures, **estimated)
    arcs, counts = np.unique(text.ids[:-1].astype(np.int64) * text.types + text.ids[1:], return_counts=True)
    for arc, count in zip(arcs.tolist(), counts.tolist(), strict=True):
        before, after = divmod(arc, text.types)
        if before != after:
            graph.add_edge(names[before], names[after], count=count)
    content = io.BytesIO()
    (nx.write_gexf if format == "gexf" else nx.write_graphml)(graph, content)
    return content.getvalue()
