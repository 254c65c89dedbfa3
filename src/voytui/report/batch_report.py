"""What is said when a batch ends."""

from voytui.document import Block, Document, Section, Table
from voytui.studies.batches import Batch


def batch_document(batch: Batch) -> Document:
    """Return the counts of files, the set's languages by Amancio et al.'s Eq. 4, and each error."""
    ranking = Table.of(
        "Languages for the set, by Amancio et al.'s Eq. 4",
        batch.ranking,
        ("name", "Language"),
        ("code", "Code"),
        ("log10_delta", "log10 δ", ".2f"),
        ("p", "p", "p"),
        note="δ is the product of a language's ranks, and p the chance of so small a one from random "
        "ranks. A small p does not make it the language: this rule seldom finds the right one. Each row "
        "has voytui's own answer.",
    )
    errors = Table.of(
        "Errors",
        [{"file": file, "error": error} for file, error in batch.errors.items()],
        ("file", "File"),
        ("error", "Error"),
    )
    blocks: list[Block] = [ranking, errors]
    if batch.backup:
        redone = (
            f"Rows made by another version of voytui were made again. The old file is kept as {batch.backup}."
        )
        blocks.insert(0, redone)
    subtitle = f"{batch.files:,} files: {batch.resumed:,} already done, {len(batch.errors):,} with errors"
    return Document(batch.output.name, subtitle, [Section("Batch", blocks)])
