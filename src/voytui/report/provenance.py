"""What every report says of where it came from."""

from voytui.document import Bullets, Section
from voytui.studies.records import InputRecord, RunRecord, TextRecord
from voytui.verdicts.wording import plural
from voytui.version import __version__

_CHECKSUM_SHOWN = 16


def describe_text(record: TextRecord) -> str:
    facts = [plural(record.tokens, "word"), f"{record.types:,} distinct", record.format]
    if record.encoding:
        facts.append(record.encoding)
    facts.append(record.tokenising)
    if record.transcriber:
        facts.append(f"transcriber {record.transcriber}")
    return " · ".join(facts)


def record_lines(record: RunRecord, reference_sha256: str = "") -> list[str]:
    options = [f"{name} = {value}" for name, value in record.options.items() if value is not None]
    lines = [f"voytui {record.version}", f"Input SHA-256: {record.sha256}", f"Options: {'; '.join(options)}"]
    if reference_sha256:
        lines.append(f"Reference SHA-256: {reference_sha256[:_CHECKSUM_SHOWN]}…")
    return lines


def inputs_sections(records: list[InputRecord]) -> list[Section]:
    """The reading notes and run record of each of several texts, and what to cite."""
    sections = [
        Section(
            f"Reading notes and run record: {record.text.name}",
            [describe_text(record.text), Bullets([*record.text.notes, *record_lines(record.run)])],
        )
        for record in records
    ]
    return [*sections, citations(any(record.text.format == "ivtff" for record in records))]


def citations(transliteration: bool) -> Section:
    works = [
        f"voytui {__version__}.",
        "Amancio, Altmann, Rybski, Oliveira and Costa (2013). Probing the statistical properties of unknown "
        "texts: application to the Voynich manuscript. PLoS ONE 8(7): e67310. "
        "doi:10.1371/journal.pone.0067310.",
        "Espitia and Larralde (2019). Universal and non-universal text statistics: clustering coefficient "
        "for language identification. Preprint.",
        "Montemurro and Zanette (2013). Keywords and co-occurrence patterns in the Voynich manuscript: an "
        "information-theoretic analysis. PLoS ONE 8(6): e66344.",
        "The reference texts' own credits: voytui reference show --credits.",
    ]
    if transliteration:
        works.append("The transliteration's authors, and René Zandbergen's https://www.voynich.nu for IVTFF.")
    return Section("What to cite", [Bullets(works)])
