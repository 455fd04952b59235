"""Plays a proof's winning side, move by move. It reads only the steps that the game reaches."""

from collections.abc import Sequence

from kletka.errors import InputError
from kletka.games.gomoku.compact_checker import Checker
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.proof import BY_FOURS, TURNED, Proof, Step
from kletka.games.gomoku.rules import Cell, Colour, Rules, cell_of, point_of, points_in
from kletka.games.gomoku.symmetry import image, inverse

_FOURS = Step(None, {}, BY_FOURS)


class ProofWalk:
    """`position` is the game so far. The loser is to move in it, unless the game is over."""

    def __init__(self, proof: Proof) -> None:
        self.position = proof.position.copy()
        self._proof = proof
        self._symmetries: list[int] = []  # that take the game's board to the current step's
        self._step = proof.steps[1]
        if self.position.turn is proof.winner:
            self._play(1)

    def defences(self) -> list[Cell]:
        """The defences that have answers of their own. All others are answered alike."""
        if self.position.is_over():
            return []
        blocks = self._fives(self._proof.winner) if self._proof.version == 2 else []
        cells = blocks or map(self._in_game, self._step.answers)
        return [cell for cell in cells if self.position.stone_at(cell) is None]

    def defend(self, defence: Move) -> Move:
        """Plays the defence and the winner's reply, and returns that. A foul needs no reply."""
        self.position.push(defence)
        if self.position.is_over():
            return None
        _, answers, otherwise = self._step
        target = answers.get(self._in_step(defence), otherwise) if defence else otherwise
        if target is None:
            self.position.pop()
            raise InputError(f"the proof has no answer to {defence or 'a pass'}")
        self._play(target)
        return self.position.moves[-1]

    def _play(self, target: int) -> None:
        symmetry, number = divmod(target, TURNED)
        if symmetry:
            self._symmetries.append(symmetry)
        step = self._proof.steps[number] if number != BY_FOURS else _FOURS
        move = step.move and self._in_game(step.move)
        if self._proof.version == 2:
            winner = self._proof.winner
            if fives := self._fives(winner):
                move = fives[0]
            elif (threats := self._fives(winner.other)) and threats[0] != move:
                move, step = threats[0], self._step
            elif number == BY_FOURS:
                size = self.position.size
                cell = Checker(size, self._stones(winner), self._stones(winner.other)).first_four()
                move = Cell(cell % size, cell // size)
        self.position.push(move)
        self._step = step

    def _stones(self, colour: Colour) -> list[Cell]:
        return [move for move in self.position.moves[colour::2] if move]

    def _fives(self, colour: Colour) -> list[Cell]:
        rules = Rules(self.position.rule, self.position.size)
        own, others = (
            sum(1 << point_of(c) for c in self._stones(s)) for s in (colour, colour.other)
        )
        empty = points_in(rules.board & ~(own | others))
        return [cell_of(point) for point in empty if rules.makes_five(colour, own, point)]

    def _in_step(self, cell: Cell) -> Cell:
        for symmetry in self._symmetries:
            cell = image(cell, symmetry, self.position.size)
        return cell

    def _in_game(self, cell: Cell) -> Cell:
        for symmetry in reversed(self._symmetries):
            cell = image(cell, inverse(symmetry), self.position.size)
        return cell


def move_after(proof: Proof, moves: Sequence[Move]) -> Move:
    """The winner's move in a game; None if it is the loser's turn, or the game left the proof."""
    walk = ProofWalk(proof)
    while len(walk.position.moves) <= len(moves):
        played = list(walk.position.moves)
        if (
            played != list(moves[: len(played)])
            or len(played) == len(moves)
            or walk.position.is_over()
        ):
            return None
        walk.defend(moves[len(played)])
    *played, move = walk.position.moves
    return move if played == list(moves) and len(played) >= len(proof.position.moves) else None
