"""What every result says of where it came from."""

import shlex
from dataclasses import asdict, dataclass, field, fields, replace

import numpy as np

from voytui.display import unit_of
from voytui.options import ReadingOptions, RunOptions, flag
from voytui.serialise import INLINED, Json
from voytui.text.model import Text
from voytui.text.rules import digest_of_rules, rules_of, steps_in
from voytui.version import __version__


@dataclass(frozen=True)
class TextRecord:
    name: str
    format: str
    encoding: str | None
    tokenising: str
    transcriber: str | None
    tokens: int
    types: int
    notes: tuple[str, ...]

    @property
    def unit(self) -> str:
        return unit_of(self.tokenising)


@dataclass(frozen=True)
class RunRecord:
    version: str
    numpy: str
    """Its version, on which a seed's numbers depend."""
    sha256: str
    """Of the input."""
    options: Json = field(metadata=INLINED)


@dataclass(frozen=True)
class InputRecord:
    """One of the several texts of a study."""

    run: RunRecord = field(metadata=INLINED)
    text: TextRecord


def text_record(text: Text) -> TextRecord:
    """Return how the text was read, its tokens and types and the reader's notes, without its words."""
    return TextRecord(
        text.name,
        text.format,
        text.encoding,
        text.tokenising,
        text.transcriber,
        len(text),
        text.types,
        text.notes,
    )


def option_record(reading: ReadingOptions, options: RunOptions, text: Text | None = None) -> Json:
    """Every option that can change a result, which `jobs` cannot. `text` saves reading the rules."""
    record = asdict(reading) | {name: value for name, value in asdict(options).items() if name != "jobs"}
    rules = rules_of(reading) if text is None else text.rules
    steps = steps_in(rules) if text is None else text.steps
    return record | {"rules_sha256": digest_of_rules(rules, steps) if rules or steps else None}


def run_record(text: Text, options: RunOptions) -> RunRecord:
    """Return what it takes to repeat a run: the versions, the input's checksum and the options."""
    return RunRecord(__version__, np.__version__, text.sha256, option_record(text.options, options, text))


def seeded_record(text: Text, seed: int) -> RunRecord:
    """For a study on which no other run option bears."""
    run = run_record(text, RunOptions(seed=seed))
    unused = {declared.name for declared in fields(RunOptions)} - {"seed"}
    return replace(run, options={name: value for name, value in run.options.items() if name not in unused})


def input_record(text: Text, options: RunOptions) -> InputRecord:
    """Return the provenance of one input: the record of the run, and that of the text as read."""
    return InputRecord(run_record(text, options), text_record(text))


def repeat_command(text: Text, options: RunOptions) -> str:
    """Return the command line that gives the same report."""
    file = text.name if text.path else "FILE"
    return shlex.join(["voytui", "report", file, *flags_of(text.options), *flags_of(options)])


def flags_of(options: ReadingOptions | RunOptions) -> list[str]:
    """As they would be typed. The shuffles and the seed are always given, as a default may change."""
    words = []
    for declared in fields(options):
        value = getattr(options, declared.name)
        if declared.name != "jobs" and (value != declared.default or declared.name in ("shuffles", "seed")):
            words += [flag(declared.name)] if value is True else [flag(declared.name), str(value)]
    return words
