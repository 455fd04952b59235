"""Tests for Gomoku in three moves: crowds of random stones, and set lines among stray ones."""

from collections.abc import Iterator, Sequence
from random import Random

from kletka.games.gomoku.three import answer_cases

Cell = tuple[int, int]
Board = dict[Cell, int]

SIDE = 15
_WHITE, _BLACK = 0, 1
_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))
_ALL = [(x, y) for x in range(SIDE) for y in range(SIDE)]

# X is the side to move and O the other. Of a choice's lines, each is laid at random.
_SET_LINES = {
    "fives": [["XXXX."], ["X.XXX"], ["XX.XX", "XXX.X"], [".XXXX."], ["OXXXXO"]],
    "overlines": [["XXX.XX"], ["XXXX.XXXX"], ["OOO.OOO", "OO.OOO"], ["X..XXX..X"]],
    "losses": [[".OOOO."], ["OO.OO", "OOO.O"], [".OOOO.", "XX.XX"], [".OOOO.", "..XXX.."]],
    "open-threes": [["..XXX.."], [".X.XX."], ["O.XXX.O"], ["OXXX.."], ["..XXX..", ".XX.X."]],
    "two-fours-on-a-line": [["OX.X.X.XO"], ["OX.XX..XO"], ["OXX..X.XXO"], ["OXXX...XXXO"]],
    "one-four-twice": [["OXX.X.XO"], ["OXXX..XXO"], ["OXXXX.O", "OOOO.X"], ["OOO.OOO"]],
    "must-block": [["XOOOO.", "..XXX.."], ["OO.OO", ".X.XX."], ["O.OOO", "OX.X.X.XO"]],
}


def tests(rng: Random) -> Iterator[tuple[str, str, str]]:
    yield _test(rng, "one", [_crowd(rng, 20, 6)])
    for title, choices in _SET_LINES.items():
        yield _test(rng, title, [_laid(rng, lines) for lines in choices * 12])
    yield _test(rng, "crossings", [_crossing(rng, blocks=case % 2 == 0) for case in range(60)])
    counts = [_miscounted(rng, _crowd(rng, rng.randint(1, 40), 7)) for _ in range(60)]
    yield _test(rng, "counts", [*counts, {(0, 0): _WHITE}, {(14, 14): _BLACK}])
    for title, side, most in (("crowds", 7, 28), ("wide", 11, 60), ("most", SIDE, 120)):
        yield _test(rng, title, [_crowd(rng, rng.randint(8, most), side) for _ in range(100)])
    yield _test(rng, "nearly-full", [_nearly_full(rng) for _ in range(20)])


def _test(rng: Random, title: str, boards: Sequence[Board]) -> tuple[str, str, str]:
    lines = []
    for board in rng.sample(boards, len(boards)):
        stones = [f"{x} {y} {colour}" for (x, y), colour in board.items()]
        lines += [str(len(stones)), *rng.sample(stones, len(stones))]
    given, answers = "\n".join([*lines, "0\n"]), list[str]()
    answer_cases(given.encode(), answers.append)
    return title, given, "".join(f"{answer}\n" for answer in answers)


def _makes_five(board: Board, cell: Cell, colour: int) -> bool:
    for dx, dy in _STEPS:
        run = 1
        for sign in (1, -1):
            x, y = cell
            while board.get((x := x + sign * dx, y := y + sign * dy)) == colour:
                run += 1
        if run >= 5:
            return True
    return False


def _crowd(rng: Random, count: int, side: int) -> Board:
    """Stones in turn within a square, which often lies at an edge."""
    left, top = (rng.choice([0, SIDE - side, rng.randint(0, SIDE - side)]) for _ in range(2))
    square = [(left + x, top + y) for x in range(side) for y in range(side)]
    board: Board = {}
    for cell in rng.sample(square, count):
        if not _makes_five(board, cell, colour := 1 - len(board) % 2):
            board[cell] = colour
    return board


def _laid(rng: Random, lines: Sequence[str]) -> Board:
    while True:
        marks: dict[Cell, str] = {}
        for line in lines:
            marks |= _along(rng.choice(_ALL), rng.choice(_STEPS), line[:: rng.choice([1, -1])], 0)
        if len(marks) == sum(map(len, lines)) and (board := _completed(rng, marks)):
            return board


def _crossing(rng: Random, *, blocks: bool) -> Board:
    """Two closed threes meet in an empty cell, where the other side's four may end too."""
    while True:
        centre, marks = rng.choice(_ALL), dict[Cell, str]()
        lines = [rng.choice(["OXXX*.", "OXX*X.", "OX.X*XO"]) for _ in range(2)]
        lines += ["XOOOO*"] * blocks
        for line, step in zip(lines, rng.sample(_STEPS, len(lines)), strict=True):
            turned = line[:: rng.choice([1, -1])]
            marks |= _along(centre, step, turned, turned.index("*"))
        if board := _completed(rng, marks):
            return board


def _along(cell: Cell, step: Cell, line: str, anchor: int) -> dict[Cell, str]:
    return {
        (cell[0] + at * step[0], cell[1] + at * step[1]): mark
        for at, mark in enumerate(line, -anchor)
    }


def _completed(rng: Random, marks: dict[Cell, str]) -> Board | None:
    """Adds stray stones, so that X is to move. An O may lie off the board: the edge blocks too."""
    inside = {cell: mark for cell, mark in marks.items() if 0 <= min(cell) <= max(cell) < SIDE}
    if any(mark != "O" for cell, mark in marks.items() if cell not in inside):
        return None
    mover = rng.randint(_WHITE, _BLACK)
    board = {c: mover if m == "X" else 1 - mover for c, m in inside.items() if m in "XO"}
    least = len(board) + rng.randint(0, 8)
    for cell in rng.sample([cell for cell in _ALL if cell not in marks], 40):
        surplus = 2 * sum(board.values()) - len(board) - (mover == _WHITE)
        if surplus or len(board) < least:
            board[cell] = _BLACK if surplus <= 0 else _WHITE
    return None if any(_makes_five(board, *stone) for stone in board.items()) else board


def _miscounted(rng: Random, board: Board) -> Board:
    """Takes up to two stones away, which may or may not leave a game's position."""
    gone = rng.sample(list(board), min(rng.randint(0, 2), len(board) - 1))
    return {cell: colour for cell, colour in board.items() if cell not in gone}


def _nearly_full(rng: Random) -> Board:
    """Pairs in a pattern with no three in line, less a few stones of each colour."""
    board = {(x, y): (x // 2 + y + 1) % 2 for x, y in _ALL}
    gaps = rng.randint(2, 12)
    for colour in (_WHITE, _BLACK):
        own = [cell for cell in board if board[cell] == colour]
        for cell in rng.sample(own, gaps + rng.randint(0, 1) * colour):
            del board[cell]
    return board
