"""The export, as downloads. openpyxl is imported only for them, as it is slow to import."""

import tempfile
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils import timezone

from kletka.web.site.accounts.access import organiser_only
from kletka.web.site.downloads import download

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_EARLIEST = datetime(1980, 1, 1).timetuple()[:6]  # that a zip can hold


@organiser_only
def workbook(request: HttpRequest) -> HttpResponse:
    from kletka.contest.exports.files import WORKBOOK_NAME, results_workbook

    return download(WORKBOOK_NAME, results_workbook(), _WORKBOOK)


@organiser_only
def everything(request: HttpRequest) -> FileResponse:
    from kletka.contest.exports.files import exported_files

    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    with ZipFile(file, "w") as archive:
        for path, content, at in exported_files():
            member = ZipInfo(path, max(timezone.localtime(at).timetuple()[:6], _EARLIEST))
            archive.writestr(member, content, ZIP_DEFLATED)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="contest.zip")
