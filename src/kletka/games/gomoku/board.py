# cython: annotation_typing=False, infer_types=True, cdivision=True, auto_pickle=False
"""The incremental board that searches run on.

For each cell and direction, the ten nearest cells of the line are a number in base 3 (empty, own,
blocked): black's view in the low half of a word and white's in the high half. A stone adds one
constant to each neighbour's word, and a table turns each half into a shape (see layout.pxd).
Taking a stone off subtracts the same, so there is no undo log, and stones may go in any order.

Invariant: `shapes[colour][direction][cell]` is what a stone of that colour would make there.
"""

import cython

if not cython.compiled:
    from kletka.games.gomoku.layout import (
        BLACK,
        CELLS,
        DEAD,
        EMPTY,
        FIRST,
        FIVE,
        FOUR,
        ONE,
        OPEN_FOUR,
        OPEN_ONE,
        OPEN_THREE,
        OPEN_TWO,
        OVERLINE,
        REACH,
        THREE,
        TWO,
        TWO_FOURS,
        WALL,
        WHITE,
        WIDE_THREE,
        WIDE_TWO,
        Cells,
        add,
        discard,
        lowest_bit,
        scan_planes,
    )

    # By whether a five must be exact, then by code: the shape, and the offset that ends a four.
    _SHAPES: list[list[int]] = []
    _GAPS: list[list[int]] = []
    _DIGITS: list[int] = []  # by REACH + offset, that neighbour's place value
    _KEYS: list[list[int]] = []


def _classify(code: int, exact: bool) -> None:
    """Needs the shapes of all higher codes: those of this line with one more own stone."""
    stones = cython.declare(cython.int[11])
    counts = cython.declare(cython.int[16])
    rest = code
    for place in range(11):
        stones[place] = 1 if place == REACH else rest % 3
        rest = rest if place == REACH else rest // 3
    low = high = int(REACH)
    while low >= 0 and stones[low] == 1:
        low -= 1
    while high < 11 and stones[high] == 1:
        high += 1
    run = high - low - 1
    if run >= 5:
        _SHAPES[exact][code] = OVERLINE if exact and run > 5 else FIVE
        return
    for shape in range(16):
        counts[shape] = 0
    for place in range(1, 10):
        if stones[place] == 0:
            shape = _SHAPES[exact][code + _DIGITS[place]]
            counts[shape] += 1
            if shape == FIVE:
                _GAPS[exact][code] = place - REACH
    _SHAPES[exact][code] = _promote(counts, run)


def _promote(counts: list[int], run: int) -> int:
    """A shape, from how many cells turn it into each other shape."""
    if counts[FIVE]:
        return FOUR if counts[FIVE] == 1 else OPEN_FOUR if run == 4 else TWO_FOURS
    if counts[OPEN_FOUR]:
        return OPEN_THREE if counts[OPEN_FOUR] == 1 else WIDE_THREE
    if counts[FOUR] or counts[TWO_FOURS]:
        return THREE
    if counts[OPEN_THREE] or counts[WIDE_THREE]:
        return WIDE_TWO if counts[OPEN_THREE] + counts[WIDE_THREE] > 2 else OPEN_TWO
    if counts[THREE]:
        return TWO
    if counts[OPEN_TWO] or counts[WIDE_TWO]:
        return OPEN_ONE
    return ONE if counts[TWO] else DEAD


def _build_tables() -> None:
    value = 1
    for place in range(11):
        if place != REACH:
            _DIGITS[place] = value
            value *= 3
    for code in range(value - 1, -1, -1):
        _classify(code, False)
        _classify(code, True)
    for place in range(2 * CELLS):
        key = place + 1
        for _ in range(4):
            key = (key ^ key >> 29) * 0x2545F491 * 0x4F6CDD1D
        _KEYS[place & 1][place >> 1] = key ^ key >> 32


