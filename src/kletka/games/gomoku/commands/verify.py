"""Check a proof written by `kletka gomoku solve --proof`.

`builtin:perfect` names the proof that black wins freestyle on 15×15, which takes a minute or two.

Exit status: 0 the proof holds, 1 it doesn't, 2 it can't be read.
"""

from argparse import ArgumentParser, Namespace

from kletka.errors import InputError
from kletka.games.gomoku.checker import verify
from kletka.games.gomoku.commands.status import status_line
from kletka.games.gomoku.proof import ProofError
from kletka.games.gomoku.proof_file import read_proof
from kletka.games.gomoku.solver.perfect import shipped_proof
from kletka.text import source_name
from kletka.translation import gettext as _

SHIPPED = "builtin:perfect"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help=_("or {shipped} (default: standard input)").format(shipped=SHIPPED),
    )


def run(args: Namespace) -> int:
    proof = shipped_proof() if args.file == SHIPPED else read_proof(args.file)
    try:
        with status_line() as show:
            verify(
                proof,
                progress=lambda count: show(
                    _("{count} positions checked").format(count=f"{count:,}")
                ),
            )
    except InputError as error:
        raise InputError(f"{source_name(args.file)}: {error}") from error
    except ProofError as error:
        print(f"The proof fails: {error}.")
        return 1
    position = proof.position
    print(
        f"The proof holds: {proof.winner} wins within {proof.plies}"
        f" {'ply' if proof.plies == 1 else 'plies'} after {position.pos() or 'no moves'}"
        f" ({position.rule}, {position.size}×{position.size})."
    )
    return 0
