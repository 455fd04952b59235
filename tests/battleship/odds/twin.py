"""The slow twin of the odds: lists every fleet, by the rules alone."""

import random
from functools import cache
from itertools import product

from kletka.battleship.odds import Board
from kletka.games.battleship.rules import FLEET, Fleet, ships


@cache
def strips(size):
    across = [tuple(range(c, c + size)) for c in range(100) if c % 10 + size <= 10]
    down = [tuple(range(c, c + 10 * size, 10)) for c in range(100) if c // 10 + size <= 10]
    return sorted({*across, *down})


@cache
def touch(one, other):
    return any(abs(a // 10 - b // 10) < 2 > abs(a % 10 - b % 10) for a, b in product(one, other))


def field_of(fleet):
    decks = {deck for ship in fleet for deck in ship}
    return "".join("#" if cell in decks else "." for cell in range(100))


def fits(ship, cells):
    marks = {cells[deck] for deck in ship}
    return marks in ({"#"}, {"."}, {".", "x"})


def agrees(field, cells):
    hits_are_decks = all(field[cell] == "#" for cell in range(100) if cells[cell] in "x#")
    return hits_are_decks and all(fits(ship, cells) for ship in ships(field))


def all_fleets(cells):
    hits = {cell for cell in range(100) if cells[cell] in "x#"}

    def extend(fleet, places, unexplained):
        if len(fleet) == len(FLEET):
            if not unexplained:
                yield field_of(fleet)
        elif unexplained <= {deck for ship in places for deck in ship}:
            for index, ship in enumerate(places):
                if len(ship) == FLEET[len(fleet)]:
                    rest = [other for other in places[index + 1 :] if not touch(ship, other)]
                    yield from extend([*fleet, ship], rest, unexplained - set(ship))

    places = [ship for size in (4, 3, 2, 1) for ship in strips(size) if fits(ship, cells)]
    return list(extend([], places, hits))


def late_board(seed, water_share=0.85):
    """A fleet, and its board once most of the water and some of the decks were shot at."""
    rng, fleet = random.Random(seed), []
    while len(fleet) < len(FLEET):
        places = [s for s in strips(FLEET[len(fleet)]) if not any(touch(s, o) for o in fleet)]
        fleet = [*fleet, rng.choice(places)] if places else []
    field = field_of(fleet)
    board, target, deck_share = Board(), Fleet(field), rng.uniform(0.2, 0.8)
    for cell in rng.sample(range(100), 100):
        if rng.random() < (deck_share if field[cell] == "#" else water_share):
            board = board.after(cell, target.fire(cell))
    return field, board


def diagram(text):
    """A board from its first rows, each as long as it needs to be; the rest is unknown."""
    return Board("".join(row.ljust(10, ".") for row in text.split()).ljust(100, "."))
