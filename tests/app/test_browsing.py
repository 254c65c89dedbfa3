from collections import Counter
from itertools import pairwise

import pytest

import voytui
from voytui.document import Plot, Table
from voytui.engine.catalogue import MEASUREMENTS
from voytui.report.cells import fitted
from voytui.tui.views import TABS

pytestmark = pytest.mark.anyio
ENGLISH = voytui.sample_path("compendium")


async def test_keywords_and_keys_come_before_the_analysis_ends(launch, compendium):
    keyword = voytui.measure(compendium).words.rows()[0]["word"]
    async with launch(ENGLISH, shuffles=100_000, until="of 100000") as user:
        await user.sees(keyword, "Measuring…", "Shuffle")
        await user.press("2", "j")
        await user.sees(f"2 of {compendium.types:,}")
        await user.press("q")
    assert user.app.return_code == 0


async def test_from_a_verdict_to_the_lines_of_the_text_and_back(launch):
    async with launch(ENGLISH, size=(80, 24)) as user:
        await user.sees("DISTINCT", "ENGLISH", "lacks, meaning")
        trail = ["›Shuffled?", MEASUREMENTS["k"].meaning[:30], "▼Degree", "Before it", "the: 1 of"]
        for landmark in trail:
            await user.press("enter")
            await user.sees(landmark)
        await user.press("n", "n", "N")
        await user.sees("the: 2 of")
        for landmark in [*reversed(trail[:-1]), "Reading notes"]:
            await user.press("escape")
            await user.sees(landmark)


async def test_sorting(launch, compendium):
    async with launch(ENGLISH) as user:
        await user.press("2")
        assert user.row[0] == voytui.measure(compendium).words.rows()[0]["word"]
        await user.press("[")
        assert user.row[0] == min(compendium.vocabulary)
        await user.press("G")
        assert user.row[0] == max(compendium.vocabulary)
        await user.press("l", "[")
        assert user.row[1] == "1"
        await user.press(*"l" * 12)
        await user.sees("«", "Repeats")


@pytest.mark.parametrize(
    ("query", "passes"),
    [
        ("ATER", lambda word, count: "ater" in word),
        ("s*r?", lambda word, count: word[0] == "s" and word[1:][-2:-1] == "r"),
        ("/^b.*h$", lambda word, count: word[0] == "b" and word[-1] == "h"),
        ("e 5..9", lambda word, count: "e" in word and 5 <= count <= 9),
    ],
)
async def test_searching(launch, compendium, query, passes):
    found = sum(map(passes, compendium.vocabulary, compendium.counts))
    async with launch(ENGLISH) as user:
        await user.type(f"2/{query}")
        await user.sees(f"1 of {found} ")
        await user.press("enter", "j")
        await user.sees(f"2 of {found} ")
        await user.press("escape")
        await user.sees(f"of {compendium.types:,}")


async def test_a_broken_pattern_and_no_match(launch):
    async with launch(ENGLISH) as user:
        await user.type("2//(")
        await user.sees("Not a pattern")
        await user.press("escape", "/", *">9999", "enter", "enter", "s", "y")
        await user.sees("No word matches")


async def test_a_words_detail_leads_to_other_words(launch, compendium):
    async with launch(ENGLISH, size=(80, 24)) as user:
        await user.type("2/bath")
        await user.press("enter", "enter")
        await user.sees(
            "intermittency",
            "selectivity",
            "in text",
            "shuffled",
            "Before it",
            "After it",
            "Spelt alike",
            "Bursts with",
        )
        await user.press("l", "l", "l", "[")
        await user.sees("Right▲")
        await user.press("tab")
        before = Counter(a for a, b in pairwise(compendium.words) if b == "bath")
        assert int(user.row[1]) == before[user.row[0]] == max(before.values())
        await user.press("tab", "tab")
        alike = user.row[0]
        await user.press("enter")
        assert user.lines[2].split()[0] == alike != "bath"
        await user.press("escape")
        assert user.lines[2].split()[0] == "bath"


async def test_a_transliteration_shows_folios_and_sections(launch, transliteration):
    async with launch(transliteration) as user:
        await user.press("2", "enter")
        await user.sees("herbal─", "stars─", "╵f1r")
        await user.press("G")
        locus = user.row[0]
        await user.press("enter")
        assert user.row[0] == locus


async def test_finding_a_word_in_the_text(launch):
    async with launch(ENGLISH) as user:
        await user.type("4/Moon")
        await user.press("enter", "enter")
        await user.sees("moon: 1 of")
        assert "moon" in " ".join(user.row).lower()
        await user.press(*"/oo", "enter")
        await user.sees("inside longer words", "root")


