"""Says why no fleet agrees with a board, and which marks are to blame."""

from collections.abc import Iterable

from kletka.errors import InputError
from kletka.games.battleship.odds.berths import bearing, berths, bits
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
from kletka.games.battleship.odds.sweep import Sweep
from kletka.games.battleship.rules import CORNERS, FLEET, Ship, cell_name, ship_name

_LONGEST = max(FLEET)
_MOST_NAMED = 8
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


def blame(board: Board) -> ImpossibleBoardError:
    """Explains a board that passes `check_marks` and still has no fleet."""
    places, left = berths(board), afloat(board)
    for ship in groups(board, HIT):
        decks = bits(ship)
        if not any(berth.decks & decks for berth in places):
            fault = "has no room for the rest of any ship still afloat"
            if not any(left[len(ship) + 1 :]):
                fault = "needs another deck, but no longer ship is afloat"
            reason = f"the wounded ship at {ship_name(ship)} {fault}; if it is sunk, mark it '#'"
            return ImpossibleBoardError(reason, ship)

    homeless = [size for size in _KINDS if left[size] and all(b.size != size for b in places)]
    if homeless:
        reason = f"there is no room for a {_KINDS[homeless[0]]}"
    elif not _wounded_fit(board):
        wounded = _names(groups(board, HIT), "and")
        reason = f"the ships afloat can't complete all the wounded ones ({wounded})"
    else:
        reason = "there is no room for all the ships afloat"

    match suspects := _suspects(board):
        case []:
            verdict = "more than one mark is wrong"
        case [suspect]:
            verdict = f"{ship_name(suspect)} is to blame: the rest is possible without it"
        case _ if len(suspects) <= _MOST_NAMED:
            verdict = f"erasing any one of {_names(suspects, 'or')} makes it possible"
        case _:
            verdict = f"erasing any one of {len(suspects)} marks makes it possible"
    return ImpossibleBoardError(f"{reason}; {verdict}", _cells(suspects))


def _suspects(board: Board) -> list[Ship]:
    """The single cells, and failing those the whole ships, without which some fleet agrees."""

    def mends(cells: Ship) -> bool:
        return _is_possible(marked(board, cells, UNKNOWN))

    cells = [cell for cell, mark in enumerate(board.cells) if mark in (MISSED, HIT)]
    found: list[Ship] = [(cell,) for cell in cells if mends((cell,))]
    ships = [ship for ship in groups(board, HIT + SUNK) if set(ship).isdisjoint(_cells(found))]
    return sorted(found + [ship for ship in ships if mends(ship)])


def _is_possible(board: Board) -> bool:
    # The first test is the quick one, and on an open board it is the one that fails.
    return (
        _wounded_fit(board) and Sweep(berths(board), afloat(board), bearing(board, HIT)).lays_all()
    )


def _wounded_fit(board: Board) -> bool:
    wounded = bearing(board, HIT)
    places = [berth for berth in berths(board) if berth.decks & wounded]
    return Sweep(places, afloat(board), wounded).lays_some()


def _names(ships: list[Ship], conjunction: str) -> str:
    *others, last = map(ship_name, ships)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _cells(ships: Iterable[Ship]) -> tuple[int, ...]:
    return tuple(cell for ship in ships for cell in ship)
