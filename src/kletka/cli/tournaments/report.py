"""Write a tournament as one HTML file: standings, cross-table, ratings, replays and a page a bot.

The file needs no network, and can be mailed. With a .csv name it holds the standings alone.
Without --out the page goes to standard output; or, if that is a terminal, to DIR/report.html.
"""

import io
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from kletka.arena.standings import standings
from kletka.arena.store import FILE_NAME, Store, open_store
from kletka.errors import InputError
from kletka.report.html import render
from kletka.report.progress import read_progress
from kletka.report.spreadsheet import write_csv
from kletka.text import printable
from kletka.translation import LANGUAGES
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help=_("the tournament's --out"))
    add("--out", type=Path, metavar="FILE", help=_("NAME.html or NAME.csv; - is standard output"))
    add("--title", metavar="TEXT", help=_("default: the folder's name"))
    add("--language", choices=LANGUAGES, help=_("to open in (default: the reader's)"))
    add("--trust", action="store_true", help=_("run the stored game's file unconfined, to draw it"))


def run(args: Namespace) -> int:
    with open_store(args.folder) as store:
        out = args.out or (store.folder / "report.html" if sys.stdout.isatty() else Path("-"))
        _check(out)
        if out.suffix.lower() == ".csv":
            if not (progress := read_progress(store)).is_finished:
                print(progress.warning(), file=sys.stderr)  # a page says so itself
            content = _table(store).encode()
        else:
            page = render(store, title=args.title, language=args.language, trusted=args.trust)
            content = page.encode()
    if out == Path("-"):
        sys.stdout.buffer.write(content)
        return 0
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(content)
    except (FileExistsError, FileNotFoundError, NotADirectoryError, PermissionError) as error:
        raise InputError(
            _("{out}: can't be written ({strerror})").format(out=out, strerror=error.strerror)
        ) from error
    size = f"{max(len(content) / 1000, 1):,.0f}"
    print(printable(_("Wrote {out} ({size} KB).").format(out=out, size=size)), file=sys.stderr)
    return 0


def _check(out: Path) -> None:
    if out.is_dir():
        raise InputError(
            _("{out} is a folder; name a file, such as {example}").format(
                out=out, example=out / "report.html"
            )
        )
    if out.resolve().name == FILE_NAME:
        raise InputError(
            _("{out} is where a tournament's games are kept; name another file").format(out=out)
        )
    if out.suffix.lower() in (".xls", ".xlsx", ".ods", ".pdf", ".doc", ".docx", ".json"):
        raise InputError(
            _("{out}: a report is written as .html, or its standings as .csv").format(out=out)
        )


def _table(store: Store) -> str:
    table, rows = io.StringIO(newline=""), list(map(asdict, standings(store).rows))
    header = [name for name, value in rows[0].items() if value is not None]
    write_csv([header, *([row[name] for name in header] for row in rows)], table)
    return table.getvalue()
