"""CSV, TSV and JSON."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.options import ReadingOptions
from voytui.text.formats import transcribe
from voytui.text.glyphs import spell
from voytui.text.source import read_source

LINES = [
    "Take sage, rue and mint",
    "boil them; strain the liquor",
    'keep it "close" stopped',
    "drink it warm",
]
WORDS = "take sage rue and mint boil them strain the liquor keep it close stopped drink it warm".split()  # noqa: SIM905
PAGES = ["1r", "1r", "1v", "2r"]
ROWS = [[page, str(number), line] for number, (page, line) in enumerate(zip(PAGES, LINES, strict=True), 1)]
HEADER = ["Folio", "Line", "Text"]


def table(rows, **dialect):
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(rows)
    return saved.getvalue()


PLAIN = table([HEADER, *ROWS])
SAVED = {
    "commas": PLAIN,
    "semicolons": table([HEADER, *ROWS], delimiter=";"),
    "tabs": table([HEADER, *ROWS], delimiter="\t"),
    "bars": table([HEADER, *ROWS], delimiter="|"),
    "all quoted": table([HEADER, *ROWS], delimiter="\t", quoting=csv.QUOTE_ALL),
    "unquoted tabs": "\n".join(map("\t".join, [HEADER, *ROWS])).replace("Take", '"Take'),
    "unquoted commas": "\n".join(map(",".join, [HEADER, *ROWS])),
    "Excel's hint": "sep=;\n" + table([HEADER, *ROWS], delimiter=";"),
    "title rows": table([["A book of cures", "", ""], ["Exported", "May"], [], HEADER, *ROWS]),
    "empty rows and columns": table([["", *row, "", ""] for row in [HEADER, ROWS[0], [""] * 3, *ROWS[1:]]]),
    "joined files": table([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "merged cells": PLAIN.replace("1r,2", ",2"),
    "a translation": table([[*HEADER, "English"], *([*row, "no " * 30] for row in ROWS)]),
    "an unknown name": PLAIN.replace("Text", "Recipe"),
    "a word a row": table(
        [["page", "line", "word"], *([*row[:2], w] for row in ROWS for w in row[2].split())]
    ),
    "UTF-16": table([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "JSON": json.dumps([dict(zip(HEADER, row, strict=True)) for row in ROWS], indent=1),
    "JSON Lines": "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    "fenced": f"```csv\n{PLAIN}```\n",
    "commented": "// exported in May\n" + json.dumps([dict(zip(HEADER, row, strict=True)) for row in ROWS]),
    "lists of words": json.dumps([{"page": row[0], "words": row[2].split()} for row in ROWS]),
    "pages as keys": json.dumps({"1r": LINES[:2], "1v": LINES[2], "2r": LINES[3]}),
    "nested": json.dumps(
        {
            "title": "no",
            "pages": [
                {
                    "id": page,
                    "lines": [{"text": row[2], "words": [{"w": "no"}]} for row in ROWS if page in row],
                }
                for page in dict.fromkeys(PAGES)
            ],
        }
    ),
}


@pytest.mark.parametrize("name", ["bare", "cures.csv"])
@pytest.mark.parametrize("form", SAVED)
def test_a_table_however_saved(file, form, name):
    text = voytui.load(file(SAVED[form], name))
    assert text.words == WORDS
    assert text.lines["page"].tolist() == PAGES
    assert any("plainly the text" in note for note in text.notes)


@pytest.mark.parametrize(
    ("saved", "name"),
    [
        (table(ROWS), "a.csv"),
        (table([row[1:] for row in ROWS], delimiter="\t"), "bare"),
        (table([["text"], *([line] for line in LINES)]), "a.csv"),
        (table([["id", "text"], ["a", "\n".join(LINES)]]), "bare"),
        (table(line.split() for line in LINES), "a.csv"),
        ("".join(f"{word}\t{'VERB' if len(word) % 2 else 'NOUN'}\n" for word in WORDS), "bare"),
        (json.dumps({"n": dict(enumerate("abcd")), "text": dict(enumerate(LINES))}), "bare"),
        (json.dumps(LINES), "bare"),
        (json.dumps({"name": "no", "text": "\n".join(LINES)}), "bare"),
        (json.dumps([HEADER, *ROWS]), "bare"),
        (json.dumps({"page": PAGES, "text": LINES}), "bare"),
        ("\n".join(LINES), "prose.csv"),
    ],
)
def test_tables_without_pages(file, saved, name):
    assert voytui.load(file(saved, name)).words == WORDS


TWO = "page,eva,currier_alphabet\n1r,daiin chol,8AM SOE\n1v,chor dy,SOR 89\n"


def test_two_texts_are_listed_and_chosen_by_name_or_number(file):
    path = file(TWO, "a.csv")
    with pytest.raises(
        voytui.VoytuiError, match=r"--column.*eva \(daiin chol\), currier_alphabet \(8AM SOE\)"
    ):
        voytui.load(path)
    with pytest.raises(voytui.VoytuiError, match=r"no column v101\. Its columns are page"):
        voytui.load(path, column="v101")
    assert voytui.load(path, column="EVA").words == ["daiin", "chol", "chor", "dy"]
    assert voytui.load(path, column=[2], pages="1v").words == ["chor", "dy"]
    assert len(voytui.load(path, column="2-3", tokens="glyphs")) == 8


def test_a_word_in_each_cell_with_commas_between_glyphs(read):
    text = read('folio,line,t1,t2,t3\n1r,1,"c,c,9","cc,9",$\n1r,2,"o,P1",$,$\n')
    assert text.words == ["cc9", "{cc}9", "o{P1}"]
    assert spell(text).lengths.tolist() == [3, 2, 2]


def test_an_interlinear_table_gives_one_transcriber(read):
    saved = "folio,line,transcriber,text\n1r,1,H,one\n1r,1,C,won\n1r,2,H,two\n"
    assert read(saved).words == ["one", "two"]
    assert read(saved, transcriber="C").words == ["won"]


def test_an_unlabelled_line_far_down_a_labelled_text_is_kept(read):
    saved = (
        "".join(f"1:{verse}\t{LINES[verse % 4]}\n" for verse in range(300)) + "and so on\n2:1\tto the\tend"
    )
    assert read(saved).words[-6:] == ["and", "so", "on", "to", "the", "end"]


def test_code_numbers_that_were_saved_as_decimals(file):
    assert voytui.load(file("12,407,33.0\n407,12,\n", "a.csv")).words == ["12", "407", "33", "407", "12"]


def test_numbers_of_signs(read):
    text = read("id,text\na,+410-017+\nb,+220-017.410a+\n")
    assert (text.words, text.tokenising) == (["410", "017", "220", "017", "410a"], "signs")


@pytest.mark.parametrize(
    "saved",
    [
        "Sing, muse\nof ships, of men\nof gold, and loss\nthe page, the text\nof war, of home\n",
        "the line,\nthe page,\nthe text,\nthe word,\n",
        "one\ttwo\tthree\ntwo\tone\tfour\nfour\tthree\tone\nfive\tone\ttwo\n",
        "the\tpage\tof\ttext\n" + "was\tlong\tand\tdull\nand\tso\twas\tthis\n" * 3,
        "fa19s.9,hae.ay\n2oe.8am,oy\nsoy.9,1oe\n8ay.okc9,9\n",
        "[1] In the beginning\n[2] was a list\n",
        '{plant} qokedy.chol\n["so"] he said\n',
    ],
)
def test_running_text_is_no_table(read, saved):
    assert read(saved).format in ("plain", "dotted")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ('page,text\n1,"one\n2,two\n3,three\n', "unmatched quote in row 2"),
        ('{"text": "one"}\n{"text": "tw', "not valid JSON.*line 2"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "nested too deeply"),
        ("the\tDET\tthe\nfox\tNOUN\tfox\nhens\tNOUN\then\na\tDET\ta\n" * 3, "--column"),
        ("word,count\nthe,120\nof,80\nand,75\nto,60\n", "list of words"),
        ("name,height,weight\nann,1.6,55\nbob,1.8,80\ncy,1.7,70\n", "--column"),
        ("page,text\n", "no rows"),
    ],
    ids=range(7),
)
def test_refusals(read, saved, cause):
    with pytest.raises(voytui.VoytuiError, match=cause):
        read(saved)


def test_records_that_each_bring_a_new_key(read):
    saved = json.dumps([{"text": LINES[row % 4], f"seen on day {row}": "no"} for row in range(10_000)])
    assert read(saved).words == WORDS * 2500


def test_column_needs_a_table(read):
    with pytest.raises(voytui.VoytuiError, match="--column needs a table"):
        read("some words", column="text")


CELLS = st.text('ab ,;"\t|', min_size=1).map(lambda cell: f"x{cell}y")


@given(st.lists(CELLS, min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_comes_back(cells, delimiter):
    saved = table([["page", "text", "note"], *(["1r", cell, cell] for cell in cells)], delimiter=delimiter)
    found = transcribe(read_source("a.csv", None, saved.encode()), ReadingOptions())
    assert found.body.split("\n") == cells
