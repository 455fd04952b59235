import random

import pytest

from kletka.games.gomoku.play.walk import walk
from kletka.gomoku import Position, solve
from tests.gomoku.positions import DEEP, EARLY, RULES, best_first, compact_proof


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("moves", [DEEP, "h8a1i8a15j8o1g8", "a15h8o15i8a13h9o13i9o1"])
def test_every_defence_loses_within_the_moves_that_it_was_promised(rule, moves):
    proof = solve(Position(moves, rule=rule), time=60, shorten=False, proof=True).proof
    rng = random.Random(1)
    for _ in range(12):
        defences, reached, promised = [], walk(proof, []), proof.plies
        while reached.toughest:
            anywhere = rng.choice(reached.position.legal_moves())
            defences.append(rng.choice([reached.toughest, anywhere, *list(reached.defences)[:1]]))
            needed = reached.defences.get(defences[-1], reached.otherwise)
            assert needed < promised
            reached, promised = walk(proof, defences), needed
        assert reached.position.winner() is proof.winner
        assert len(reached.position.moves) - len(proof.position.moves) <= proof.plies


def test_a_proof_of_version_2_is_walked_too():
    proof = compact_proof(best_first(Position(EARLY)))
    defences, reached = [], walk(proof, [])
    while not reached.position.is_over():
        defences.append([*reached.defences, *reached.position.legal_moves()][0])
        promised = reached.within
        played = len(reached.position.moves) - len(proof.position.moves)
        assert played + 2 * promised == proof.plies
        reached = walk(proof, defences)
    assert reached.position.winner() is proof.winner
