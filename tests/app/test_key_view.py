import json
import random
import string
from pathlib import Path

import pytest

import voytui
from voytui.options import ReadingOptions, RunOptions
from voytui.text.steps import stepped
from voytui.tui.glance import load_glance

pytestmark = pytest.mark.anyio

SMALL = (80, 24)
FIRST_LINE = "the garden lies on a slope"
OPENING = f"of plants {FIRST_LINE}"


@pytest.fixture
def cipher(file, tmp_path, monkeypatch):
    """Its commonest glyphs are m, for e, and c, for t."""
    monkeypatch.chdir(tmp_path)
    return file(voytui.load(voytui.sample_path("manuscript")).window(0, 600).written(), "cipher.txt")


async def written(user, name):
    await user.until(Path(name).exists, name)
    return Path(name).read_text("utf-8")


async def test_the_opening_is_deciphered_and_one_key_shows_every_reading(launch, cipher):
    async with launch(cipher, size=SMALL) as user:
        await user.sees(f"Deciphered {OPENING}", "ENGLISH", "d Readings")
        await user.command("Words, commonest")
        assert "Reading " not in user.screen
        await user.press("d")
        await user.sees("com reads the")
        assert user.row[:2] == ["com", "the"]
        await user.press("4")
        await user.sees(FIRST_LINE)
        await user.press("d")
        assert "garden" not in user.screen
    assert OPENING in load_glance(str(cipher), ReadingOptions(), RunOptions()).plain


async def test_a_letter_is_typed_pinned_sought_around_and_undone(launch, cipher):
    async with launch(cipher) as user:
        await user.press("7")
        await user.sees("Trusted · saves", "substitution into English", FIRST_LINE)
        assert user.row[:2] == ["m", "e"]
        await user.press("enter", "q")
        await user.sees("thq gardqn")
        await user.press("escape")
        await user.sees(FIRST_LINE)
        await user.press("enter", "down", "enter")
        await user.sees("thf gardfn", "by you)", "1 pin")
        await user.press("p")
        await user.sees(FIRST_LINE, "Trusted")
        await user.press("u", "a")
        await user.sees("The search changed")
        assert user.row[:3] == ["m", "f", "pinned"]
        await user.press("p")
        assert user.row[:2] == ["m", "e"]
        await user.press("u", "u", "u")
        await user.sees(FIRST_LINE)
        await user.press("u")
        await user.sees("nothing to undo")


async def test_the_saved_key_and_the_report_are_as_the_user_left_them(launch, cipher):
    Path("cipher-key.txt").write_text("mine")
    async with launch(cipher) as user:
        await user.press("7", "enter", "o", "enter", "s", "enter")
        await user.sees("Press Enter again to overwrite")
        assert Path("cipher-key.txt").read_text() == "mine"
        await user.press("enter")
        await user.sees("Saved cipher-key.txt")
        for name in ("report.json", "report.md", "report.html"):
            await user.press("e", "ctrl+u", *name, "enter")
        verdict = json.loads(await written(user, "report.json"))["verdicts"]["language"]
        report = await written(user, "report.md")
        page = await written(user, "report.html")
        await user.press("q")
        await user.until(lambda: not user.app.is_running)
    assert "<bdi>dqprmz</bdi> <bdi>gardon</bdi>" in page.partition("The cipher and its reading</h2>")[2]
    assert voytui.load(cipher, rules="cipher-key.txt").words[:4] == ["of", "plants", "tho", "gardon"]
    assert (verdict["key"]["m"], verdict["pins"], verdict["changed_since_search"]) == ("o", {"m": "o"}, True)
    assert verdict["reading"].startswith("of plants tho gardon")
    assert "tho gardon" in report
    assert "pinned 1 glyph" in report


async def test_a_key_saved_under_rules_reads_the_text_as_written(launch, cipher):
    async with launch(cipher, replace="m=c,c=m") as user:
        await user.press("7")
        await user.sees("tested as it stands", "a searches for a key on top")
        await user.press("a")
        await user.sees("on top of the hypothesis", FIRST_LINE)
        await user.press("s", "enter")
        await written(user, "cipher-key.txt")
    assert " ".join(voytui.load(cipher, rules="cipher-key.txt").words).startswith(OPENING)


async def test_pins_are_stored_as_they_are_made_and_belong_to_their_hypothesis(launch, cipher):
    async with launch(cipher) as user:
        await user.press("7", "enter", "o", "enter", "j", "p", "j", "p", "u")
        await user.press("H", "enter", *"m=c,c=m", "enter")
        await user.sees("replace m=c,c=m", "Hypothesis:")
        await user.waits()
        assert "2 pins" not in user.screen
        await user.press("H", *"undo all", "enter")
        await user.sees("2 pins", "tho gardon")
    async with launch(cipher.rename("moved.txt")) as user:
        await user.press("7")
        await user.sees("2 pins", "tho gardon", "by you)")
        await user.press("p", "q")
        await user.until(lambda: not user.app.is_running)
    async with launch("moved.txt") as user:
        await user.press("7")
        await user.sees("1 pin ", FIRST_LINE)


