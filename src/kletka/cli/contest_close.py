"""Close a contest now: take the last letters, play the tournament, and mail the results.

Run again after a rejudging or a disqualification, it mails the results only if they have changed.
"""

from argparse import ArgumentParser, Namespace

from kletka.cli import contest
from kletka.text import printable


def configure(parser: ArgumentParser) -> None:
    contest.add_folder(parser)
    parser.add_argument(
        "--no-fetch", action="store_true", help="close even though the mailbox can't be reached"
    )


def run(args: Namespace) -> int:
    with contest.opened(args.folder):
        from kletka.contest import closing, results

        closing.close(fetch=not args.no_fetch)
        print(printable("\n".join(results.as_text(results.Tables.compute())).rstrip()))
        contest.send_letters()
    return 0
