import pytest

import voytui
from voytui.options import RunOptions
from voytui.studies import cache
from voytui.studies.cache import analyze_cached, cached_analysis


@pytest.fixture
def text(compendium):
    return voytui.load(compendium.path, max_words=2500)


def run(text, **options):
    return analyze_cached(text, RunOptions(**options), voytui.Progress())


def test_a_cached_analysis_is_the_same(text):
    fresh = run(text)
    kept = cached_analysis(text, RunOptions(jobs=1))
    assert (kept.to_dict(), kept.words.rows()) == (fresh.to_dict(), fresh.words.rows())


def test_content_options_and_version_are_all_in_the_key(text, monkeypatch):
    run(text)
    assert cached_analysis(text, RunOptions(seed=1)) is None
    assert cached_analysis(voytui.load(text.path, max_words=2500, glyph_groups="th"), RunOptions()) is None
    assert cached_analysis(voytui.load(voytui.sample_path(), max_words=2500), RunOptions()) is None
    monkeypatch.setattr(cache, "__version__", "99")
    assert cached_analysis(text, RunOptions()) is None


def test_a_damaged_entry_is_recomputed(text, home):
    expected = run(text).to_dict()
    (entry,) = home.rglob("*.analysis")
    entry.write_bytes(entry.read_bytes().replace(b"distinct", b"dictinst"))
    assert run(text).to_dict() == expected


def test_the_cache_is_bounded(text, home, monkeypatch):
    run(text, seed=0)
    limit = 3 * next(home.rglob("*.analysis")).stat().st_size
    monkeypatch.setattr(cache, "MAX_BYTES", limit)
    for seed in range(1, 6):
        run(text, seed=seed)
    assert sum(entry.stat().st_size for entry in home.rglob("*.analysis")) <= limit
    assert cached_analysis(text, RunOptions(seed=5))


def test_a_home_that_cannot_be_written_breaks_nothing(text, home):
    home.touch()
    assert run(text).verdicts["language"]["answer"] == "eng"


def test_python_and_no_cache_write_nothing(command, text, home):
    voytui.analyze(text)
    command("report", text.path, "--no-cache")
    assert not home.exists()
