import csv
import json
import lzma
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import voytui
from voytui.verdicts import QUESTIONS

RELEASED = Path(__file__).parent / "written-by-0.1.0"
each_format = pytest.mark.parametrize("suffix", ["jsonl", "csv"])


def rows_in(path):
    lines = Path(path).read_text("utf-8").splitlines()
    return list(csv.DictReader(lines) if Path(path).suffix == ".csv" else map(json.loads, lines))


@pytest.fixture
def folder(file, compendium):
    for number, part in enumerate(compendium.windows(1000, 6)):
        file(part.written(), f"texts/eng/{number}.txt")
    return "texts"


def test_a_bad_file_gets_an_error_row_and_the_rest_go_on(command, file, folder):
    file(b"%PDF-1.4", "texts/eng/3.pdf")
    assert "Eq. 4" in command("batch", folder, "-o", "rows.jsonl", status=1).out
    rows = list(map(json.loads, Path("rows.jsonl").read_bytes().splitlines()))
    assert [set(row) == {"file", "error"} for row in rows] == [False] * 3 + [True] + [False] * 3
    assert rows[0] == {"file": rows[0]["file"], **voytui.analyze(voytui.load(rows[0]["file"])).to_dict()}


@each_format
def test_a_run_that_was_cut_off_resumes(folder, suffix):
    whole, cut = Path(f"whole.{suffix}"), Path(f"cut.{suffix}")
    unbroken = voytui.batch(folder, whole)
    lines = whole.read_bytes().splitlines(keepends=True)
    cut.write_bytes(b"".join(lines[:-3]) + lines[-3][:200])
    resumed = voytui.batch(folder, cut)
    assert (resumed.resumed, resumed.ranking) == (3, unbroken.ranking)
    assert cut.read_bytes() == whole.read_bytes()


def test_a_killed_command_loses_no_finished_row(folder):
    voytui.batch(folder, "whole.csv", shuffles=40)
    rows = Path("rows.csv")
    with subprocess.Popen(
        [sys.executable, "-m", "voytui", "batch", folder, "-o", rows, "--shuffles", "40"]
    ) as run:
        while run.poll() is None and (not rows.exists() or rows.read_bytes().count(b"\n") < 3):
            time.sleep(0.01)
        run.kill()
    assert voytui.batch(folder, rows, shuffles=40).resumed >= 2
    assert rows.read_bytes() == Path("whole.csv").read_bytes()


def test_a_changed_file_is_done_again(file, folder):
    voytui.batch(folder, "rows.csv")
    file("only four words here", "texts/eng/0.txt")
    assert voytui.batch(folder, "rows.csv").resumed == 5
    assert [row["tokens"] for row in csv.DictReader(Path("rows.csv").read_text("utf-8").splitlines())] == [
        "4"
    ] + ["1000"] * 5


def test_other_files_and_other_runs_are_not_overwritten(file, folder):
    voytui.batch(folder, "rows.jsonl")
    for output, cause in (
        (file("a,b\n1,2", "mine.csv"), "not a batch's output"),
        (Path("rows.jsonl"), "another seed"),
    ):
        before = output.read_bytes()
        with pytest.raises(voytui.VoytuiError, match=cause):
            voytui.batch(folder, output, seed=1)
        assert output.read_bytes() == before


def test_a_dask_cluster_gives_the_same_results(folder):
    from distributed import Client

    voytui.batch(folder, "local.jsonl")
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        voytui.batch(folder, "cluster.jsonl", executor=client.get_executor())
        built = voytui.build_reference(folder, executor=client.get_executor())
    assert Path("cluster.jsonl").read_bytes() == Path("local.jsonl").read_bytes()
    np.testing.assert_allclose(built.at(625).values, voytui.build_reference(folder).at(625).values)


@pytest.fixture
def short(file):
    """Two texts that take no time."""
    file("one two three one", "short/a.txt")
    file("four five six four five", "short/b.txt")
    return "short"


