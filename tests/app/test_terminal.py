"""The app as users start it, which Textual's test mode does not cover."""

import pytest

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from benchmarks.timing import VOYTUI, Terminal


def test_keys_typed_ahead_an_export_and_quitting(short, tmp_path):
    with Terminal(*VOYTUI, short) as app:
        app.until("Reading notes")
        app.press("2/qua\x15the >30\re\x15words.csv\rq").exited()
    assert (tmp_path / "words.csv").read_text("utf-8").splitlines()[1].startswith("the,")
