import ast
import subprocess
import sys
from pathlib import Path

import pytest
import textual

import voytui.tui

TEXTUAL_BASES = [
    "app",
    "screen",
    "widget",
    "dom",
    "message_pump",
    "message",
    "widgets/_input",
    "widgets/_static",
]


def private_names(paths):
    """Of attributes and methods."""
    names = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute):
                names.add(node.attr)
            elif isinstance(node, ast.ClassDef):
                names.update(getattr(member, "name", "") for member in node.body)
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


def test_no_private_name_of_textuals_is_used_or_shadowed():
    ours = [*Path(voytui.tui.__file__).parent.rglob("*.py"), *Path(__file__).parent.glob("*.py")]
    theirs = [Path(textual.__file__).parent / f"{name}.py" for name in TEXTUAL_BASES]
    assert private_names(ours) & private_names(theirs) == set()


@pytest.mark.parametrize(
    ("step", "too_slow"),
    [("voytui.cli, voytui.tui.app", "numpy"), ("voytui.tui.views.overview", "voytui.verdicts")],
    ids=["first paint", "keywords"],
)
def test_what_comes_first_waits_for_no_slow_import(step, too_slow):
    program = f"import sys, {step}; print({too_slow!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