def test_a_second_batch_on_one_output_is_refused(short):
    refusals = []

    def start_another(*_):
        command = [sys.executable, "-m", "voytui", "batch", "short/a.txt", "-o", Path("rows.csv").resolve()]
        refusals.append(subprocess.run(command, capture_output=True, text=True))
        progress.cancel()

    progress = voytui.Progress(start_another)
    with pytest.raises(voytui.Cancelled):
        voytui.batch(short, "rows.csv", jobs=1, progress=progress)
    assert refusals[0].returncode == 2
    assert "Another run is writing" in refusals[0].stderr
    assert voytui.batch(short, "rows.csv").resumed == 2
    assert sorted(path.name for path in Path().iterdir()) == ["rows.csv", "short"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@each_format
def test_names_that_cannot_be_shown_stay_apart(file, suffix):
    names = [os.fsdecode(b"caf\xe9"), os.fsdecode(b"caf\xe8"), "caf\\xe9", "a\tb", "a b", "a\nb", "=x", "'=x"]
    for length, name in enumerate(names, 2):
        file("word " * length, name)
    voytui.batch(names, f"rows.{suffix}")
    assert voytui.batch(names, f"rows.{suffix}").resumed == len(names)
    tokens = [int(row.get("text", row)["tokens"]) for row in rows_in(f"rows.{suffix}")]
    assert tokens == list(range(2, len(names) + 2))


@each_format
def test_a_file_is_one_row_however_its_path_is_typed(short, suffix, monkeypatch):
    output = Path(f"rows.{suffix}").resolve()
    assert voytui.batch([short, Path(short).resolve(), "./short/../short/a.txt"], output).files == 2
    assert voytui.batch(Path(short).resolve(), output).resumed == 2
    monkeypatch.chdir(short)
    assert voytui.batch(".", output).resumed == 2
    assert len(rows_in(output)) == 2


@each_format
def test_one_name_in_two_working_folders_is_two_rows(file, tmp_path, suffix, monkeypatch):
    for place, words in (("here", "one two"), ("there", "one two three")):
        monkeypatch.chdir(file(words, f"{place}/a.txt").parent)
        voytui.batch("a.txt", tmp_path / f"rows.{suffix}")
    assert [row["path"] for row in rows_in(tmp_path / f"rows.{suffix}")] == ["here/a.txt", "there/a.txt"]


@each_format
def test_an_output_that_was_moved_resumes(short, suffix):
    voytui.batch(short, f"rows.{suffix}")
    moved = Path(f"rows.{suffix}").rename(f"short/rows.{suffix}")
    assert voytui.batch(short, moved).resumed == len(rows_in(moved)) == 2


@each_format
def test_a_last_row_without_its_newline_is_kept(short, suffix):
    output = Path(f"rows.{suffix}")
    voytui.batch("short/a.txt", output)
    before = output.read_bytes()
    output.write_bytes(before.rstrip())
    voytui.batch("short/b.txt", output)
    assert output.read_bytes().startswith(before)
    assert len(rows_in(output)) == 2


@each_format
def test_a_file_that_has_gone_keeps_its_row(short, suffix):
    output = Path(f"rows.{suffix}")
    voytui.batch("short/a.txt", output)
    before = output.read_bytes()
    Path("short/a.txt").unlink()
    assert voytui.batch("short/a.txt", output).errors
    assert output.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine.jsonl", '{"file": "short/a.txt", "label": "mine"}'),
        ("mine.jsonl", '{"file": "short/a.txt", "error": "mine", "count": 3}'),
        ("mine.jsonl", '{"file": "other.txt", "cut'),
        ("mine.jsonl", "[1, 2]\n"),
        ("mine.csv", "file"),
        ("mine.csv", "short/a.txt,mine"),
    ],
)
def test_a_foreign_file_of_one_line_is_left_alone(file, short, name, content):
    output = file(content, name)
    with pytest.raises(voytui.VoytuiError, match="not a batch's output"):
        voytui.batch(short, output)
    assert output.read_text() == content


def test_a_csv_that_a_spreadsheet_saved_keeps_the_users_column(short):
    voytui.batch("short/a.txt", "rows.csv")
    header, row = Path("rows.csv").read_text().splitlines()
    Path("rows.csv").write_bytes(f"\ufeff{header},mine\r\n{row},checked\r\n\r\n".encode())
    assert voytui.batch(short, "rows.csv").resumed == 1
    assert [row["mine"] for row in rows_in("rows.csv")] == ["checked", ""]


def annotate(path, note):
    with Path(path).open(newline="") as file:
        header, *rows = csv.reader(file)
    with Path(path).open("w", newline="") as file:
        csv.writer(file).writerows([[*header, "mine"], *([*row, note] for row in rows)])


