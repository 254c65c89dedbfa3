"""`build_reference`: measure folders of texts, and fit the models on them."""

from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path

from voytui.files import PathLike
from voytui.progress import Progress
from voytui.reference.catalogue import find_texts
from voytui.reference.store import Reference
from voytui.training import naturalness as natural_part
from voytui.training import ngrams, profiles
from voytui.training.figure_store import FigureStore
from voytui.training.keys import building as keys
from voytui.training.parts import Build, build_parts

PARTS = [
    profiles.PART,
    natural_part.PART,
    keys.TABLES,
    ngrams.PART,
    keys.CALIBRATION,
]


def build_reference(
    folders: PathLike | Iterable[PathLike],
    *,
    figures: PathLike | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Reference:
    """Build a reference from your own texts. Keep it with `Reference.save`.

    Parameters
    ----------
    folders : path or paths
        Each has a subfolder for each language, or an `index.tsv`.
    figures : path, optional
        A folder in which to keep each text's figures. A later build then measures only what changed.
    executor : concurrent.futures.Executor, optional
        Where to measure the texts. By default on `jobs` threads.
    jobs : int, optional
        Cores to use. All by default.
    progress : Progress, optional

    Returns
    -------
    Reference

    Examples
    --------
    >>> import voytui
    >>> Path("texts/eng").mkdir(parents=True)
    >>> text = voytui.load(voytui.sample_path("compendium"), max_words=700)
    >>> _ = Path("texts/eng/a.txt").write_text(text.written(), "utf-8")
    >>> build_reference("texts").lengths
    [313, 625]
    """
    progress = progress or Progress()
    texts = find_texts(folders)
    catalogued = Reference([credit for _, credit in texts], digests=[], parts={})
    paths = [path.resolve() for path, _ in texts]
    store = FigureStore(Path(figures).resolve() if figures else None)
    return build_parts(Build(catalogued, paths, store, executor, jobs, progress), PARTS)
