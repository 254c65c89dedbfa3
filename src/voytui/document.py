"""What a report says, apart from how any format or the app draws it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Floats, Ints
from voytui.display import printable

UNDEFINED = "–"
LONGEST_CELL = 200


def formatted(value: Any, spec: str = ".3f") -> str:
    """Return a number as text. The spec `p` is for probabilities, and `n` for both counts and ratios."""
    if value is None or value != value:
        return UNDEFINED
    if spec == "p":
        spec = ".3f" if value >= 0.001 or value == 0 else ".0e"
    elif spec == "n":
        spec = ",.0f" if abs(value) >= 1000 or value == int(value) else ".1f" if abs(value) >= 100 else ".3f"
    written = format(value, spec)
    # What rounds to nothing has no sign.
    return written if written.strip("-0.%") else written.lstrip("-")


class Drawing(str):
    """A cell that is characters in a terminal, and a small picture on a page."""

    svg: str

    def __new__(cls, characters: str, svg: str) -> "Drawing":
        drawing = super().__new__(cls, characters)
        drawing.svg = svg
        return drawing


class Link(str):
    """A name that leads to an address, in the formats that have links."""

    address: str

    def __new__(cls, name: str, address: str) -> "Link":
        link = super().__new__(cls, name)
        link.address = address
        return link


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    values: Sequence[Any] | NDArray[Any]
    spec: str | None = None
    """How to write a number. None for text."""
    help: str = ""
    context: Literal["before", "after"] | None = field(default=None, kw_only=True)
    """For the words around a match. They lean toward it, and a narrow page drops their far end."""

    @property
    def is_set_right(self) -> bool:
        return bool(self.spec) or self.context == "before"

    def cell(self, row: int) -> str:
        value = self.values[row]
        if self.spec is not None:
            return formatted(value, self.spec)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return UNDEFINED if value is None else printable(str(value), LONGEST_CELL)


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[Column]
    note: str = ""
    printed: int | None = None
    """How many rows a report prints. The app and CSV have them all."""
    subjects: Sequence[object] = ()
    """What each row is about, so that the app can follow a row without reading its cells."""
    data_only: Sequence[Column] = ()
    """Further columns, for CSV."""

    @classmethod
    def of(
        cls,
        title: str,
        rows: Iterable[Any],
        *columns: tuple[str, ...],
        note: str = "",
        printed: int | None = None,
        subjects: Sequence[object] = (),
    ) -> "Table":
        """A row is a mapping or a dataclass. A column is a key and a title, and for numbers a spec."""
        rows = list(rows)
        made = [Column(key, name, [_value(row, key) for row in rows], *spec) for key, name, *spec in columns]
        return cls(title, made, note, printed, subjects or rows)

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def __getitem__(self, key: str) -> Sequence[Any] | NDArray[Any]:
        return next(column.values for column in self.columns if column.key == key)

    @property
    def is_empty(self) -> bool:
        """Whether it has no row, or has columns of numbers and prints nothing but zeros and dashes there."""
        numbers = [column for column in self.columns if column.spec]
        cells = (column.cell(row) for column in numbers for row in self.printed_rows)
        return not (any(cell.strip(f"0.%{UNDEFINED}") for cell in cells) if numbers else len(self))

    @property
    def printed_rows(self) -> range:
        return range(len(self))[: self.printed]

    def take(self, rows: Ints) -> "Table":
        def taken(values: Sequence[Any] | NDArray[Any]) -> list[Any]:
            return (
                list(values[rows].tolist())
                if isinstance(values, np.ndarray)
                else [values[row] for row in rows.tolist()]
            )

        return replace(
            self,
            columns=[replace(column, values=taken(column.values)) for column in self.columns],
            subjects=taken(self.subjects) if self.subjects else (),
            data_only=[replace(column, values=taken(column.values)) for column in self.data_only],
        )

    def only(self, *keys: str) -> "Table":
        return replace(self, columns=[column for column in self.columns if column.key in keys])


def _value(row: Any, key: str) -> Any:
    return row.get(key) if isinstance(row, Mapping) else getattr(row, key)


@dataclass(frozen=True)
class Series:
    label: str
    x: Floats | Ints
    y: Floats | Ints
    style: Literal["cloud", "points", "group", "marked", "line", "dashed", "outline", "area"] = "points"
    """Each `group` of points gets a colour of its own, which a `dashed` line after it shares."""


@dataclass(frozen=True)
class Plot:
    title: str
    x_label: str
    y_label: str
    series: list[Series]
    caption: str
    log_x: bool = False
    log_y: bool = False
    labels: list[tuple[float, float, str]] = field(default_factory=list)
    x_names: Sequence[str] = ()
    """Names for x = 0, 1, 2…, where x counts categories."""

    @property
    def is_empty(self) -> bool:
        return not any(len(series.x) for series in self.series)

    @property
    def lettering(self) -> str:
        names = [series.label for series in self.series] + [text for _, _, text in self.labels]
        return printable(" ".join([self.title, self.x_label, self.y_label, *self.x_names, *names]))


@dataclass(frozen=True)
class Heatmap:
    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats
    """By row and column. NaN is left blank."""
    scale: str
    """What the shade shows."""
    caption: str
    x_label: str = ""
    y_label: str = ""
    bands: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Named strips above the map, each with a label for every column. An empty label is left blank."""
    cuts: Sequence[int] = ()
    """The columns before which a line is drawn, such as change points."""

    @property
    def is_empty(self) -> bool:
        return not self.values.size

    @property
    def lettering(self) -> str:
        bands = [label for name, labels in self.bands.items() for label in (name, *set(labels))]
        axes = [self.x_label, self.y_label, *self.rows, *self.columns]
        return printable(" ".join([self.title, self.scale, *axes, *bands]))


Picture = Plot | Heatmap


@dataclass(frozen=True)
class Quotation:
    """Users' text, such as a reading under a key. `beneath` has a word for each of `words`, or none."""

    words: Sequence[str]
    beneath: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.words)


@dataclass(frozen=True)
class Answer:
    question: str
    answer: str
    summary: str


@dataclass(frozen=True)
class Listing:
    """Lines to be copied as they are, such as a command or BibTeX."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Links:
    items: Sequence[Link]


Block = str | Answer | Bullets | Links | Listing | Quotation | Table | Picture


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]
    appendix: bool = False


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sections: list[Section]
    images: Mapping[str, str] = field(default_factory=dict)
    """By page, the web address or the absolute path of its image."""

    @property
    def tables(self) -> list[Table]:
        return [block for section in self.without() for block in section.blocks if isinstance(block, Table)]

    @property
    def opening(self) -> list[str]:
        """The sentences of the first section."""
        blocks = self.sections[0].blocks
        return [
            each
            for block in blocks
            for each in (block.items if isinstance(block, Bullets) else [block])
            if isinstance(each, str)
        ]

    def without(self, *kinds: type) -> list[Section]:
        """Return the sections with these kinds of block, and empty blocks, left out."""

        def wanted(block: Block) -> bool:
            if isinstance(block, Picture | Table) and block.is_empty:
                return False
            return not isinstance(block, kinds) and bool(block.items if isinstance(block, Bullets) else block)

        sections = [
            replace(section, blocks=list(filter(wanted, section.blocks))) for section in self.sections
        ]
        return [section for section in sections if section.blocks]
