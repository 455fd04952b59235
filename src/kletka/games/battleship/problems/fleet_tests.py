"""Tests for the fleet check. Each sets one kind of flaw among legal fields."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from kletka.games.battleship.rules import CELLS, DECK, FLEET, SIZE, WATER, fleet_flaw

Shape = list[tuple[int, int]]

_BENT = ["##/#.", "##/##", "###/#..", "###/.#.", "##./.##"]
# Every one has twenty decks, and the first three have ten ships.
_MISCOUNTED = [
    (4, 4, 2, 2, 2, 2, 1, 1, 1, 1),
    (3, 3, 3, 3, 2, 2, 1, 1, 1, 1),
    (4, 3, 3, 3, 2, 1, 1, 1, 1, 1),
    (4, 3, 3, 2, 2, 2, 2, 1, 1),
    (4, 3, 3, 2, 2, 1, 1, 1, 1, 1, 1),
]


def tests(rng: Random) -> Iterator[tuple[str, str, str]]:
    yield _test("one", [_legal(rng)])
    kinds: dict[str, Callable[[Random], str]] = {
        "corners": _touching_corners,
        "bent": _bent,
        "counts": _miscounted,
        "long": _too_long,
        "borders": lambda rng: _arranged(rng, _strips(FLEET), border=0.8),
        "slips": _slipped,
    }
    for title, kind in kinds.items():
        yield _test(title, [rng.choice([kind, kind, _legal])(rng) for _ in range(100)])
    stripes = (DECK * SIZE + WATER * SIZE) * (SIZE // 2)
    chessboard = "".join((DECK, WATER)[sum(divmod(cell, SIZE)) % 2] for cell in range(CELLS))
    extremes = [WATER * CELLS, DECK * CELLS, stripes, chessboard, _legal(rng), _legal(rng)]
    yield _test("extremes", rng.sample(extremes, len(extremes)))
    yield _test("most", [rng.choice([_legal, *kinds.values()])(rng) for _ in range(500)])


def _test(title: str, fields: Sequence[str]) -> tuple[str, str, str]:
    lines = [str(len(fields))]
    for field in fields:
        lines += ["", *(field[start : start + SIZE] for start in range(0, CELLS, SIZE))]
    answers = ("NO\n" if fleet_flaw(field) else "YES\n" for field in fields)
    return title, "\n".join(lines) + "\n", "".join(answers)


def _legal(rng: Random) -> str:
    return _arranged(rng, _strips(FLEET))


def _touching_corners(rng: Random) -> str:
    first, second, *rest = rng.sample(FLEET, len(FLEET))
    across = rng.random() < 0.5
    beyond = [(1, first + deck) if across else (1 + deck, first) for deck in range(second)]
    return _arranged(rng, [_strips([first])[0] + beyond, *_strips(rest)], border=0.3)


def _bent(rng: Random) -> str:
    rows = rng.choice(_BENT).split("/")
    bent = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == DECK]
    rest = list(FLEET)
    rest.remove(len(bent))
    return _arranged(rng, [bent, *_strips(rest)])


def _miscounted(rng: Random) -> str:
    lacking, surplus = rng.sample(FLEET, len(FLEET) - 1), (*FLEET, rng.randint(1, 4))
    return _arranged(rng, _strips(rng.choice([*_MISCOUNTED, lacking, surplus])))


def _too_long(rng: Random) -> str:
    return _arranged(rng, _strips([rng.choice([5, 5, 6, 10]), *FLEET[rng.randint(0, 1) :]]))


def _slipped(rng: Random) -> str:
    """One deck is moved, which now and then leaves the fleet legal."""
    field = list(_legal(rng))
    field[rng.choice([cell for cell in range(CELLS) if field[cell] == DECK])] = WATER
    field[rng.randrange(CELLS)] = DECK
    return "".join(field)


def _strips(lengths: Sequence[int]) -> list[Shape]:
    return [[(0, deck) for deck in range(length)] for length in lengths]


def _arranged(rng: Random, shapes: Sequence[Shape], border: float = 0) -> str:
    """Apart from each other, each turned at random; `border` is the chance of lying along one."""
    while True:
        decks: set[tuple[int, int]] = set()
        near: set[tuple[int, int]] = set()
        for shape in sorted(shapes, key=len, reverse=True):
            places = (_placed(rng, shape, border) for _ in range(50))
            if not (place := next(filter(near.isdisjoint, places), None)):
                break
            decks.update(place)
            near.update((r + i, c + j) for r, c in place for i in (-1, 0, 1) for j in (-1, 0, 1))
        else:
            return "".join(DECK if divmod(cell, SIZE) in decks else WATER for cell in range(CELLS))


def _placed(rng: Random, shape: Shape, border: float) -> Shape:
    axes = []
    for axis in zip(*shape, strict=True):
        room = SIZE - 1 - max(axis)
        start = rng.choice([0, room]) if rng.random() < border / 2 else rng.randint(0, room)
        mirrored = rng.random() < 0.5
        axes.append([SIZE - 1 - start - at if mirrored else start + at for at in axis])
    rows, columns = axes if rng.random() < 0.5 else axes[::-1]
    return list(zip(rows, columns, strict=True))
