"""CSV, at full precision."""

from voytui.display import csv_lines
from voytui.document import Table


def to_csv(table: Table) -> str:
    columns = ([column.key, *column.values] for column in (*table.columns, *table.data_only))
    return csv_lines(zip(*columns, strict=True))
