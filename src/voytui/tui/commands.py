"""What the workbench's keys set going: exports, studies and page images."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Any

import click
from textual.screen import Screen

from voytui.control_kinds import CONTROL_KINDS
from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.progress import Progress
from voytui.reference.store import load_reference
from voytui.report.batch_report import batch_document
from voytui.report.study_reports import study_document
from voytui.studies.batches import batch
from voytui.studies.comparison import compare
from voytui.studies.comparison.parts import part_kinds
from voytui.studies.comparison.windows import measured_languages
from voytui.studies.images import image_address
from voytui.studies.stability import sensitivity
from voytui.studies.study import Study
from voytui.text.loading import parse
from voytui.text.model import Text
from voytui.text.source import read_source
from voytui.tui.background import Job
from voytui.tui.bases.view import View
from voytui.tui.content import tell
from voytui.tui.dialogs.compare import Candidate, CompareDialog
from voytui.tui.dialogs.export import ExportDialog, exports_of
from voytui.tui.dialogs.prompt import PromptDialog
from voytui.tui.messages import ShowStudy
from voytui.tui.open_text import OpenText, Reading, StudyRun, in_force
from voytui.verdicts.wording import plural

_PATTERN = (
    "The file names no image for this page. Give an address with {page} where the page's name goes, such as "
    "https://example.org/{page}.jpg or ~/scans/{page}.png. It is kept with the text."
)


def _described(text: Text) -> str:
    return f"{text.name} ({', '.join([plural(len(text), 'word'), *in_force(text.options)])})"


def _text_of(source: OpenText) -> Text:
    """For a background thread, as a text that has not been shown has not been read either."""
    if source.reading:
        return source.reading.text
    options = source.reading_options
    return parse(read_source(source.path, options.encoding, source.stored), options)


def _open_text(source: OpenText) -> Candidate:
    label = _described(source.reading.text) if source.reading else source.name
    return Candidate("text", source.path, source.name, f"Open text: {label}", source)


def _language(code: str, name: str) -> Candidate:
    return Candidate("language", code, name, f"Language: {name} ({code})")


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

    def open_image(self, read: Callable[[ReadingOptions], None]) -> None:
        """If the page has none, it asks for an address pattern, and has the text read with that."""
        text = self.reading.text
        line = self.view.text_line()

        def prepare(line: int, pattern: str) -> Callable[[], None]:
            options = replace(self.open_text.reading_options, images=pattern)
            if not (address := image_address(text, line, pattern)):
                raise VoytuiError("That gives neither a web address nor an image file for this page.")
            return partial(open_and_keep, address, options)

        def open_and_keep(address: str, options: ReadingOptions) -> None:
            self._launch(address)
            read(options)

        if line is None:
            tell(self.screen, "Choose a page, or a place in the text, and i opens its image.")
        elif address := image_address(text, line):
            self._launch(address)
        elif "page" in text.lines:
            fields = {"Address pattern": text.options.images or ""}
            self.screen.app.push_screen(PromptDialog("Page images", fields, partial(prepare, line), _PATTERN))
        else:
            tell(self.screen, "This text has no pages, and so no images.")

    def _launch(self, address: str) -> None:
        def was_launched(status: int) -> None:
            tell(self.screen, f"{'No program could open' if status else 'Opening'} {address}", bool(status))

        Job(self.screen).start(lambda _: click.launch(address), was_launched)

    def choose_comparison(self) -> None:
        candidates = [
            *(
                Candidate("parts", by, f"by {by}", f"Its parts, by {by}")
                for by in part_kinds(self.reading.text)
            ),
            *map(_open_text, self._others()),
            *(
                Candidate("control", kind, kind, f"Control: {kind}, {what}")
                for kind, what in CONTROL_KINDS.items()
            ),
            *starmap(_language, self._languages().items()),
        ]
        self.screen.app.push_screen(CompareDialog(candidates, self._compare))

    def compare_with_language(self, code: str) -> None:
        self._compare([_language(code, self._languages().get(code, code))])

    def _languages(self) -> dict[str, str]:
        return measured_languages(load_reference(self.open_text.run_options.reference))

    def _others(self) -> list[OpenText]:
        return [
            each for each in self.all_texts if each is not self.open_text and (each.reading or not each.error)
        ]

    def _compare(self, chosen: list[Candidate]) -> None:
        def codes(kind: str) -> list[str]:
            return [each.code for each in chosen if each.kind == kind]

        by = next(reversed(codes("parts")), None)
        others = ", ".join(each.name for each in chosen if each.kind != "parts")
        title = " ".join(filter(None, [by and f"by {by}", others and f"vs {others}"]))
        options: dict[str, Any] = self._study_options() | {
            "by": by,
            "controls": codes("control"),
            "languages": codes("language"),
        }

        def make(progress: Progress) -> tuple[list[Text], Study]:
            texts = [self.reading.text, *(_text_of(each.source) for each in chosen if each.source)]
            return texts, compare(texts, **options, progress=progress)

        self._run_study(title, make)

    def run_sensitivity(self) -> None:
        """Other open transliterations count as other readings of this one."""
        text = self.reading.text
        if not text.path:
            refusal = "A sensitivity study reads the file again, which standard input cannot give."
            tell(self.screen, f"{refusal} Save it first.")
            return
        others = self._others() if text.format == "ivtff" else []
        options = asdict(self.open_text.reading_options) | self._study_options()

        def make(progress: Progress) -> tuple[list[Text], Study]:
            texts = [text]
            for other in others:
                # One that cannot be read says so when it is shown.
                with suppress(VoytuiError):
                    texts.append(_text_of(other))
            texts = [each for each in texts if each.format == text.format]
            paths = [each.path for each in texts if each.path]
            return texts, sensitivity(paths, **options, progress=progress)

        self._run_study("sensitivity", make)

    def ask_for_batch(self) -> None:
        fields = {
            "Folder of texts": str(Path(self.open_text.path).parent),
            "Write rows to (.csv or .jsonl)": "batch.csv",
        }
        note = f"Each is read as this text is: {self._reading_in_force()}."
        batching = PromptDialog("Batch", fields, lambda *typed: partial(self._run_batch, *typed), note)
        self.screen.app.push_screen(batching)

    def _reading_in_force(self) -> str:
        return ", ".join(in_force(self.open_text.reading_options)) or "default options"

    def _run_batch(self, folder: str, output: str) -> None:
        options = asdict(self.open_text.reading_options) | asdict(self.open_text.run_options)
        options["use_cache"] = self.open_text.use_cache
        run_on = f"{folder} ({self._reading_in_force()})"

        def work(progress: Progress) -> StudyRun:
            progress.report("Starting the batch")
            done = batch(Path(folder).expanduser(), Path(output).expanduser(), **options, progress=progress)
            return StudyRun(f"batch {Path(folder).absolute().name}", run_on, batch_document(done))

        Job(self.screen).start(work, self._show_study)

    def _study_options(self) -> dict[str, Any]:
        options = asdict(self.open_text.run_options)
        del options["power_law_p"]
        return options | {"use_cache": self.open_text.use_cache}

    def _run_study(self, title: str, make: Callable[[Progress], tuple[list[Text], Study]]) -> None:
        """`make` also gives the texts that the study was run on."""

        def work(progress: Progress) -> StudyRun:
            progress.report("Starting the study")
            texts, study = make(progress)
            return StudyRun(title, " and ".join(map(_described, texts)), study_document(study), study)

        Job(self.screen).start(work, self._show_study)

    def _show_study(self, run: StudyRun) -> None:
        # Every reading of one text has the same list.
        self.reading.studies.append(run)
        run.title = f"Study {len(self.reading.studies)}: {run.title}"
        self.screen.post_message(ShowStudy(run.title))
