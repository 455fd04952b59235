"""Plays a proof's winning side against whatever defence a person tries."""

from dataclasses import dataclass
from functools import cache

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.proof import Proof
from kletka.games.gomoku.proof_walk import ProofWalk
from kletka.games.gomoku.rules import Cell


@dataclass(frozen=True)
class Walk:
    """Where it stands once the winner has answered. A number is the most moves that it needs."""

    position: Position
    defences: dict[Cell, int]  # those that the proof answers one by one
    otherwise: int | None  # after any other defence
    toughest: Cell | None  # None if the game is over, or the proof doesn't tell

    @property
    def within(self) -> int:
        return max([*self.defences.values(), self.otherwise or 0])


def walk(proof: Proof, defences: list[Move]) -> Walk:
    if None in defences:
        raise InputError("a defence is a stone, and not a pass")
    if proof.version > 1:
        return _walk_compact(proof, defences)
    position, step = proof.position.copy(), proof.steps[1]
    if step.move:
        position.push(step.move)
    for defence in defences:
        position.push(defence)
        # A forbidden defence loses by itself, so it needs no answer.
        if (
            position.is_over()
            or not defence
            or (number := step.answers.get(defence, step.otherwise)) is None
        ):
            return Walk(position, {}, None, None)
        step = proof.steps[number]
        position.push(step.move)

    @cache
    def moves_needed(number: int) -> int:
        _, answers, otherwise = proof.steps[number]
        return 1 + max(map(moves_needed, filter(None, [*answers.values(), otherwise])), default=0)

    legal = position.legal_moves()
    listed = {cell: moves_needed(step.answers[cell]) for cell in legal if cell in step.answers}
    others = [cell for cell in legal if cell not in listed] if step.otherwise else []
    otherwise = moves_needed(step.otherwise) if step.otherwise and others else None
    toughest = max(
        [*listed, *others[:1]], key=lambda c: listed.get(c, otherwise or 0), default=None
    )
    return Walk(position, listed, otherwise, toughest)


def _walk_compact(proof: Proof, defences: list[Move]) -> Walk:
    """Its steps don't say how long they take, so every number is the whole proof's bound."""
    game = ProofWalk(proof)
    for defence in defences:
        game.defend(defence)
    if game.position.is_over():
        return Walk(game.position, {}, None, None)
    needed = (proof.plies - len(game.position.moves) + len(proof.position.moves)) // 2
    listed = dict.fromkeys(game.defences(), needed)
    others = [cell for cell in game.position.legal_moves() if cell not in listed]
    return Walk(game.position, listed, needed if others else None, None)
