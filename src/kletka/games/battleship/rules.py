# cython: annotation_typing=False, infer_types=True
"""The rules of Battleship. A cell is `10 * row + column`; a field is 100 characters, row by row."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from kletka.games.battleship import phrases
from kletka.messages import Message, joined

SIZE = 10
CELLS = SIZE * SIZE
ROWS = "abcdefghij"
WATER, DECK = ".", "#"
MISS, WOUNDED, KILLED = "p", "w", "k"
FLEET = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)

Ship = tuple[int, ...]


def cell_name(cell: int) -> str:
    return f"{ROWS[cell // SIZE]}{cell % SIZE}"


def ship_name(ship: Ship) -> str:
    return cell_name(ship[0]) + (f"-{cell_name(ship[-1])}" if len(ship) > 1 else "")


def _neighbours(cell: int, steps: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    row, column = divmod(cell, SIZE)
    return tuple(
        (row + down) * SIZE + column + right
        for down, right in steps
        if 0 <= row + down < SIZE and 0 <= column + right < SIZE
    )


SIDES = [_neighbours(cell, [(-1, 0), (0, -1), (0, 1), (1, 0)]) for cell in range(CELLS)]
CORNERS = [_neighbours(cell, [(-1, -1), (-1, 1), (1, -1), (1, 1)]) for cell in range(CELLS)]


def ships(field: str) -> list[Ship]:
    """The groups of decks joined side to side, each in reading order."""
    unseen = {cell for cell, mark in enumerate(field) if mark == DECK}
    found = []
    while unseen:
        ship = [min(unseen)]
        unseen.remove(ship[0])
        for deck in ship:
            for side in SIDES[deck]:
                if side in unseen:
                    unseen.remove(side)
                    ship.append(side)
        found.append(tuple(sorted(ship)))
    return found


@dataclass(frozen=True)
class Flaw:
    """Why a fleet is illegal, and the cells to blame."""

    message: Message
    cells: tuple[int, ...]


def fleet_flaw(field: str) -> Flaw | None:
    if strays := tuple(cell for cell, mark in enumerate(field) if mark not in (WATER, DECK)):
        first = strays[0]
        return Flaw(phrases.STRAY_MARK(cell=cell_name(first), mark=ascii(field[first])), strays)
    fleet = ships(field)
    return _touch(field, fleet) or _miscount(fleet)


def _touch(field: str, fleet: list[Ship]) -> Flaw | None:
    # A group that isn't a straight strip has two decks corner to corner, too.
    for ship in fleet:
        for deck in ship:
            for corner in CORNERS[deck]:
                if corner in ship:
                    cells = ", ".join(map(cell_name, ship))
                    return Flaw(phrases.BENT_SHIP(cells=cells), ship)
                if field[corner] == DECK:
                    message = phrases.CORNER_TOUCH(cell=cell_name(deck), other=cell_name(corner))
                    return Flaw(message, (deck, corner))
    return None


def _miscount(fleet: list[Ship]) -> Flaw | None:
    found, wanted = Counter(map(len, fleet)), Counter(FLEET)
    if found == wanted:
        return None
    problems = []
    for decks in sorted(found | wanted, reverse=True):
        names = ", ".join(ship_name(ship) for ship in fleet if len(ship) == decks)
        if not wanted[decks]:
            problems.append(phrases.LONG_SHIP(ships=names, decks=decks))
        elif found[decks] != wanted[decks]:
            too_few = phrases.TOO_FEW_SHIPS if names else phrases.NO_SUCH_SHIPS
            phrase = phrases.TOO_MANY_SHIPS if found[decks] > wanted[decks] else too_few
            kind = phrases.SHIP_KINDS[decks]()
            problems.append(
                phrase(kind=kind, count=found[decks], wanted=wanted[decks], ships=names)
            )
    surplus = (ship for ship in fleet if found[len(ship)] > wanted[len(ship)])
    return Flaw(joined(problems), tuple(deck for ship in surplus for deck in ship))


class Fleet:
    """A fleet under fire, which must be legal before a shot is fired."""

    def __init__(self, field: str) -> None:
        self._ship_at, self._decks_left, self._afloat = [-1] * 100, [0] * 100, 0
        marks, self._is_legal = field.encode("latin-1"), True
        for cell in range(100):
            if marks[cell] == ord("#"):
                self._add_deck(cell)
            elif marks[cell] != ord("."):
                self._is_legal = False

    def _add_deck(self, cell: int) -> None:
        """In reading order, a deck carries on the ship above it or to its left, or starts one."""
        row, column = cell // 10, cell % 10
        ship = self._ship_at[cell - 10] if row else -1
        if ship < 0 and column:
            ship = self._ship_at[cell - 1]
        if ship < 0:
            ship = self._afloat
            self._afloat += 1
        self._ship_at[cell] = ship
        self._decks_left[ship] += 1
        if row and column and self._ship_at[cell - 11] >= 0:
            self._is_legal = False
        if row and column < 9 and self._ship_at[cell - 9] >= 0:
            self._is_legal = False

    def is_legal(self) -> bool:
        """A quick way to learn that `fleet_flaw` would find nothing."""
        sizes = [self._decks_left[ship] for ship in range(self._afloat)]
        return self._is_legal and tuple(sorted(sizes, reverse=True)) == FLEET

    def fire(self, cell: int) -> str:
        """Answers a shot at a cell that wasn't shot at before."""
        if not 0 <= cell < 100:
            raise IndexError(f"no cell {cell}")
        ship = self._ship_at[cell]
        if ship < 0:
            return MISS
        self._decks_left[ship] -= 1
        if self._decks_left[ship]:
            return WOUNDED
        self._afloat -= 1
        return KILLED

    def is_sunk(self) -> bool:
        return self._afloat == 0
