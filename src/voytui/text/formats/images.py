"""Where the image of each page is. No image is opened or fetched."""

import os
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import numpy as np

from voytui.text.formats.transcription import Transcription
from voytui.text.page_files import IMAGE_SUFFIXES, split_suffix


def with_images(found: Transcription, file: str | None) -> Transcription:
    """Return `found` with each image that it names as an absolute path or a web address."""
    if "image" not in found.columns:
        return found
    names, name_of_line = np.unique(found.columns["image"], return_inverse=True)
    images = [_named_image(name, file) for name in names.tolist()]
    columns = {**found.columns, "image": np.array(images, object)[name_of_line]}
    if not any(images):
        del columns["image"]
    return replace(found, columns=columns)


def image_beside(file: str | None) -> str:
    """Return the path of the image that has the same stem as `file`, or an empty string."""
    stem = split_suffix(Path(file or "").name)[0]
    names = [stem + spelt for suffix in IMAGE_SUFFIXES for spelt in (suffix, suffix.upper())]
    return next(filter(os.path.isfile, _places(names, file)), "")


def _named_image(name: str, file: str | None) -> str:
    if name.startswith(("http://", "https://")):
        return name
    path = PureWindowsPath(name)
    # The app hands the path to the desktop, so a text must not be able to name a program.
    if not file or path.suffix.lower() not in IMAGE_SUFFIXES:
        return ""
    # An absolute path is one on the transcriber's machine.
    places = _places([path.name] if path.anchor else [path.as_posix(), path.name], file)
    return next(filter(os.path.isfile, places), "") or image_beside(file) or places[0]


def _places(names: list[str], file: str | None) -> list[str]:
    """Beside the file, and one folder up, where Transkribus and OCR-D keep their images."""
    if not file:
        return []
    folder = Path(file).parent
    return [str(each / name) for each in (folder, folder.parent) for name in names]
