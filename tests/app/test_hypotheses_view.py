from collections import Counter
from itertools import pairwise
from math import log2
from string import ascii_lowercase

import pytest

import voytui
from voytui.options import RunOptions
from voytui.progress import Progress
from voytui.studies.comparison.moves import Target, move_toward
from voytui.text.rules import format_rules
from voytui.tui.widgets.reader import Reader

KEY = dict(zip("qhkrmbdotnexjzavupyclfsigw", ascii_lowercase, strict=True))
SMALL = (80, 24)


def pair_of_lines(user, upper):
    """The line that holds this text, and the one beneath it."""
    lines = user.lines
    row = next(number for number, line in enumerate(lines) if upper in line)
    return lines[row], lines[row + 1]


@pytest.mark.anyio
async def test_glyphs_are_merged_and_the_result_stands_under_the_original(launch, file):
    async with launch(file("Okal,   otal chedy.\nqokedy"), size=SMALL) as user:
        await user.press("H", "enter", *"k=t ch=x", "enter")
        await user.sees("is not one rule")
        await user.press(*["backspace"] * 5, *",ch=x", "enter")
        await user.sees("3 distinct", "Applied 2 of 2 rules")
        upper, lower = pair_of_lines(user, "Okal,")
        assert lower.split() == ["otal", "otal", "xedy"]
        assert lower.index("xedy") == upper.index("chedy")
        await user.press("4", "/", *"qotedy", "enter", "enter")
        await user.sees("1 of 1")
        assert user.row == ["qotedy"]
        await user.press("H", *"undo all", "enter")
        await user.sees("4 distinct")
        assert "xedy" not in user.screen


@pytest.mark.anyio
async def test_a_key_file_moves_the_sample_to_its_plain_text(launch, file, compendium):
    file(format_rules(KEY), "key.txt")
    file(compendium.window(0, 700).written(), "plain.txt")
    async with launch(voytui.sample_path("manuscript"), size=SMALL, max_words=700) as user:
        await user.press("H", *"target", "enter")
        await user.sees("Move toward")
        await user.press(*"Another", "enter", *"plain.txt", "enter")
        await user.sees("from plain.txt")
        await user.press("H", *"rules", "enter", *"key.txt", "enter")
        await user.sees("to 100%", "stays at 0.00", "of plants")


@pytest.mark.anyio
async def test_a_transform_is_chosen_and_a_bad_one_loses_nothing(launch, file):
    async with launch(file("arma virumque cano"), size=SMALL) as user:
        await user.press("H", *"drop", "enter")
        await user.sees("rm vrmq cn")
        await user.press("H", "enter", *"r=,m=,v=,q=,c=,n=", "enter")
        await user.sees("The rules or transforms", "rm vrmq cn")
    async with launch("text.txt", size=SMALL) as user:
        assert "transform drop-vowels" in user.lines[0] and "replace" not in user.lines[0]


@pytest.mark.anyio
async def test_a_hypothesis_is_restored_unless_another_is_typed_or_it_no_longer_works(launch, short, file):
    rules = file("e = a", "key.txt")
    async with launch(short) as user:
        await user.press("H", *"rules", "enter", *"key.txt", "enter", "q")
    async with launch(short, until="Your last hypothesis is in force") as user:
        await user.press("7")
        await user.sees("rules key.txt", "tha gardan")
    async with launch(short, replace="o=u", until="Reading notes") as user:
        assert "key.txt" not in user.lines[0]
    rules.unlink()
    async with launch(short, until="could not be applied") as user:
        await user.sees("600 words")


@pytest.mark.anyio
async def test_h2_is_given_before_and_after(launch, short):
    def h2(words):
        def entropy(items):
            return -sum(n / len(items) * log2(n / len(items)) for n in Counter(items).values())

        running = " ".join(words) + " "
        return entropy(list(pairwise(running))) - entropy(running)

    words = voytui.load(short).words
    after = [word.replace("e", "a").replace("o", "a") for word in words]
    async with launch(short, size=SMALL, replace="e=a,o=a") as user:
        await user.press("7")
        await user.sees(f"h2 was {h2(words):.2f} bits, and is now {h2(after):.2f}.")


@pytest.mark.anyio
@pytest.mark.parametrize("transform", ["reverse", "drop-vowels", "remove-spaces"])
async def test_every_token_of_a_long_line_is_shown_beneath_it(launch, file, compendium, transform):
    path = file(" ".join(compendium.words[:100]))
    async with launch(path, size=SMALL, transform=transform) as user:
        await user.press("4")
        reader = user.app.focused
        beneath = "".join(reader.row_text(row) for row in range(1, reader.count, 2))
        assert beneath.replace(" ", "") == "".join(voytui.load(path, transform=transform).words)


@pytest.mark.anyio
async def test_any_reading_can_be_set_beneath_the_lines_and_taken_away(launch, file):
    async with launch(file("One two\n\nthree"), size=SMALL) as user:
        await user.press("4")
        reader = user.app.screen.query_one("TextView").query_one(Reader)
        reader.show_beneath(lambda words: [word.upper() for word in words])
        assert list(map(reader.row_text, range(reader.count))) == ["One two", "ONE TWO", "", "three", "THREE"]
        reader.show_beneath(None)
        assert reader.count == 3


def test_a_move_is_told_in_both_directions(compendium):
    text = compendium.window(0, 3000)
    short = voytui.apply_rules(text, transform="drop-vowels")
    abjad = Target("abjad", voytui.apply_rules(compendium.window(4000, 3000), transform="drop-vowels"))
    toward, away = (
        move_toward(target, short, RunOptions(jobs=1), False, Progress())
        for target in (abjad, Target("English", language="eng"))
    )
    assert "closer to abjad" in toward.summary
    assert "farther from English" in away.summary
