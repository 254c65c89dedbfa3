"""Networks of adjacent or of similar words: for networkx, and as GraphML or GEXF for Gephi and the like."""

import html
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Ints
from voytui.display import printable
from voytui.engine.alphabet import Alphabet
from voytui.engine.similar_words import similar_network
from voytui.engine.words import COLUMNS, WordTable
from voytui.text.model import Text

if TYPE_CHECKING:
    import networkx

_AT_ONCE = 50_000


def to_networkx(text: Text) -> "networkx.DiGraph[str]":
    """The directed word network of a text.

    It has an arc a→b if the word a is ever directly before another word b. The measurements take it
    without weights and, but for the motifs, without direction.

    Parameters
    ----------
    text : Text

    Returns
    -------
    networkx.DiGraph
        A node for each word. Nodes and arcs have a `count` of their occurrences.

    Examples
    --------
    >>> import voytui
    >>> graph = voytui.to_networkx(voytui.Text.from_words("a b a b c c".split()))
    >>> list(graph.edges(data="count"))
    [('a', 'b', 2), ('b', 'a', 1), ('b', 'c', 1)]
    """
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph(name=text.name)
    counted = zip(text.vocabulary, text.counts.tolist(), strict=True)
    graph.add_nodes_from((word, {"count": count}) for word, count in counted)
    before, after, counts = _arcs(text)
    arcs = zip(text.spelt(before), text.spelt(after), counts.tolist(), strict=True)
    graph.add_weighted_edges_from(arcs, weight="count")
    return graph


def _arcs(text: Text) -> tuple[Ints, Ints, Ints]:
    """The word before, the word after, and how often."""
    pairs = text.ids[:-1].astype(np.int64) * text.types + text.ids[1:]
    arcs, counts = np.unique(pairs[text.ids[:-1] != text.ids[1:]], return_counts=True)
    return arcs // text.types, arcs % text.types, counts


def _similar_pairs(text: Text) -> tuple[Ints, Ints, Ints]:
    """Each two words that are one edit apart, with a count of 1."""
    first, second = similar_network(Alphabet.of(text)).nonzero()
    once = first < second
    return first[once], second[once], np.ones(np.count_nonzero(once), int)


@dataclass(frozen=True)
class _Dialect:
    """A format's pieces. At a million words networkx takes 13 to 36 times as long, and up to 700 MB more."""

    opening: str
    declaration: str
    node: str
    value: str
    node_end: str
    between: str
    arc: str
    closing: str


_DIALECTS = {
    "graphml": _Dialect(
        opening='<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n{declarations}'
        '<key id="label" for="node" attr.name="label" attr.type="string"/>\n'
        '<key id="times" for="edge" attr.name="count" attr.type="long"/>\n'
        '<graph edgedefault="{direction}">\n',
        declaration='<key id="{name}" for="node" attr.name="{name}" attr.type="{kind}"/>\n',
        node='<node id="{0}"><data key="label">{0}</data>',
        value='<data key="{name}">{value}</data>',
        node_end="</node>\n",
        between="",
        arc='<edge source="{1}" target="{2}"><data key="times">{3}</data></edge>\n',
        closing="</graph>\n</graphml>\n",
    ),
    "gexf": _Dialect(
        opening='<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
        '<graph defaultedgetype="{direction}" mode="static">\n'
        '<attributes class="edge" mode="static">\n'
        '<attribute id="times" title="count" type="long"/></attributes>\n'
        '<attributes class="node" mode="static">\n{declarations}</attributes>\n<nodes>\n',
        declaration='<attribute id="{name}" title="{name}" type="{kind}"/>\n',
        node='<node id="{0}" label="{0}"><attvalues>',
        value='<attvalue for="{name}" value="{value}"/>',
        node_end="</attvalues></node>\n",
        between="</nodes>\n<edges>\n",
        arc='<edge id="{0}" source="{1}" target="{2}"><attvalues><attvalue for="times" value="{3}"/>'
        "</attvalues></edge>\n",
        closing="</edges>\n</graph>\n</gexf>\n",
    ),
}
_KINDS = {"b": "boolean", "i": "long", "f": "double"}


def to_network(words: WordTable, format: str, similar: bool = False) -> Iterator[bytes]:
    """The file, in pieces. Nodes carry the word measures that are defined, and links their `count`.

    A link runs from a word to the next; or, if `similar`, it joins two words that are one edit apart.
    """
    before, after, counts = _similar_pairs(words.text) if similar else _arcs(words.text)
    dialect = _DIALECTS[format]
    measures = {name: words[name] for name in COLUMNS}
    if words.estimated:
        measures["path_length_estimated"] = np.ones(len(words), bool)
    declarations = "".join(
        dialect.declaration.format(name=name, kind=_KINDS[values.dtype.kind])
        for name, values in measures.items()
    )
    yield b'<?xml version="1.0" encoding="utf-8"?>\n'
    direction = "undirected" if similar else "directed"
    yield dialect.opening.format(declarations=declarations, direction=direction).encode()
    names = _names(words.text.vocabulary)
    for start in range(0, len(names), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        values = [_elements(dialect, name, each[part]) for name, each in measures.items()]
        ends = [dialect.node_end] * len(names[part])
        nodes = zip(map(dialect.node.format, names[part]), *values, ends, strict=True)
        yield "".join(chain.from_iterable(nodes)).encode()
    yield dialect.between.encode()
    for start in range(0, len(counts), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        numbers = range(len(counts))[part]
        arcs = map(
            dialect.arc.format, numbers, names[before[part]], names[after[part]], counts[part].tolist()
        )
        yield "".join(arcs).encode()
    yield dialect.closing.encode()


def _names(vocabulary: Sequence[str]) -> NDArray[np.object_]:
    """Two words may differ only in characters that XML cannot hold, so such a word gets its number."""
    names = (
        word if (shown := printable(word)) == word else f"{shown} {number}"
        for number, word in enumerate(vocabulary)
    )
    return np.array(list(map(html.escape, names)), object)


def _elements(dialect: _Dialect, name: str, values: NDArray[Any]) -> list[str]:
    """Most words share their values, so each distinct one is written once. An undefined one is left out."""
    distinct, which = np.unique(values, return_inverse=True)
    written = [
        dialect.value.format(name=name, value=str(value).lower()) if value == value else ""
        for value in distinct.tolist()
    ]
    return list(np.array(written, object)[which])
