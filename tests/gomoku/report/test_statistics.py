import random
from collections import Counter

import pytest

from kletka.games.gomoku.match.transcript import Transcript
from kletka.games.gomoku.report.statistics import oversights
from kletka.games.gomoku.rules import Rule, Rules
from kletka.gomoku import Position


def five_cells(moves, rule, *, after_pass=False):
    position = Position([*moves, *[None] * after_pass], rule=rule, size=7)
    mover, found = position.turn, []
    for cell in position.legal_moves():
        position.push(cell)
        found += [cell] * (position.winner() is mover)
        position.pop()
    return found


def twin(moves, rule, is_won):
    missed = {
        ply % 2: ply for ply in range(8, len(moves) - is_won) if five_cells(moves[:ply], rule)
    }
    found = {("missedFives", ply) for ply in missed.values()}
    threats = five_cells(moves[:-2], rule, after_pass=True) if is_won else []
    if len(threats) == 1 and threats[0] in Position(moves[:-2], rule=rule, size=7).legal_moves():
        found.add(("unblockedFours", len(moves) - 2))
    return found


@pytest.mark.parametrize("rule", list(Rule))
def test_oversights_are_those_found_by_trying_every_cell(rule):
    rng, kinds = random.Random(3), Counter()
    for _ in range(15):
        game = Position(rule=rule, size=7)
        while legal := game.legal_moves():
            game.push(rng.choice(legal))
        is_won = game.winner() is not None
        found = set(oversights(Transcript(Rules(rule, 7), 0, game.moves), is_won))
        assert found == twin(game.moves, rule, is_won), game
        kinds.update(kind for kind, _ in found)
    assert set(kinds) == {"missedFives", "unblockedFours"}
