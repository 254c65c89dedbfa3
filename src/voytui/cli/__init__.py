"""The `voytui` command. Each command imports what it needs when it runs, so `--help` is instant."""

import errno
import gc
import os
import signal
import sys
from contextlib import suppress
from typing import Any

import click

from voytui.cli.analysing import network, open_app, report, words
from voytui.cli.comparing import compare
from voytui.cli.keys import key
from voytui.cli.references import reference
from voytui.cli.searching import search
from voytui.cli.structure import glyphs, pages
from voytui.cli.studying import batch, sensitivity
from voytui.cli.texts import fetch, generate, text
from voytui.display import printable
from voytui.errors import VoytuiError
from voytui.progress import one_blas_thread
from voytui.version import __version__


class _AppByDefault(click.Group):
    """`voytui FILE` is `voytui open FILE`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = bool(args) and args[0] in (*self.commands, "-h", "--help", "--version")
        return super().parse_args(ctx, args if named or ctx.resilient_parsing else ["open", *args])


@click.group(
    cls=_AppByDefault,
    commands=[
        open_app,
        report,
        key,
        words,
        search,
        network,
        text,
        glyphs,
        pages,
        compare,
        sensitivity,
        batch,
        generate,
        reference,
        fetch,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    subcommand_metavar="[FILE... | COMMAND ...]",
)
@click.version_option(__version__, prog_name="voytui")
def cli() -> None:
    """Measure a text that nobody can read: is it shuffled, is it like a language, and which?

    `voytui FILE` opens the app, and `voytui` alone its start screen. FILE may be - for standard input.
    """


def main(args: list[str] | None = None) -> None:
    """Run a command and exit with its status. An expected failure is a message, with no traceback."""
    one_blas_thread()
    # Start-up makes many objects and few cycles, so frequent collections only slow it.
    gc.set_threshold(500_000)
    # A thread that comes back from numpy would otherwise wait 5 ms for each turn.
    sys.setswitchinterval(0.0003)
    _prepare_streams()
    # By default this ends the process at once, and leaves a half-written draft behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        status = cli.main(args, "voytui", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = 2
    except click.UsageError as error:
        command = error.ctx.command_path.removesuffix(" open") if error.ctx else "voytui"
        status = _fail(f"{' '.join(error.format_message().split())} See `{command} --help`.")
    except VoytuiError as error:
        status = _fail(str(error))
    except BrokenPipeError:
        status = 1
    except OSError as error:
        if error.errno == errno.EBADF:
            status = _fail("Standard output is closed. Give -o FILE to keep the result.")
        else:
            status = _fail(f"{error.strerror or error}. Check the disk and the paths given.")
    except MemoryError:
        status = _fail("Out of memory. Try --jobs 1, or --max-words.")
    except click.Abort:
        _fail("Interrupted.")
        status = 130
    _drop_unwritable_output()
    # Python's last collection would only delay the exit.
    gc.freeze()
    sys.exit(status or 0)


def _prepare_streams() -> None:
    """A stream that the caller closed gets a stand-in, so that no file opened later takes its number."""
    # Standard output's stand-in refuses writing, as a result must not vanish without a word.
    for name, mode, access in (
        ("stdin", "r", os.O_RDONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, access)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8"))
    for stream in (sys.stdout, sys.stderr):
        reconfigure: Any = getattr(stream, "reconfigure", None)
        if reconfigure:
            reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python would try again on the way out, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _fail(message: str) -> int:
    with suppress(OSError):
        click.echo(f"voytui: {printable(message)}", err=True)
    return 2
