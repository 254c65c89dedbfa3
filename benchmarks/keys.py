"""How long a key takes to be answered in a real terminal, from the press to the last of its drawing."""

from pathlib import Path

import voytui
from benchmarks.inputs import MOBY_DICK, VOYNICH, drawn
from benchmarks.timing import VOYTUI, Terminal
from voytui.tui.views import TABS

_SECONDS_TO_PREPARE_VIEWS = 4
_STEPS = {
    "first opening of a view": [*list(TABS.values())[1:], "1"],
    "switching views": [*list(TABS.values())[1:], "1", "2"],
    "moving": ["j", "j", "k", "\x1b[6~", "G", "g"],
    "sorting": ["]", "[", "l", "]", "l", "]"],
    "searching": ["/", "a", "b", "*", "\x15", "/", ".", "e", "$", "\x15", ">", "5", "\x15", "\r"],
}


def key_latency(folder: Path) -> None:
    many = folder / "100000-types.txt"
    many.write_text(drawn(400_000, 100_000), "utf-8")
    for path in (VOYNICH, MOBY_DICK, many):
        types = voytui.load(path).types
        with Terminal(*VOYTUI, "--no-cache", path) as app:
            app.until("No verdict here")
            app.wait(_SECONDS_TO_PREPARE_VIEWS)
            for name, keys in _STEPS.items():
                times = [1000 * app.press(key).settled() for key in keys]
                print(
                    f"{path.name}, {name}: slowest {max(times):.0f} ms "
                    f"({' '.join(f'{each:.0f}' for each in times)})"
                )
        with Terminal(*VOYTUI, "--no-cache", "--shuffles", 500, path) as app:
            app.until(" of 500")
            app.press("2").until("Intermittency")
            waits = [1000 * app.press("j").until(f"{row} of {types:,}") for row in range(2, 22)]
            print(
                f"{path.name}, moving during an analysis: slowest {max(waits):.0f} ms; quitting "
                f"{app.press('q').exited():.2f} s"
            )
