"""Nothing is lost, stale or stuck."""

import json
import shutil
import threading
from pathlib import Path

import pytest

import voytui
from voytui.settings.memory import set_star, starred_words
from voytui.tui.dialogs import export
from voytui.tui.open_text import OpenText

pytestmark = pytest.mark.anyio
RELEASED = Path(__file__).with_name("stored-by-0.1.0")
PATIENCE_SECONDS = 60


@pytest.fixture
def held_export(monkeypatch):
    """Exports wait until this is set."""
    release = threading.Event()
    write = export.write_atomically
    monkeypatch.setattr(
        export, "write_atomically", lambda *given: release.wait(PATIENCE_SECONDS) and write(*given)
    )
    yield release
    release.set()


async def test_quitting_finishes_an_export(launch, short, held_export):
    async with launch(short) as user:
        await user.press("e", "ctrl+u", *"r.json", "enter", "q")
        await user.sees("Finishing the export")
        held_export.set()
        await user.until(lambda: user.app.return_code is not None)
        assert json.loads(Path("r.json").read_bytes())["text"]["tokens"] == 600


async def test_an_export_that_fails_keeps_the_app_open(launch, short, held_export):
    Path("out").mkdir()
    async with launch(short) as user:
        await user.press("e", "ctrl+u", *"out/r.md", "enter", "q")
        Path("out").rmdir()
        held_export.set()
        await user.sees("Cannot write")
        await user.waits()
        assert user.app.return_code is None


async def test_what_0_1_0_stored_opens_and_stars_outlast_an_edit(launch, home, command):
    shutil.copytree(RELEASED / "stars", home / "data" / "stars")
    (home / "config").mkdir()
    shutil.copy(RELEASED / "settings.toml", home / "config")
    path = Path(shutil.copy(RELEASED / "herbal.txt", "."))
    async with launch(path) as user:
        await user.press("w")
        await user.sees("*sage", "*rue", "uncertain spaces join")
        assert not user.app.current_theme.dark
        await user.press("G", "m")
        await user.sees("*mint")
    path.write_text(path.read_text("utf-8") + "x", "utf-8")
    report = json.loads(command("report", path, "--format", "json").out)
    assert [row["word"] for row in report["starred"]] == ["sage", "rue", "mint"]


def test_stars_follow_edits_and_moves_and_stay_off():
    set_star("first", "a.txt", "chol", True)
    set_star("first", "a.txt", "dar", True)
    assert starred_words("edited", "a.txt") == {"chol", "dar"}
    assert starred_words("edited", "moved.txt") == {"chol", "dar"}
    set_star("edited", "a.txt", "dar", False)
    assert starred_words("first", "a.txt") == {"chol"}
    assert starred_words("other", "other.txt") == set()


async def test_a_batch_reads_as_the_text_is_read(launch, short):
    async with launch(short, max_words=300) as user:
        await user.command("Batch")
        await user.press("ctrl+u", *str(short), "down", "ctrl+u", *"rows.jsonl", "enter")
        await user.sees("Run on", "(max words 300)")
    assert json.loads(Path("rows.jsonl").read_bytes())["text"]["tokens"] == 300


@pytest.mark.parametrize("name", ["mine.txt", "pages/1.txt"])
async def test_a_file_or_folder_that_was_edited_is_read_again(launch, file, name):
    file("old words", name)
    opened = name.split("/")[0]
    keys = ["enter", "up", "enter"] if "/" in name else ["enter"]
    async with launch(opened) as user:
        file("some newer words", name)
        await user.press("4", "o", "o", *opened, *keys)
        await user.sees("3 words", "some newer words")
        assert len(user.app.texts) == 1


async def test_an_analysis_that_fails_says_so_in_place_of_the_answers(launch, short, monkeypatch):
    monkeypatch.setattr("voytui.studies.cache.analyze_cached", lambda *_: 1 / 0)
    async with launch(short) as user:
        for view in "13":
            await user.press(view)
            assert "ZeroDivisionError" in " ".join(user.lines[2:4])


async def test_options_changed_during_reading(launch, short, monkeypatch):
    release = threading.Event()
    finished = threading.Event()
    read = OpenText.read

    def slow_at_first(text, asked, run, progress):
        reading = read(text, asked, run, progress)
        if not asked.max_words:
            release.wait(PATIENCE_SECONDS)
            finished.set()
        return reading

    monkeypatch.setattr(OpenText, "read", slow_at_first)
    async with launch(short, until="Reading") as user:
        await user.press("r", *"500", "enter")
        await user.sees("500 words")
        release.set()
        await user.until(finished.is_set)
        await user.waits()
        assert len(user.app.texts[0].reading.analysis.text) == 500
        assert "Measuring" not in user.screen


@pytest.mark.parametrize("pattern", ["/a{9999999}", "/(?R)", "/(?au)a", r"/^(a|aa)+\1$"])
async def test_a_hostile_pattern_holds_up_no_key(launch, file, pattern, monkeypatch):
    monkeypatch.setattr("voytui.searching.patterns.SECONDS", 0.5)
    async with launch(file("some words and " + "a" * 60 + "b")) as user:
        await user.type(f"2/{pattern}")
        await user.until(lambda: " pattern" in user.screen or "No word matches" in user.screen)
        await user.press("escape", *"/wor")
        await user.sees("1 of 1 ")


@pytest.mark.parametrize("size", [(1, 24), (1, 1), (80, 1)])
async def test_a_terminal_of_one_column_or_row(launch, size):
    async with launch(voytui.sample_path(), size=size, max_words=600) as user:
        for keys in (
            *"12345678",
            "2 enter",
            "/ a",
            "escape escape ?",
            "escape r",
            "escape e",
            "escape o",
            "o",
        ):
            await user.press(*keys.split())
            await user.pilot.pause()
        await user.pilot.resize_terminal(80, 24)
        await user.press("escape", "escape", "1")
        await user.sees("Reading notes")
