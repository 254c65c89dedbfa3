import csv
import json
import re
from dataclasses import fields
from pathlib import Path
from random import Random

import pytest

import voytui
from voytui.options import ReadingOptions, RunOptions
from voytui.tui.view_stack import ViewStack

pytestmark = pytest.mark.anyio
SAMPLE = voytui.sample_path()


def to_field(name):
    names = [each.name for each in (*fields(ReadingOptions), *fields(RunOptions))]
    return ["down"] * names.index(name)


async def export(user, name):
    await user.press("e", "ctrl+u", *name, "enter")


async def test_stars_last_and_go_into_the_report(launch, analysis):
    async with launch(SAMPLE) as user:
        await user.press("2", "j", "s")
        word = user.row[0]
    async with launch(SAMPLE) as user:
        await user.type("2/:starred")
        await user.press("enter")
        await user.sees(f"›*{word}", "1 of 1")
        await export(user, "r.json")
        await user.sees("Saved r.json")
    report = json.loads(Path("r.json").read_bytes())
    assert [row["word"] for row in report.pop("starred")] == [word]
    assert report == analysis.to_dict()


async def test_a_table_is_exported_as_filtered_and_a_plot_as_shown(launch, analysis):
    async with launch(SAMPLE) as user:
        await user.press(*"2/>=50", "enter", "[")
        await export(user, "t.csv")
        await user.sees("Saved t.csv")
        await user.turn_to("8", "Espitia and Larralde (2019)", "Zipf")
        await user.sees("Zipf's law")
        await export(user, "z.svg")
        await user.sees("Saved z.svg")
    words = [row["word"] for row in csv.DictReader(Path("t.csv").read_text("utf-8").splitlines())]
    assert words == sorted(row["word"] for row in analysis.words.rows() if row["count"] >= 50)
    assert "Zipf" in Path("z.svg").read_text("utf-8")


async def test_it_asks_before_overwriting_and_never_overwrites_the_input(launch, file):
    old, source = file("old", "r.md"), file("some few words")
    async with launch(source) as user:
        await export(user, source.name)
        await user.press("enter")
        await user.sees("is an input")
        await user.press("ctrl+u", *"r.md", "enter")
        await user.sees("r.md exists")
        assert old.read_bytes() == b"old"
        await user.press("enter")
        await user.sees("Saved r.md")
    assert (old.read_bytes()[:6], source.read_bytes()) == (b"# text", b"some few words")


async def test_new_options_rerun_and_bad_ones_lose_nothing(launch):
    async with launch(SAMPLE) as user:
        await user.press("r", "x", "enter")
        await user.sees("must be a whole number")
        await user.press("backspace", *"500", "enter")
        await user.sees("500 words,", "UNDECIDED")
        await user.press("r", "down", "x", "enter")
        await user.sees("Unknown --encoding", "500 words,")


async def test_a_bad_file_gets_a_message_and_can_be_read_another_way(launch, file):
    async with launch(file("12 + 34 = 46"), tokens="prose", currier="A", until="--currier") as user:
        await user.press("3", "e", "escape", "1", "r", *to_field("tokens"), "ctrl+u", "g", "enter")
        await user.sees("tokens glyphs", "--currier")
        await user.press("r", *to_field("currier"), "ctrl+u", "enter")
        await user.sees("5 words", "Reading notes")


async def test_comparisons(launch, transliteration):
    async with launch(transliteration) as user:
        for choice, column in (
            ("by currier", "Currier B"),
            ("grille", "grille"),
            ("(lat)", "Latin (reference)"),
        ):
            await user.press("1", "c", *choice, "enter")
            await user.sees("The distance is", column)
        await export(user, "r.md")
        await user.sees("Saved r.md")
    assert Path("r.md").read_text("utf-8").count("## Comparison") == 3


async def test_several_candidates_are_ranked(launch, transliteration):
    async with launch(transliteration) as user:
        await user.press("c", *"grille", "tab", *"substitution", "tab")
        await user.sees("Enter compares: grille, substitution")
        await user.press("enter")
        await user.sees("substitution is closest", "Rank")


async def test_a_comparison_has_a_choice_of_pair_and_a_map(launch, transliteration):
    marked = transliteration.read_text()
    for page in ("f1r", "f1v", "f2r", "f2v"):
        marked = re.sub(rf"(<{page}> .*)\$H=1", r"\1$H=3", marked)
    transliteration.write_text(marked)
    async with launch(transliteration) as user:
        await user.press("c", *"by hand", "enter")
        await user.sees("the most alike")
        pair = " ".join(user.row[:4])
        await user.press("enter")
        await user.sees(f"{pair.replace(' Hand', ' and Hand')} ", "The distance is")
        await user.press("escape")
        await user.turn_to("3", "Study 1: by hand", "Distance of each pair")
        await user.sees("Hand 1 and Hand 2: distance 0.")


async def test_a_text_that_has_not_been_shown_can_be_compared(launch, file, compendium):
    first, second = compendium.windows(700, 2)
    async with launch(file(first.written(), "a.txt"), file(second.written(), "b.txt")) as user:
        await user.press("c", *"b.txt", "enter")
        await user.sees("vs b.txt", "a.txt and b.txt")


