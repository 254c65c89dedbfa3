import random
import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from textual.app import App
from textual.widget import Widget

import voytui
from voytui.settings.memory import Memory, set_star, starred_words

pytestmark = pytest.mark.anyio
SAMPLE, SETTINGS = voytui.sample_path(), "home/config/settings.toml"
RELEASED = Path(__file__).with_name("stored-by-0.2.0")
LANDMARKS = {
    "overview": "Reading notes",
    "keywords": "Intermittency",
    "words": "▼Count",
    "measures": "Assortativity",
    "verdicts": "Shuffled?",
    "plots": "↑ intermittency",
    "text": "Press / to find",
    "studies": "Favours the",
    "glyphs": "Structure",
    "pages": "Clusters",
    "key": "H tries a hypothesis",
    "papers": "Amancio",
    "hypotheses": "Replace glyphs",
    "sensitivity": "Stable",
    "batch": "Folder of texts",
}


async def test_every_id_in_the_settings_of_0_2_0_leads_to_its_content(launch, home, short):
    shutil.copytree(RELEASED, home)
    keys = tomllib.loads((home / "config" / "settings.toml").read_text("utf-8"))["keys"]
    async with launch(short) as user:
        for id, landmark in LANDMARKS.items():
            await user.press(keys[id])
            await user.sees(landmark)
            await user.press("escape")
        await user.press(keys["keywords"], keys["filter"], "9", keys["select"])
        await user.sees(">=9")
    widgets = [Widget, App]
    for known in widgets:
        widgets += known.__subclasses__()
    bound = {getattr(binding, "id", None) for known in widgets for binding in vars(known).get("BINDINGS", ())}
    assert keys.keys() <= bound


async def test_stars_and_pins_in_format_2(launch, home):
    """The stars are as 0.2.0 stored them, and the rest as the first release that stores it does."""
    shutil.copytree(RELEASED / "data", home / "data")
    shutil.copytree(RELEASED.with_name("stored-by-0.3.0"), home, dirs_exist_ok=True)
    async with launch(RELEASED.with_name("stored-by-0.1.0") / "herbal.txt") as user:
        await user.press("2")
        await user.sees("*sage", "replace w=v")
        assert user.app.texts[0].reading.decipherment.pins == {"a": "o", "e": " "}


async def test_settings_in_format_1(launch, file):
    path = file(
        'format = 1\n# mine\ntheme = "textual-light"\n[keys]\nwords = "w"\n[defaults]\nmax-words = 900\n',
        SETTINGS,
    )
    async with launch(SAMPLE) as user:
        await user.press("w")
        await user.sees("900 words", "Count")
        assert not user.app.current_theme.dark
        light = user.app.screen.get_style_at(4, 5).bgcolor
        await user.command("Light or dark")
        await user.pilot.pause()
        assert sum(user.app.screen.get_style_at(4, 5).bgcolor.triplet) < 200 < sum(light.triplet)
    assert '# mine\ntheme = "textual-dark"' in path.read_text("utf-8")


@pytest.mark.parametrize("broken", ["theme = ", "[defaults]\nshuffles = -1", "format = 2", "colour = 1"])
async def test_broken_settings_are_reported_and_left_alone(launch, file, broken):
    path = file(broken, SETTINGS)
    async with launch(until="Ignored") as user:
        await user.command("Light or dark")
    assert path.read_text("utf-8") == broken


async def test_a_home_that_cannot_be_written(launch, home, short):
    home.touch()
    async with launch(short) as user:
        await user.press("2", "s")
        await user.command("Light or dark")
        await user.sees("›*", "last only until")


async def test_no_color(launch, monkeypatch, short):
    monkeypatch.setenv("NO_COLOR", "1")
    async with launch(short) as user:
        for view in "1234":
            await user.press(view)
            styles = [each.style for line in user.strips for each in line if each.style]
            colours = [
                colour.triplet for style in styles for colour in (style.color, style.bgcolor) if colour
            ]
            assert all(len(set(triplet)) == 1 for triplet in colours if triplet)


def test_stars_in_format_1_and_from_two_copies(file):
    file('{"format": 1, "value": "chol"}', "home/data/stars/abc/one.json")
    file("damaged", "home/data/stars/abc/two.json")
    set_star("abc", None, "dar", True)
    assert starred_words("abc") == {"chol", "dar"}


@pytest.mark.parametrize("seed", range(5))
def test_what_is_kept_with_a_text_is_as_a_dictionary_through_edits_and_moves(seed):
    draw = random.Random(seed)
    memory = Memory("keys", "first", "first.txt")
    expected = {}
    for step in range(30):
        name, data = draw.choice(["a", "pin ⟨x⟩", "../b"]), draw.choice(["", " ", "e", None])
        assert memory.keep({name: data})
        expected = {each: kept for each, kept in (expected | {name: data}).items() if kept is not None}
        memory = replace(memory, **{draw.choice(["sha256", "path"]): f"other-{step}"})
        assert memory.recall() == expected
