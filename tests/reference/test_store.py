import pickle
from pathlib import Path

import numpy as np
import pytest

import voytui
from voytui.reference.samples import Sample, Samples, pack
from voytui.training import profiles

RELEASED = Path(__file__).with_name("stored-by-0.1.0.npz")


@pytest.fixture
def texts(file, compendium):
    return [file(part.written(), f"texts/eng/{n}.txt") for n, part in enumerate(compendium.windows(700, 2))]


@pytest.fixture
def networks_measured(monkeypatch):
    measured = []
    profiles._version("network")

    def counting(text, **options):
        measured.append(len(text))
        return voytui.measure(text, **options)

    monkeypatch.setattr(profiles, "measure", counting)
    return measured


def test_figures_are_rounded_finely_and_interpolated_in_log_length():
    long = Sample(0, "natural", True, np.array([[1.0, np.nan], [3.0, 5.0]]))
    short = Sample(1, "markov", False, np.array([[2.0, 7.0]]))
    samples = Samples(pack([short, long], [100, 400, 900], ["a", "b"], bits=11))
    assert samples.lengths == [100, 400]
    np.testing.assert_allclose(samples.at(100)[1], [[2, 7], [1, np.nan]], atol=1e-3)
    reached, values = samples.at(200)
    assert reached.tolist() == [False, True]
    np.testing.assert_allclose(values, [[2, np.nan]], atol=1e-3)


def test_a_reference_stored_by_the_first_release_gives_what_it_gave_then(compendium):
    voytui.load_reference(RELEASED).save("saved again.npz")
    for stored in (RELEASED, "saved again.npz"):
        report = voytui.analyze(compendium, reference=stored).to_dict()
        answers = [report["verdicts"][question]["answer"] for question in ("shuffled", "natural", "language")]
        assert answers == ["distinct", "compatible", "eng"]
        report = voytui.analyze(compendium.window(0, 2500), reference=stored).to_dict()
        assert report["verdicts"]["style"]["ranking"][0]["title"] == "eng0.txt"
        found = [report["ranges"]["L"][key] for key in ("low", "median", "high", "c")]
        assert found == pytest.approx([0.95188, 0.98141, 1.01413, 0.5002], abs=1e-3)


def test_a_part_survives_saving_and_going_to_another_process():
    voytui.load_reference(RELEASED).with_part("mine", {"a/b": np.arange(3)}).save("own.npz")
    sent = pickle.loads(pickle.dumps(voytui.load_reference("own.npz")))
    assert sent.parts["mine"]["a/b"].tolist() == [0, 1, 2]
    assert np.array_equal(sent.at(900).values, voytui.load_reference(RELEASED).at(900).values, equal_nan=True)


def test_a_build_measures_only_what_changed(texts, networks_measured):
    first = voytui.build_reference("texts", figures="kept", jobs=1)
    assert networks_measured
    networks_measured.clear()
    for damaged in Path("kept/glyphs").iterdir():
        damaged.write_bytes(b"cut short")
    again = voytui.build_reference("texts", figures="kept", jobs=1)
    assert not networks_measured
    assert np.array_equal(first.at(625).values, again.at(625).values, equal_nan=True)

    words = texts[0].read_text().split()
    texts[0].write_text(" ".join([*words[:500], *words[:499:-1]]))
    voytui.build_reference("texts", figures="kept", jobs=1)
    # The other text, and this one's first rung, are as they were. Its control may not be.
    assert 1 <= len(networks_measured) <= 3


def test_build_replaces_only_a_file_that_it_was_given(texts, file, command):
    earlier = file("an earlier reference", "reference.npz")
    assert "-o reference.npz to replace it" in command("reference", "build", "texts", status=2).err
    assert earlier.read_text() == "an earlier reference"
    command("reference", "build", "texts", "-o", "reference.npz", "--jobs", 1)
    assert len(voytui.load_reference(earlier).credits) == 2


def test_a_flipped_byte_is_refused_or_harmless(file):
    whole = RELEASED.with_name("stored-by-0.2.0.npz").read_bytes()
    intact = voytui.load_reference(file(whole, "whole.npz"))
    # The archive's directory, which names the arrays, is at its end.
    for place in [*range(0, len(whole), 997), *range(len(whole) - 3000, len(whole), 13)]:
        flipped = bytearray(whole)
        flipped[place] ^= 0x21
        try:
            opened = voytui.load_reference(file(bytes(flipped), f"{place}.npz"))
        except voytui.VoytuiError as error:
            assert "damaged" in str(error)
        else:
            assert {name: set(part) for name, part in opened.parts.items()} == {
                name: set(part) for name, part in intact.parts.items()
            }
