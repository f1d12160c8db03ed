"""Writes rows as JSON Lines or CSV, piece by piece."""

import csv
import io
import itertools
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

Row = Mapping[str, object]
_FORMULA_STARTS = ("=", "+", "-", "@")


def json_lines(rows: Iterable[Row]) -> Iterator[str]:
    return (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def csv_lines(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    yield "\ufeff"  # without it, Excel reads UTF-8 as the local code page
    for cells in itertools.chain([columns], ([_inert(row[column]) for column in columns] for row in rows)):
        line = io.StringIO()
        csv.writer(line).writerow(cells)
        yield line.getvalue()


def _inert(cell: object) -> object:
    """Mark text that a spreadsheet would run. Text that starts with the mark gets one too, so it can be undone."""
    if isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith("'")):
        return f"'{cell}"
    return cell