async def test_a_glyph_that_tells_parts_apart_leads_to_its_words(launch, transliteration):
    head, tail = transliteration.read_text().split("<f7r>")
    transliteration.write_text(f"{head}<f7r>{tail.replace('y.', 'yz.')}")
    async with launch(transliteration) as user:
        await user.press("c", *"by quire", "enter")
        await user.sees("Quire A (1) and Quire B (2) differ")
        await user.press("enter")
        await user.sees("*z*")


async def test_sensitivity_and_a_batch(launch, file, compendium):
    async with launch(file(compendium.window(0, 2500).written(), "texts/a.txt")) as user:
        await user.command("Sensitivity")
        await user.sees("Over 3 runs", "Stable")
        await user.command("Batch")
        await user.press("enter")
        await user.sees("log10 δ")
    assert "a.txt" in Path("batch.csv").read_text("utf-8")


async def test_the_start_screen_and_several_texts(launch, file):
    file("a text of my own", "[red]folder/[b]mine.txt")
    async with launch(until="Sample") as user:
        await user.press("enter")
        await user.sees("manuscript.txt", "ENGLISH")
        await user.press("o", "o", *"FOLD", "enter")
        await user.sees("[b]mine.txt")
        await user.press("down", "enter")
        await user.sees("5 words", "text 2 of 2", "Reading notes")
        await user.press("t")
        await user.sees("text 1 of 2", "ENGLISH")
    async with launch(until="Sample") as user:
        await user.sees("[b]mine.txt")


async def test_the_start_screen_fetches(launch, publisher):
    async with launch(until="Sample") as user:
        await user.press(*"jjjjj")
        await user.sees("CC0")
        await user.press("enter")
        await user.sees("Could not download")
        publisher.put("IT2a-n.txt")
        await user.press("enter")
        await user.sees("IT2a-n.txt 3 words")


async def test_help_and_the_palette(launch):
    async with launch(SAMPLE) as user:
        await user.press("2", "?")
        await user.sees("the keywords first", "page_down")
        await user.press("escape", "ctrl+p", *"plot of")
        await user.sees("Plot of the keywords")
        await user.press("enter")
        await user.sees("↑ intermittency")
        user.burst("ctrl+p", *"nord", "enter", "enter")
        await user.press()
        assert user.app.theme == "nord"


async def test_a_cached_texts_answers_are_in_the_first_paint(launch, monkeypatch):
    async with launch(SAMPLE):
        pass
    monkeypatch.setattr("voytui.tui.workbench.Workbench.read", lambda _: None)
    async with launch(SAMPLE, until="Overview") as user:
        assert "ENGLISH" in user.screen
    async with launch(SAMPLE, seed=1, until="Overview") as user:
        assert "ENGLISH" not in user.screen


async def test_keys_that_come_at_once_keep_their_order(launch):
    async with launch(SAMPLE) as user:
        await user.press("3", "pagedown", "8", "pagedown", "2", "/", *"qzr")
        await user.sees("qzr", "1 of ")
        assert user.app.focused.value == "qzr"
        await user.press("escape")
        user.burst("r", *to_field("seed"), "7")
        await user.sees("seed 7")


async def test_a_key_waits_for_a_view_that_is_being_prepared(launch, monkeypatch, short):
    mount = ViewStack.mount

    def mount_as_a_key_comes(stack, *views, **where):
        if type(views[0]).__name__ == "VerdictsView":
            stack.app.simulate_key("3")
        return mount(stack, *views, **where)

    monkeypatch.setattr(ViewStack, "mount", mount_as_a_key_comes)
    async with launch(short, until="Measures") as user:
        await user.press("l")
        await user.sees("›Natural?")


async def test_a_doubled_enter_closes_only_the_dialog(launch):
    async with launch(SAMPLE) as user:
        await user.press("c")
        user.burst("enter", "enter", "enter")
        await user.sees("manuscript.txt", "Run on")
        assert len(user.app.screen.open_text.reading.studies) == 1


@pytest.mark.parametrize("seed", range(3))
async def test_random_keys_from_the_first_paint_leave_the_app_working(launch, seed):
    keys = [*"1234567823cenprsyiH", "/", "ctrl+p", "tab", "down", "pagedown", *["enter", "escape"] * 4]
    random = Random(seed)
    async with launch(SAMPLE, until="Overview") as user:
        for _ in range(30):
            await user.press(*random.choices(keys, k=random.randint(1, 4)))
        await user.press("escape", "escape", "f1")
        await user.sees("Help", "Esc close")


async def test_editing_keys_that_come_at_once_keep_their_order(launch):
    async with launch(SAMPLE) as user:
        await user.press("e")
        user.burst("ctrl+u", *"mix", "backspace", *"ne", "home", *"all")
        await user.sees("allmine")
        assert user.app.focused.value == "allmine"


async def test_a_rerun_keeps_the_studies_and_a_bad_reference_keeps_the_verdicts(launch):
    async with launch(SAMPLE) as user:
        await user.press("c", "enter")
        await user.sees("Run on")
        await user.press("r", *"3000", "enter")
        await user.sees("3,000 words,", "Study 1: vs ")
        await user.press("1", "r", "up", "up", *"no.npz", "enter")
        await user.sees("Cannot read the reference", "ENGLISH")
