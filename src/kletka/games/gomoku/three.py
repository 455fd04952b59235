# cython: annotation_typing=False, infer_types=True, boundscheck=False, wraparound=False
# cython: auto_pickle=False, binding=False
"""Gomoku in three moves (HDU 3683).

Each case is a new position that is looked at once, so nothing here is incremental: a colour is one
bit mask for each line of the board, and only lines with three stones or more are read.
"""

from collections.abc import Callable

from kletka.errors import InputError

SIDE = 15
NO_CELL = 255  # above every cell, which is 16 * x + y


class _Stones:
    """One colour. Lines 0-14 run along y; along x follow 15 straight, 29 rising and 29 falling."""

    lines: list[int]
    count: int
    follow_up: list[int]  # by cell, one cell that makes five after it
    first_five: int
    last_five: int
    forks: list[int]  # cells that leave two ways to make five

    def clear(self) -> None:
        for line in range(88):
            self.lines[line] = 0
        self.count = 0

    def add(self, x: int, y: int) -> None:
        self.lines[x] |= 1 << y
        self.lines[15 + y] |= 1 << x
        self.lines[44 + x - y] |= 1 << x
        self.lines[59 + x + y] |= 1 << x
        self.count += 1

    def find_threats(self, other: "_Stones") -> None:
        self.first_five, self.last_five = NO_CELL, -1
        for start in range(256):
            self.follow_up[start] = NO_CELL
        for line in range(SIDE):
            self.forks[line] = 0
        for line in range(88):
            rest = self.lines[line] & (self.lines[line] - 1)
            if rest & (rest - 1) == 0:
                continue
            for start in range(SIDE - 4):
                gaps = (31 << start) & ~self.lines[line]
                rest = gaps & (gaps - 1)
                if gaps == 0 or rest & (rest - 1) or gaps & other.lines[line]:
                    continue
                if _cell(line, start) == NO_CELL or _cell(line, start + 4) == NO_CELL:
                    continue
                cell = _cell(line, _lowest_bit(gaps))
                if rest == 0:
                    self.first_five = min(self.first_five, cell)
                    self.last_five = max(self.last_five, cell)
                    continue
                partner = _cell(line, _lowest_bit(rest))
                for _ in range(2):
                    if self.follow_up[cell] not in (NO_CELL, partner):
                        self.forks[cell >> 4] |= 1 << (cell & 15)
                    self.follow_up[cell] = partner
                    cell, partner = partner, cell

    def first_fork(self, forced: int) -> int:
        if forced != NO_CELL:
            return forced if self.forks[forced >> 4] >> (forced & 15) & 1 else NO_CELL
        for x in range(SIDE):
            if self.forks[x]:
                return 16 * x + _lowest_bit(self.forks[x])
        return NO_CELL


def _cell(line: int, place: int) -> int:
    if line < 15:
        return 16 * line + place
    y = line - 15 if line < 30 else place + 44 - line if line < 59 else line - 59 - place
    return 16 * place + y if 0 <= y < SIDE else NO_CELL


def _lowest_bit(mask: int) -> int:
    place = 0
    while not mask >> place & 1:
        place += 1
    return place


def _verdict(black: _Stones, white: _Stones) -> str:
    if not 0 <= black.count - white.count <= 1:
        return "Invalid."
    mover = black if black.count == white.count else white
    other = white if mover is black else black
    colour = "black" if mover is black else "white"
    mover.find_threats(other)
    cell = mover.first_five
    if cell != NO_CELL:
        return f"Place {colour} at ({cell >> 4},{cell & 15}) to win in 1 move."
    other.find_threats(mover)
    if other.first_five < other.last_five:
        return "Lose in 2 moves."
    cell = mover.first_fork(other.first_five)
    if cell != NO_CELL:
        return f"Place {colour} at ({cell >> 4},{cell & 15}) to win in 3 moves."
    return "Cannot win in 3 moves."


class _Numbers:
    """Reads small numbers from bytes."""

    def __init__(self, content: bytes) -> None:
        self.content = content + b"\0"  # stops every loop
        self.end = len(content)
        self.next = 0
        self.line = 1

    def more(self, past_lines: bool) -> bool:
        while True:
            byte = self.content[self.next]
            if byte == 10 or (byte == 13 and self.content[self.next + 1] != 10):
                if not past_lines:
                    return False
                self.line += 1
            elif byte not in b' \t\r,;"\x1a':
                return self.next != self.end
            self.next += 1

    def read(self, what: str, most: int) -> int:
        if not self.more(False):
            raise InputError(f"line {self.line}: {what} is missing; a stone is `x y c`")
        after = self.next
        value = 0
        while 48 <= self.content[after] <= 57 and value <= most:
            value = 10 * value + self.content[after] - 48
            after += 1
        if value > most or not (self.content[after] in b' \n\t\r,;"\x1a' or after == self.end):
            found = self.content[self.next : min(self.next + 20, self.end)].split(None, 1) or [b""]
            word = found[0].decode(errors="replace")
            raise InputError(f"line {self.line}: {what} must be from 0 to {most}, not {word!r}")
        self.next = after
        return value


def answer_cases(content: bytes, answer: Callable[[str], object]) -> int | None:
    """Answers each case in turn. Returns the line of any text that follows the closing 0."""
    numbers = _Numbers(content)
    black = _Stones()
    white = _Stones()
    if not numbers.more(True):
        raise InputError("line 1: no cases; expected a count, then a line `x y c` for each stone")
    while numbers.more(True):
        first_line = numbers.line
        count = numbers.read("the count of stones", SIDE * SIDE)
        if count == 0:
            if numbers.more(False):
                raise InputError(
                    f"line {first_line}: expected a count of stones, alone on its line"
                )
            return numbers.line if numbers.more(True) else None
        black.clear()
        white.clear()
        while black.count + white.count < count:
            if not numbers.more(True):
                raise InputError(
                    f"line {first_line}: the case announces {count} stones,"
                    f" but the input ends after {black.count + white.count}"
                )
            x = numbers.read("x", SIDE - 1)
            y = numbers.read("y", SIDE - 1)
            if (black.lines[x] | white.lines[x]) >> y & 1:
                raise InputError(f"line {numbers.line}: ({x},{y}) already holds a stone")
            if numbers.read("the colour", 1):
                black.add(x, y)
            else:
                white.add(x, y)
        answer(_verdict(black, white))
    return None
