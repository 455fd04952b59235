"""Turns a win of the depth-first search into a line of play and a proof."""

from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.proof import Proof
from kletka.games.gomoku.rules import Cell, Colour
from kletka.games.gomoku.solver.choices import Mode
from kletka.games.gomoku.solver.depth_first import board_of
from kletka.games.gomoku.solver.fours import Fours
from kletka.games.gomoku.solver.memory import Memory
from kletka.games.gomoku.solver.numbering import Numbering
from kletka.games.gomoku.solver.search import Search


class Exporter:
    def __init__(self, position: Position, winner: Colour, memory: Memory) -> None:
        self.position, self.winner, self.loser = position, winner, winner.other
        self.board = board_of(position)
        self.memory = memory
        self.search = Search(self.board, memory, None)
        self.fours = Fours(self.board)
        self.numbering = Numbering()
        self.exported: dict[int, int] = {}

    def proof(self, win: int) -> Proof:
        self._number(win)
        steps = self.numbering.steps()
        return Proof(self.position.copy(), self.winner, self.memory.plies(win), steps)

    def _number(self, win: int) -> int:
        if win in self.exported:
            return self.exported[win]
        stored = self.memory.open(win)
        if stored is None:
            line = self.fours.replay(self.winner, win)
            return self.numbering.number_fours(list(map(self._move, line)))
        move, answers, otherwise = stored
        self._place(self.winner, move)
        numbered = []
        for cell, answer in answers:
            self.board.place(self.loser, cell)
            numbered.append((Cell(*self.board.coordinates(cell)), self._number(answer)))
            self.board.remove(cell)
        others = self._number(otherwise) if otherwise else 0
        self._remove(move)
        self.exported[win] = self.numbering.number(self._move(move), tuple(numbered), others)
        return self.exported[win]

    def line(self, win: int, allowance: int) -> tuple[Move, ...]:
        """With an allowance of nodes, `win` is the shortest and both sides are to play exactly."""
        cells = self._exact_line(win, allowance + 100_000) if allowance else None
        return self._fill_passes(cells or self._longest_line(win))

    def _exact_line(self, win: int, allowance: int) -> list[tuple[int, set[int]]] | None:
        """Only a proof's first move is sure to be quickest, so each position is solved again."""
        stored, plies = self.memory.open(win), self.memory.plies(win)
        if plies <= 4:
            return self._longest_line(win)
        move, answers = stored[:2] if stored else (self.fours.replay(self.winner, win)[0], [])
        plies -= 2 if move else 1
        self._place(self.winner, move)
        self.memory.stopped = False
        likely = [cell for cell, _ in answers] or [self.fours.replay(self.winner, 1)[0]]
        rest = None
        for cell in filter(self._is_open, [*likely, *self._cells_near(move)]):
            self.board.place(self.loser, cell)
            if not self._solve(plies - 2, allowance) and (after := self._solve(plies, allowance)):
                rest = self._exact_line(after, allowance)
            self.board.remove(cell)
            if rest or self.memory.stopped:
                break
        self._remove(move)
        return [(c, set()) for c in (move, cell) if c] + rest if rest else None

    def _solve(self, plies: int, allowance: int) -> int:
        left = max(allowance - self.search.nodes, 0)
        return self.search.run(self.winner, True, Mode.EXACT, plies, 1, 0, left, False)

    def _longest_line(self, win: int) -> list[tuple[int, set[int]]]:
        """Each move; or, where any other defence will do, 0 and the cells that won't."""
        stored = self.memory.open(win)
        if stored is None:
            return [(cell, set()) for cell in self.fours.replay(self.winner, win)]
        move, answers, otherwise = stored
        self._place(self.winner, move)
        answered = {cell for cell, _ in answers}
        plies = self.memory.plies
        cell, after = max(answers, key=lambda answer: plies(answer[1]), default=(0, otherwise))
        if plies(otherwise) > plies(after):
            unanswered = set(self._cells_near(move)) - answered
            if any(map(self._is_open, unanswered)):
                cell, after = 0, otherwise
        self._place(self.loser, cell)
        rest = self._longest_line(after)
        self._remove(cell)
        self._remove(move)
        return [(move, set())] * bool(move) + [(cell, answered), *rest]

    def _fill_passes(self, line: list[tuple[int, set[int]]]) -> tuple[Move, ...]:
        cells = [cell for cell, _ in line]
        for ply, (cell, answered) in enumerate(line):
            if not cell:
                taken = answered | set(cells)
                fillers = (c for c in self._cells_near(cells[ply + 1]) if c not in taken)
                lines = ([*cells[:ply], filler, *cells[ply + 1 :]] for filler in fillers)
                cells = next(filter(self._is_playable, lines), cells)
        return tuple(map(self._move, cells))

    def _is_playable(self, cells: list[int]) -> bool:
        game = self.position.copy()
        for move in map(self._move, cells):
            if game.winner() is not None or (move and game.stone_at(move) is not None):
                return False
            game.push(move)
        return game.winner() is self.winner

    def _cells_near(self, centre: int) -> list[int]:
        size = self.position.size
        x, y = self.board.coordinates(centre) if centre else (size // 2, size // 2)
        places = sorted(range(size * size), key=lambda i: abs(i % size - x) + abs(i // size - y))
        return [self.board.cell(i % size, i // size) for i in places]

    def _is_open(self, cell: int) -> bool:
        return self.board.is_empty(cell) and not self.board.is_forbidden(self.loser, cell)

    def _move(self, cell: int) -> Move:
        return Cell(*self.board.coordinates(cell)) if cell else None

    def _place(self, colour: Colour, cell: int) -> None:
        if cell:
            self.board.place(colour, cell)

    def _remove(self, cell: int) -> None:
        if cell:
            self.board.remove(cell)
