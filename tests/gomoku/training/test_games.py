"""Self-play, under a teacher who knows nothing. It needs no PyTorch."""

from random import Random

import numpy as np
import pytest

from kletka.games.gomoku.rules import Rule
from kletka.games.gomoku.training.games import Game, Games
from kletka.gomoku import Cell, Loss, Position, Win, solve
from tests.gomoku.positions import RULES


def samples(rule, size=9, budget=100, steps=4000):
    planes, opinions = np.zeros((8, 225, 5), np.uint8), np.zeros((8, 228), np.float32)
    opinions[:, 225:] = 1 / 3
    games = Games([Game(size, rule, Random(i).getrandbits(64)) for i in range(8)], planes, opinions)
    for _ in range(steps):
        games.advance(budget, 0)
    planes, targets = games.take_samples()
    flags = np.frombuffer(planes, np.uint8).reshape(-1, 225, 5)[:, :, 4]
    return list(zip(flags, np.frombuffer(targets, np.float32).reshape(-1, 228), strict=True))


def cells(mask):
    return [Cell(int(index % 15), int(index // 15)) for index in np.flatnonzero(mask)]


def position_of(flags, rule, size=9):
    black, white = cells(flags & 3 == 0), cells(flags & 3 == 1)
    moves = [(white if ply % 2 else black)[ply // 2] for ply in range(len(black) + len(white))]
    return Position(moves, rule=rule, size=size)


@pytest.mark.parametrize("rule", RULES)
def test_a_sample_is_a_quiet_position_with_legal_moves_and_sums_of_one(rule):
    found = samples(rule, budget=4, steps=200)
    assert len(found) > 100
    for flags, target in found[::3]:
        position = position_of(flags, rule)
        assert set(flags >> 4) == {position.turn + 2 * list(Rule).index(rule)}
        assert set(cells(target[:225])) <= set(cells(flags & 4)) <= set(position.legal_moves())
        assert sorted(cells(flags & 8)) == position.forbidden_cells()
        assert (target[:225].sum(), target[225:].sum()) == pytest.approx((1, 1), abs=1e-4)
        assert not isinstance(solve(position, plies=3), Win | Loss)


def test_the_search_finds_wins_and_credits_them_to_the_mover():
    won = [(flags, target) for flags, target in samples("freestyle") if target[225] > 0.999]
    replies = []
    for flags, target in won[:20]:
        position = position_of(flags, "freestyle")
        position.push(*cells(target[:225] == target[:225].max())[:1])
        replies.append(type(solve(position, plies=10)))
    assert Win not in replies
    assert replies.count(Loss) >= len(replies) / 2 > 4  # the other wins are longer
