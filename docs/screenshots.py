"""Make the manual's screenshots from the real app: `make screenshots`, or name some."""

import asyncio
import os
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import voytui
from voytui.tui.app import VoytuiApp

PATIENCE_SECONDS = 120
CORPORA = Path(os.environ.get("VOYTUI_CORPORA", Path(__file__).parents[2] / "shared" / "corpora"))
SHOTS = {
    "overview": (CORPORA / "archive" / "alfonso1576.txt", (80, 24), "1"),
    "key": (voytui.sample_path("manuscript"), (130, 30), "7jj"),
    "measures": (voytui.sample_path("self-citation"), (110, 44), ["3", *"lll", "enter", *"j" * 9]),
    "search": (voytui.sample_path("self-citation"), (100, 32), "/*dy"),
}


async def shoot(name: str, file: Path, size: tuple[int, int], keys: Sequence[str]) -> None:
    app = VoytuiApp([str(file)])
    async with app.run_test(size=size) as pilot:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while app.benches[0].busy:
                await pilot.pause(0.1)
        await pilot.press(*keys)
        await pilot.pause(0.5)
        # Without its web fonts the picture makes no request.
        picture = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(simplify=True), flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "'DejaVu Sans Mono', Menlo, Consolas, monospace")
    Path(__file__).with_name("images").joinpath(f"{name}.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOYTUI_HOME"] = home
        for name, shot in SHOTS.items():
            if name in (sys.argv[1:] or SHOTS):
                asyncio.run(shoot(name, *shot))
