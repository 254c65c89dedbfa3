"""Fresh windows, controls and outside files, measured so that a reference can be tested on them."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from random import Random

from voytui.engine import measure
from voytui.engine.distinctness import shuffle_test
from voytui.errors import VoytuiError
from voytui.files import PathLike, files_under
from voytui.progress import Progress, on_executor
from voytui.reference.build import control_from
from voytui.reference.catalogue import BOOK, find_texts
from voytui.reference.profile import SHUFFLES, Profile, profile_of
from voytui.reference.store import NATURAL, Reference
from voytui.text.loading import load
from voytui.text.model import Text

LENGTHS = (400, 700, 1000, 2000, 3000, 5000, 8000, 12_000, 30_000)
CONTROL_LENGTHS = (400, 700, 1000, 2000, 8000)
OUTSIDE_LENGTH = 8000
# Far from the seeds that a reference is built with.
_SEEDS = 1_000_000


@dataclass(frozen=True)
class Trial:
    text: int | None
    """The reference text that it came from, whose author must be left out. None for an outside file."""
    kind: str
    length: int
    profile: Profile
    shuffled_p: float | None


def run_trials(
    reference: Reference,
    folders: Iterable[PathLike],
    *,
    executor: Executor | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Trial]:
    """Outside files are those in a folder's `controls/KIND/` and `gutenberg/`, which no build reads."""
    progress, folders = progress or Progress(), list(map(Path, folders))
    number_of = {credit.file: number for number, credit in enumerate(reference.credits)}
    tasks: list[tuple[Path, int | str, int]] = [
        (path.resolve(), number_of[credit.file], reference.lengths[-1])
        for path, credit in find_texts(folders)
        if credit.genre == BOOK and credit.file in number_of
    ]
    if not tasks:
        raise VoytuiError(
            "None of the reference's books is in these folders. Give those that it was built from."
        )
    outside = [
        path
        for folder in folders
        for name in ("controls", "gutenberg")
        for path in files_under(Path(folder, name))
    ]
    tasks += [(path.resolve(), path.parent.name, reference.lengths[-1]) for path in outside]
    done: dict[int, list[Trial]] = {}
    for number, trials in on_executor(_try_text, tasks, executor, jobs):
        done[number] = trials
        progress.report("Measuring test texts", len(done), len(tasks))
    return [trial for number in sorted(done) for trial in done[number]]


def stored_trials(reference: Reference) -> list[Trial]:
    """The reference's own opening windows and controls, interpolated to each length. Needs no corpus."""
    trials = []
    for length in (length for length in LENGTHS if length <= reference.lengths[-1]):
        samples = reference.at(length)
        controls = (samples.kind != NATURAL) & (length in CONTROL_LENGTHS)
        samples = samples.where((samples.genre == BOOK) & (samples.opening | controls))
        for text, kind, row in zip(
            samples.text.tolist(), samples.kind.tolist(), samples.values.tolist(), strict=True
        ):
            trials.append(Trial(text, kind, length, dict(zip(samples.features, row, strict=True)), None))
    return trials


def _try_text(task: tuple[Path, int | str, int]) -> list[Trial]:
    path, origin, longest = task
    text = load(path)

    def trial(part: Text, kind: str, number: int | None) -> Trial:
        measured = measure(part, shuffles=SHUFFLES, seed=_SEEDS + (number or 0), jobs=1)
        return Trial(number, kind, len(part), profile_of(measured), shuffle_test(measured).p)

    if isinstance(origin, str):
        reaches = min(len(text), longest) >= OUTSIDE_LENGTH
        return [trial(text.window(0, OUTSIDE_LENGTH), origin, None)] if reaches else []
    random, longest = Random(origin), min(len(text), longest)
    windows = [text.window(random.randint(0, len(text) - n), n) for n in LENGTHS if n <= longest]
    stretch = text.window(random.randint(0, max(0, len(text) - 20_000)), 20_000)
    controls = [
        control_from(stretch, origin + 1, n, _SEEDS + origin) for n in CONTROL_LENGTHS if n <= longest
    ]
    return [trial(window, NATURAL, origin) for window in windows] + [
        trial(made, kind, origin) for kind, made in controls
    ]
