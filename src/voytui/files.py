"""Where voytui keeps things, and how it writes a file without risk to what was there."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import platformdirs

from voytui.errors import VoytuiError

PathLike = str | os.PathLike[str]


def user_folder(kind: Literal["config", "cache", "data"]) -> Path:
    if home := os.environ.get("VOYTUI_HOME"):
        return Path(home, kind)
    return Path(getattr(platformdirs, f"user_{kind}_dir")("voytui", appauthor=False))


def files_under(folder: Path) -> list[Path]:
    """Every file at any depth, in order, but for hidden ones and a corpus's `index.tsv`."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and path.name != "index.tsv"
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def check_writable(path: Path, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any work is done, an output that is an input or cannot be written."""
    with _explained(path):
        if path.is_dir():
            raise VoytuiError(f"{path} is a folder. Give a file name to write to.")
        if path.exists() and any(Path(each).exists() and path.samefile(each) for each in inputs):
            raise VoytuiError(f"{path} is an input, and is never overwritten. Choose another name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise VoytuiError(f"{path} is read-only. Choose another name.")
        if not _is_stream(path):
            probe = _beside(path)
            probe.touch(exist_ok=False)
            probe.unlink()


def write_atomically(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Readers see the old file or the whole new one, never a part."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    with _explained(path):
        draft = path if _is_stream(path) else _beside(path)
        try:
            with draft.open("wb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
            if draft != path:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                draft.replace(path.resolve())
        finally:
            if draft != path:
                draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _beside(path: Path) -> Path:
    return path.resolve().with_name(f".voytui-{secrets.token_hex(6)}.part")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise VoytuiError(
            f"Cannot write {path}: {error.strerror}. Choose a folder that exists and is writable."
        ) from error
