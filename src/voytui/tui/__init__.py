"""The Textual app. It shows and asks, and holds no statistics."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from voytui.settings.config import load_settings, split_options
from voytui.text.stored import check_file, read_stored


def run_app(files: Sequence[str], options: dict[str, Any]) -> int:
    """Gives the exit status. `options` are those typed, which override the settings file."""
    settings = load_settings()
    split_options(settings.defaults | {name: value for name, value in options.items() if name != "no_cache"})
    for file in files:
        check_file(file)
    piped = read_stored("-") if "-" in files else None
    if not sys.stdin.isatty():
        # The keyboard must take the place of the pipe.
        os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR), 0)

    # An answer can take two or three frames, each of which waits for this clock. An idle app draws none.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from voytui.tui.app import VoytuiApp

    app = VoytuiApp(files, options, settings, piped)
    app.run()
    errors = [each.error for each in app.texts if each.error]
    if errors and len(errors) == len(app.texts):
        raise errors[0]
    return app.return_code or 0
