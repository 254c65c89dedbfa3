"""The app as users start it, which Textual's test mode does not cover."""

import os
import select
import signal
import subprocess
from pathlib import Path

import pytest

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

from benchmarks.timing import VOYTUI, Terminal  # noqa: E402

LEAVES_THE_SCREEN = b"\x1b[?1049l"


def test_keys_typed_ahead_an_export_and_quitting(short, tmp_path):
    with Terminal(*VOYTUI, short) as app:
        app.until("Reading notes")
        app.press("2/qua\x15the >30\re\x15words.csv\rq").exited()
    assert (tmp_path / "words.csv").read_text("utf-8").splitlines()[1].startswith("the,")


def read_until(keyboard, text):
    seen = b""
    while text not in seen:
        assert select.select([keyboard], [], [], 60)[0], seen[-500:]
        seen += os.read(keyboard, 1 << 20)


@pytest.fixture
def running(short):
    """The app, the two ends of its terminal, and that terminal's modes before it began."""
    keyboard, inner = os.openpty()
    termios.tcsetwinsize(inner, (24, 80))
    modes = termios.tcgetattr(inner)
    process = subprocess.Popen([*VOYTUI, short], stdin=inner, stdout=inner, stderr=inner, process_group=0)
    try:
        read_until(keyboard, b"No verdict here")
        assert termios.tcgetattr(inner) != modes
        yield process, keyboard, inner, modes
    finally:
        process.kill()
        process.wait()
        os.close(inner)


def test_ctrl_z_and_sigterm_each_give_the_terminal_back(running, tmp_path):
    process, keyboard, inner, modes = running
    while select.select([keyboard], [], [], 1)[0]:
        os.read(keyboard, 1 << 20)
    os.write(keyboard, b"\x1a")
    read_until(keyboard, LEAVES_THE_SCREEN)
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
    assert termios.tcgetattr(inner) == modes
    process.send_signal(signal.SIGCONT)
    read_until(keyboard, b"No verdict here")
    process.terminate()
    read_until(keyboard, LEAVES_THE_SCREEN)
    assert process.wait(60) == 128 + signal.SIGTERM
    assert termios.tcgetattr(inner) == modes
    assert not list(tmp_path.rglob("*.part"))


def test_a_closed_terminal_ends_the_app(running, tmp_path):
    process, keyboard, _, _ = running
    os.write(keyboard, b"2e\x15words.csv\r")
    read_until(keyboard, b"Saved")
    os.close(keyboard)
    process.send_signal(signal.SIGHUP)
    process.wait(60)
    assert Path("words.csv").read_text("utf-8").startswith("word,")
    assert not list(tmp_path.rglob("*.part"))
