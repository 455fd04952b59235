from pathlib import Path
from random import Random

import pytest

from kletka.errors import InputError
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.network import PATHS, WEIGHTS_BYTES
from kletka.games.gomoku.engine.search import Search
from kletka.games.gomoku.engine.table import Table
from kletka.gomoku import Position
from tests.gomoku.engine import twin
from tests.gomoku.positions import RULES

WEIGHTS = weights.shipped()
RELEASED = Path(__file__).parents[2] / "released/c77004e/weights.bin"
RELEASED_OPINIONS = [
    ("e9c10b12e8b8f12f10", 74, (6, 10)),
    ("j12e9i10h10c9h12", -20, (7, 10)),
    ("d10d14e11d11e15", -227, (5, 11)),
    ("g9d13a10f14", 284, (6, 9)),
]


def arranged(stones, size=15, rule="freestyle"):
    search = Search(size, rule, WEIGHTS, Table(1024))
    for point, colour in stones.items():
        search.place(colour, search.board.cell(*point))
    return search


def wander(search, stones, rng, steps):
    """Puts stones on and takes them off, in any order."""
    for _ in range(steps):
        point = rng.randrange(search.board.size), rng.randrange(search.board.size)
        if point in stones:
            search.remove(stones.pop(point), search.board.cell(*point))
        elif len(stones) < 0.3 * search.board.size**2:
            stones[point] = rng.randrange(2)
            search.place(stones[point], search.board.cell(*point))


def opinion(search, colour):
    cells = [search.board.cell(x, y) for x in range(5) for y in range(5)]
    return search.network.score(colour), search.network.logits(colour, cells)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [5, 9, 15, 22])
def test_it_computes_what_its_twin_does(rule, size):
    rng, stones, search = Random(size), {}, arranged({}, size, rule)
    for turn in range(2):
        wander(search, stones, rng, 3 * size)
        score, logits = twin.judge(stones, size, rule, turn)
        assert search.network.score(turn) == score
        cells = [search.board.cell(*point) for point in logits]
        assert search.network.logits(turn, cells) == list(logits.values())


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [5, 15, 22])
def test_updates_on_the_fastest_path_equal_a_fresh_start_on_every_one(rule, size):
    rng, stones, search = Random(size), {}, arranged({}, size, rule)
    for steps in [1, 2, 3, 10, 4000] * 3:
        wander(search, stones, rng, steps)
        for path in PATHS:
            fresh = arranged(stones, size, rule)
            fresh.network.path = path
            assert [opinion(search, side) for side in (0, 1)] == [
                opinion(fresh, side) for side in (0, 1)
            ]


def test_a_stone_that_changes_colour_is_noticed():
    search = arranged({(2, 2): 0})
    search.network.score(0)
    search.remove(0, search.board.cell(2, 2))
    search.place(1, search.board.cell(2, 2))
    assert opinion(search, 0) == opinion(arranged({(2, 2): 1}), 0)


def test_mirrors_and_empty_space_change_no_score():
    stones = {(4, 4): 0, (5, 5): 1, (5, 4): 0, (3, 6): 1, (6, 2): 0}
    score = arranged(stones).network.score(1)
    assert arranged({(14 - y, x): c for (x, y), c in stones.items()}).network.score(1) == score
    assert arranged(stones, size=22).network.score(1) == score


def test_the_shipped_weights_know_that_two_open_twos_are_worth_having():
    search = arranged({(7, 7): 0, (8, 7): 0, (7, 8): 0, (0, 0): 1, (14, 0): 1, (0, 14): 1})
    assert search.network.score(0) > 300 > -300 > search.network.score(1)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a file of weights"),
        (b"kletka gomoku network 3\n", "not a file of weights"),
        (weights.SHIPPED.read_bytes()[:-9], "damaged"),
    ],
    ids=["empty", "later", "cut"],
)
def test_a_bad_file_of_weights_is_named(tmp_path, content, complaint):
    (tmp_path / "mine.bin").write_bytes(content)
    with pytest.raises(InputError, match=f"mine.bin is {complaint}"):
        weights.read(tmp_path / "mine.bin")


@pytest.mark.parametrize("extra", [-2, 2, 30_000_000])
def test_weights_of_another_size_are_refused(tmp_path, extra):
    weights.write(tmp_path / "mine.bin", bytes(WEIGHTS_BYTES + extra))
    with pytest.raises(InputError, match="another size"):
        weights.read(tmp_path / "mine.bin")


@pytest.mark.parametrize(("moves", "score", "favourite"), RELEASED_OPINIONS)
def test_a_network_of_the_first_release_thinks_as_it_did(moves, score, favourite):
    position = Position.parse(moves)
    search = Search(15, "freestyle", weights.read(RELEASED), Table(1024))
    for ply, move in enumerate(position.moves):
        search.place(ply % 2, search.board.cell(*move))
    (cell, found), *_ = search.begin(position.turn)
    assert (search.board.coordinates(cell), found) == (favourite, pytest.approx(score, abs=12))