async def test_another_language_is_marked_as_not_trusted_everywhere(launch, cipher):
    async with launch(cipher) as user:
        await user.press("7", "L")
        await user.sees("Try one of")
        await user.press(*"finnish", "enter")
        await user.sees("NOT TRUSTED", "into Finnish")
        assert user.row[2] == "unknown"
        await user.press("1", "d")
        await user.sees("Not trusted", "Untrusted", "readings not trusted", "ENGLISH")
        await user.press("e", "ctrl+u", *"report.json", "enter")
        verdict = json.loads(await written(user, "report.json"))["verdicts"]["language"]
    assert (verdict["answer"], verdict["chosen_language"]) == ("eng", "fin")
    assert verdict["reading"].startswith(OPENING)
    assert verdict["untrusted_key"] != verdict["key"]
    assert "not trusted" in verdict["summary"]


async def test_gibberish_gets_a_reading_only_on_demand(launch, file):
    chance = random.Random(1)
    words = ("".join(chance.choices(string.ascii_lowercase, k=5)) for _ in range(200))
    async with launch(file(" ".join(words)), size=SMALL) as user:
        await user.press("d", "7")
        await user.sees("There is no key to")
        user.app.clear_notifications()
        await user.sees("no cipher structure", "Enter shows the best key anyway")
        assert "Confidence" not in user.screen
        await user.press("enter")
        await user.sees("NOT TRUSTED", "Confidence")
        await user.press("u")
        assert "Confidence" not in user.screen


async def test_signs_are_read_as_running_text(launch, file, compendium):
    signs = [
        " ".join(str(10 + ord(letter) % 32) for letter in "".join(compendium.words[start : start + 5]))
        for start in range(0, 400, 5)
    ]
    async with launch(file("\n".join(signs)), tokens="signs") as user:
        for keys, reading in (
            ("1", "of plants the garden"),
            ("7", "of plants the"),
            ("4d", "ofplantsthegarden"),
        ):
            await user.type(keys)
            await user.sees(reading)


async def test_texts_without_a_key_say_why(launch, short, file):
    async with launch(short) as user:
        assert "Deciphered" not in user.screen
        await user.press("7")
        await user.sees("already readable, and needs no key")
    async with launch(file("ab ba ab")) as user:
        await user.press("7", "enter", "p", "s", "n", "a")
        await user.waits()
        await user.sees("No key could be sought", "a search for a key needs")


async def test_a_sign_is_picked_in_the_text_and_a_crib_typed_over_it(launch, cipher):
    async with launch(cipher, size=SMALL) as user:
        await user.press("7")
        await user.sees(FIRST_LINE)
        await user.press("tab", "slash", *"the gar", "enter", "right", "enter")
        await user.sees("o stands for")
        await user.press("escape", "left", "C", *"thegardent", "enter")
        await user.sees("9 pins", "garden ties")
        await user.press("u", "C", *"abcdefgh", "enter")
        await user.sees("The crib does not fit here: m would be both c and h")
        await user.press("escape")
        await user.sees(FIRST_LINE)
        view = user.app.screen.stack.shown
        trusted = user.lines[2]
        row, line = next(each for each in enumerate(user.lines) if FIRST_LINE in each[1])
        await user.pilot.click(offset=(line.index("garden") + 4, row))
        await user.press("x")
        await user.sees("th⟨m⟩ gard⟨m⟩n", "1 pin")
        await user.waits()
        assert user.lines[2].split("·")[:2] == trusted.split("·")[:2]
        assert view.grid.entry.glyph == "m"


async def test_numbers_are_sorted_spaced_and_found_among_clear_text(launch, file, compendium):
    lines = [
        " ".join(str(ord(letter) % 32) for letter in "".join(compendium.words[start : start + 5]))
        for start in range(0, 300, 5)
    ]
    lines[1] = f"[dear sir] {lines[1]}"
    async with launch(file("\n".join(lines))) as user:
        await user.press("7")
        await user.sees("of plants the garden lies [dear sir] on a slope")
        await user.press("[", *["down"] * 9)
        grid = user.app.focused
        signs = [int(grid.row_text(row).split()[0]) for row in range(grid.count)]
        assert signs == sorted(signs)
        await user.press("slash", *"gard?n", "enter")
        await user.sees(f"{''.join(compendium.words[:300]).count('garden')} place")


async def test_a_key_with_steps_is_pinned_saved_and_found_again(
    launch, file, compendium, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    path = file(stepped(compendium.window(0, 150), ["vigenere lemon"]).written(), "keyword.txt")
    async with launch(path) as user:
        await user.press("7", "a")
        await user.sees("vigenere into English", FIRST_LINE, "changed 0 letters", "fut codqtj")
        await user.press("tab", "slash", *"garden", "enter", "enter", "k", "enter", "s", "enter")
        await written(user, "keyword-key.txt")
    assert voytui.load(path, rules="keyword-key.txt").words[:4] == ["of", "plants", "the", "karden"]
    async with launch(path) as user:
        await user.press("7")
        await user.sees("vigenere into English", "1 pin", "the karden")
