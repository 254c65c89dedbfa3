import csv
import json
import re
from pathlib import Path

import networkx as nx
import pytest
from lxml import etree, html
from markdown_it import MarkdownIt

import voytui
from voytui.engine import paths
from voytui.files import write_atomically
from voytui.report.export import render
from voytui.report.plots import FIGURES
from voytui.report.tables import TABLES

AWKWARD = ["[/x]", "<script>", "=1+1", "+o8", "@221;", "a|b", "$x$", "*a*", "&amp;"]


@pytest.fixture(scope="module")
def awkward():
    words = [each for word in [*AWKWARD, "\x1b[2J"] for each in [word, "and"] * 6]
    return voytui.analyze(voytui.Text.from_words(words, name="<b>[/x]$x$\x1b[2J"))


def test_text_stays_text_in_pages(awkward):
    markdown = MarkdownIt("commonmark").enable("table").render(render(awkward, "markdown"))
    for page in map(html.fromstring, (render(awkward, "html"), markdown)):
        assert set(AWKWARD) <= {cell.text_content() for cell in page.iter("td")}
        assert not page.xpath("//script | //b")


def test_text_stays_text_in_figures(awkward):
    labels = set(etree.fromstring(render(awkward, "svg")).itertext())
    assert labels & set(AWKWARD)
    assert not any("\x1b" in label for label in labels)


def test_no_cell_becomes_a_formula(awkward):
    cells = [row["word"] for row in csv.DictReader(render(awkward, "csv").splitlines())]
    assert {"'=1+1", "'+o8", "'@221;", "a|b"} <= set(cells)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "json", "csv"])
def test_escape_sequences_reach_no_output(awkward, format):
    assert "\x1b" not in render(awkward, format)


@pytest.mark.parametrize(("suffix", "reader"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_the_network(command, analysis, awkward, suffix, reader):
    command("network", analysis.text.path, "-o", f"words.{suffix}")
    graph, row = reader(f"words.{suffix}"), analysis.words.rows()[0]
    assert graph.nodes[row["word"]]["omega"] == pytest.approx(row["omega"])
    assert nx.average_clustering(graph.to_undirected()) == pytest.approx(analysis.measured["C"].raw)
    voytui.export(awkward, f"awkward.{suffix}")
    assert set(AWKWARD) <= set(reader(f"awkward.{suffix}"))


def test_the_page_is_whole_and_asks_for_nothing(analysis, compendium):
    study = voytui.compare(compendium, controls=["shuffle"])
    voytui.export(analysis, "report.html", starred=["com"], studies=[study])
    source = Path("report.html").read_text("utf-8")
    page = html.fromstring(source)
    assert len(page.xpath("//figure/svg")) == len(page.xpath("//figure")) > 6
    assert {"Starred words", "Comparison", "Run record", "What to cite"} <= {
        each.text for each in page.iter("h2")
    }
    assert analysis.text.sha256 in source
    assert not re.search(r'(src|href)="(?!#|data:)|url\((?!#)|@import', source)


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_figures(command, analysis, suffix, start):
    command("report", analysis.text.path, "--figure", "map", "-o", f"map.{suffix}")
    assert Path(f"map.{suffix}").read_bytes().startswith(start)


@pytest.mark.parametrize("figure", FIGURES)
def test_every_figure_can_be_drawn(analysis, figure):
    assert etree.fromstring(render(analysis, "svg", figure=figure)).tag.endswith("svg")


@pytest.mark.parametrize("table", TABLES)
def test_every_table_is_a_csv(analysis, table):
    header, *rows = csv.reader(render(analysis, "csv", table=table).splitlines())
    assert all(len(row) == len(header) and "nan" not in row for row in rows)
    # The sample is all alike, and its key reads the whole of it.
    assert rows or table in ("layout", "changes", "clusters", "sections", "passages", "diagnosis")


def test_estimates_are_marked_wherever_they_appear(compendium, monkeypatch):
    monkeypatch.setattr(paths, "EXACT_TYPES", 100)
    sampled = voytui.analyze(compendium)
    assert json.loads(render(sampled, "json"))["measurements"]["L"]["estimated"]
    assert "Path length ≈" in render(sampled, "text")
    assert "path_length_estimated" in render(sampled, "csv")
    assert b"path_length_estimated" in b"".join(render(sampled, "graphml"))


def test_a_failed_write_leaves_the_old_file(file, tmp_path):
    def failing():
        yield b"half"
        raise OSError(28, "No space left on device")

    path = file("old")
    with pytest.raises(voytui.VoytuiError, match="No space"):
        write_atomically(path, failing())
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
