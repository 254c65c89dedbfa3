"""What the screen says of itself, and how it fits 80 columns."""

import pytest

import voytui
from voytui.tui.views import TABS

pytestmark = pytest.mark.anyio
SMALL = (80, 24)


async def test_the_heading_shows_every_tab_and_what_is_in_force(launch, transliteration):
    async with launch(transliteration, size=SMALL, until="Reading notes", currier="A", replace="k=t") as user:
        assert "currier A · replace k=t" in user.lines[0]
        tabs = user.lines[1]
        assert all(f"{key} {name.title()}" in tabs for name, key in TABS.items())


async def test_comparisons_can_be_told_apart(launch, short):
    kinds = ["grille", "markov", "random-spaces"]
    async with launch(short) as user:
        for number, kind in enumerate(kinds, 1):
            await user.press("c", *f": {kind}", "enter")
            await user.sees(f"{number}: vs {kind}", "Run on short.txt (600 words)")


async def test_sheets_go_along_the_top_and_help_has_what_is_cut_short(launch, short):
    async with launch(short, size=(60, 24)) as user:
        await user.press("8")
        await user.sees("›Amancio", "(? has the rest)")
        note = user.app.screen.stack.shown.grid.table.note
        await user.press("?")
        await user.sees("Help")
        assert note in str(user.app.screen.query_one("VerticalScroll Static").content)
        await user.press("escape")
        await user.pilot.click(offset=(user.lines[2].index("Espitia") + 1, 2))
        await user.sees("›Espitia", "›Laws")
        await user.press("down", "left")
        await user.sees("«", "›Language map")


@pytest.mark.parametrize("sample", ["manuscript", "self-citation"])
async def test_the_overview_gives_each_answer_whole(launch, sample):
    async with launch(voytui.sample_path(sample), size=SMALL) as user:
        verdicts = user.app.texts[0].reading.analysis.verdicts
        await user.sees(*(verdicts[name].brief for name in ("shuffled", "natural", "language")), "Keyword")
