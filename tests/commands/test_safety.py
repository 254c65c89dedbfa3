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


def test_standard_input_may_replace_another_file(command, file, monkeypatch):
    path = file("an old one")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"so so so so")))
    command("generate", "shuffle", "-", "-o", path)
    assert path.read_text() == "so so so so\n"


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
