"""What every report says of where it came from."""

from voytui.document import Bullets, Section
from voytui.report.citations import Work, citations, transliteration_works
from voytui.studies.records import InputRecord, RunRecord, TextRecord
from voytui.verdicts.wording import plural

_CHECKSUM_SHOWN = 16


def describe_text(record: TextRecord) -> str:
    """Return a text's size, format and reading in one line."""
    facts = [plural(record.tokens, record.unit), f"{record.types:,} distinct", record.format]
    if record.encoding:
        facts.append(record.encoding)
    if record.unit == "word":
        facts.append(record.tokenising)
    if record.transcriber:
        facts.append(f"transcriber {record.transcriber}")
    return " · ".join(facts)


def record_lines(record: RunRecord, reference_sha256: str = "") -> list[str]:
    """Return the versions, checksums and options that it takes to repeat a run."""
    options = [f"{name} = {value}" for name, value in record.options.items() if value is not None]
    lines = [
        f"voytui {record.version}, with NumPy {record.numpy}",
        f"Input SHA-256: {record.sha256}",
        f"Options: {'; '.join(options)}",
    ]
    if reference_sha256:
        lines.append(f"Reference SHA-256: {reference_sha256[:_CHECKSUM_SHOWN]}…")
    return lines


def inputs_sections(records: list[InputRecord], *used: Work, reference: bool = True) -> list[Section]:
    """The reading notes and run record of each of several texts, and what to cite."""
    sections = [
        Section(
            f"Reading notes and run record: {record.text.name}",
            [describe_text(record.text), Bullets([*record.text.notes, *record_lines(record.run)])],
        )
        for record in records
    ]
    credits = [work for record in records for work in transliteration_works(record)]
    return [*sections, citations([*credits, *used], reference=reference)]
