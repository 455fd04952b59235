"""Positions for tests."""

from itertools import chain, zip_longest

from kletka.games.gomoku.solver.best_first.compact_export import compact_steps
from kletka.games.gomoku.solver.best_first.search import BestFirst
from kletka.gomoku import Cell, Position, Proof

RULES = ["freestyle", "standard", "renju"]

# Black wins in 11 plies, by threes.
DEEP = "h8h9i9g7j8a1"
# Black wins, but only by quiet moves.
EARLY = "h8h9g10f6"


def drawn(rows, *, rule="freestyle", turn="black"):
    """The position with these rows in the middle of the board, and the cell marked `*`."""
    marks = {
        Cell(x + 3, 11 - y): mark
        for y, row in enumerate(rows.strip().replace("/", "\n").splitlines())
        for x, mark in enumerate(row.split())
    }
    lines = [" ".join(marks.get(Cell(x, y), ".") for x in range(15)) for y in reversed(range(15))]
    position = Position.parse("\n".join([*lines, f"{turn} to move"]), rule=rule)
    return position, next((cell for cell, mark in marks.items() if mark == "*"), None)


def scattered(rng, rule, size, *, black, white):
    """Stones at random on these shares of the board, in a game that isn't over."""
    cells = rng.sample([Cell(x, y) for x in range(size) for y in range(size)], size * size)
    position = Position(rule=rule, size=size)
    counts = round(black * size * size), round(white * size * size)
    wanted = chain(*zip_longest(*([True] * count for count in counts)))
    for is_stone in wanted:
        position.push(cells.pop() if is_stone else None)
        if position.winner() is not None:
            position.pop()
            position.push(None)
    if rng.random() < 0.5:
        position.push(None)
    return position


def best_first(position, winner=None, *, most_work=10**7, threads=1, megabytes=64):
    """The best-first search alone, run to its first proof if that takes no more work."""
    search = BestFirst(position, threads, megabytes, None)
    winner = position.turn if winner is None else winner
    while not search.found and not search.is_hopeless(winner) and search.work < most_work:
        search.advance(winner, 500 + search.work / 2)
    return search


def compact_proof(search):
    """Its proof in version 2, however small."""
    found = search.found
    steps = compact_steps(search.board, search.tree.strategies, found.step)
    return Proof(search.position, found.winner, found.plies, steps, 2)
