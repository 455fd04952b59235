"""The lower built-in bots, for a computer that has only Python.

From the same seed, each plays the same game as its module in `bots/`.
"""

from collections import Counter

from kletka.games.battleship.rules import (
    CELLS,
    CORNERS,
    DECK,
    FLEET,
    KILLED,
    MISS,
    SIDES,
    SIZE,
    WATER,
    WOUNDED,
    Ship,
)


class _Bot:
    def __init__(self, seed: int) -> None:
        self._state, self._shot = seed, 0
        self._empty: set[int] = set()  # cells with nothing left to hit
        self._wounds: list[int] = []
        self._afloat = Counter(FLEET)

    def init(self) -> list[str]:
        while (decks := self._try_fleet()) is None:
            pass
        field = "".join(DECK if cell in decks else WATER for cell in range(CELLS))
        return [field[start : start + SIZE] for start in range(0, CELLS, SIZE)]

    def makemove(self, result: str, moves: object) -> tuple[int, int]:
        if result == MISS:
            self._empty.add(self._shot)
        elif result in (WOUNDED, KILLED):
            self._wounds.append(self._shot)
        if result == KILLED:
            self._empty.update(*map(_around, self._wounds))
            self._afloat[len(self._wounds)] -= 1
            self._wounds = []
        self._shot = self._aim()
        return divmod(self._shot, SIZE)

    def _below(self, limit: int) -> int:
        """By Visual C++'s `rand`."""
        self._state = (self._state * 214013 + 2531011) & 0xFFFFFFFF
        return (self._state >> 16 & 32767) * limit >> 15

    def _try_fleet(self) -> set[int] | None:
        decks: set[int] = set()
        taken: set[int] = set()
        for length in FLEET:
            if not (ship := self._place(length)) or not taken.isdisjoint(ship):
                return None
            decks.update(ship)
            for deck in ship:
                taken.update(SIDES[deck], CORNERS[deck])
            taken.update(ship)
        return decks

    def _place(self, length: int) -> Ship:
        step = SIZE if self._below(2) else 1
        rows, columns = (SIZE, SIZE + 1 - length) if step == 1 else (SIZE + 1 - length, SIZE)
        return _ship(SIZE * self._below(rows) + self._below(columns), step, length)

    def _targets(self) -> list[int]:
        """Beside the wounded ship, if there is one."""
        cells = {side for cell in self._wounds for side in SIDES[cell]} or set(range(CELLS))
        return sorted(cells - self._empty - set(self._wounds))

    def _aim(self) -> int:
        raise NotImplementedError


class _Random(_Bot):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._untried = list(range(CELLS))

    def _aim(self) -> int:
        cells, pick = self._untried, self._below(len(self._untried))
        cells[pick], cells[-1] = cells[-1], cells[pick]
        return cells.pop()


class _Finisher(_Bot):
    def _aim(self) -> int:
        self._empty.update(*(CORNERS[cell] for cell in self._wounds))
        cells = self._targets()
        return cells[self._below(len(cells))]


class _Surveyor(_Bot):
    def _place(self, length: int) -> Ship:
        return _ship(self._below(CELLS), 1 if self._below(2) else SIZE, length)

    def _aim(self) -> int:
        places, wounds = [0] * CELLS, set(self._wounds)
        for ship in _SHIPS:
            if len(ship) > len(wounds) and self._empty.isdisjoint(ship) and wounds.issubset(ship):
                for deck in ship:
                    places[deck] += self._afloat[len(ship)]
        most = max(places[cell] for cell in self._targets())
        best = [cell for cell in self._targets() if places[cell] == most]
        return best[self._below(len(best))]


def _around(cell: int) -> tuple[int, ...]:
    return (cell, *SIDES[cell], *CORNERS[cell])


def _ship(first: int, step: int, length: int) -> Ship:
    """Empty if it would leave the field."""
    start = first % SIZE if step == 1 else first // SIZE
    return tuple(range(first, first + step * length, step)) if start + length <= SIZE else ()


_SHIPS = [
    _ship(first, step, length)
    for length in set(FLEET)
    for step in (1, SIZE)
    for first in range(CELLS)
]
OPPONENTS = {"random": _Random, "finisher": _Finisher, "surveyor": _Surveyor}
