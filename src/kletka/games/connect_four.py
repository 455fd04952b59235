"""Connect Four. A set of cells is one integer, with a bit for each cell:

3  7 11     The bits run up each column in turn. The bit above a column is always 0, so that
2  6 10     no line can run from the top of one column into the next. Shifting a set by 1
1  5  9     moves all its discs one cell up, and shifting it by a column's height moves them
0  4  8     one cell to the right.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import Random, randrange, sample
from typing import ClassVar

from kletka.game import Game, Grid, Result

# The discs of the player who moves, the other's discs, who moves, and the last disc.
State = tuple[int, int, int, int]

RUSSIAN = """# Четыре в ряд

Поле стоит вертикально: его ширина — {columns}, высота — {rows}. Игроки по очереди бросают в
столбцы свои фишки, и фишка падает на нижнюю свободную клетку. Побеждает тот, кто первым выстроит
{line} в ряд: по горизонтали, вертикали или диагонали. Если поле заполнено, а ряда нет, — ничья.

Первая строка позиции — ваш знак: `X`, если вы ходите первым, и `O`, если вторым. Дальше идут строки
поля сверху вниз: `X` и `O` — фишки, `.` — свободная клетка.

Ход — номер столбца; самый левый столбец — `1`.
"""


@dataclass(frozen=True)
class ConnectFour(Game):
    """# Connect Four

    The board stands upright, {columns} cells wide and {rows} high. The players take turns to drop a
    disc into a column, where it falls to the lowest free cell. Whoever first has {line} discs in a
    line wins: across, down or diagonally. A full board with no such line is a draw.

    The first line of your view is your mark: `X` if you move first, and `O` if second. Then come
    the board's rows, from the top. `X` and `O` are discs, and `.` is a free cell.

    A move is a column's number. The leftmost column is `1`.
    """

    translations: ClassVar = {"ru": RUSSIAN}

    columns: int = 7
    rows: int = 6
    line: int = 4

    def __post_init__(self) -> None:
        if not (3 <= self.columns <= 16 and 3 <= self.rows <= 16):
            raise ValueError("there are from 3 to 16 columns, and rows too")
        if not 3 <= self.line <= max(self.columns, self.rows):
            raise ValueError("a line has at least 3 discs, and must fit on the board")

    @cached_property
    def cells(self) -> list[list[int]]:
        """Each cell's bit, row by row from the top."""
        height = self.rows + 1
        rows = reversed(range(self.rows))
        return [[1 << (column * height + row) for column in range(self.columns)] for row in rows]

    @cached_property
    def tops(self) -> dict[str, int]:
        return {str(number): cell for number, cell in enumerate(self.cells[0], 1)}

    @cached_property
    def bottoms(self) -> dict[str, int]:
        return {str(number): cell for number, cell in enumerate(self.cells[-1], 1)}

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """The shifts that lead up, down and right, right, and up and right."""
        return 1, self.rows, self.rows + 1, self.rows + 2

    def in_lines(self, discs: int) -> int:
        """Those of the discs that stand in a winning line."""
        found, rest = 0, range(1, self.line)
        for step in self.steps:
            starts = discs
            for _ in rest:
                starts &= starts >> step
            if starts:
                for place in range(self.line):
                    found |= starts << place * step
        return found

    def start(self, random: Random) -> State:
        return 0, 0, 0, 0

    def turn(self, state: State) -> int:
        return state[2]

    def moves(self, state: State) -> list[str]:
        taken = state[0] | state[1]
        return [move for move, top in self.tops.items() if not taken & top]

    def after(self, state: State, move: str) -> State:
        own, other, player, _ = state
        taken = own | other
        disc = (taken + self.bottoms[move]) & ~taken  # the carry stops at the first free cell
        return other, own | disc, 1 - player, disc

    def result(self, state: State) -> Result | None:
        own, other, player, _ = state
        if self.in_lines(other):
            return Result(1 - player)
        return Result.DRAW if (own | other).bit_count() == self.columns * self.rows else None

    def board(self, state: State) -> list[str]:
        own, other, player, _ = state
        x, o = (other, own) if player else (own, other)
        return [
            "".join(["X" if x & cell else "O" if o & cell else "." for cell in row])
            for row in self.cells
        ]

    def view(self, state: State, player: int) -> str:
        return "\n".join(["XO"[player], *self.board(state)])

    def parse(self, view: str) -> State:
        mark, *board = view.split()
        discs = {"X": 0, "O": 0, ".": 0}
        for letters, row in zip(board, self.cells, strict=True):
            for letter, cell in zip(letters, row, strict=True):
                discs[letter] |= cell
        return (discs["X"], discs["O"], 0, 0) if mark == "X" else (discs["O"], discs["X"], 1, 0)

    def draw(self, state: State, player: int | None = None) -> Grid:
        marked = self.in_lines(state[1]) or state[3]
        return Grid(
            self.board(state),
            colours={"X": "#e53935", "O": "#fdd835", ".": "#eef3fb"},
            background="#1e56b0",
            column_labels=list(self.tops),
            marked=[
                (r, c)
                for r, row in enumerate(self.cells)
                for c, cell in enumerate(row)
                if marked & cell
            ],
        )

    def bot_easy(self, view: str, moves: list[str]) -> str:
        """Completes its own line, or blocks yours."""
        return self.bot_medium(view, moves, depth=2)

    def bot_medium(self, view: str, moves: list[str], depth: int = 4) -> str:
        """Looks four moves ahead for a win or a loss. Among equal moves it picks at random."""

        def value(state: State, depth: int, alpha: int, beta: int) -> int:
            """For the player who moves. A quick win is worth more than a slow one."""
            if (result := self.result(state)) is not None:
                return 0 if result is Result.DRAW else -1 - depth
            if depth == 0:
                return 0
            for move in self.moves(state):
                alpha = max(alpha, -value(self.after(state, move), depth - 1, -beta, -alpha))
                if alpha >= beta:
                    break
            return alpha

        state, best, alpha = self.parse(view), moves[0], -99
        for move in sample(moves, len(moves)):
            score = -value(self.after(state, move), depth - 1, -99, -alpha)
            if score > alpha:
                best, alpha = move, score
        return best

    def bot_hard(self, view: str, moves: list[str]) -> str:
        """Searches deeper and deeper, until it has looked at its share of positions."""
        win = 100_000
        work_left = 2_000_000 // (self.columns * self.rows * self.line)
        board, bottom = sum(map(sum, self.cells)), sum(self.cells[-1])
        # As a board fills up, the first player tends to get the odd rows, and the second the even.
        odd_rows = sum(map(sum, self.cells[::-2]))
        good_rows = odd_rows, board - odd_rows
        shifts = [
            [(k * step, (self.line - k) * step) for k in range(1, self.line)] for step in self.steps
        ]
        # A cell is worth the lines through it, and a little chance makes the games differ.
        worth = {cell: randrange(4) for row in self.cells for cell in row}
        for start, step in product(worth, self.steps):
            line = [start << k * step for k in range(self.line)]
            if all(cell & board for cell in line):
                worth |= {cell: worth[cell] + 4 for cell in line}
        best_cells_first = sorted(worth, key=lambda cell: -worth[cell])
        best_discs: dict[tuple[int, int], int] = {}  # so far, by position; they are tried first
        orders: dict[int, list[int]] = {}  # sets of cells, as lists with the best first

        def threats(discs: int) -> int:
            """The cells that would complete a line of these discs."""
            found = 0
            for direction in shifts:
                # In each round, one more disc lies either ahead of the cell or behind it.
                ahead = around = board
                for forward, back in direction:
                    ahead &= discs >> forward
                    around = ahead | (around & discs << back)
                found |= around
            return found

        def threats_worth(cells: int, player: int) -> int:
            return 20 * cells.bit_count() + 60 * (cells & good_rows[player]).bit_count()

        def value(
            own: int, other: int, own_threats: int, lead: int, depth: int, alpha: int, beta: int
        ) -> int:
            """For the player who moves, who can't win at once. `lead` is in the cells' worth."""
            nonlocal work_left
            work_left -= 1
            taken = own | other
            if taken == board or work_left < 0:
                return 0
            playable, other_threats = (taken + bottom) & board, threats(other) & ~taken
            forced = playable & other_threats
            safe = (forced or playable) & ~(other_threats >> 1)  # not just below a threat
            if not safe or forced.bit_count() > 1:
                return taken.bit_count() - win
            if depth <= 0 and not forced:
                player = taken.bit_count() % 2
                lead += threats_worth(own_threats & ~taken, player)
                return lead - threats_worth(other_threats, 1 - player)
            if safe not in orders:
                orders[safe] = [cell for cell in best_cells_first if cell & safe]
            discs = orders[safe]
            if first := best_discs.get((own, other)):
                discs = [first, *(disc for disc in discs if disc != first)]
            depth -= 1 if len(discs) > 1 else 0
            for disc in discs:
                behind = -lead - worth[disc]
                score = -value(other, own | disc, other_threats, behind, depth, -beta, -alpha)
                if score > alpha:
                    alpha, best_discs[own, other] = score, disc
                    if alpha >= beta:
                        break
            return alpha

        own, other, _, _ = state = self.parse(view)
        columns = {self.after(state, move)[3]: move for move in moves}
        for disc, move in columns.items():
            if disc & threats(own):
                return move
        choice = 0
        for depth in range(1, (board - own - other).bit_count() + 1):
            score = value(own, other, threats(own), 0, depth, -win, win)
            if work_left < 0:
                break
            choice = best_discs.get((own, other), 0)
            if abs(score) > win / 2:
                break
        return columns[choice] if choice else self.bot_easy(view, moves)  # then all moves lose
