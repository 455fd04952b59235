"""Write every entry's source into a folder, with an index, and the results as an Excel workbook."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kletka.cli.contests import opening
from kletka.errors import InputError
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    opening.add_folder(parser)
    parser.add_argument(
        "target", type=Path, metavar="FOLDER", help=_("where to; an earlier export is written over")
    )


def run(args: Namespace) -> int:
    with opening.opened(args.folder):
        from kletka.contest.exports.files import INDEX_NAME, WORKBOOK_NAME, exported_files

        sources = 0
        for name, content, at in exported_files():
            try:
                (path := args.target / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except (FileExistsError, NotADirectoryError, IsADirectoryError, PermissionError) as e:
                words = _("can't write {path}: {why}")
                raise InputError(words.format(path=e.filename, why=e.strerror)) from e
            os.utime(path, (at.timestamp(), at.timestamp()))
            sources += name not in (INDEX_NAME, WORKBOOK_NAME)
        words = _("{folder} has results.xlsx, index.csv and the sources: {count}.")
        opening.say(words.format(folder=args.target, count=sources))
    return 0
