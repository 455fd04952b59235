"""Give the organiser, or an entrant, a new password, and print it."""

from argparse import ArgumentParser, Namespace

from kletka.cli.contests import opening
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    opening.add_folder(parser)
    parser.add_argument("nick", nargs="?", metavar="NICK", help=_("default: the organiser"))


def run(args: Namespace) -> int:
    with opening.opened(args.folder):
        from kletka.contest.accounts import accounts

        print(accounts.new_password(args.nick or accounts.ORGANISER))
    return 0
