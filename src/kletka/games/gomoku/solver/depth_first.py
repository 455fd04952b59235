"""The depth-first search of one position: its threads, each with a board, and their memory."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from kletka.errors import MachineError
from kletka.games.gomoku.board import Board
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.solver import weights
from kletka.games.gomoku.solver.choices import Mode
from kletka.games.gomoku.solver.memory import Memory
from kletka.games.gomoku.solver.search import Search

WORTH_SHARING = 20_000  # nodes; starting the other threads costs more than a shorter search


def board_of(position: Position) -> Board:
    board = Board(position.size, position.rule)
    for ply, move in enumerate(position.moves):
        if move is not None:
            board.place(ply % 2, board.cell(*move))
    return board


class DepthFirst:
    def __init__(
        self, position: Position, threads: int, megabytes: float, poll: Callable[[], bool] | None
    ) -> None:
        weights.load()
        boards = [board_of(position) for _ in range(threads)]
        self.turn = position.turn
        try:
            self.memory = Memory(int(megabytes * 2**20), boards[0].words)
        except MemoryError:
            raise MachineError(
                f"this machine can't spare {megabytes:.0f} MB; lower --memory"
            ) from None
        self.leader = Search(boards[0], self.memory, poll)
        self.others = [Search(board, self.memory, None) for board in boards[1:]]

    @property
    def nodes(self) -> int:
        return self.leader.nodes + sum(search.nodes for search in self.others)

    def run(
        self, attacker: int, mode: Mode, plies: int, effort: float, hint: int, allowance: int
    ) -> int | None:
        """A win, 0 if this search has none, or None if it was stopped first."""
        memory = self.memory
        others = self.others if allowance >= WORTH_SHARING else []
        memory.grow(self.nodes + allowance * (1 + len(others)))
        memory.stopped = False

        def work(search: Search) -> int | None:
            try:
                to_move = attacker == self.turn
                win = search.run(
                    attacker, to_move, mode, plies, effort, hint, allowance, bool(others)
                )
                return win or (None if memory.stopped else 0)
            finally:
                memory.stopped = True

        if others:
            with ThreadPoolExecutor(len(others)) as pool:
                futures = [pool.submit(work, search) for search in others]
                answers = [work(self.leader), *(future.result() for future in futures)]
        else:
            answers = [work(self.leader)]
        if self.leader.error:
            raise self.leader.error
        return max((answer for answer in answers if answer is not None), default=None)
