from types import SimpleNamespace

import numpy as np
import pytest

import voytui
from voytui.tui.widgets.heatmap import SquareMap

pytestmark = pytest.mark.anyio
SMALL = (80, 24)


@pytest.fixture
def joined(file, compendium):
    words = compendium.words
    text = voytui.Text.from_words(words[:600] + [word[::-1] for word in words[600:1200]])
    return file(text.written(), "joined.txt")


async def test_a_glyph_a_pair_and_an_ending_lead_to_their_words(launch, short, compendium):
    words = compendium.window(0, 600).vocabulary
    async with launch(short, size=SMALL) as user:
        await user.press("5")
        await user.sees("Most like vowels", "Share of words that fit the slots")
        await user.turn_to("5", "Glyphs")
        commonest = user.row[0]
        await user.press("enter")
        await user.sees(f"1 of {sum(commonest in word for word in words)} · With {commonest}")

        await user.turn_to("5", "Bigrams")
        await user.sees(f"of words begin with {commonest}")
        await user.press("enter")
        await user.sees(f"1 of {sum(word.startswith(commonest) for word in words)} ·")

        await user.turn_to("5", "Bigrams", "Table")
        pair = "".join(user.row[:2])
        await user.press("enter")
        await user.sees(f"1 of {sum(pair in word for word in words)} · With {pair}")

        await user.turn_to("5", "Word parts", "Endings")
        ending, _, _, types = user.row
        await user.press("enter")
        await user.sees(f"1 of {types} · With the ending {ending[1:]}")


async def test_the_map_leads_from_a_change_to_its_text(launch, joined):
    async with launch(joined, size=SMALL) as user:
        await user.press("6", "enter")
        await user.sees("fall into 2 groups", "Block 1 · 50 words · cluster 1", "┬", "█")
        await user.press("pagedown")
        await user.sees("Block 13 · 50 words · cluster 2")
        await user.press("enter")
        await user.sees("At line 61")
        await user.press("escape", "plus")
        await user.sees("put into 3 groups", "Block 13")
        await user.command("As many clusters")
        await user.turn_to("6", "Clusters")
        await user.sees("fall into 2 groups")
        await user.press("G", "enter")
        await user.sees("Marks of cluster 2", "eht")


async def test_a_pair_of_signs_leads_to_its_places(launch, file):
    async with launch(file("11 22 33 11 22 44 " * 20), tokens="signs") as user:
        await user.turn_to("5", "Bigrams", "Table")
        await user.press("enter")
        await user.sees("40 times")


@pytest.mark.parametrize("size", [(20, 6), SMALL])
async def test_every_sheet_of_a_tiny_text_and_of_a_tiny_screen_opens(launch, file, joined, size):
    async with launch(file("a") if size == SMALL else joined, size=size) as user:
        for view in "56":
            await user.press(view)
            for _ in range(7):
                await user.press("enter", "l", "j", "pagedown", "escape", view, "l")
        assert user.app.is_running
        await user.press("1")
        await user.sees("Overview")


def test_a_band_gives_a_label_whole_or_by_its_initial():
    across = SimpleNamespace(_across=np.arange(10))
    pieces = SquareMap._band(across, ["biological"] * 3 + ["herbal"] * 7)
    assert "".join(text for text, _ in pieces) == "B╌╌Herbal╌"