class Board:
    steps: list[int]
    exact: list[bool]
    tables: list[list[int]]
    deltas: list[list[int]]
    empty: Cells
    stones: list[int]
    distances: list[int]
    codes: list[list[int]]
    shapes: list[list[list[int]]]

    def __init__(self, size: int, rule: str) -> None:
        if not 5 <= size <= 22:
            raise ValueError(f"no board of size {size}")
        self.size = size
        self.stride = size + REACH
        self.words = (size * self.stride - REACH + 63) // 64
        self.empty_count = size * size
        self.key = 0
        self.renju = rule == "renju"
        self.freestyle = rule == "freestyle"
        self.steps = [1, self.stride, self.stride + 1, self.stride - 1]
        self.exact = [not self.freestyle, rule == "standard"]
        for colour in range(2):
            self.tables[colour] = _SHAPES[self.exact[colour]]
            for place in range(11):
                self.deltas[colour][place] = _DIGITS[place] * (0x10002 if colour else 0x20001)
        for direction in range(4):
            for place in range(1, REACH):
                self.distances[place * self.steps[direction]] = place
        for side in range(-1, 2, 2):
            self.distances[self.stride + 2 * side] = self.distances[2 * self.stride + side] = REACH
        for cell in range(CELLS):
            self.stones[cell] = WALL
        for place in range(size * size):
            cell = self.cell(place % size, place // size)
            self.stones[cell] = EMPTY
            add(cython.address(self.empty), cell)
        for place in range(size * size):
            self._see_walls(self.cell(place % size, place // size))

    def _see_walls(self, cell: int) -> None:
        for direction in range(4):
            code = 0
            for place in range(11):
                if self.stones[cell + (place - REACH) * self.steps[direction]] == WALL:
                    code += 2 * _DIGITS[place]
            self.codes[direction][cell] = code * 0x10001
            for colour in range(2):
                self.shapes[colour][direction][cell] = self.tables[colour][code]

    def cell(self, x: int, y: int) -> int:
        return FIRST + y * self.stride + x

    def coordinates(self, cell: int) -> tuple[int, int]:
        return (cell - FIRST) % self.stride, (cell - FIRST) // self.stride

    def is_empty(self, cell: int) -> bool:
        return self.stones[cell] == EMPTY

    def stone_key(self, colour: int, cell: int) -> int:
        return _KEYS[colour][cell]

    def place(self, colour: int, cell: int) -> None:
        self.stones[cell] = colour
        self.empty_count -= 1
        discard(cython.address(self.empty), cell)
        if self.freestyle:
            self._update(colour, cell, 1, REACH - 1)
        else:
            self._update(colour, cell, 1, REACH)

    def remove(self, cell: int) -> None:
        colour = self.stones[cell]
        self.stones[cell] = EMPTY
        self.empty_count += 1
        add(cython.address(self.empty), cell)
        if self.freestyle:
            self._update(colour, cell, -1, REACH - 1)
        else:
            self._update(colour, cell, -1, REACH)

    def _update(self, colour: int, cell: int, sign: int, reach: int) -> None:
        """Called with constants, so that the compiler unrolls it into straight code."""
        self.key ^= _KEYS[colour][cell]
        black, white = self.tables[BLACK], self.tables[WHITE]
        for direction in range(4):
            step = self.steps[direction]
            for offset in range(-reach, reach + 1):
                if offset:
                    other = cell + offset * step
                    code = self.codes[direction][other] + sign * self.deltas[colour][REACH - offset]
                    self.codes[direction][other] = code
                    self.shapes[BLACK][direction][other] = black[code & 0xFFFF]
                    self.shapes[WHITE][direction][other] = white[code >> 16]

    def shape(self, colour: int, direction: int, cell: int) -> int:
        return self.shapes[colour][direction][cell]

    def collect(self, colour: int, least: int, cells: Cells) -> None:
        """Adds the empty cells on which `colour` makes the shape `least` or a better one."""
        for word in range(self.words):
            planes = cython.address(self.shapes[colour][0][FIRST + 64 * word])
            cells.words[word] |= scan_planes(planes, CELLS, least) & self.empty.words[word]

    def find(self, colour: int, least: int, found: list[int]) -> int:
        """Lists the cells that `collect` would add, and returns their number."""
        count = 0
        for word in range(self.words):
            planes = cython.address(self.shapes[colour][0][FIRST + 64 * word])
            bits = scan_planes(planes, CELLS, least) & self.empty.words[word]
            while bits:
                found[count] = FIRST + 64 * word + lowest_bit(bits)
                count += 1
                bits &= bits - 1
        return count

    def spell(self, cells: Cells, found: list[int]) -> int:
        """Lists the empty ones of `cells`, and returns their number."""
        count = 0
        for word in range(self.words):
            bits = cells.words[word] & self.empty.words[word]
            while bits:
                found[count] = FIRST + 64 * word + lowest_bit(bits)
                count += 1
                bits &= bits - 1
        return count

    def gap(self, colour: int, cell: int) -> int:
        """A cell that turns the four on `cell` into a five."""
        for direction in range(4):
            if self.shapes[colour][direction][cell] >= FOUR:
                code = self.codes[direction][cell] >> 16 * colour & 0xFFFF
                return cell + _GAPS[self.exact[colour]][code] * self.steps[direction]
        return 0

    def is_forbidden(self, colour: int, cell: int) -> bool:
        if not self.renju or colour != BLACK or self._count(cell, FIVE, FIVE):
            return False
        if self._count(cell, OVERLINE, OVERLINE) or self._count(cell, TWO_FOURS, TWO_FOURS):
            return True
        if self._count(cell, FOUR, OPEN_FOUR) > 1:
            return True
        if not self.has_two_threes(colour, cell):
            return False
        threes = 0
        self.place(BLACK, cell)
        for direction in range(4):
            if OPEN_THREE <= self.shapes[BLACK][direction][cell] <= WIDE_THREE:
                threes += 1 if self._is_real_three(cell, direction) else 0
        self.remove(cell)
        return threes > 1

    def has_two_threes(self, colour: int, cell: int) -> bool:
        """Whether the move looks like a forbidden double three; far stones may decide if it is."""
        return self.renju and colour == BLACK and self._count(cell, OPEN_THREE, WIDE_THREE) > 1

    def _is_real_three(self, cell: int, direction: int) -> bool:
        for sign in range(-1, 2, 2):
            end = cell
            while self.stones[end] == BLACK:
                end += sign * self.steps[direction]
            if (
                self.stones[end] == EMPTY
                and self.shapes[BLACK][direction][end] == OPEN_FOUR
                and not self._count(end, FIVE, FIVE)
                and not self.is_forbidden(BLACK, end)
            ):
                return True
        return False

    def _count(self, cell: int, least: int, most: int) -> int:
        count = 0
        for direction in range(4):
            count += 1 if least <= self.shapes[BLACK][direction][cell] <= most else 0
        return count


_build_tables()
