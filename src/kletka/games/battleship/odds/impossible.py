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
from kletka.games.battleship.phrases import SHIP_KINDS
from kletka.games.battleship.rules import CORNERS, FLEET, Ship, cell_name, ship_name
from kletka.translation import gettext

_LONGEST = max(FLEET)
_MAX_NAMED = 8


class ImpossibleBoardError(InputError):
    """No legal fleet agrees with a board. `cells` are those to blame, if any are."""

    def __init__(self, reason: str, cells: tuple[int, ...] = ()) -> None:
        super().__init__(reason, cells)
        self.reason, self.cells = reason, cells

    def __str__(self) -> str:
        return gettext("no fleet agrees with this board: {reason}").format(reason=self.reason)


class UnmarkedShipError(ImpossibleBoardError):
    """Its reason ends in advice on how to mark a sunk ship."""

    without_advice: ImpossibleBoardError


def _with_advice(fault: str, advice: str, ship: Ship) -> UnmarkedShipError:
    error = UnmarkedShipError(f"{fault}; {advice}", ship)
    error.without_advice = ImpossibleBoardError(fault, ship)
    return error


def check_marks(board: Board) -> None:
    """Raises if the hits break a rule as they stand, wherever the other ships may be."""
    for ship in groups(board, HIT + SUNK):
        _check_ship(board, ship)
    for size, left in enumerate(afloat(board)):
        if left < 0:
            sunk = [ship for ship in groups(board, SUNK) if len(ship) == size]
            raise ImpossibleBoardError(
                gettext("{count} {kind} are sunk ({ships}), but a fleet has {most}").format(
                    count=len(sunk),
                    kind=SHIP_KINDS[size](),
                    ships=_all_of(sunk),
                    most=FLEET.count(size),
                ),
                _cells(sunk),
            )


def _check_ship(board: Board, ship: Ship) -> None:
    for deck in ship:
        for corner in CORNERS[deck]:
            if corner in ship:
                decks = _all_of([(cell,) for cell in ship])
                raise ImpossibleBoardError(
                    gettext("the hits at {cells} are not a straight ship").format(cells=decks), ship
                )
            if board.cells[corner] in (HIT, SUNK):
                reason = gettext("the hits at {cell} and {other} touch at a corner").format(
                    cell=cell_name(deck), other=cell_name(corner)
                )
                raise ImpossibleBoardError(reason, (deck, corner))
    marks, name = {board.cells[deck] for deck in ship}, ship_name(ship)
    if len(ship) > _LONGEST:
        raise ImpossibleBoardError(
            gettext("the ship at {ship} has {decks} decks, but the longest has 4").format(
                ship=name, decks=len(ship)
            ),
            ship,
        )
    if len(marks) > 1:
        fault = gettext("the ship at {ship} is part wounded and part sunk").format(ship=name)
        raise _with_advice(fault, gettext("mark every deck of a sunk ship '#'"), ship)
    if len(ship) == _LONGEST and marks == {HIT}:
        fault = gettext(
            "the ship at {ship} has all 4 decks hit, so it is sunk, not wounded"
        ).format(ship=name)
        raise _with_advice(fault, gettext("mark it '#'"), ship)


def explain(board: Board) -> ImpossibleBoardError:
    """Explains a board that passes `check_marks` and still has no fleet."""
    places, left = placements(board), afloat(board)
    for ship in groups(board, HIT):
        decks = bits(ship)
        if not any(placement.decks & decks for placement in places):
            if any(left[len(ship) + 1 :]):
                fault = gettext(
                    "the wounded ship at {ship} has no room for the rest of any ship still afloat"
                )
            else:
                fault = gettext(
                    "the wounded ship at {ship} needs another deck, but no longer ship is afloat"
                )
            advice = gettext("if it is sunk, mark it '#'")
            return _with_advice(fault.format(ship=ship_name(ship)), advice, ship)

    without_room = [
        size for size in SHIP_KINDS if left[size] and all(p.size != size for p in places)
    ]
    if without_room:
        reason = _no_room_for(without_room[0])
    elif not _wounded_fit(board):
        wounded = _all_of(groups(board, HIT))
        reason = gettext("the ships afloat can't complete all the wounded ones ({ships})").format(
            ships=wounded
        )
    else:
        reason = gettext("there is no room for all the ships afloat")

    match erasable := _erasable_marks(board):
        case []:
            advice = gettext("more than one mark is wrong")
        case [marks]:
            advice = gettext("{cells} is to blame: the rest is possible without it").format(
                cells=ship_name(marks)
            )
        case _ if len(erasable) <= _MAX_NAMED:
            advice = gettext("erasing any one of {cells} makes it possible").format(
                cells=_any_of(erasable)
            )
        case _:
            advice = gettext("erasing any one of {count} marks makes it possible").format(
                count=len(erasable)
            )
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


def _no_room_for(size: int) -> str:
    return {
        1: gettext("there is no room for a one-decker"),
        2: gettext("there is no room for a two-decker"),
        3: gettext("there is no room for a three-decker"),
        4: gettext("there is no room for a four-decker"),
    }[size]


def _all_of(ships: list[Ship]) -> str:
    return _listed(ships, gettext("{others} and {last}"))


def _any_of(ships: list[Ship]) -> str:
    return _listed(ships, gettext("{others} or {last}"))


def _listed(ships: list[Ship], pattern: str) -> str:
    *others, last = map(ship_name, ships)
    return pattern.format(others=", ".join(others), last=last) if others else last


def _cells(ships: Iterable[Ship]) -> tuple[int, ...]:
    return tuple(cell for ship in ships for cell in ship)
