"""Plays black from the shipped proof that black wins freestyle on 15×15. `solve` never reads it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.proof import Proof
from kletka.games.gomoku.proof_file import read_proof
from kletka.games.gomoku.proof_walk import move_after
from kletka.games.gomoku.rules import Cell, Rule

PATH = Path(__file__).with_name("black-wins.proof.xz")


@cache
def shipped_proof() -> Proof:
    return read_proof(str(PATH))


def perfect_move(rule: str, size: int, moves: Sequence[tuple[int, int] | None]) -> Move:
    """None unless black is to move, and has played only the proof's moves."""
    is_covered = rule == Rule.FREESTYLE and size == 15 and len(moves) % 2 == 0
    return (
        move_after(shipped_proof(), [move and Cell(*move) for move in moves])
        if is_covered
        else None
    )
