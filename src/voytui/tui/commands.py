"""What the workbench's keys set going: exports and studies."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from textual.screen import Screen

from voytui.options import CONTROL_KINDS, PART_KINDS
from voytui.progress import Progress
from voytui.report.batch_report import batch_document
from voytui.report.export import study_document
from voytui.studies.batches import batch
from voytui.studies.comparison import compare
from voytui.studies.stability import sensitivity
from voytui.studies.study import Study
from voytui.text.model import Text
from voytui.tui.background import Job
from voytui.tui.bases.view import View
from voytui.tui.content import tell
from voytui.tui.dialogs.choice import ChoiceDialog
from voytui.tui.dialogs.export import ExportDialog, exports_of
from voytui.tui.dialogs.prompt import PromptDialog
from voytui.tui.messages import Go, Redraw
from voytui.tui.open_text import OpenText, Reading, StudyRun, in_force
from voytui.verdicts.wording import plural


def _described(text: Text) -> str:
    return f"{text.name} ({', '.join([plural(len(text), 'word'), *in_force(text.options)])})"


@dataclass(frozen=True)
class Commands:
    screen: Screen[None]
    open_text: OpenText
    reading: Reading
    all_texts: Sequence[OpenText]
    view: View

    def export(self) -> None:
        choices = exports_of(self.reading, self.view)
        if not choices:
            tell(self.screen, "The report can be exported once the analysis is done.")
            return
        inputs = [path for each in self.all_texts for path in each.files()]
        self.screen.app.push_screen(ExportDialog(self.open_text.name, choices, inputs, self._write))

    def _write(self, path: Path, save: Callable[[], None]) -> None:
        def work(progress: Progress) -> None:
            progress.report(f"Writing {path.name}")
            save()

        Job(self.screen, must_finish=True).start(work, lambda _: tell(self.screen, f"Saved {path}"))

    def choose_comparison(self) -> None:
        text = self.reading.text
        choices: list[tuple[str, Callable[[], object]]] = []

        def offer(label: str, title: str, **how: Any) -> None:
            choices.append((label, partial(self._compare, title, **how)))

        for by in PART_KINDS:
            if by in text.lines:
                offer(f"Its parts, by {by}", f"by {by}", by=by)
        for other in self._other_texts():
            offer(f"Open text: {_described(other)}", f"vs {other.name}", texts=[text, other])
        for kind, what in CONTROL_KINDS.items():
            offer(f"Control: {kind}, {what}", f"vs {kind}", controls=[kind])
        for code, name in self._languages().items():
            offer(f"Language: {name} ({code})", f"vs {name}", languages=[code])
        self.screen.app.push_screen(ChoiceDialog("Compare with", choices))

    def compare_with_language(self, code: str) -> None:
        self._compare(f"vs {self._languages().get(code, code)}", languages=[code])

    def _languages(self) -> dict[str, str]:
        analysis = self.reading.analysis
        return {each.code: each.name for each in analysis.verdicts.language.ranking} if analysis else {}

    def _other_texts(self) -> list[Text]:
        return [each.reading.text for each in self.all_texts if each.reading and each is not self.open_text]

    def _compare(self, title: str, texts: Sequence[Text] = (), **how: Any) -> None:
        texts = texts or [self.reading.text]
        options = how | self._study_options()
        self._run_study(title, texts, lambda progress: compare(list(texts), **options, progress=progress))

    def run_sensitivity(self) -> None:
        """Other open transliterations count as other readings of this one."""
        text = self.reading.text
        if not text.path:
            refusal = "A sensitivity study reads the file again, which standard input cannot give."
            tell(self.screen, f"{refusal} Save it first.")
            return
        texts = [text, *(other for other in self._other_texts() if other.format == text.format == "ivtff")]
        paths = [each.path for each in texts if each.path]
        options = asdict(self.open_text.reading_options) | self._study_options()
        self._run_study(
            "sensitivity", texts, lambda progress: sensitivity(paths, **options, progress=progress)
        )

    def ask_for_batch(self) -> None:
        fields = {
            "Folder of texts": str(Path(self.open_text.path).parent),
            "Write rows to (.csv or .jsonl)": "batch.csv",
        }
        note = f"Each is read as this text is: {self._reading_in_force()}."
        self.screen.app.push_screen(PromptDialog("Batch", fields, self._run_batch, note))

    def _reading_in_force(self) -> str:
        return ", ".join(in_force(self.open_text.reading_options)) or "default options"

    def _run_batch(self, folder: str, output: str) -> None:
        options = asdict(self.open_text.reading_options) | asdict(self.open_text.run_options)
        run_on = f"{folder} ({self._reading_in_force()})"

        def work(progress: Progress) -> StudyRun:
            progress.report("Starting the batch")
            done = batch(Path(folder).expanduser(), Path(output).expanduser(), **options, progress=progress)
            return StudyRun(f"batch {Path(folder).absolute().name}", run_on, batch_document(done))

        Job(self.screen).start(work, self._show_study)

    def _study_options(self) -> dict[str, Any]:
        options = asdict(self.open_text.run_options)
        del options["power_law_p"]
        return options

    def _run_study(self, title: str, texts: Sequence[Text], make: Callable[[Progress], Study]) -> None:
        def work(progress: Progress) -> StudyRun:
            progress.report("Starting the study")
            study = make(progress)
            return StudyRun(title, " and ".join(map(_described, texts)), study_document(study), study)

        Job(self.screen).start(work, self._show_study)

    def _show_study(self, run: StudyRun) -> None:
        # Every reading of one text has the same list.
        self.reading.studies.append(run)
        self.screen.post_message(Redraw())
        self.screen.post_message(Go("studies", len(self.reading.studies) - 1))
