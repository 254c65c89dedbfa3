"""What each model's evaluation is given, and what it gives."""

from abc import ABC, abstractmethod
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from voytui.document import Block
from voytui.progress import Progress
from voytui.reference.store import Reference
from voytui.training.figure_store import FigureStore


@dataclass(frozen=True)
class Testing:
    __test__ = False

    reference: Reference
    folders: list[Path]
    """Those that the user gave, if any."""
    paths: dict[int, Path]
    """The files of the reference's texts that are in those folders, by their place in the credits."""
    store: FigureStore
    executor: Executor | None
    jobs: int | None
    progress: Progress


@dataclass(frozen=True)
class Rates(ABC):
    """One model's error rates. A subclass's fields are its JSON."""

    TITLE: ClassVar[str]

    @classmethod
    @abstractmethod
    def measure(cls, testing: Testing) -> Self | None:
        """None where the reference gives nothing to test."""

    @abstractmethod
    def blocks(self) -> list[Block]:
        """Its sentences and tables."""
