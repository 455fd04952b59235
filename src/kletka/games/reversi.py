"""Reversi. A set of cells is one integer, with a bit for each cell:

 0  1  2  3  4      The bits run along each row in turn. The bit after a row is always 0, so
 5  6  7  8  9      that no line can run from the end of one row into the next. Shifting a
10 11 12 13 14      set by 1 moves all its discs one cell to the right, and shifting it by a
15 16 17 18 19      row's width moves them one cell down.
"""

from dataclasses import dataclass
from functools import cached_property
from random import Random, randrange, sample
from string import ascii_lowercase
from typing import ClassVar

from kletka.game import Game, Grid, Result

# The discs of the player who moves, the other's discs, the free cells, who moves, the cells that
# this player may take, and the last disc.
State = tuple[int, int, int, int, int, int]

RUSSIAN = """# Реверси

Игра идёт на поле {size}×{size}. В начале в его центре стоят две чёрные и две белые фишки; первыми
ходят чёрные. Фишку ставят на свободную клетку так, чтобы между ней и другой своей фишкой оказался
сплошной ряд чужих: по горизонтали, вертикали или диагонали. Все такие ряды меняют цвет. Кому некуда
ходить, тот пропускает ход. Когда ходить некуда обоим, побеждает тот, у кого фишек больше; если их
поровну — ничья.

Число стен на поле — {walls}. Стена — это случайно выбранная клетка, на которую нельзя ходить.

Первая строка позиции — ваш знак: `X` у чёрных, `O` у белых. Дальше идут строки поля сверху вниз:
`X` и `O` — фишки, `.` — свободная клетка, `#` — стена.

Ход — буква столбца и номер строки, например `d3`; левая верхняя клетка — `a1`. Если ходить некуда,
единственный допустимый ход — `pass`.
"""


