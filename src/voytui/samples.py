"""The sample texts that are installed with the package."""

from importlib.resources import files
from pathlib import Path

SAMPLES = {
    "manuscript": "a mystery whose answer can be checked",
    "compendium": "the same text in plain English",
    "shuffled": "the manuscript's words in random order",
    "self-citation": "a meaningless, Voynich-like hoax",
}


def sample_path(name: str = "manuscript") -> Path:
    """Where a sample text is installed.

    Parameters
    ----------
    name : {"manuscript", "compendium", "shuffled", "self-citation"}

    Returns
    -------
    pathlib.Path

    Examples
    --------
    >>> import voytui
    >>> voytui.sample_path("compendium").name
    'compendium.txt'
    """
    return Path(str(files("voytui_samples").joinpath(f"{name}.txt")))
