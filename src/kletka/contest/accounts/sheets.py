"""The rows of a table that a spreadsheet saved, as text: from CSV, or from an .xlsx workbook."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from kletka.contest.refusal import Refusal
from kletka.languages.sources import is_archive
from kletka.sandbox.policy import MB
from kletka.text import decode
from kletka.translation import gettext as _

_SEPARATORS = "\t;,|"
_UNPACKED_LIMIT = 20 * MB
_SHEET_LIMIT = 50
_ROW_LIMIT, _COLUMN_LIMIT = 5000, 50  # a register's marks lie further right than its names


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    title: str
    rows: list[Row]  # none is blank


def read_sheets(content: bytes, merit: Callable[[Sheet], tuple[int, ...]]) -> list[Sheet]:
    """Of the ways to split a text into cells, takes the one of the greatest `merit`."""
    if is_archive(content):
        return _workbook(content)
    if "\0" in (text := decode(content)) or text.startswith(("%PDF", "{\\rtf", "<")):
        raise Refusal(_not_a_table())
    separator = max(_SEPARATORS, key=lambda each: merit(_csv_sheet(text, each, strict=False)))
    return [_csv_sheet(text, separator, strict=True)]


def _csv_sheet(text: str, separator: str, strict: bool) -> Sheet:
    return Sheet("", _filled(_csv_rows(text, separator, strict)))


def _csv_rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(_("Line {line} has a stray quotation mark.").format(line=line)) from None


def _workbook(content: bytes) -> list[Sheet]:
    import openpyxl  # slow to import

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > _UNPACKED_LIMIT:
            raise Refusal(_too_large())
        with warnings.catch_warnings(action="ignore"):  # of styles that it doesn't know
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(shown) > _SHEET_LIMIT:
                raise Refusal(_too_large())
            sheets = []
            for sheet in shown:
                # Not by the size that the file states, which some programs get wrong.
                values = sheet.iter_rows(1, _ROW_LIMIT + 1, 1, _COLUMN_LIMIT, values_only=True)
                rows = (Row(n, [*map(_text, row)]) for n, row in enumerate(values, 1))
                sheets.append(Sheet(sheet.title, _filled(rows)))
            return sheets
    except Refusal:
        raise
    except Exception as error:  # a zip, its XML and a workbook each have errors of their own
        raise Refusal(_not_a_table()) from error


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _filled(rows: Iterator[Row]) -> list[Row]:
    filled = (row for row in rows if any(map(str.strip, row.cells)))
    kept = [Row(line, cells[:_COLUMN_LIMIT]) for line, cells in islice(filled, _ROW_LIMIT + 1)]
    if len(kept) > _ROW_LIMIT:
        raise Refusal(_too_large())
    return kept


def _not_a_table() -> str:
    return _("This file can't be read as a table. Save it as .xlsx or CSV, or paste its rows.")


def _too_large() -> str:
    return _("This table is too large. Leave only the class list in it.")
