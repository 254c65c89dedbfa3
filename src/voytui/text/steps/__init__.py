"""Steps: what a key does to a text before its signs are replaced, such as undoing a transposition.

A step is a line of text: a name, and after a space its argument. It is one of the transforms, or the module
of that name here, whose `apply(text, argument)` returns the changed text.
"""

import pkgutil
from collections.abc import Iterable
from importlib import import_module

from voytui.errors import VoytuiError
from voytui.options import TRANSFORMS
from voytui.text.model import Text
from voytui.text.transforms import transformed


def stepped(text: Text, steps: Iterable[str]) -> Text:
    """Return the text after each of these steps in turn."""
    for step in steps:
        name, _, argument = step.partition(" ")
        module = name.replace("-", "_")
        if step in TRANSFORMS:
            text = transformed(text, name)
        elif module in {each.name for each in pkgutil.iter_modules(__path__)}:
            text = import_module(f"{__name__}.{module}").apply(text, argument)
        else:
            raise VoytuiError(f"A key cannot have the step {step[:40]!r}. Check its spelling.")
    return text
