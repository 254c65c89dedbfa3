import csv
import hashlib
from pathlib import Path

import pytest

import voytui
from voytui.fetch import CATALOGUE


def test_the_list_gives_credits_without_the_network(command, publisher):
    assert "Takahashi" in command("fetch").out
    assert not publisher.requests


def test_a_download_prints_its_path_and_happens_once(command, publisher, home):
    publisher.put("IT2a-n.txt")
    printed = command("fetch", "voynich")
    path = Path(printed.out.strip())
    assert (path.read_bytes(), path.is_relative_to(home)) == (publisher.content, True)
    assert "Licence" in printed.err
    assert command("fetch", "voynich").out == printed.out
    assert len(publisher.requests) == 1


def test_a_version_that_moved_is_found(command, publisher):
    publisher.put("IT2a-n.txt", b"a newer version")
    publisher.put("previous/IT2a-n.txt")
    assert Path(command("fetch", "voynich").out.strip()).read_bytes() == publisher.content


def test_a_changed_file_is_not_kept(command, publisher, home):
    publisher.put("IT2a-n.txt", b"a newer version")
    assert "publisher has changed" in command("fetch", "voynich", status=2).err
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_dead_address(command, publisher):
    assert "if the address is dead" in command("fetch", "voynich", status=2).err


def test_it_names_itself(command, publisher):
    publisher.put("IT2a-n.txt")
    command("fetch", "voynich")
    assert publisher.agents == [f"voytui/{voytui.__version__}"]


@pytest.mark.parametrize("status", [403, 406, 503])
def test_a_refusal_gives_its_status(command, publisher, status):
    publisher.refusals["/IT2a-n.txt"] = status
    assert f"/IT2a-n.txt answered HTTP {status}" in command("fetch", "voynich", status=2).err


@pytest.mark.parametrize(
    "page", [b"\n<!DOCTYPE html><title>Sign in</title>", b"\xef\xbb\xbf<HTML>Guest wifi"]
)
def test_a_sign_in_page_is_not_a_changed_file(command, publisher, home, page):
    publisher.put("IT2a-n.txt", page)
    message = command("fetch", "voynich", status=2).err
    assert "sign-in page" in message
    assert "changed" not in message
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_the_voynich_checksums_and_addresses_are_the_corpus_index_s(corpora):
    index = (corpora / "voynich" / "index.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(index, delimiter="\t"):
        download = next(each for each in CATALOGUE.values() if each.file == row["file"])
        assert download.sha256 == hashlib.sha256((corpora / "voynich" / row["file"]).read_bytes()).hexdigest()
        assert download.addresses[0] in " ".join(row.values())
