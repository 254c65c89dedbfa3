import csv
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import voytui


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


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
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
    np.testing.assert_allclose(built.values, voytui.build_reference(folder).values)
