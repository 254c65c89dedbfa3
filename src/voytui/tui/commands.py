"""What the workbench's keys set going: options, exports and studies."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voytui.document import Document
from voytui.options import CONTROL_KINDS, PART_KINDS
from voytui.progress import Progress
from voytui.report.batch_report import batch_document
from voytui.report.export import study_document
from voytui.studies.batches import batch
from voytui.studies.comparison import compare
from voytui.studies.stability import sensitivity
from voytui.studies.study import Study
from voytui.tui.base import app_of
from voytui.tui.dialogs.choice import ChoiceDialog
from voytui.tui.dialogs.export import ExportDialog, exports_of
from voytui.tui.dialogs.options import OptionsDialog
from voytui.tui.dialogs.prompt import PromptDialog
from voytui.tui.open_text import Reading

if TYPE_CHECKING:
    from voytui.tui.workbench import Workbench


def change_options(bench: "Workbench") -> None:
    text = bench.open_text
    bench.app.push_screen(OptionsDialog(text.reading_options, text.run_options, bench.read))


def export(bench: "Workbench", reading: Reading) -> None:
    app = app_of(bench)
    choices = exports_of(reading, bench.views[bench.current])
    if not choices:
        app.tell("The report can be exported once the analysis is done.")
        return
    inputs = [path for each in app.texts for path in (each.path, each.run_options.reference) if path]

    def write(path: Path, save: Callable[[], None]) -> None:
        def work(progress: Progress) -> None:
            progress.report(f"Writing {path.name}")
            save()

        bench.run(work, lambda _: app.tell(f"Saved {path}"))

    app.push_screen(ExportDialog(bench.open_text.name, choices, inputs, write))


def choose_comparison(bench: "Workbench", reading: Reading) -> None:
    text = reading.text
    others = [
        each.reading.text for each in app_of(bench).texts if each.reading and each.reading is not reading
    ]
    choices: list[tuple[str, dict[str, Any]]] = [
        *((f"Its parts, by {by}", {"by": by}) for by in PART_KINDS if by in text.lines),
        *((f"Open text: {other.name}", {"texts": [text, other]}) for other in others),
        *((f"Control: {kind}, {what}", {"controls": [kind]}) for kind, what in CONTROL_KINDS.items()),
    ]
    ranking = reading.analysis.verdicts.language.ranking if reading.analysis else []
    choices += [(f"Language: {each.name} ({each.code})", {"languages": [each.code]}) for each in ranking]
    bench.app.push_screen(
        ChoiceDialog(
            "Compare with",
            [(title, partial(run_comparison, bench, reading, **how)) for title, how in choices],
        )
    )


def run_comparison(bench: "Workbench", reading: Reading, **how: Any) -> None:
    arguments = {"texts": reading.text, **how, **_study_options(bench)}
    _run_study(bench, reading, "Compare", lambda progress: compare(**arguments, progress=progress))


def run_sensitivity(bench: "Workbench", reading: Reading) -> None:
    """Other open transliterations count as other readings of this one."""
    texts = [
        each.reading.text for each in app_of(bench).texts if each.reading and each.reading is not reading
    ]
    others = [text.path for text in texts if text.path and text.format == reading.text.format == "ivtff"]
    if not reading.text.path:
        app_of(bench).tell(
            "A sensitivity study reads the file again, which standard input cannot give. Save it first."
        )
        return
    arguments = {
        "paths": [reading.text.path, *others],
        **asdict(reading.text.options),
        **_study_options(bench),
    }
    _run_study(bench, reading, "Sensitivity", lambda progress: sensitivity(**arguments, progress=progress))


def run_batch(bench: "Workbench", reading: Reading) -> None:
    def start(folder: str, output: str) -> None:
        paths, options = (
            (Path(folder).expanduser(), Path(output).expanduser()),
            asdict(bench.open_text.run_options),
        )
        bench.run(
            lambda progress: batch(*paths, **options, progress=progress),
            lambda done: _show_study(bench, reading, "Batch", batch_document(done), None),
        )

    fields = {
        "Folder of texts": str(Path(bench.open_text.path).parent),
        "Write rows to (.csv or .jsonl)": "batch.csv",
    }
    bench.app.push_screen(PromptDialog("Batch", fields, start))


def _study_options(bench: "Workbench") -> dict[str, Any]:
    return {
        name: value for name, value in asdict(bench.open_text.run_options).items() if name != "power_law_p"
    }


def _run_study(bench: "Workbench", reading: Reading, title: str, work: Callable[[Progress], Study]) -> None:
    bench.run(work, lambda study: _show_study(bench, reading, title, study_document(study), study))


def _show_study(
    bench: "Workbench", reading: Reading, title: str, document: Document, study: Study | None
) -> None:
    reading.studies.append((title, document, study))
    bench.go("studies", len(reading.studies) - 1)


def _once_read(command: Callable[["Workbench", Reading], None]) -> Callable[["Workbench"], None]:
    def guarded(bench: "Workbench") -> None:
        if bench.open_text.reading:
            command(bench, bench.open_text.reading)
        else:
            app_of(bench).tell("That needs a text that has been read.")

    return guarded


COMMANDS: dict[str, Callable[["Workbench"], None]] = {
    "options": change_options,
    "export": _once_read(export),
    "compare": _once_read(choose_comparison),
    "sensitivity": _once_read(run_sensitivity),
    "batch": _once_read(run_batch),
}
