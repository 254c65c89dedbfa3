"""Which columns of a table hold the text: those asked for, or those that plainly do."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product

from voytui.errors import VoytuiError
from voytui.text.formats.column_names import role_of, series_in

Column = Sequence[str]

_SAMPLE = 2000
_LISTED = 40
_EXAMPLE = 20
_CELLS_THAT_TELL = 3
_FEWEST_TAGS = 10
_TWO_TOKENS = re.compile(r"\S\s++\S|[^\W\d][.-]\w|\d-\d")
_NUMBER = re.compile(r"\d+[rvab]?")


def asked_columns(
    names: Sequence[str], columns: Sequence[Column], asked: Sequence[str], file: str
) -> list[int]:
    """Return the columns' places. Each is asked by name, by number from 1, or as a range such as `t1-t26`."""
    chosen: list[int] = []
    for item in asked:
        ends = [_place(names, item)]
        if ends == [None] and "-" in item:
            ends = [_place(names, end.strip()) for end in item.split("-", 1)]
        if ends[0] is None or ends[-1] is None or ends[0] > ends[-1]:
            raise VoytuiError(f"{file} has no column {item}. Its columns are {_listing(names, columns)}.")
        chosen += range(ends[0], ends[-1] + 1)
    return list(dict.fromkeys(chosen))


def _place(names: Sequence[str], item: str) -> int | None:
    if item in names:
        return names.index(item)
    alike = [
        place for place, name in enumerate(names) if f".{name}".casefold().endswith(f".{item}".casefold())
    ]
    if len(alike) == 1:
        return alike[0]
    numbers = [str(place + 1) for place in range(len(names))]
    return numbers.index(item) if item in numbers else None


def plain_columns(names: Sequence[str], columns: Sequence[Column], has_header: bool, file: str) -> list[int]:
    """Return the places of the columns that plainly hold the text, or ask for `--column`."""
    samples = [[cell for cell in column if cell][:_SAMPLE] for column in columns]
    filled = [place for place, cells in enumerate(samples) if cells]
    chosen = filled if len(filled) == 1 else _by_name(names, samples) if has_header else _unlabelled(samples)
    if chosen is None:
        chosen = _only_running_text(names, samples)
    if chosen and "count" in map(role_of, names) and _is_word_list(samples[chosen[0]]):
        raise VoytuiError(
            f"{file} is a list of words with their counts, not a running text. Give the text itself."
        )
    if not chosen:
        raise VoytuiError(
            f"{file} is a table, and no one column is plainly the text. Name it with --column. "
            f"The columns are {_listing(names, columns)}."
        )
    return chosen


def _by_name(names: Sequence[str], samples: Sequence[Column]) -> list[int] | None:
    """Empty where two names have an equal claim, and None where none has any."""
    worded = [place for place, cells in enumerate(samples) if not all(map(str.isdigit, cells))]
    varied = [place for place in worded if not _heads_runs(samples[place])]
    for places, role in product((varied, worded), ("text", "word")):
        if named := [place for place in places if role_of(names[place]) == role]:
            return named if len(named) == 1 else []
    series = series_in(names)
    return series if series and hold_single_words([samples[place] for place in series]) else None


def _is_word_list(cells: Column) -> bool:
    return len(set(cells)) == len(cells) and all(len(cell.split()) == 1 and "." not in cell for cell in cells)


def _heads_runs(cells: Column) -> bool:
    """Most cells repeat the one above, as a title or a sentence does beside each of its words."""
    return 2 * sum(above == below for above, below in pairwise(cells)) > len(cells)


def hold_single_words(columns: Sequence[Column]) -> bool:
    """Return whether at most a tenth of the cells have a space in them."""
    cells = [cell for column in columns for cell in column[:_SAMPLE] if cell]
    return 10 * sum(" " in cell for cell in cells) <= len(cells)


def stand_apart(columns: Sequence[Column]) -> list[bool]:
    """Return for each column whether it holds labels, or tags, of a form that no other column has."""
    values = [set(filter(None, column)) for column in columns]
    forms = [{_NUMBER.sub("0", value) for value in own} for own in values]
    uses = Counter(form for own in forms for form in own)
    most_values = max(map(len, values), default=0)
    apart: list[bool] = []
    for column, own_values, own_forms in zip(columns, values, forms, strict=True):
        cells = list(filter(None, column))
        is_own = len(cells) >= _CELLS_THAT_TELL and all(uses[form] == 1 for form in own_forms)
        are_labels = 2 * len(own_forms) <= len(cells) and all(
            len(form) <= _EXAMPLE and "0" in form for form in own_forms
        )
        are_tags = len(cells) >= _FEWEST_TAGS and 2 * len(own_values) <= min(most_values, len(cells))
        apart.append(_counts_up(cells) or (is_own and (are_tags or (are_labels and all(apart)))))
    return apart


def _counts_up(cells: Column) -> bool:
    numbers = [str(number) for number in range(len(cells) + 1)]
    return len(cells) >= _CELLS_THAT_TELL and list(cells) in (numbers[:-1], numbers[1:])


def _unlabelled(samples: Sequence[Column]) -> list[int] | None:
    """With no header: a grid of words or signs, after any columns of labels."""
    apart = stand_apart(samples)
    filled = [place for place, cells in enumerate(samples) if cells]
    rest = [place for place in filled if not apart[place]] or filled
    if len(rest) == 1:
        return rest
    is_grid = rest == filled[-len(rest) :] and hold_single_words([samples[place] for place in rest])
    # A column of words agrees too often with the column of their lemmas.
    first, second = (samples[place] for place in rest[:2])
    agreements = sum(left == right for left, right in zip(first, second, strict=False))
    return rest if is_grid and 3 * agreements < max(len(first), 3 * _CELLS_THAT_TELL) else None


def _only_running_text(names: Sequence[str], samples: Sequence[Column]) -> list[int]:
    """The one column, if there is just one, whose cells are mostly different and hold several words."""
    running = [
        place
        for place, cells in enumerate(samples)
        if role_of(names[place]) is None
        and 2 * sum(map(bool, map(_TWO_TOKENS.search, set(cells)))) > len(cells)
    ]
    # Lists of numbers may be a cipher, or as well its signs' measurements.
    return running if len(running) == 1 and any(map(str.isalpha, "".join(samples[running[0]]))) else []


def _listing(names: Sequence[str], columns: Sequence[Column]) -> str:
    listed = []
    for name, column in list(zip(names, columns, strict=True))[:_LISTED]:
        example = " ".join(next(filter(None, column), "empty").split())
        listed.append(f"{name} ({example[:_EXAMPLE]}{'…' if len(example) > _EXAMPLE else ''})")
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(listed) + more
