"""The key search's parts of a reference: its tables and, with languages enough, its calibration."""

from functools import partial

from voytui.arrays import Arrays
from voytui.ciphers.naming import calibration
from voytui.ciphers.naming.kinship import Kinship
from voytui.reference.key_tables import KEYS, TABLE_VERSION, KeyTables, count_tables, join_tables
from voytui.training.figure_store import digest_of
from voytui.training.keys.cases import Case
from voytui.training.keys.examples import examples_of
from voytui.training.keys.fitting import fit_calibration
from voytui.training.keys.held_out import HeldOut
from voytui.training.parts import Build, Part, Source

_FEWEST_WITH_OTHER_TEXTS = 200
"""Only a text whose language has another can show what a right language looks like."""


def _measure(source: Source) -> Arrays:
    key = (TABLE_VERSION, digest_of(source.text))
    return source.store.kept("key-tables", key, partial(count_tables, source.text))


def _join(build: Build, figures: list[Arrays]) -> Arrays:
    return join_tables(figures, [credit.language for credit in build.reference.credits])


def _calibrate(build: Build, _: list[Arrays]) -> Arrays:
    reference = build.reference
    held_out = HeldOut(reference)
    with_others = sum(held_out.can_be_named(text, Case(0)) for text in range(len(reference.credits)))
    if len(reference.language_names) < calibration.FEWEST_RIVALS or with_others < _FEWEST_WITH_OTHER_TEXTS:
        return {}
    return fit_calibration(
        examples_of(build), Kinship.of(KeyTables(reference.parts[KEYS]), reference.credits)
    )


TABLES = Part(KEYS, _join, _measure)
CALIBRATION = Part(calibration.CALIBRATION, _calibrate)