async def test_a_pattern_gets_its_total_strip_concordance_and_rates(launch, transliteration):
    text = voytui.load(transliteration)
    found = [word.endswith("dy") for word in text.words]
    in_herbal = sum(found[: len(found) // 2])
    async with launch(transliteration, size=(80, 24), until="Reading notes") as user:
        await user.type("2/*dy")
        await user.sees(f"matches occur {sum(found):,} times")
        await user.press("enter", "a")
        await user.sees(f"{sum(found):,} times", "in text", "¦", f"herbal {in_herbal:,}")
        await user.press("enter")
        await user.sees(f"{text.words[found.index(True)]}: 1 of")


async def test_phrases(launch, compendium):
    count = list(pairwise(compendium.words)).count(("of", "the"))
    async with launch(ENGLISH, until="Reading notes") as user:
        await user.press(*"2/of the", "enter")
        await user.sees(f"{count} times", "in a shuffled copy")
        await user.press("enter", "n")
        await user.sees(f"of the: 2 of {count}")
        lit = [each.text for line in user.strips[2:-2] for each in line if each.style and each.style.reverse]
        assert [each.lower() for each in lit if not each.startswith("›")] == ["of", "the"]


@pytest.mark.parametrize("view", "124")
async def test_a_folios_name_jumps_there(launch, transliteration, view):
    async with launch(transliteration, until="Reading notes") as user:
        await user.press(*f"{view}/f9v", "enter")
        await user.sees("At f9v.1")
        assert user.row[0] == "f9v.1"


def dots(user):
    """The columns of the chart in which something is drawn."""
    left, top, right, bottom = user.app.screen.stack.shown.chart.region.corners
    plotted = [line[left:right] for line in user.lines[top + 1 : bottom - 3]]
    return {x for line in plotted for x, sign in enumerate(line) if sign in "•*" or "⠁" <= sign <= "⣿"}


async def test_a_measurement_is_explained_and_plotted_and_the_motifs_unfold(launch):
    async with launch(voytui.sample_path(), size=(80, 24)) as user:
        await user.turn_to("3", "Measures")
        await user.press("j", "j")
        await user.sees("●", f"Assortativity (r): {MEASUREMENTS['r'].meaning}")
        await user.press("p")
        await user.sees("Assortativity in real texts")
        await user.press("p", "G")
        assert "Motif A" not in user.screen
        await user.press("enter")
        assert user.row[:3] == ["m_A", "Motif", "A"]


@pytest.mark.parametrize("view", "3568")
async def test_every_panel_shows_its_table_or_figure(launch, transliteration, view):
    async with launch(ENGLISH if view in "38" else transliteration) as user:
        await user.press(view)
        shown = user.app.screen.stack.shown
        for sheet in shown.sheets():
            for panel in sheet.panels:
                shown.turn_to(sheet.title, panel.title)
                await user.until(lambda: shown.panel in shown.bodies, panel.title)
                body = shown.bodies[shown.panel]
                if not isinstance(body, Plot):
                    await user.sees(body.columns[0].title if isinstance(body, Table) else body.title)
                elif not body.is_empty:
                    await user.sees(f"↑ {body.y_label}")
                    await user.until(lambda: len(dots(user)) >= 3, panel.title)


async def test_copying_and_the_mouse(launch):
    async with launch(ENGLISH) as user:
        await user.pilot.click("Heading", offset=(16, 1))
        await user.sees("1 of")
        grid = user.app.focused
        await user.pilot.click(grid, offset=(4, 3))
        await user.press("y")
        assert user.app.clipboard == user.row[0] != "the"
        await user.command("Copy the row")
        assert user.app.clipboard.split("\t")[:2] == user.row[:2]
        await user.pilot.click(grid, offset=(4, 0))
        await user.sees("Word▲")
        await user.pilot.click("KeyLine", offset=(user.lines[-1].index("Help"), 0))
        await user.sees("Every word, the keywords first")


@pytest.mark.parametrize("content", [None, "word", "a b " * 400], ids=["sample", "one word", "two types"])
async def test_every_view_survives_any_size(launch, file, content):
    async with launch(file(content) if content else ENGLISH) as user:
        for size in ((200, 60), (20, 6), (80, 24)):
            await user.pilot.resize_terminal(*size)
            for view in TABS.values():
                await user.press(view, "G", "enter", "tab", "]", "enter")
                await user.press("escape")
                assert user.app.is_running
        await user.press("1")
        await user.sees("Reading notes", "q Quit")


async def test_text_stays_text(launch, file):
    words = ["[/x]", "d[a:o]iin", "[b]", "$x$"]
    async with launch(file(" ".join(words * 6) + " \x1b]0;", "[red]a[b].txt"), tokens="glyphs") as user:
        for view in "124":
            await user.press(view)
            await user.sees("[red]a[b].txt", *words)
            assert "\x1b" not in user.screen
        await user.press("2", "y")
        await user.sees("Copied [/x]")


def test_cells_are_counted_as_terminals_count_them():
    assert fitted("किताब", 7) == "किताब  "
    assert fitted("낳고낳고", 6) == "낳고… "
    assert fitted("किताब", 4, right=True) == "…ताब"
    assert fitted("הוליד", 6) == "הוליד\u200e "
