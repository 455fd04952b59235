# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The moves worth searching, in a position where neither side has a four."""

import cython

if not cython.compiled:
    from kletka.games.gomoku.board import Board
    from kletka.games.gomoku.layout import BLACK, FOUR, REACH, TWO, TWO_FOURS, Cells, add, fill
    from kletka.games.gomoku.shapes import makes_two_fours, shape_after


def list_candidates(
    board: Board, colour: int, least: int, moves: list[int], threatened: list[bool]
) -> int:
    """Lists legal moves, and returns their number.

    If the other side threatens to win in three plies, they are the defences and the mover's own
    fours. Otherwise they are the cells where either side makes the shape `least` or a better one.
    """
    other = 1 - colour
    cells = cython.declare(Cells)
    fill(cython.address(cells), True)
    threatened[0] = False
    for i in range(board.find(other, FOUR, moves)):
        if makes_two_fours(board, other, moves[i]) and not board.is_forbidden(other, moves[i]):
            threatened[0] = True
            _keep_defences(board, colour, moves[i], cython.address(cells))
    if threatened[0]:
        board.collect(colour, FOUR, cython.address(cells))
    else:
        fill(cython.address(cells), False)
        board.collect(colour, least, cython.address(cells))
        board.collect(other, least, cython.address(cells))
    count = board.spell(cython.address(cells), moves)
    if not board.renju or colour != BLACK:
        return count
    legal = 0
    for i in range(count):
        if not board.is_forbidden(colour, moves[i]):
            moves[legal] = moves[i]
            legal += 1
    return legal


def _keep_defences(board: Board, colour: int, threat: int, cells: Cells) -> None:
    """Drops the cells that leave the other side its double four on `threat`."""
    other = 1 - colour
    defences = cython.declare(Cells)
    fill(cython.address(defences), False)
    add(cython.address(defences), threat)
    fives = 0
    for direction in range(4):
        fives += _fives(board.shapes[other][direction][threat])
    for direction in range(4):
        elsewhere = fives - _fives(board.shapes[other][direction][threat])
        if elsewhere == fives:
            continue
        for offset in range(1 - REACH, REACH):
            cell = threat - offset * board.steps[direction]
            if offset and board.is_empty(cell):
                left = shape_after(board, other, colour, cell, direction, offset)
                if elsewhere + _fives(left) < 2:
                    add(cython.address(defences), cell)
    for word in range(board.words):
        cells.words[word] &= defences.words[word]


def _fives(shape: int) -> int:
    return 2 if shape >= TWO_FOURS else 1 if shape == FOUR else 0


def candidates(board: Board, colour: int) -> list[int]:
    moves = cython.declare(cython.int[484])
    threatened = cython.declare(cython.bint[1])
    return [moves[i] for i in range(list_candidates(board, colour, TWO, moves, threatened))]
