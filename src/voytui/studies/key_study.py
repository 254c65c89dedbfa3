"""The widest search for a key, with the record of how it was run."""

from dataclasses import dataclass, field, replace

from voytui.files import PathLike
from voytui.options import RunOptions
from voytui.progress import Progress
from voytui.serialise import INLINED
from voytui.studies.records import RunRecord, TextRecord, seeded_record, text_record
from voytui.studies.study import Study
from voytui.text.hypotheses import apply_rules
from voytui.text.model import Text
from voytui.verdicts.language import READING_LENGTH, LanguageVerdict, find_key


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class KeyStudy(Study):
    verdict: LanguageVerdict = field(metadata=INLINED)
    run: RunRecord
    text: TextRecord
    untrusted_reading: str | None
    """Under the best key, where the user asked to see it although it is not trusted."""
    untrusted_key: dict[str, str] | None


def study_key(
    text: Text,
    *,
    language: str | None = None,
    untrusted: bool = False,
    reference: PathLike | None = None,
    progress: Progress | None = None,
) -> KeyStudy:
    """The rules that the text was read under are taken as the known part of its key."""
    run = seeded_record(text, RunOptions.seed)
    record = text_record(text)
    pins = text.rules
    if pins and text.original:
        text = apply_rules(text.original, None, text.options.listed("transform"))
    verdict = find_key(text, language=language, pins=pins, wide=True, reference=reference, progress=progress)
    doubtful = verdict.best if untrusted and verdict.best and not verdict.best.trusted else None
    options = {name: value for name, value in run.options.items() if name != "seed"}
    asked = {"language": language, "reference": reference and str(reference)}
    return KeyStudy(
        sources=[str(path) for path in (*text.sources, reference) if path],
        verdict=verdict,
        run=replace(run, options=options | asked),
        text=record,
        untrusted_reading=doubtful.reading(text, READING_LENGTH) if doubtful else None,
        untrusted_key=doubtful.letters if doubtful else None,
    )
