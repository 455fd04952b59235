"""Says why no fleet agrees with a board, and which marks are to blame."""

from collections.abc import Iterable

from kletka.errors import InputError
from kletka.games.battleship.odds.board import (
    HIT,
    MISSED,
    SUNK,
    UNKNOWN,
    Board,
    afloat,
    groups,
    marked,
)
from kletka.games.battleship.odds.placements import bits, cells_marked, placements
from kletka.games.battleship.odds.sweep import Sweep
from kletka.games.battleship.rules import CORNERS, FLEET, Ship, cell_name, ship_name

_LONGEST = max(FLEET)
_MAX_NAMED = 8
_KINDS = {1: "one-decker", 2: "two-decker", 3: "three-decker", 4: "four-decker"}


class ImpossibleBoardError(InputError):
    """No legal fleet agrees with a board. `cells` are those to blame, if any are."""

    def __init__(self, reason: str, cells: tuple[int, ...] = ()) -> None:
        super().__init__(reason, cells)
        self.reason, self.cells = reason, cells

    def __str__(self) -> str:
        return f"no fleet agrees with this board: {self.reason}"


def check_marks(board: Board) -> None:
    """Raises if the hits break a rule as they stand, wherever the other ships may be."""
    for ship in groups(board, HIT + SUNK):
        _check_ship(board, ship)
    for size, left in enumerate(afloat(board)):
        if left < 0:
            sunk = [ship for ship in groups(board, SUNK) if len(ship) == size]
            raise ImpossibleBoardError(
                f"{len(sunk)} {_KINDS[size]}s are sunk ({_names(sunk, 'and')}), "
                f"but a fleet has {FLEET.count(size)}",
                _cells(sunk),
            )


def _check_ship(board: Board, ship: Ship) -> None:
    for deck in ship:
        for corner in CORNERS[deck]:
            if corner in ship:
                decks = _names([(cell,) for cell in ship], "and")
                raise ImpossibleBoardError(f"the hits at {decks} are not a straight ship", ship)
            if board.cells[corner] in (HIT, SUNK):
                reason = f"the hits at {cell_name(deck)} and {cell_name(corner)} touch at a corner"
                raise ImpossibleBoardError(reason, (deck, corner))
    marks = {board.cells[deck] for deck in ship}
    if len(ship) > _LONGEST:
        fault = f"has {len(ship)} decks, but the longest has {_LONGEST}"
    elif len(marks) > 1:
        fault = "is part wounded and part sunk; mark every deck of a sunk ship '#'"
    elif len(ship) == _LONGEST and marks == {HIT}:
        fault = f"has all {_LONGEST} decks hit, so it is sunk, not wounded; mark it '#'"
    else:
        return
    raise ImpossibleBoardError(f"the ship at {ship_name(ship)} {fault}", ship)


def explain(board: Board) -> ImpossibleBoardError:
    """Explains a board that passes `check_marks` and still has no fleet."""
    places, left = placements(board), afloat(board)
    for ship in groups(board, HIT):
        decks = bits(ship)
        if not any(placement.decks & decks for placement in places):
            fault = "has no room for the rest of any ship still afloat"
            if not any(left[len(ship) + 1 :]):
                fault = "needs another deck, but no longer ship is afloat"
            reason = f"the wounded ship at {ship_name(ship)} {fault}; if it is sunk, mark it '#'"
            return ImpossibleBoardError(reason, ship)

    without_room = [size for size in _KINDS if left[size] and all(p.size != size for p in places)]
    if without_room:
        reason = f"there is no room for a {_KINDS[without_room[0]]}"
    elif not _wounded_fit(board):
        wounded = _names(groups(board, HIT), "and")
        reason = f"the ships afloat can't complete all the wounded ones ({wounded})"
    else:
        reason = "there is no room for all the ships afloat"

    match erasable := _erasable_marks(board):
        case []:
            advice = "more than one mark is wrong"
        case [marks]:
            advice = f"{ship_name(marks)} is to blame: the rest is possible without it"
        case _ if len(erasable) <= _MAX_NAMED:
            advice = f"erasing any one of {_names(erasable, 'or')} makes it possible"
        case _:
            advice = f"erasing any one of {len(erasable)} marks makes it possible"
    return ImpossibleBoardError(f"{reason}; {advice}", _cells(erasable))


def _erasable_marks(board: Board) -> list[Ship]:
    """The single cells, or else the whole ships, without which some fleet agrees."""

    def helps(cells: Ship) -> bool:
        return _is_possible(marked(board, cells, UNKNOWN))

    cells = [cell for cell, mark in enumerate(board.cells) if mark in (MISSED, HIT)]
    found: list[Ship] = [(cell,) for cell in cells if helps((cell,))]
    ships = [ship for ship in groups(board, HIT + SUNK) if set(ship).isdisjoint(_cells(found))]
    return sorted(found + [ship for ship in ships if helps(ship)])


def _is_possible(board: Board) -> bool:
    if not _wounded_fit(board):  # a quick test, and on an open board the one that fails
        return False
    return Sweep(placements(board), afloat(board), cells_marked(board, HIT)).can_place_all()


def _wounded_fit(board: Board) -> bool:
    wounded = cells_marked(board, HIT)
    places = [placement for placement in placements(board) if placement.decks & wounded]
    return Sweep(places, afloat(board), wounded).can_place_some()


def _names(ships: list[Ship], conjunction: str) -> str:
    *others, last = map(ship_name, ships)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _cells(ships: Iterable[Ship]) -> tuple[int, ...]:
    return tuple(cell for ship in ships for cell in ship)
