"""Reads a sheet that gives the title, author, year and language of files."""

import re
from pathlib import PurePath

from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.language.names import language_code
from plagiarism.engine.reading.tables import read_table

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
_HEADINGS = {
    "file": ("file", "file_name", "filename", "path"),
    "title": ("title",),
    "author": ("author", "authors", "creator"),
    "year": ("year", "date"),
    "language": ("language", "lang"),
}
_YEAR = re.compile(r"\D*?(-?\d{1,4})(?:[.,]0)?\D*|.*(?<!\d)(\d{4})(?!\d).*")


def file_key(name: str) -> str:
    return PurePath(name.replace("\\", "/")).name.casefold()


def read_metadata(data: bytes, name: str) -> dict[str, dict[str, object]]:
    """By `file_key`, the details that the sheet gives."""
    table = read_table(data, name, {each for headings in _HEADINGS.values() for each in headings})
    columns = {field: column for field, each in _HEADINGS.items() if (column := table.column(*each)) is not None}
    if "file" not in columns or len(columns) < 2:
        raise TranslatioError(
            f"{name} is no metadata sheet: that needs the column “file”, and title, author, year or language."
        )
    sheet: dict[str, dict[str, object]] = {}
    for row in table.rows:
        cells = {field: row.cells[column] for field, column in columns.items() if any(row.cells[column : column + 1])}
        try:
            key, details = file_key(cells.pop("file", "")), _details(cells)
            if not key or sheet.setdefault(key, details) != details:
                raise TranslatioError("it names no file, or a file that an earlier row describes otherwise.")
        except TranslatioError as error:
            raise TranslatioError(f"{name}, row {row.number}: {error}") from error
    return sheet


def _details(cells: dict[str, str]) -> dict[str, object]:
    details: dict[str, object] = {
        field: cells[field][:limit] for field, limit in (("title", 300), ("author", 200)) if field in cells
    }
    if "language" in cells:
        details["language"] = language_code(cells["language"])
    if "year" in cells:
        found = _YEAR.fullmatch(cells["year"][:40])
        if not found or not -3000 <= (year := int(found[1] or found[2])) <= 2200:
            raise TranslatioError(f"“{cells['year'][:30]}” is not a year.")
        details["year"] = -year if re.search(r"(?i)\bb\.?c", cells["year"]) else year
    return details
