"""Answer Gomoku positions three moves deep (HDU 3683).

A case is a count, then a line `x y c` for each stone: x and y are 0-14, c is 1 for black and 0 for
white. A count of 0 ends the input, which may be up to 512 MB.
"""

import sys
from argparse import ArgumentParser, Namespace

from kletka.errors import InputError
from kletka.games.gomoku.three import answer_cases
from kletka.text import read_text, source_name
from kletka.translation import gettext as _

SIZE_LIMIT = 512_000_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=_("default: standard input"))


def run(args: Namespace) -> int:
    content = read_text(args.file, SIZE_LIMIT).encode()
    answers: list[str] = []
    try:
        unread_line = answer_cases(content, answers.append)
    except InputError as error:
        raise InputError(f"{source_name(args.file)}, {error}") from error
    finally:
        sys.stdout.write("\n".join([*answers, ""]))
    if unread_line:
        print(
            _("kletka: a 0 ends the cases; ignored from line {unread_line} on").format(
                unread_line=unread_line
            ),
            file=sys.stderr,
        )
    return 0