@dataclass(frozen=True)
class Reversi(Game):
    """# Reversi

    The board is {size}×{size}. It starts with two black and two white discs in its centre, and
    black moves first. Put a disc on a free cell so that an unbroken line of your opponent's discs
    lies between it and another of yours: across, down or diagonally. All such lines turn to your
    colour. A player who has no such move passes. When neither has one, whoever has more discs wins,
    and equal numbers are a draw.

    The number of walls is {walls}. A wall is a cell, chosen at random, where nobody may move.

    The first line of your view is your mark: `X` for black, or `O` for white. Then come the board's
    rows, from the top. `X` and `O` are discs, `.` is a free cell, and `#` is a wall.

    A move is a column's letter and a row's number, such as `d3`. The top left cell is `a1`. If you
    have nowhere to go, your only legal move is `pass`.
    """

    translations: ClassVar = {"ru": RUSSIAN}

    size: int = 8
    walls: int = 0

    def __post_init__(self) -> None:
        if self.size not in range(4, 17, 2):
            raise ValueError("the size is an even number from 4 to 16")
        if not 0 <= self.walls <= (most := self.size**2 - 16):
            raise ValueError(f"this board has room for 0 to {most} walls")

    @cached_property
    def cells(self) -> list[list[int]]:
        """Each cell's bit, row by row from the top."""
        width, places = self.size + 1, range(self.size)
        return [[1 << (row * width + column) for column in places] for row in places]

    @cached_property
    def names(self) -> dict[int, str]:
        return {
            cell: f"{ascii_lowercase[c]}{r + 1}"
            for r, row in enumerate(self.cells)
            for c, cell in enumerate(row)
        }

    @cached_property
    def named(self) -> dict[str, int]:
        return {name: cell for cell, name in self.names.items()} | {"pass": 0}

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """The shifts that lead right, down and left, down, and down and right."""
        return 1, self.size, self.size + 1, self.size + 2

    def legal(self, own: int, other: int, free: int) -> int:
        """The free cells that close a line of the other's discs."""
        ends = 0
        for step in self.steps:
            forward, back = own << step & other, own >> step & other
            while forward or back:
                forward, back = forward << step, back >> step
                ends |= forward | back
                forward, back = forward & other, back & other
        return ends & free

    def turned(self, own: int, other: int, disc: int) -> int:
        """The other's discs that a new disc turns over."""
        found = 0
        for step in self.steps:
            line, cell = 0, disc << step
            while cell & other:
                line, cell = line | cell, cell << step
            if cell & own:
                found |= line
            line, cell = 0, disc >> step
            while cell & other:
                line, cell = line | cell, cell >> step
            if cell & own:
                found |= line
        return found

    def start(self, random: Random) -> State:
        half, cells = self.size // 2, self.cells
        black = cells[half - 1][half] | cells[half][half - 1]
        white = cells[half - 1][half - 1] | cells[half][half]
        centre = {cell for row in cells[half - 2 : half + 2] for cell in row[half - 2 : half + 2]}
        walls = random.sample([cell for cell in self.names if cell not in centre], self.walls)
        free = sum(self.names) - black - white - sum(walls)
        return black, white, free, 0, self.legal(black, white, free), 0

    def turn(self, state: State) -> int:
        return state[3]

    def moves(self, state: State) -> list[str]:
        legal, found = state[4], []
        while legal:
            cell = legal & -legal  # the lowest bit
            found.append(self.names[cell])
            legal -= cell
        return found or ["pass"]

    def after(self, state: State, move: str) -> State:
        own, other, free, player, _, _ = state
        disc = self.named[move]
        turned = self.turned(own, other, disc)
        own, other, free = own + turned + disc, other - turned, free - disc
        return other, own, free, 1 - player, self.legal(other, own, free), disc

    def result(self, state: State) -> Result | None:
        own, other, free, player, legal, _ = state
        if legal or self.legal(other, own, free):
            return None
        lead = own.bit_count() - other.bit_count()
        return Result.DRAW if lead == 0 else Result(player if lead > 0 else 1 - player)

    def board(self, state: State) -> list[str]:
        own, other, free, player, _, _ = state
        x, o = (other, own) if player else (own, other)
        return [
            "".join(["." if free & c else "X" if x & c else "O" if o & c else "#" for c in row])
            for row in self.cells
        ]

    def view(self, state: State, player: int) -> str:
        return "\n".join(["XO"[player], *self.board(state)])

    def parse(self, view: str) -> State:
        mark, *board = view.split()
        sets = {"X": 0, "O": 0, ".": 0, "#": 0}
        for letter, cell in zip("".join(board), self.names, strict=True):
            sets[letter] |= cell
        player = "XO".index(mark)
        own, other, free = sets[mark], sets["OX"[player]], sets["."]
        return own, other, free, player, self.legal(own, other, free), 0

    def draw(self, state: State, player: int | None = None) -> Grid:
        board, last = self.board(state), state[5]
        return Grid(
            board,
            colours={"X": "#15181c", "O": "#fafafa"},
            fills={"#": "#6d4c41"},
            background="#2e8b57",
            row_labels=[str(number) for number in range(1, self.size + 1)],
            column_labels=ascii_lowercase[: self.size],
            marked=[divmod(last.bit_length() - 1, self.size + 1)] if last else [],
            caption=" : ".join(str("".join(board).count(mark)) for mark in "XO"),
        )

    def bot_easy(self, view: str, moves: list[str]) -> str:
        """Takes a corner if it can, and otherwise as many discs as it can."""
        state, last = self.parse(view), self.size - 1
        corners = sum(self.cells[r][c] for r in (0, last) for c in (0, last))

        def gain(move: str) -> tuple[bool, int]:
            return self.named[move] & corners > 0, self.after(state, move)[1].bit_count()

        return max(sample(moves, len(moves)), key=gain)

    def bot_medium(self, view: str, moves: list[str]) -> str:
        """Judges a position as `hard` does, but looks only at its own move."""
        return self.bot_hard(view, moves, deepest=1)

    def bot_hard(self, view: str, moves: list[str], deepest: int = 999) -> str:
        """Searches deeper and deeper, until it has looked at its share of positions."""
        win, cells = 100_000, self.cells
        work_left = 1_200_000 // self.size**3
        # Each corner, the cell diagonally next to it, and the two cells beside it.
        sides = (0, 1), (-1, -2)
        corners = [
            (cells[r][c], cells[r2][c2], cells[r][c2] | cells[r2][c])
            for r, r2 in sides
            for c, c2 in sides
        ]
        down = self.size + 1
        best_moves: dict[tuple[int, int], str] = {}

        def judged(state: State) -> int:
            """It is good to have corners and many moves, and few discs next to free cells."""
            own, other, free, _, legal, _ = state
            score = 10 * (legal.bit_count() - self.legal(other, own, free).bit_count())
            near = free | free << 1 | free >> 1
            near |= near << down | near >> down
            score -= 5 * ((own & near).bit_count() - (other & near).bit_count())
            for corner, diagonal, beside in corners:
                if free & corner:
                    score -= 40 * ((own & diagonal > 0) - (other & diagonal > 0))
                    score -= 15 * ((own & beside).bit_count() - (other & beside).bit_count())
                else:
                    score += 120 * ((own & corner > 0) - (other & corner > 0))
            return score

        def value(state: State, depth: int, alpha: int, beta: int) -> int:
            """For the player who moves."""
            nonlocal work_left
            work_left -= 1
            own, other, _, _, legal, _ = state
            if not legal and self.result(state) is not None:
                lead = own.bit_count() - other.bit_count()
                return win * ((lead > 0) - (lead < 0))
            if work_left < 0 or (depth == 0 and legal):
                return judged(state)
            order = self.moves(state)
            if first := best_moves.get((own, other)):
                order.sort(key=lambda move: move != first)
            for move in order:
                score = -value(self.after(state, move), depth - bool(legal), -beta, -alpha)
                if score > alpha:
                    alpha, best_moves[own, other] = score, move
                    if alpha >= beta:
                        break
            return alpha

        state = self.parse(view)
        luck = {move: randrange(8) for move in moves}  # so that the games differ
        for depth in range(min(deepest, state[2].bit_count()) if len(moves) > 1 else 0):
            best, alpha = moves[0], -win - 99
            for move in moves:
                score = luck[move] - value(self.after(state, move), depth, -win, luck[move] - alpha)
                if work_left >= 0 and score > alpha:
                    best, alpha = move, score
            if alpha < -win / 2:
                break  # every move loses, so keep the one that looked best before
            moves = sorted(moves, key=lambda move: move != best)
            if work_left < 0 or alpha > win / 2:
                break
        return moves[0]
