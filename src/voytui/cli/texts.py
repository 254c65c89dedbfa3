"""The commands that give texts: `text`, `generate` and `fetch`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from voytui.cli import common
from voytui.cli.common import FILE
from voytui.control_kinds import CONTROL_KINDS
from voytui.display import printable
from voytui.options import TRANSFORMS

if TYPE_CHECKING:
    from voytui.text.model import Text


def _written(text: "Text") -> str:
    from voytui.text.reading_back import advice_on_reading_back

    if text.clear_text and text.original:
        return text.written(clear=True)
    if advice := advice_on_reading_back(text):
        common.note(advice)
    return text.written()


@click.command(epilog="\b\n" + "\n".join(f"{name:16}{what}" for name, what in TRANSFORMS.items()))
@click.argument("file", type=FILE)
@click.option("--with-original", is_flag=True, help="Print each line as read, and under it as changed.")
@click.option(
    "--notes", is_flag=True, help="Say on standard error the plan of reading, and all that was decided."
)
@common.output_option
@common.reading_options
def text(file: str, with_original: bool, notes: bool, output: Path | None, **reading: Any) -> None:
    """Print the text as read, filtered and transformed."""
    from voytui.text.interlinear import interlinear
    from voytui.text.loading import load

    write = common.destination(output, [file])
    found = load(file, **reading)
    for part in str(found.plan).split("\n") if notes else ():
        common.note(part)
    for note in found.notes if notes else found.changes:
        common.note(note)
    write(interlinear(found) if with_original else _written(found))


@click.command(epilog="\b\n" + "\n".join(f"{kind:16}{what}" for kind, what in CONTROL_KINDS.items()))
@click.argument("kind", type=click.Choice(list(CONTROL_KINDS)), metavar="KIND")
@click.argument("file", type=FILE, required=False)
@click.option("--words", type=int, metavar="N", help="How many words. By default, what FILE gives.")
@click.option("--seed", type=click.IntRange(0), metavar="S", default=0, show_default=True)
@click.option(
    "--plaintext", type=FILE, help="The message for verbose-cipher, when FILE gives its glyph habits."
)
@common.output_option
@common.reading_options
def generate(
    kind: str,
    file: str | None,
    words: int | None,
    seed: int,
    plaintext: str | None,
    output: Path | None,
    **reading: Any,
) -> None:
    """Print a control text.

    FILE is the text to rearrange or encipher (by default the English sample), or whose glyph habits
    to imitate (by default EVA's). verbose-cipher enciphers a FILE of prose, and imitates any other.
    """
    from voytui import controls
    from voytui.text.loading import load

    write = common.destination(output, [file, plaintext])
    source = load(file, **reading) if file else None
    message = load(plaintext) if plaintext else None
    write(_written(controls.generate(kind, source, words=words, seed=seed, plaintext=message)))


@click.command()
@click.argument("name", required=False)
def fetch(name: str | None) -> None:
    """List public texts, or download one and print its path."""
    from voytui import fetch as downloads

    if name is None:
        for key, each in downloads.CATALOGUE.items():
            click.echo(f"{key:13}{each.credit}\n{'':13}{each.licence}")
            if each.path.exists():
                click.echo(f"{'':13}Downloaded: {printable(str(each.path))}")
        return
    download = downloads.find(name)
    common.note(f"{download.credit}. Licence: {download.licence}.")
    click.echo(downloads.fetch(name))
