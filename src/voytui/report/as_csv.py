"""CSV, at full precision."""

from voytui.report.document import Table
from voytui.text.display import csv_lines


def to_csv(table: Table) -> str:
    columns = ([column.key, *column.values] for column in table.columns)
    return csv_lines(zip(*columns, strict=True))
