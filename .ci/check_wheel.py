"""Build the wheel and use it from a clean environment outside the checkout.

With an argument, install that instead: `python .ci/check_wheel.py git+file:///path/to/checkout`.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

OPEN_THE_SAMPLE = """
import importlib.resources, voytui
from voytui.tui.app import VoytuiApp

assert importlib.resources.files("voytui").joinpath("py.typed").is_file()

async def choose_the_sample(pilot):
    await pilot.press("enter")
    while "ENGLISH" not in "".join(line.text for line in pilot.app.screen._compositor.render_strips()):
        await pilot.pause(0.1)
    pilot.app.exit(True)

assert VoytuiApp().run(headless=True, auto_pilot=choose_the_sample)
print(voytui.sample_path())
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:

        def run(*command: object) -> str:
            environment = os.environ | {"VOYTUI_HOME": scratch}
            arguments = list(map(str, command))
            return subprocess.check_output(arguments, cwd=scratch, env=environment, text=True, timeout=300)

        if not (packages := sys.argv[1:]):
            run(sys.executable, "-m", "build", "--outdir", scratch, Path(__file__).resolve().parents[1])
            packages = list(map(str, Path(scratch).glob("*.whl")))
        venv.create(Path(scratch, "clean"), with_pip=True)
        programs = Path(scratch, "clean", "Scripts" if os.name == "nt" else "bin")
        run(
            programs / "python",
            "-m",
            "pip",
            "install",
            "--no-compile",
            "--disable-pip-version-check",
            *packages,
        )
        sample = run(programs / "python", "-c", OPEN_THE_SAMPLE).strip()
        report = json.loads(run(programs / "voytui", "report", sample, "--format", "json"))
        assert report["verdicts"]["language"]["answer"] == "eng"
        assert "<svg" in run(programs / "voytui", "report", sample, "--format", "html")
    print("The installed package opens its sample and gives its verdicts.")


if __name__ == "__main__":
    main()
