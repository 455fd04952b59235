"""A Gomoku and Renju engine. It speaks the Gomocup protocol on standard input and output.

Give its path to a manager such as Piskvork, or type START 15 and then TURN 7,7. END ends it.
"""

import argparse
import os
import sys
from pathlib import Path

from kletka.errors import InputError
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.levels import LEVELS, STRONGEST
from kletka.games.gomoku.engine.protocol import Book, Session


def main() -> int:
    parser = argparse.ArgumentParser(prog="pbrain-kletka", description=__doc__)
    parser.add_argument(
        "--level", type=int, choices=LEVELS, default=STRONGEST,
        help=f"1 suits a beginner; {STRONGEST}, the default, is full strength",
    )  # fmt: skip
    parser.add_argument(
        "--weights", type=Path, default=weights.SHIPPED, metavar="FILE",
        help="a network from the trainer, in place of the engine's own",
    )  # fmt: skip
    parser.add_argument(
        "--perfect", action="store_true",
        help="as black in freestyle on 15×15, play from the proof that black wins",
    )  # fmt: skip
    # Yixin-Board passes it on Windows. The input is always read as UTF-8.
    parser.add_argument("--force-utf8", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    # Not sys.stdin, which Python would wait for at exit while the inbox's thread is reading it.
    lines = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    try:
        book = _perfect_book() if arguments.perfect else None
        Session(lines, _send, weights.read(arguments.weights), LEVELS[arguments.level], book).run()
    except InputError as error:
        print(f"pbrain-kletka: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        pass  # the manager has gone, which is as good as END
    except KeyboardInterrupt:
        return 130
    return 0


def _perfect_book() -> Book:
    from kletka.games.gomoku.solver.perfect import perfect_move, shipped_proof

    shipped_proof()  # is read now, before any move's clock runs
    return perfect_move


def _send(answer: str) -> None:
    os.write(sys.stdout.fileno(), f"{answer}\n".encode())


if __name__ == "__main__":
    sys.exit(main())
