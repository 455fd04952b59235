from random import Random

import pytest

from kletka.errors import InputError
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.search import Search
from kletka.games.gomoku.engine.table import Table
from tests.gomoku.engine import twin
from tests.gomoku.positions import RULES

WEIGHTS = weights.read()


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


@pytest.mark.parametrize("size", [5, 9, 15, 22])
def test_it_computes_what_its_twin_does(size):
    rng, stones, search = Random(size), {}, arranged({}, size)
    for turn in range(8):
        wander(search, stones, rng, 4)
        odds, logits = twin.judge(twin.unpack(WEIGHTS), stones, size, turn % 2)
        assert search.network.score(turn % 2) == pytest.approx(min(200 * odds, 4000), abs=1.1)
        cells = [search.board.cell(*point) for point in logits]
        expected = pytest.approx([64 * logit for logit in logits.values()], abs=12)
        assert search.network.logits(turn % 2, cells) == expected


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [5, 15, 22])
def test_updates_on_the_fast_path_equal_a_fresh_start_on_the_portable_one(rule, size):
    rng, stones, search = Random(size), {}, arranged({}, size, rule)
    for steps in [1, 2, 3, 10, 4000] * 4:
        wander(search, stones, rng, steps)
        fresh = arranged(stones, size, rule)
        fresh.network.avx2 = False
        assert [opinion(search, side) for side in (0, 1)] == [
            opinion(fresh, side) for side in (0, 1)
        ]


def test_a_stone_that_changes_colour_is_noticed():
    search = arranged({(2, 2): 0})
    search.network.score(0)
    search.remove(0, search.board.cell(2, 2))
    search.place(1, search.board.cell(2, 2))
    assert opinion(search, 0) == opinion(arranged({(2, 2): 1}), 0)


def test_mirrors_colours_and_empty_space_change_no_score():
    stones = {(4, 4): 0, (5, 5): 1, (5, 4): 0, (3, 6): 1, (6, 2): 0}
    score = arranged(stones).network.score(1)
    assert arranged({(14 - y, x): c for (x, y), c in stones.items()}).network.score(1) == score
    assert arranged({point: 1 - c for point, c in stones.items()}).network.score(0) == score
    assert arranged(stones, size=22).network.score(1) == score


def test_the_shipped_weights_know_that_two_open_twos_are_worth_having():
    search = arranged({(7, 7): 0, (8, 7): 0, (7, 8): 0, (0, 0): 1, (14, 0): 1, (0, 14): 1})
    assert search.network.score(0) > 300 > -300 > search.network.score(1)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a file of weights"),
        (b"kletka gomoku network 2\n", "not a file of weights"),
        (weights.SHIPPED.read_bytes()[:-9], "damaged"),
    ],
    ids=["empty", "later", "cut"],
)
def test_a_bad_file_of_weights_is_named(tmp_path, content, complaint):
    (tmp_path / "mine.bin").write_bytes(content)
    with pytest.raises(InputError, match=f"mine.bin is {complaint}"):
        weights.read(tmp_path / "mine.bin")


def test_weights_of_another_size_are_refused(tmp_path):
    weights.write(tmp_path / "mine.bin", WEIGHTS[4:])
    with pytest.raises(InputError, match="another size"):
        weights.read(tmp_path / "mine.bin")
