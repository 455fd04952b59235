"""Games of the engine against itself, and what each position in them teaches."""

import math
from array import array
from random import Random
from typing import NamedTuple

from kletka.games.gomoku.engine.candidates import candidates
from kletka.games.gomoku.engine.network import LOGITS_A_UNIT, POINTS_A_UNIT
from kletka.games.gomoku.engine.scores import plies_to_five
from kletka.games.gomoku.engine.search import Search
from kletka.games.gomoku.engine.table import Table

SIZE = 15
LONGEST = 110  # moves; what follows is mostly the filling of a drawn board
LOPSIDED = 350  # an opening with a score past this is mostly drawn again
STRAY = 0.08  # the share of moves that are not the best, as most moves in a search aren't
HINDSIGHT = 0.7  # the share of a target that comes from how the game went on


class Sample(NamedTuple):
    game: bytes  # its cells, as 16-bit numbers
    played: int
    best: int
    chance: float  # that the side to move wins


class _Turn(NamedTuple):
    played: int
    best: int  # 0 if there was nothing to search
    chance: float | None  # None for the block of a four
    strayed: bool


def play(weights: bytes, nodes: int, games: int, seed: str) -> list[Sample]:
    player = _SelfPlay(weights, nodes, seed)
    return [sample for _ in range(games) for sample in player.game()]


class _SelfPlay:
    def __init__(self, weights: bytes, nodes: int, seed: str) -> None:
        self._search = Search(SIZE, "freestyle", weights, Table(1 << 18))
        self._search.deadline = math.inf
        self._nodes = nodes
        self._random = Random(seed)
        self._cells: list[int] = []

    def game(self) -> list[Sample]:
        self._open()
        turns = []
        while len(self._cells) < LONGEST:
            searched, move, score = self._think(self._nodes)
            chance = (
                1 / (1 + math.exp(-score / POINTS_A_UNIT))
                if searched or score or not move
                else None
            )
            strays = searched and not plies_to_five(score) and self._random.random() < STRAY
            turns.append(_Turn(len(self._cells), move if searched else 0, chance, strays))
            if not searched and chance is not None:
                break
            self._push(self._plausible_move() if strays else move)
        return _samples(array("H", self._cells).tobytes(), turns)

    def _open(self) -> None:
        """Scatters a few stones around any point, as tournaments' openings do."""
        board, random = self._search.board, self._random
        while True:
            while self._cells:
                cell = self._cells.pop()
                self._search.remove(len(self._cells) % 2, cell)
            x, y, reach = random.randrange(SIZE), random.randrange(SIZE), random.randint(2, 4)
            columns = range(max(0, x - reach), min(SIZE, x + reach + 1))
            rows = range(max(0, y - reach), min(SIZE, y + reach + 1))
            near = [board.cell(column, row) for column in columns for row in rows]
            for cell in random.sample(near, random.randint(2, 8)):
                self._push(cell)
            searched, _, score = self._think(self._nodes // 8)
            if searched and (abs(score) < LOPSIDED or random.random() < 0.1):
                return

    def _think(self, nodes: int) -> tuple[bool, int, int]:
        """Whether there was anything to search, the move or 0, and the score."""
        search, colour = self._search, len(self._cells) % 2
        search.most_nodes = nodes
        search.table.grow_older()
        if not (moves := search.begin(colour)):
            return False, 0, search.score_without_moves(colour)
        move, score = moves[0]
        if plies_to_five(score) or search.must_block(colour):
            return False, move, score
        cells = candidates(search.board, colour)
        for depth in range(1, 30 if cells else 0):
            ordered = sorted(cells, key=move.__ne__)
            is_finished = search.deepen(colour, depth, ordered, score)
            move, score = search.move, search.best_score
            if not is_finished or plies_to_five(score):
                break
        return bool(cells), move if cells else 0, score

    def _plausible_move(self) -> int:
        colour = len(self._cells) % 2
        cells = candidates(self._search.board, colour)
        logits = self._search.network.logits(colour, cells)
        top = max(logits)
        shares = [math.exp((logit - top) / (1.5 * LOGITS_A_UNIT)) for logit in logits]
        return self._random.choices(cells, shares)[0]

    def _push(self, cell: int) -> None:
        self._search.place(len(self._cells) % 2, cell)
        self._cells.append(cell)


def _samples(game: bytes, turns: list[_Turn]) -> list[Sample]:
    """Blends each search's verdict with the later ones, back from the end: TD(lambda)."""
    samples = []
    later: float | None = None
    for played, best, chance, strayed in reversed(turns):
        if chance is not None:
            is_decided = not 1e-9 < chance < 1 - 1e-9
            if later is None or strayed or is_decided:
                later = chance
            later = chance + HINDSIGHT * (later - chance)
            if best:
                samples.append(Sample(game, played, best, later))
        later = None if later is None else 1 - later
    return samples
