"""One command for every timing."""

import os
import platform
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.inputs import CORPORA, KINDS, SIZES

PARTS = (
    "measuring",
    "key-search",
    "homophonic",
    "power-law",
    "reading",
    "formats",
    "hypotheses",
    "start-up",
    "keys",
    "features",
    "largest",
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--kind", multiple=True, type=click.Choice(list(KINDS)), help="For features. All by default.")
@click.option("--size", multiple=True, type=int, help="For features. 2,000 to 4 million words by default.")
def main(parts: tuple[str, ...], kind: tuple[str, ...], size: tuple[int, ...]) -> None:
    """Time these PARTS, or all. The corpora are in ../shared/corpora, or where VOYTUI_CORPORA says."""
    if not CORPORA.is_dir():
        raise click.ClickException(f"No corpora in {CORPORA}. Set VOYTUI_CORPORA.")
    from benchmarks import cracking, features, formats, homophonic, hypotheses, keys, targets

    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch:
        # Users' installs have their bytecode compiled.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["VOYTUI_HOME"] = scratch
        folder = Path(scratch)
        work = (
            targets.measuring,
            cracking.cracking,
            homophonic.homophonic,
            targets.power_law_p,
            targets.reading,
            lambda: formats.format_table(folder),
            hypotheses.hypothesis_table,
            targets.start_up,
            lambda: keys.key_latency(folder),
            lambda: features.feature_table(folder, kind or list(KINDS), size or SIZES),
            lambda: features.largest_table(folder, kind or list(KINDS), max(size or SIZES)),
        )
        for name, part in zip(PARTS, work, strict=True):
            if name in ("start-up", "keys") and os.name != "posix":
                print(f"{name}: skipped, as it needs a pseudo-terminal")
            elif name in (parts or PARTS):
                part()
                sys.stdout.flush()


if __name__ == "__main__":
    main()
