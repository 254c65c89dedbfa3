"""The widest search for a key, with the record of how it was run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voytui.ciphers.alignment import Alignment
from voytui.ciphers.key import Key
from voytui.ciphers.library import Library, library_of
from voytui.ciphers.search import search
from voytui.ciphers.tasks import before_rules, checked_kinds, parsed_cribs, task_for
from voytui.files import PathLike
from voytui.options import RunOptions
from voytui.progress import Progress
from voytui.reference.store import load_reference
from voytui.serialise import INLINED, UNREPORTED
from voytui.studies.records import RunRecord, TextRecord, seeded_record, text_record
from voytui.studies.study import Study
from voytui.text.model import Text
from voytui.verdicts.language import READING_LENGTH, LanguageVerdict


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class KeyStudy(Study):
    verdict: LanguageVerdict = field(metadata=INLINED)
    run: RunRecord
    text: TextRecord
    untrusted_reading: str | None
    """Under the best key, where the user asked to see it although it is not trusted."""
    untrusted_key: dict[str, str] | None
    searched: Text = field(metadata=UNREPORTED)
    """The text that the key is for: the user's, without the rules that were taken as pins."""
    steps_before: Sequence[str] = field(metadata=UNREPORTED)
    """What led from the file to that text."""
    library: Library = field(metadata=UNREPORTED)

    def spaced_reading(self, key: Key) -> str:
        """Return the whole reading, with its word spaces restored if its language has 5-grams."""
        return Alignment.of(self.searched, key, (), self.library).reading(key)


def study_key(
    text: Text,
    *,
    language: str | None = None,
    cipher: Sequence[str] = (),
    cribs: Sequence[str] = (),
    untrusted: bool = False,
    reference: PathLike | None = None,
    progress: Progress | None = None,
) -> KeyStudy:
    """Return the best key of any kind. The rules that the text was read under are the known part of it."""
    run = seeded_record(text, RunOptions.seed)
    record = text_record(text)
    pins = text.rules
    text, steps_before, steps = before_rules(text.unsplit or text)
    library = library_of(load_reference(reference))
    task = task_for(
        text,
        library,
        language=language,
        pins=pins,
        cribs=parsed_cribs(cribs),
        steps=steps,
        wide=True,
        progress=progress,
    )
    verdict = LanguageVerdict.of(search(task, checked_kinds(cipher)), library, text, task.language)
    doubtful = verdict.best if untrusted and verdict.best and not verdict.best.trusted else None
    options = {name: value for name, value in run.options.items() if name != "seed"}
    asked: dict[str, object] = {"language": language, "reference": reference and str(reference)}
    asked |= {"cipher": ",".join(cipher) or None, "crib": list(cribs) or None}
    return KeyStudy(
        sources=[str(path) for path in (*text.sources, reference) if path],
        verdict=verdict,
        run=replace(run, options=options | asked),
        text=record,
        untrusted_reading=doubtful.reading(text, READING_LENGTH) if doubtful else None,
        untrusted_key=doubtful.letters if doubtful else None,
        searched=text,
        library=library,
        steps_before=steps_before,
    )
