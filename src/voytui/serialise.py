"""The one serialiser: typed results to JSON's plain data."""

import json
import math
import os
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

Json = dict[str, Any]

SCHEMA = 1
"""The version of the JSON reports. A key may be added without a new one."""

UNREPORTED = {"json": "unreported"}
"""As a field's `metadata`: kept for plots and tables, and left out of the JSON."""
INLINED = {"json": "inlined"}
"""As a field's `metadata`: its own keys stand beside its owner's."""


class Displayed:
    """Shown as HTML in a notebook."""

    def _repr_html_(self) -> str | None:
        # Notebooks ask the object itself. The public name leads to `report`, which no result may import.
        import voytui

        return voytui.notebook_html(self)


class Result(Displayed):
    """The base of a result that users hold. A subclass is a frozen dataclass, whose fields are its JSON."""

    def to_dict(self) -> Json:
        """The result as JSON's plain data, in which None is undefined."""
        return _plain_fields(self)


def plain(value: Any) -> Any:
    """Dataclasses, mappings, arrays and paths as dictionaries, lists, numbers and text. NaN becomes None.

    >>> plain({"p": (float("nan"), 0.5)})
    {'p': [None, 0.5]}
    """
    match value:
        case float():
            return float(value) if math.isfinite(value) else None
        case str():
            return str(value)
        case None | int():
            return value
        case Result():
            return value.to_dict()
        case _ if is_dataclass(value):
            return _plain_fields(value)
        case Mapping():
            return {str(key): plain(each) for key, each in value.items()}
        case list() | tuple():
            return [plain(each) for each in value]
        case os.PathLike():
            return os.fspath(value)
    return plain(value.tolist())


def to_json(value: Any) -> str:
    """Return strict JSON, in which an undefined value is null."""
    return json.dumps(plain(value), indent=2, allow_nan=False) + "\n"


def _plain_fields(value: Any) -> Json:
    record: Json = {}
    for declared in fields(value):
        if declared.metadata == INLINED:
            record |= plain(getattr(value, declared.name))
        elif declared.metadata != UNREPORTED:
            record[declared.name] = plain(getattr(value, declared.name))
    return record
