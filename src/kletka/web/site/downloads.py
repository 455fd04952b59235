"""Files that a browser must save, and never show as a page."""

from collections.abc import Iterable, Sequence
from io import StringIO

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from kletka.report.spreadsheet import write_csv


def download(name: str, content: bytes, kind: str = "application/octet-stream") -> HttpResponse:
    disposition = content_disposition_header(True, name)
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})


def spreadsheet(name: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    write_csv(rows, text := StringIO(newline=""))
    return download(name, text.getvalue().encode(), "text/csv; charset=utf-8")
