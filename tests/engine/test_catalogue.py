import networkx as nx
import pytest

from voytui.engine.catalogue import MEASUREMENTS, MOTIFS


@pytest.mark.parametrize("motif", MOTIFS.values(), ids=list(MOTIFS))
def test_each_motif_is_drawn_as_networkx_names_it(motif):
    graph = nx.DiGraph()
    for start in range(0, len(motif.shape) - 1, 2):
        one, arrow, other = motif.shape[start : start + 3]
        graph.add_edges_from(
            {"→": [(one, other)], "←": [(other, one)], "↔": [(one, other), (other, one)]}[arrow]
        )
    assert nx.triad_type(graph) == motif.census


def test_no_two_measurements_share_a_name():
    assert len({each.name for each in MEASUREMENTS.values()}) == len(MEASUREMENTS) == 29
