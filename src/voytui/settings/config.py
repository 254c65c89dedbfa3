"""The settings file: the app's theme, keys and default options."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from voytui.errors import VoytuiError
from voytui.files import user_folder, write_atomically
from voytui.options import ReadingOptions, RunOptions

FORMAT = 1
_SHAPE = {"format": int, "theme": str, "keys": dict, "defaults": dict}


@dataclass(frozen=True)
class Settings:
    theme: str | None = None
    keys: dict[str, str] = field(default_factory=dict)
    defaults: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None
    """Why the file was ignored. It is then never written to."""


def settings_path() -> Path:
    """Return where `settings.toml` belongs in the user's config folder, whether or not it exists."""
    return user_folder("config") / "settings.toml"


def split_options(given: dict[str, Any]) -> tuple[ReadingOptions, RunOptions]:
    """Return the options parted into those for reading a text and those for the run, both checked."""
    run = {declared.name for declared in fields(RunOptions)}
    return (
        ReadingOptions.of({name: value for name, value in given.items() if name not in run}),
        RunOptions(**{name: value for name, value in given.items() if name in run}),
    )


def load_settings() -> Settings:
    """Return the stored settings, or else the defaults, with a `problem` if the file is faulty."""
    try:
        stored = tomllib.loads(settings_path().read_text("utf-8-sig"))
        for name, value in stored.items():
            if not isinstance(value, _SHAPE.get(name, ())):
                raise ValueError(f"{name} is not a setting, or has the wrong type")
        if stored.get("format", FORMAT) > FORMAT:
            raise ValueError("it is from a later voytui")
        if not all(isinstance(key, str) and key.strip(" ,") for key in stored.get("keys", {}).values()):
            raise ValueError("each of [keys] must name a key, in quotes")
        defaults = {name.replace("-", "_"): value for name, value in stored.get("defaults", {}).items()}
        split_options(defaults)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, VoytuiError) as error:
        return Settings(
            problem=f"Ignored {settings_path()}: {str(error).rstrip('.')}. Mend it, or delete it."
        )
    return Settings(stored.get("theme"), stored.get("keys", {}), defaults)


def save_theme(theme: str) -> None:
    """Keeps the rest of the file as it is, comments too. Does nothing to a broken file."""
    import tomlkit

    path = settings_path()
    if load_settings().problem:
        return
    try:
        stored = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else f"format = {FORMAT}\n")
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise VoytuiError(
            f"Cannot write {path}: {error.strerror}. The theme lasts until you quit."
        ) from error
    stored["theme"] = theme
    write_atomically(path, tomlkit.dumps(stored))
