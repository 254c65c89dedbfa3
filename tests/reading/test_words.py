import pytest

import voytui
from voytui.text.glyphs import spell


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("Word WORD word", "word word word"),
        ("l'eau l’eau", "l'eau l'eau"),
        ("'tis said 'so'", "tis said so"),
        ("one--two one—two", "one two one two"),
        ("KIZ kız İz iz", "kız kız iz iz"),
        ("I think it is India", "i think it is india"),
        ("an exam-\nple and an example", "an example and an example"),
        ("a well-\nknown well", "a well-known well"),
        ("CHAPTER I\nOne day\nCHAPTER II\nI went", "chapter one day chapter i went"),
        ("किताब पढ़ो", "किताब पढ़ो"),
        ("שָׁלוֹם עוֹלָם", "שָׁלוֹם עוֹלָם"),
        ("كَتَبَ الوَلَدُ", "كَتَبَ الوَلَدُ"),
        ('"תנ"ך"', 'תנ"ך'),
        ("می\u200cروم", "می\u200cروم"),
        ("k'iche ʻōlelo", "k'iche ʻōlelo"),
        ("ո՛վ ինչո՞ւ կ՚ըսէ", "ո՛վ ինչո՞ւ կ՚ըսէ"),
        ("ja˜la dsea˜", "ja˜la dsea˜"),
        ("गर्\u200dयो", "गर्\u200dयो"),
        ("an t\u2010am n\u2011oj", "an t-am n-oj"),
        ("ሰላም፡ዓለም", "ሰላም ዓለም"),
        ("ᚠᚢᚦ᛫ᚨᚱᚲ", "ᚠᚢᚦ ᚨᚱᚲ"),
        ("senatus·populus", "senatus populus"),
        ("bem-aventurados os", "bem-aventurados os"),
        ("\ue000\ue001 \ue002", "\ue000\ue001 \ue002"),
        ("🜁🜂 ♄ △○ ☿", "🜁🜂 ♄ △○ ☿"),
        ("IN•PRINCIPIO∙ERAT⋅VERBVM", "in principio erat verbvm"),
        ("In prin[ci]pio [1r] erat uer(bum) (sic), et[a] deus", "in principio erat uerbum sic et a deus"),
        ("an exam-\n\n12\n\nple, an example", "an example an example"),
        ("1 1 Hän eli nyt\n1 2 tilalla kanssa\n" * 30, "hän eli nyt tilalla kanssa " * 30),
        (
            "the clock o8er it said fi8e, not se8en or ele8en.",
            "the clock o8er it said fi8e not se8en or ele8en",
        ),
        ("#o8 2oe 8am\n#9 oy 8am o#9\n8am o#9", "#o8 2oe 8am #9 oy 8am o#9 8am o#9"),
        (
            "; mine\n<f1r>\n  # note\nqokedy.chol.dar  # check this\nshol.dy.ol.or.s\nol.or",
            "qokedy chol dar shol dy ol or s ol or",
        ),
        ("qokedy.chol.dar #check this\n#page two\nshol.dy.ol.or.s.y", "qokedy chol dar shol dy ol or s y"),
        ("8am.o#9.2oe.ay #o8.oy", "8am o#9 2oe ay #o8 oy"),
        ("chol dar-\nshol {plant} dy-\nol daiin=\n", "chol dar shol dy ol daiin"),
        ("12 407 12 33", "12 407 12 33"),
        ("fa19s.9,hae.ay.Akam", "fa19s 9 hae ay Akam"),
        ("8AM.SC89", "8AM SC89"),
        ("# a note\nqokedy.chol.dar\n# page 2\nshol.dy", "qokedy chol dar shol dy"),
    ],
)
def test_words(read, written, words):
    assert read(written).words == words.split()


def test_a_final_apostrophe_is_decided_for_each_text(read):
    assert "k'iche'" in read("ri k'iche' ja' che' ha' ri wa' are' " * 5).words
    assert "'" not in "".join(read("The boys' dog said 'go home' and the girls' cat said 'no'. " * 5).words)


def test_split_compounds(read):
    assert read("bem-aventurados l'eau", split_compounds=True).words == ["bem", "aventurados", "l", "eau"]


@pytest.mark.parametrize(
    "text", ["春天的花园里开满了各种各样的花", "これは日本語で書かれた短い文です", "วันนี้อากาศดีมากเลยนะครับ"]
)
def test_writing_without_spaces(read, text):
    found = read(text + "。")
    assert ("".join(found.words), found.tokenising) == (text, "characters")
    assert "Tokenised as characters, chosen from the text." in found.notes


def test_tokenising_is_stated_and_can_be_overridden(read):
    assert "Tokenised as prose, chosen from the text." in read("One day, 2 Cats ran.").notes
    assert read("One day, 2 Cats ran.", tokens="glyphs").words == ["One", "day", "2", "Cats", "ran"]


def test_what_is_left_out_is_counted(read):
    notes = " ".join(read("In 1850 we went far, and in 1851 we came back home.", max_words=4).notes)
    assert "Left out 2 numbers" in notes
    assert "the last 6 words" in notes


def test_glyph_groups():
    assert spell(voytui.Text.from_words(["chaiin", "@221;y"])).lengths.tolist() == [6, 2]
    assert spell(voytui.Text.from_words(["chaiin"], glyph_groups="eva")).lengths.tolist() == [3]
    assert spell(voytui.Text.from_words(["chaiin"], glyph_groups=["ch", "ai"])).lengths.tolist() == [4]


@pytest.mark.parametrize("first", [0xE000, 0xF0000, 0x0430, 0x1F700])
def test_renamed_glyphs_give_the_same_results(read, compendium, first):
    key = {ord(sign): first + n for n, sign in enumerate(sorted(set("".join(compendium.vocabulary))))}
    written = compendium.window(0, 2000).written()
    before = voytui.analyze(read(written)).to_dict()
    after = voytui.analyze(read(written.translate(key))).to_dict()
    assert after["measurements"] == before["measurements"]
    for question in ("natural", "shuffled"):
        assert after["verdicts"][question] == before["verdicts"][question]
    assert after["verdicts"]["language"]["answer"] == before["verdicts"]["language"]["answer"]


def test_a_text_cannot_be_changed(compendium):
    with pytest.raises(ValueError, match="read-only"):
        compendium.ids[0] = 1
