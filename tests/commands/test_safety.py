"""Inputs are never overwritten, and a failing stream or worker gets one line."""

import io
import os
import subprocess
import sys
from concurrent import futures

import pytest

import voytui
from voytui import progress

COMMANDS = [
    ["report"],
    ["text"],
    ["glyphs"],
    ["pages"],
    ["words"],
    ["sensitivity"],
    ["compare", voytui.sample_path()],
    ["generate", "shuffle"],
]


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
@pytest.mark.parametrize("route", ["redirected", "piped"])
def test_the_file_behind_standard_input_is_not_overwritten(command, file, monkeypatch, arguments, route):
    path = file("my only copy")
    with path.open() if route == "redirected" else io.TextIOWrapper(io.BytesIO(path.read_bytes())) as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert "never overwritten" in command(*arguments, "-", "-o", path, status=2).err
    assert path.read_bytes() == b"my only copy"


def pipe(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_a_file_that_was_piped_in_part_is_not_overwritten(command, file, monkeypatch, arguments):
    path = file("my only text")
    pipe(monkeypatch, b"my only")
    assert "--force" in command(*arguments, "-", "-o", path, status=2).err
    assert path.read_bytes() == b"my only text"


def test_standard_input_replaces_what_voytui_wrote_and_anything_by_force(command, file, monkeypatch):
    path = file("an old one")
    for words, more in ((b"so so", ["--force"]), (b"no no", [])):
        pipe(monkeypatch, words)
        command("generate", "shuffle", "-", "-o", path, *more)
        assert path.read_bytes() == words + b"\n"
    path.write_text("no no, and my own work")
    command("generate", "shuffle", "-", "-o", path, status=2)


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "json"])
def test_a_report_is_known_as_one(command, file, monkeypatch, suffix):
    page = file("one two", f"pages/1.{suffix}".replace("json", "txt"))
    command("report", page, "-o", f"pages/2.{suffix}")
    assert voytui.load("pages").words == ["one", "two"]
    pipe(monkeypatch, b"three four")
    command("report", "-", "-o", f"pages/2.{suffix}")


STOPPED_WHILE_WRITING = """
import os, signal, sys
from pathlib import Path
from voytui import cli, files

def parts():
    yield b"half"
    os.kill(os.getpid(), signal.SIGTERM)
    yield b"the rest"

cli.cli.command("slow")(lambda: files.write_atomically(Path(sys.argv[1]), parts()))
cli.main(["slow"])
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without a signal")
def test_sigterm_leaves_the_old_file_and_no_draft(file):
    path = file("old", "out/report.txt")
    assert subprocess.run([sys.executable, "-c", STOPPED_WHILE_WRITING, path]).returncode == 143
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("ending", "status", "message"),
    [
        ("- <&-", 2, "standard input is empty"),
        (">&-", 2, "Standard output is closed"),
        ("-o out.txt <&- >&- 2>&-", 0, ""),
        ("missing.txt 2>&-", 2, ""),
    ],
)
def test_a_closed_standard_stream(ending, status, message):
    line = f'"$0" -m voytui generate shuffle {ending}'
    run = subprocess.run(["sh", "-c", line, sys.executable], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (status, "", bool(message))
    assert message in run.stderr


def test_a_killed_worker_gets_a_message():
    with (
        progress.process_pool(1) as pool,
        pytest.raises(voytui.VoytuiError, match="worker process was killed"),
    ):
        list(progress.on_executor(os._exit, [1], pool, None))


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(futures, "ProcessPoolExecutor", lambda workers, *_: workers, raising=False)
    assert progress.process_pool(128) == 128
    monkeypatch.setattr(sys, "platform", "win32")
    assert progress.process_pool(128) == 61


@pytest.mark.parametrize("typed", ["13", "Q13", "m", 13])
def test_a_quire_by_its_number(read, typed):
    pages = "<f1r> <! $Q=A>\n<f1r.1,@P0> one.two\n<f75r> <! $Q=M>\n<f75r.1,@P0> three.four\n"
    assert read(pages, quire=typed).words == ["three", "four"]
    assert read(pages, quire="1").words == ["one", "two"]


@pytest.mark.parametrize(
    "arguments",
    [*COMMANDS, ["batch"], ["compare", "a.txt", "--rules", "other", "--vs"]],
    ids=lambda arguments: arguments[0],
)
def test_a_rules_file_is_an_input(command, file, arguments):
    rules = file("k = t\n", "key.txt")
    printed = command(*arguments, voytui.sample_path(), "--rules", rules, "-o", rules, status=2)
    assert "never overwritten" in printed.err
    assert rules.read_text() == "k = t\n"


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda each: each[0])
def test_no_command_overwrites_a_page_of_its_folder(command, file, arguments):
    page = file("my only copy", "pages/1.txt")
    assert "never overwritten" in command(*arguments, "pages", "-o", page, status=2).err