def notes_in(path):
    with Path(path).open(newline="") as file:
        return [(row["tokens"], row["mine"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize("note", ["checked", "-3", 'two\r\nlines, "quoted"'])
def test_a_users_cells_outlive_every_row_that_is_made_again(file, short, note):
    file(b"%PDF-1.4", "short/c.txt")
    file(b"%PDF-1.4", "short/d.txt")
    voytui.batch(short, "rows.csv")
    annotate("rows.csv", note)
    file("a new text", "short/a.txt")
    file(b"%PDF-1.4", "short/b.txt")
    file("mended", "short/c.txt")

    progress = voytui.Progress(lambda *_: progress.cancel())
    with pytest.raises(voytui.Cancelled):
        voytui.batch(short, "rows.csv", jobs=1, progress=progress)
    assert [mine for _, mine in notes_in("rows.csv")] == [note] * 4
    voytui.batch(short, "rows.csv")
    assert notes_in("rows.csv") == [("3", note), ("", note), ("1", note), ("", note)]


def test_a_users_key_outlives_a_report_that_is_made_again(file, short):
    voytui.batch("short/a.txt", "rows.jsonl")
    file(json.dumps(rows_in("rows.jsonl")[0] | {"mine": 1}), "rows.jsonl")
    voytui.batch(file("a new text", "short/a.txt"), "rows.jsonl")
    assert [(row["text"]["tokens"], row["mine"]) for row in rows_in("rows.jsonl")] == [(3, 1)]


def test_rows_of_a_later_schema_are_left_alone(file, short):
    output = file('{"file": "short/a.txt", "schema": 2}\n', "rows.jsonl")
    with pytest.raises(voytui.VoytuiError, match="newer voytui"):
        voytui.batch(short, output)


@each_format
def test_rows_of_the_first_release_are_kept_whole(suffix, monkeypatch):
    monkeypatch.setattr("voytui.studies.batches.__version__", "9.0")
    monkeypatch.setattr("voytui.studies.records.__version__", "9.0")
    shutil.copytree(RELEASED / "texts", "texts")
    output = Path(f"rows.{suffix}")
    stored = lzma.decompress((RELEASED / f"rows.{suffix}.xz").read_bytes())
    output.write_bytes(stored)
    old = {row["file"]: row for row in rows_in(output)}
    with pytest.raises(voytui.VoytuiError, match="another seed"):
        voytui.batch("texts", output, seed=1)
    assert output.read_bytes() == stored

    done = voytui.batch("texts/b.txt", output)
    assert (done.resumed, done.backup.name, done.backup.read_bytes()) == (
        0,
        f"rows.voytui-0.1.0.{suffix}",
        stored,
    )
    first, failed, redone = rows_in(output)
    assert first.items() >= old["texts/a.txt"].items()
    assert failed.items() >= old["texts/c.pdf"].items()
    assert (redone.get("run") or json.loads(redone["settings"]))["version"] == "9.0"
    assert suffix == "jsonl" or list(redone)[: len(old["texts/a.txt"])] == list(old["texts/a.txt"])
    again = voytui.batch("texts/b.txt", output)
    assert (again.resumed, again.backup) == (1, None)


def test_the_csv_has_every_questions_columns(folder):
    voytui.batch("texts/eng/0.txt", "rows.csv")
    verdicts = voytui.analyze(voytui.load("texts/eng/0.txt")).verdicts
    cells = verdicts.answers() | verdicts.figures()
    (row,) = rows_in("rows.csv")
    for column in (column for question in QUESTIONS.values() for column in question.COLUMNS):
        assert row[column] == ("" if cells[column] is None else str(cells[column]))


def test_the_command_shares_the_cache_unless_told_not_to(command, short, home):
    command("batch", short, "-o", "first.jsonl", "--jobs", 1, "--no-cache")
    assert not home.exists()
    voytui.batch(short, "second.jsonl", use_cache=True)
    assert len(list(home.rglob("*.analysis"))) == 2
    voytui.batch(short, "third.jsonl", use_cache=True)
    assert Path("third.jsonl").read_bytes() == Path("first.jsonl").read_bytes()


@each_format
def test_rows_are_known_by_what_their_rules_say(file, short, suffix):
    output = Path(f"rows.{suffix}")
    rules = file("o = a\n", "key.txt")
    voytui.batch(short, output, rules="key.txt")
    assert voytui.batch(short, output, rules=rules).resumed == 2
    rules.write_text("o = e\n")
    with pytest.raises(voytui.VoytuiError, match="another rules"):
        voytui.batch(short, output, rules=rules)
