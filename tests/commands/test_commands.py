import csv
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import voytui

SAMPLE = voytui.sample_path()


def test_the_json_report_is_pythons(command, analysis):
    report = json.loads(command("report", SAMPLE, "--format", "json", "--jobs", 1).out)
    assert report == analysis.to_dict()
    assert (report["schema"], len(report["keywords"]), len(report["measurements"])) == (1, 50, 29)
    for found, keys in (
        (report["run"], "version sha256 shuffles seed null tokens"),
        (report["text"], "name format encoding tokens types notes"),
        (report["measurements"]["L"], "raw shuffled_mean shuffled_sd X epsilon D"),
        (report["laws"], "zipf heaps frequency degree"),
        (report["clustering"], "vocabulary tokens nu0 nu1 hapax0 hapax1 densities"),
        (report["clustering"]["densities"], "eng random"),
        (report["verdicts"]["natural"], "answer p closest_kind paper summary"),
        (report["verdicts"]["style"], "ranking summary"),
    ):
        assert set(keys.split()) <= set(found)


def test_without_a_terminal_a_file_gives_its_text_report(command, analysis):
    printed = " ".join(command(SAMPLE).out.split())
    assert all(verdict["summary"] in printed for verdict in analysis.verdicts.values())
    assert "has, or lacks, meaning" in printed


def test_the_recorded_command_repeats_the_run(command, transliteration):
    first = command("report", transliteration, "--currier", "A", "--seed", 4, "--null", "page").out
    recorded = " ".join(first.split("To repeat:")[1].split("What to cite")[0].split()[1:])
    assert command(*shlex.split(recorded)).out == first


def test_words(command):
    printed = command("words", SAMPLE, "--top", 7)
    assert printed.out.startswith("word,count,intermittency,omega,selectivity,degree,clustering,path_length,")
    omegas = [float(row["omega"]) for row in csv.DictReader(printed.out.splitlines())]
    assert (len(omegas), omegas) == (7, sorted(omegas, reverse=True))
    assert "Tokenised as prose" in printed.err


def test_power_law_p_is_on_request(command, analysis):
    laws = json.loads(command("report", SAMPLE, "--power-law-p", "--format", "json").out)["laws"]
    assert 0 < laws["frequency"]["p"] <= 1
    assert analysis.laws.frequency.p is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "does not exist"),
        (["reprot", SAMPLE], "`voytui report`"),
        (["words", SAMPLE, "-o", "words.json"], ".csv"),
        (["report", "."], "is a folder"),
        (["report", SAMPLE, "--null", "word"], "'text', 'section'"),
        (["report", SAMPLE, "--shuffles", "0"], "whole number from 1"),
        (["report", SAMPLE, "--shufles", "3"], "--shuffles"),
        (["report", SAMPLE, "--figure", "pie"], "no figure"),
        (["report", SAMPLE, "--reference", "none.npz"], "Cannot read the reference"),
        (["report", "missing.txt", "-o", "no/such/folder.html"], "Cannot write"),
        (["network", SAMPLE, "-o", "net.txt"], ".graphml, .gexf"),
        (["batch", SAMPLE, "-o", "rows.txt"], ".jsonl or .csv"),
        (["generate", "shuffle", "--words", "999999"], "Lower --words"),
        (["reference", "build", "."], "no texts in subfolders"),
        (["fetch", "beowulf"], "voynich, voynich-zl"),
        ([], "needs a terminal"),
    ],
)
def test_bad_usage_is_one_line_and_status_2(command, arguments, cause):
    printed = command(*arguments, status=2)
    assert cause in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


@pytest.mark.parametrize("name", ["report", "words", "sensitivity"])
def test_the_input_is_never_overwritten(command, file, name):
    path = file("my only copy")
    assert "never overwritten" in command(name, path, "-o", path.name, status=2).err
    assert path.read_bytes() == b"my only copy"


def loaded_by(code):
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules, file=sys.stderr)"
    return set(
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        ).stderr.split()
    )


def test_help_and_the_engine_import_little():
    assert not {"numpy", "scipy", "textual"} & loaded_by("from voytui.cli import main; main(['--help'])")
    modules = loaded_by("import voytui; voytui.analyze(voytui.load(voytui.sample_path()))")
    assert not {"textual", "matplotlib", "networkx", "pooch", "scipy.stats"} & modules


def test_an_ascii_locale_changes_nothing(file):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = [sys.executable, "-m", "voytui", "report", file("мир да " * 9)]
    printed = subprocess.run(run, env=environment, capture_output=True, check=True).stdout.decode()
    subprocess.run([*run, "-o", "out.html"], env=environment, check=True)
    assert "мир" in printed
    assert "мир" in Path("out.html").read_text("utf-8")
