"""`voytui key`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from voytui.cli import common
from voytui.cli.common import FILE, pick
from voytui.errors import VoytuiError
from voytui.options import ReadingOptions, RunOptions
from voytui.report.formats import REPORT_FORMATS, TABLE_FORMATS, format_of

if TYPE_CHECKING:
    from voytui.ciphers.key import Key
    from voytui.studies.key_study import KeyStudy

_RULES = "rules"
KINDS = "substitution, digits, homophonic, nomenclator, vigenere, transposition, anagram, verbose"


@click.command()
@click.argument("file", type=FILE)
@click.option("--language", metavar="CODE", help="Find the best key into this language. Its name will do.")
@click.option("--cipher", multiple=True, metavar="KIND,...", help=f"Try only these kinds: {KINDS}.")
@click.option(
    "--crib", multiple=True, metavar="TEXT[@N]", help="Plain text that occurs somewhere, or from sign N on."
)
@click.option("--reading", is_flag=True, help="Print the whole reading, with word spaces, and nothing else.")
@click.option("--untrusted", is_flag=True, help="Show or save the best key even when it is not trusted.")
@common.output_option
@click.option(
    "--format",
    type=click.Choice((*REPORT_FORMATS, _RULES)),
    help="By default from the suffix, with rules for .txt; on standard output, text.",
)
@common.declared_options(RunOptions, ("reference",))
@common.reading_options
def key(
    file: str,
    language: str | None,
    cipher: tuple[str, ...],
    crib: tuple[str, ...],
    reading: bool,
    untrusted: bool,
    output: Path | None,
    format: str | None,
    reference: str | None,
    **options: Any,
) -> None:
    """Search every language, and every kind of cipher, for a key.

    Letters given by --rules or --replace stay fixed, and the rest are sought around them.

    `-o key.txt` saves the key as rules, and `voytui text FILE --rules key.txt` then prints the reading.
    """
    from voytui.report.export import render
    from voytui.studies.key_study import study_key
    from voytui.text.loading import load

    if not format:
        format = format_of(output, (*REPORT_FORMATS, *TABLE_FORMATS), "text")
        format = _RULES if format == "text" and output not in (None, Path("-")) else format
    write = common.destination(output, [file])
    text = load(file, **pick(ReadingOptions, options))
    with common.shown_progress() as progress:
        study = study_key(
            text,
            language=language,
            cipher=cipher,
            cribs=crib,
            untrusted=untrusted,
            reference=reference,
            progress=progress,
        )
    if reading:
        write(_whole_reading(study))
    elif format == _RULES:
        common.note(study.verdict.summary)
        write(_key_to_show(study, "key").to_rules(study.steps_before))
    else:
        write(render(study, format))


def _whole_reading(study: "KeyStudy") -> str:
    from voytui.display import printable

    if study.verdict.readable:
        return study.searched.written()
    if study.verdict.is_partial:
        common.note(study.verdict.brief)
    return printable(study.spaced_reading(_key_to_show(study, "reading"))) + "\n"


def _key_to_show(study: "KeyStudy", what: str) -> "Key":
    verdict = study.verdict
    if verdict.best and (verdict.trusted or study.untrusted_key):
        return verdict.best
    if verdict.readable:
        raise VoytuiError("No key was written, as the text needs none.")
    remedy = " --untrusted would give the best that was found." if verdict.best else f" {verdict.summary}"
    raise VoytuiError(f"No {what} was written, as no key is trusted.{remedy}")
