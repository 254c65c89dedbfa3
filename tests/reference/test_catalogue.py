import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.reference import splits
from voytui.reference.catalogue import CORPORA, Credit, find_texts


def test_an_index_may_give_everything(file):
    file("iso639_3\tname\tfamily\tbranch\nlat\tLatin\tIndo-European\tItalic\n", "all/languages.tsv")
    columns = "file\tiso639_3\tauthor\tyear\tgenre\tspelling\twork\tcollection\tscript"
    file(
        f"{columns}\na.txt\tlat\tOdo\tc. 1080\therbal\tabbreviated\tmacer\tMine\tLatin\n", "all/old/index.tsv"
    )
    ((_, credit),) = find_texts("all/old")
    assert (credit.language_name, credit.branch, credit.family) == ("Latin", "Italic", "Indo-European")
    assert (credit.year, credit.period, credit.genre) == (1080, "11th century", "herbal")
    assert (credit.spelling, credit.work, credit.collection) == ("abbreviated", "macer", "Mine")


def test_a_folder_may_give_nothing(file):
    file("words", "texts/xyz/a.txt")
    ((_, credit),) = find_texts("texts")
    assert (credit.language_name, credit.genre, credit.family, credit.year) == ("xyz", "book", "", None)


def test_an_index_without_its_columns_is_refused(file):
    file("name,language\na.txt,lat\n", "texts/index.tsv")
    with pytest.raises(voytui.VoytuiError, match="file and iso639_3"):
        find_texts("texts")


@given(st.lists(st.tuples(*[st.sampled_from(["", *"abcdefgh"])] * 2), min_size=1, max_size=30))
def test_no_author_or_work_is_in_two_folds(origins):
    credits = [Credit(str(n), "lat", "Latin", author=who, work=what) for n, (who, what) in enumerate(origins)]
    folds = splits.folds(credits)
    for field in (0, 1):
        for name in {each[field] for each in origins} - {""}:
            assert len({fold for fold, each in zip(folds, origins, strict=True) if each[field] == name}) == 1


def test_unsigned_scripture_and_encyclopedias_are_held_out_by_language():
    texts = [("lat", "scripture"), ("lat", "encyclopedia"), ("eng", "scripture"), ("lat", "book")]
    credits = [Credit(str(n), code, code, genre) for n, (code, genre) in enumerate(texts)]
    assert splits.related(credits)[0].tolist() == [True, True, False, False]


def test_a_fifth_of_each_corpus_is_set_aside(corpora):
    credits = [credit for _, credit in find_texts(corpora)]
    aside = splits.set_aside(credits)
    assert all(credit.family and credit.branch for credit in credits)
    for corpus in CORPORA:
        assert np.mean(aside[[credit.corpus == corpus for credit in credits]]) == pytest.approx(0.2, abs=0.01)
