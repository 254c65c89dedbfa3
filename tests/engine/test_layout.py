import voytui
from voytui.engine.layout import layout


def favoured(text, place):
    return {each.item: each for each in layout(text)[place]["glyphs"]}


def test_a_habit_of_paragraphs_is_not_put_down_to_lines(compendium):
    words = voytui.generate("shuffle", compendium).words
    words[::10] = ["ж" + word for word in words[::10]]
    words[::100] = ["¶" + word for word in words[::100]]
    text = voytui.Text.from_words(words)
    assert list(favoured(text, "paragraph_start")) == ["¶"]
    assert list(favoured(text, "line_start")) == ["ж"]


def test_a_file_without_paragraphs_still_has_line_starts(read, compendium):
    words = voytui.generate("shuffle", compendium).words
    text = read("\n".join("z" + " ".join(words[start : start + 10]) for start in range(0, 5000, 10)))
    assert list(favoured(text, "line_start")) == ["z"]
    assert not favoured(text, "paragraph_start")


def test_voynich_p_opens_paragraphs_and_y_opens_lines(voynich):
    assert next(iter(favoured(voynich, "paragraph_start"))) == "p"
    assert "y" in favoured(voynich, "line_start")
    assert "p" not in list(favoured(voynich, "line_start"))[:3]
