"""Close a contest now: take the last letters, play the tournament, and mail the results.

Run again after a rejudging or a disqualification, it mails the results only if they have changed.
"""

import sys
from argparse import ArgumentParser, Namespace

from kletka.cli.contests import opening
from kletka.errors import InputError
from kletka.text import printable
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    opening.add_folder(parser)
    parser.add_argument(
        "--no-fetch", action="store_true", help=_("close even though the mailbox can't be reached")
    )


def run(args: Namespace) -> int:
    with opening.opened(args.folder):
        from kletka.contest.period import Period
        from kletka.contest.results import closing, tables

        if sys.stdin.isatty() and not (period := Period.load()).is_over:
            question = _("Close now, and give everyone the author's solutions? [y/N]")
            opening.say(f"{period.summary()} {question}")
            if sys.stdin.readline().strip().lower() not in ("y", "yes", "д", "да"):
                raise InputError(_("the contest is left open"))
        closing.close(fetch=not args.no_fetch)
        print(printable("\n".join(tables.as_text(tables.Tables.compute())).rstrip()))
        opening.send_letters()
    return 0
