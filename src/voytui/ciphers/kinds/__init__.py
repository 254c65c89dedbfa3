"""One kind of cipher a file. Each defines `CIPHER`, and the search finds it here."""

import pkgutil
from functools import cache
from importlib import import_module

from voytui.ciphers.kind import Cipher


@cache
def kinds() -> dict[str, Cipher]:
    """Return every kind of cipher by its name, in the order that they are tried."""
    modules = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
    return {each.name: each for each in sorted((module.CIPHER for module in modules), key=lambda c: c.turn)}
