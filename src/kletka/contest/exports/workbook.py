"""An .xlsx workbook. Its cells have types, so it opens alike under any regional settings."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import cast

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from kletka.text import printable

_DATE_FORMAT = "yyyy-mm-dd hh:mm:ss"
_NARROWEST, _WIDEST = 12, 40
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # a spreadsheet reads _x0041_ as A


@dataclass(frozen=True)
class FileLink:
    path: str  # from the workbook's folder

    def __str__(self) -> str:
        return self.path


def workbook(sheets: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    """Each sheet's first row is its headings. A date has no time zone."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        _fill(book.create_sheet(title), list(rows))
    book.save(content := io.BytesIO())
    return content.getvalue()


def _fill(sheet: Worksheet, rows: list[Sequence[object]]) -> None:
    for line, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            _set(cast(Cell, sheet.cell(line, place)), value)
    for heading in sheet[1]:
        heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    for number, (_heading, *values) in enumerate(zip(*rows, strict=True), 1):
        width = max((len(str(value)) + 2 for value in values), default=0)
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = min(max(width, _NARROWEST), _WIDEST)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions


def _set(cell: Cell, value: object) -> None:
    if isinstance(value, datetime):
        cell.value, cell.number_format = value, _DATE_FORMAT
    elif isinstance(value, int | float):
        cell.value = value
    elif value:
        cell.value = _ESCAPE.sub("_x005F_", printable(str(value)))
        cell.data_type, cell.quotePrefix = "s", True  # and never a formula, even once edited
        if isinstance(value, FileLink):
            cell.hyperlink, cell.font = value.path, Font(underline="single")
