import ast
from pathlib import Path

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
