import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.ciphers.classical import bare_words, unspaced_text
from voytui.ciphers.kind import Task
from voytui.ciphers.kinds import transposition, vigenere
from voytui.ciphers.library import library_of
from voytui.ciphers.spacing import space_places
from voytui.ciphers.word_order import is_jumbled
from voytui.reference.store import load_reference
from voytui.text.steps import stepped
from voytui.text.steps.columns import reading_order


@pytest.fixture(scope="module")
def library():
    return library_of(load_reference())


@pytest.fixture(scope="module")
def words(compendium):
    return bare_words(compendium.window(100, 75))


def best(kind, text, library, **options):
    return max(kind.CIPHER.solve(Task(text, library, **options)), key=lambda each: each.bits, default=None)


@pytest.mark.parametrize(("form", "sign"), [("vigenere", 1), ("beaufort", -1)])
def test_a_keyword_is_found_and_the_words_are_kept(library, words, form, sign):
    shifts = iter(b"lemon" * 200)
    cipher = ["".join(chr(65 + (next(shifts) - 97 + sign * (ord(c) - 97)) % 26) for c in w) for w in words]
    found = best(vigenere, voytui.Text.from_words(cipher), library)
    assert (found.steps, found.trusted) == ((f"{form} lemon",), True)


def test_columns_of_unequal_length_are_found(library, words):
    plain = "".join(words)[:300]
    text = unspaced_text("".join(plain[column::7] for column in (4, 2, 1, 3, 5, 0, 6)))
    found = best(transposition, text, library)
    assert (found.steps, found.trusted) == (("columns 6 3 2 4 1 5 7",), True)


@pytest.mark.parametrize("kind", [vigenere, transposition])
def test_shuffled_letters_get_no_key(library, words, kind):
    letters = np.random.default_rng(0).permutation(list("".join(words))).tolist()
    found = best(kind, unspaced_text(letters), library)
    assert found is None or found.bits < 0


def test_plain_text_gets_no_keyword(library, words):
    assert best(vigenere, voytui.Text.from_words(words), library) is None


def test_an_earlier_keys_step_is_kept(library, words):
    text = unspaced_text("".join(words))
    assert best(vigenere, text, library, steps=("beaufort no",)).steps == ("beaufort no",)


@pytest.mark.parametrize(
    ("kind", "name", "opening"),
    [(vigenere, "auckland1918", "noautomaticwire"), (transposition, "lejava1921", "SOOBSCHITEFEDOROVN")],
)
def test_real_telegrams_give_their_published_readings(corpora, library, kind, name, opening):
    text = voytui.load(corpora / "archive" / f"{name}.txt")
    assert "".join(stepped(text, best(kind, text, library).steps).words).startswith(opening)


@given(st.integers(1, 60), st.lists(st.integers(0, 5), min_size=1, max_size=9), st.integers(1, 70))
def test_the_first_places_are_those_of_a_grid_read_by_columns(length, turns, first):
    cipher = sorted(range(length), key=lambda place: turns[place % len(turns)])
    assert [cipher[at] for at in reading_order(length, turns, first)] == list(range(min(length, first)))


def test_spaces_are_restored_around_codes(library):
    items = [*"takethewaterofthewellandgiveitto", "⟨114⟩", *"inthemo?ning"]
    for place in space_places(items, library.model("eng", True)):
        items[place] = " " + items[place]
    assert "".join(items) == "take the water of the well and give it to ⟨114⟩ in the mo?ning"


def test_a_space_falls_only_between_items(library):
    model = library.model("eng", True)
    assert space_places(["of", "", "th", "e", "w", "o", "r", "ld"], model).tolist() == [2, 4]
    assert [space_places(each, model).tolist() for each in ("", "a", "??")] == [[], [], []]


def test_transposed_words_are_told_from_prose(library, compendium):
    model = library.model("eng", True)
    words = compendium.window(0, 360).words
    by_columns = [word for column in range(9) for word in words[column::9]]
    assert [is_jumbled(voytui.Text.from_words(each), model) for each in (words, by_columns)] == [False, True]


def test_the_telegram_to_ammen_is_jumbled(corpora, library):
    assert is_jumbled(voytui.load(corpora / "archive" / "ammen1864.txt"), library.model("eng", True))
