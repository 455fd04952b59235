"""The export's files, for a folder or a zip."""

import io
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from kletka.contest.exports import tables
from kletka.contest.exports.workbook import FileLink, workbook
from kletka.contest.models import Entry
from kletka.report.spreadsheet import write_csv

WORKBOOK_NAME, INDEX_NAME = "results.xlsx", "index.csv"


class ExportedFile(NamedTuple):
    path: str
    content: bytes
    at: datetime


def exported_files() -> Iterator[ExportedFile]:
    """One at a time, since all the sources may not fit in memory."""
    entries, now = _entries(), timezone.now()
    for entry in entries:
        source = Entry.objects.values_list("source", flat=True).get(pk=entry.pk)
        yield ExportedFile(tables.source_path(entry), bytes(source), entry.received_at)
    index = io.StringIO(newline="")
    write_csv([list(tables.index_headings()), *tables.index_rows(entries, "yes")], index)
    yield ExportedFile(INDEX_NAME, index.getvalue().encode(), now)
    yield ExportedFile(WORKBOOK_NAME, _workbook(entries), now)


def results_workbook() -> bytes:
    return _workbook(_entries())


def _entries() -> list[Entry]:
    entries = Entry.objects.select_related("entrant").order_by("pk")
    return list(entries.defer("source", "findings", "hidden_findings"))


def _workbook(entries: list[Entry]) -> bytes:
    rows = ([*row, FileLink(str(path))] for *row, path in tables.index_rows(entries, _("yes")))
    index: list[list[object]] = [list(tables.index_headings().values()), *rows]
    return workbook({_("Results"): tables.result_rows(), _("Entries"): index})
