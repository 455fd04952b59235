"""Give the organiser, or an entrant, a new password, and print it."""

from argparse import ArgumentParser, Namespace

from kletka.cli import contest


def configure(parser: ArgumentParser) -> None:
    contest.add_folder(parser)
    parser.add_argument("nick", nargs="?", metavar="NICK", help="default: the organiser")


def run(args: Namespace) -> int:
    with contest.opened(args.folder):
        from kletka.contest import accounts

        print(accounts.new_password(args.nick or accounts.ORGANISER))
    return 0
