"""What goes into a paper or a notebook."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from lxml import html
from markdown_it import MarkdownIt
from matplotlib.font_manager import fontManager

import voytui
from voytui.document import Document, Plot, Quotation, Section, Series, Table
from voytui.fetch import CATALOGUE
from voytui.options import RunOptions
from voytui.report.as_latex import to_latex
from voytui.report.cells import quoted_lines
from voytui.report.citations import transliteration_works
from voytui.report.export import render, render_document, render_plot
from voytui.report.figures.plots import draw_plot
from voytui.report.publishing import linked
from voytui.report.tables import TABLES
from voytui.studies.records import input_record


def labelled(words, x, y):
    return Plot("", "", "", [Series("", x, y, "marked")], "", labels=list(zip(x, y, words, strict=True)))


@pytest.fixture(scope="module")
def page(analysis):
    return html.fromstring(render(analysis, "html"))


@pytest.fixture(scope="module")
def folios(tmp_path_factory):
    """A transliteration of three pages, of which two have an image on disk."""
    folder = tmp_path_factory.mktemp("folios")
    words = voytui.load(voytui.sample_path("self-citation")).words
    lines = [f"<f{1 + n // 20}r.{1 + n % 20},+P0> {'.'.join(words[8 * n : 8 * n + 8])}" for n in range(60)]
    (folder / "ZL3b-n.txt").write_text("\n".join(["#=IVTFF Eva- 2.0 M", *lines]))
    (folder / "my scans").mkdir()
    for name in ("f1r", "f3r"):
        (folder / "my scans" / f"{name}.png").touch()
    return folder


def test_the_main_part_is_short_and_everything_is_numbered(page):
    def numbers(path):
        return [re.match(r"(?:Table|Figure) (\w+)\. \w", each.text)[1] for each in page.xpath(path)]

    main = "//section[not(@class='appendix')]"
    for path, most in ((f"{main}/h3", 8), (f"{main}//figcaption", 6)):
        assert numbers(path) == [str(number) for number in range(1, len(numbers(path)) + 1)]
        assert 4 <= len(numbers(path)) <= most
    assert len(set(numbers("//section/h3"))) == len(page.xpath("//table"))
    assert {"A1", "B1"} <= set(numbers("//section/h3"))


def test_a_table_has_one_number_in_every_format(analysis, page):
    titles = [each.text for each in page.xpath("//section/h3")]
    assert re.findall(r"(?m)^Table \w+\. .*", render(analysis, "text")) == titles
    markdown = html.fromstring(MarkdownIt().render(render(analysis, "markdown")))
    assert [each.text for each in markdown.iter("h3")] == titles


def test_a_table_of_zeros_is_left_out():
    def shown(*values):
        table = Table.of("", [{"name": "x", "p": p} for p in values], ("name", "Name"), ("p", "p", ".3f"))
        return bool(Document("", "", [Section("", [table])]).tables)

    assert [shown(), shown(0.0004, None), shown(0.0004, 0.01)] == [False, False, True]


def test_a_transliteration_and_the_generators_are_credited(folios):
    analysis = voytui.analyze(voytui.load(folios / "ZL3b-n.txt"))
    assert "Zandbergen and Landini. Transliteration ZL" in render(analysis, "text")
    keys = re.findall(r"@\w+\{(\w+),", render(analysis, "bibtex"))
    assert len(set(keys)) == len(keys)
    assert {"zandbergen", "zandbergen2025", "timm2020", "rugg2004", "greshko2025"} <= set(keys)


def test_a_published_transliteration_is_known_under_any_name(folios):
    record = input_record(replace(voytui.load(folios / "ZL3b-n.txt"), name="mine.txt"), RunOptions())
    assert [work.surnames for work in transliteration_works(record)] == [["Zandbergen"]]
    record = replace(record, run=replace(record.run, sha256=CATALOGUE["voynich"].sha256))
    assert transliteration_works(record)[0].surnames == ["Takahashi"]


@pytest.mark.parametrize("name", ["report", "pages"])
def test_images_on_disk_are_linked_relative_to_the_report(command, folios, name):
    output = folios / name / "report.md"
    output.parent.mkdir()
    command(name, folios / "ZL3b-n.txt", "--images", f"{folios}/my scans/{{page}}.png", "-o", output)
    written = output.read_text("utf-8")
    links = html.fromstring(MarkdownIt().render(written)).iter("a")
    assert {link.text: link.get("href") for link in links} == {
        "f1r": "../my%20scans/f1r.png",
        "f3r": "../my%20scans/f3r.png",
    }


def test_a_cell_that_names_a_page_links_to_its_image():
    table = Table.of("", [{"page": "<b>"}, {"page": "f2r"}], ("page", "Page"))
    document = Document("", "", [Section("", [table])], {"<b>": 'https://example.org/a (1).jpg?x="&y=2'})
    for source in (
        render_document(linked(document, Path()), "html"),
        MarkdownIt().enable("table").render(render_document(linked(document, Path()), "markdown")),
    ):
        (link,) = html.fromstring(source).xpath("//td/a")
        assert (link.text, link.get("href")) == ("<b>", "https://example.org/a%20%281%29.jpg?x=%22&y=2")


def test_the_page_opens_with_answers_and_pictures(page):
    order = [
        each.tag if each.tag != "div" else "answer"
        for each in page.xpath("//div[@class='answer'] | //figure | //table")
    ]
    assert order[:5] == ["answer"] * 3 + ["figure", "table"]
    assert len(page.xpath("//td/svg[@class='motif']")) == 13
    assert len(page.xpath("//td/svg[@class='gauge']")) >= 29
    assert f"NumPy {np.__version__}" in page.text_content()


def test_crowded_labels_are_each_tied_to_their_own_point():
    x = np.array([0, 0.5, 0.51, 0.52, 0.5, 1])
    y = np.array([0, 0.5, 0.52, 0.49, 0.47, 1])
    (axes,) = draw_plot(labelled(["first", "chedy", "shedy", "qokedy", "daiin", "last"], x, y)).axes
    labels = [each for each in axes.texts if each.get_text()]
    leaders = {(each.xy, each.xyann) for each in axes.texts if each.arrow_patch}
    assert [each.xy for each in labels] == list(zip(x, y, strict=True))
    assert {(each.xy, each.xyann) for each in labels} == leaders
    points = axes.transData.transform(np.column_stack([x, y]))
    for own, label in enumerate(labels):
        reaches = np.linalg.norm(points - points[own] - np.array(label.xyann) * axes.figure.dpi / 72, axis=1)
        assert reaches[own] <= reaches.min() + 1 or reaches.min() >= 36
    boxes = [each.get_window_extent() for each in labels]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_a_word_that_no_font_can_draw_is_refused(monkeypatch, format):
    monkeypatch.setattr(
        fontManager, "ttflist", [each for each in fontManager.ttflist if "DejaVu" in each.name]
    )
    plot = labelled(["किताब"], np.ones(1), np.ones(1))
    with pytest.raises(voytui.VoytuiError, match="as SVG"):
        render_plot(plot, format)
    assert "किताब" in render_plot(plot, "svg").decode()


def test_an_installed_font_draws_what_the_default_lacks(monkeypatch):
    brought = [each for each in fontManager.ttflist if each.name in ("DejaVu Sans", "STIXGeneral")]
    monkeypatch.setattr(fontManager, "ttflist", brought)
    assert b"STIXGeneral" in render_plot(labelled(["\u29e4"], np.ones(1), np.ones(1)), "pdf")


def test_latex_keeps_text_as_text():
    rows = [
        {"word": r"\input{x}_50%&$#", "p": 3e-7, "count": 12_345},
        {"word": "[λόγος]", "p": None, "count": -1},
    ]
    lines = to_latex(
        Table.of("Ω", rows, ("word", "Word"), ("p", "p", "p"), ("count", "N", ",d"))
    ).splitlines()
    assert r"\textbackslash{}input\{x\}\_50\%\&\$\# & $3\times10^{-7}$ & $12{,}345$ \\" in lines
    assert r"{[}λόγος{]} & -- & $-1$ \\" in lines
    assert r"\caption{$\Omega$.}\smallskip" in lines


@pytest.mark.parametrize("table", TABLES)
def test_pdflatex_knows_every_sign_of_our_own_tables(analysis, table):
    signs = {sign for sign in render(analysis, "latex", table=table) if not sign.isascii()}
    assert {sign for sign in signs if not sign.isalpha() or "GREEK" in unicodedata.name(sign)} <= set(
        "“”‘’…·"
    )


def test_latex_and_bibtex_from_the_command(command, analysis):
    command("report", analysis.text.path, "--table", "amancio", "-o", "table.tex")
    assert Path("table.tex").read_text("utf-8").count(r"\\") == 1 + 29
    assert r"\label{tab:" in Path("table.tex").read_text("utf-8")
    command("report", analysis.text.path, "-o", "works.bib")
    works = Path("works.bib").read_text("utf-8")
    assert works.count("{") == works.count("}")
    cited = re.findall(
        r"([A-Z][a-z]+)(?: et al\.| and [A-Z][a-z]+) \(?(20\d\d)", render(analysis, "markdown")
    )
    assert {f"{name.lower()}{year}" for name, year in cited} - {"oliveira2013", "shalizi2009"} <= set(
        re.findall(r"@\w+\{(\w+),", works)
    )


def test_a_reading_stands_under_its_word():
    lines = quoted_lines(Quotation(["ab", "cdefg", "h"], ["the", "of", "in"]), 10)
    assert lines == ["ab  cdefg", "the of", "", "h", "in"]


def test_a_reading_without_spaces_is_wrapped_and_not_cut():
    assert quoted_lines(Quotation(["ofplantsthegarden", "is"]), 10) == ["ofplantsth", "egarden is"]


def test_a_notebook_shows_texts_and_results(analysis):
    text = replace(analysis.text, name="<script>")
    shown = [text, analysis.measured, analysis, analysis.verdicts, analysis.verdicts.natural]
    expected = ["<script>", "Repeated bigrams", "Keywords", analysis.verdicts.language.summary, "natural"]
    for each, words in zip(shown, expected, strict=True):
        piece = html.fromstring(each._repr_html_())
        assert piece.tag == "div"
        assert words in piece.text_content()
        assert not piece.xpath("//script")


def test_the_network_for_networkx_has_our_measurements(analysis):
    graph = voytui.to_networkx(analysis.text)
    assert nx.average_clustering(graph.to_undirected()) == pytest.approx(analysis.measured["C"].raw)
    assert graph.size("count") == len(analysis.text) - 1 - analysis.measured["B"].raw


def test_a_search_is_not_exported_over_its_rules(tmp_path):
    rules = tmp_path / "rules.txt"
    rules.write_text("e = i")
    found = voytui.search(voytui.load(voytui.sample_path("compendium"), rules=rules, max_words=50), "of")
    with pytest.raises(voytui.VoytuiError, match="is an input"):
        voytui.export(found, rules)
