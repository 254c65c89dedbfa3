"""CSV, at full precision."""

from voytui.display import csv_lines
from voytui.document import Table


def to_csv(table: Table) -> str:
    """Return a row of column keys and then every row, with the columns that only data formats carry."""
    columns = ([column.key, *column.values] for column in (*table.columns, *table.data_only))
    return csv_lines(zip(*columns, strict=True))
