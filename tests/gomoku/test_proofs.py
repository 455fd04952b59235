import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from kletka.errors import InputError
from kletka.games.gomoku import checker
from kletka.games.gomoku.rules import Rules, cell_of, point_of, points_in
from kletka.gomoku import Cell, Loss, Position, Proof, ProofError, Win, solve, verify
from tests.gomoku.positions import DEEP, RULES, drawn, scattered

VERSION_1 = """\
kletka gomoku proof 1
rule freestyle
size 15
position h8a1i8a15j8o1
winner black
plies 3
1: g8 f8=3 *=2
2: f8
3: k8
"""


@pytest.fixture(scope="module")
def proof():
    return solve(Position(DEEP), plies=13, proof=True).proof


def with_step(proof, number, **changes):
    return replace(proof, steps={**proof.steps, number: proof.steps[number]._replace(**changes)})


def holds(proof):
    try:
        verify(proof)
    except ProofError:
        return False
    return True


def holds_against_every_defence(proof):
    """The checker's slow twin: no zones, and no passes but black's forced one."""
    rules, winner = Rules(proof.position.rule, proof.position.size), proof.winner

    def step_wins(number, own, others, plies):
        move, answers, otherwise = proof.steps[number]
        if move is not None:
            point = point_of(move)
            if plies < 1 or (own | others) >> point & 1 or rules.foul(winner, own, others, point):
                return False
            if rules.makes_five(winner, own, point):
                return True
            own, plies = own | 1 << point, plies - 1
        empty = points_in(rules.board & ~(own | others))
        defences = [p for p in empty if not rules.foul(winner.other, others, own, p)]
        if not defences:
            return otherwise is not None and step_wins(otherwise, own, others, plies - 1)
        return all(
            not rules.makes_five(winner.other, others, point)
            and (after := answers.get(cell_of(point), otherwise))
            and step_wins(after, own, others | 1 << point, plies - 1)
            for point in defences
        )

    own, others = (
        sum(1 << point_of(move) for move in proof.position.moves[colour::2] if move)
        for colour in (winner, winner.other)
    )
    return step_wins(1, own, others, proof.plies)


def test_a_version_1_file_opens_and_holds():
    proof = Proof.parse(VERSION_1)
    verify(proof)
    assert str(proof) == VERSION_1
    assert Proof.parse(VERSION_1.upper().replace("\n", "\r\n\r\n")) == proof


def test_removing_any_defence_is_noticed(proof):
    defences = [(number, cell) for number, step in proof.steps.items() for cell in step.answers]
    assert len(defences) > 30
    for number, cell in random.Random(1).sample(defences, 30):
        answers = {other: to for other, to in proof.steps[number].answers.items() if other != cell}
        with pytest.raises(ProofError, match=f"step {number} has no answer to {cell}"):
            verify(with_step(proof, number, answers=answers))


def test_changing_any_move_is_noticed(proof):
    for number in random.Random(2).sample(list(proof.steps), 25):
        assert not holds(with_step(proof, number, move=Cell(14, 14)))


def test_a_wrong_claim_is_noticed(proof):
    verify(proof)
    assert not holds(replace(proof, plies=proof.plies - 2))
    assert not holds(replace(proof, winner=proof.winner.other))
    assert not holds(replace(proof, steps={}))
    assert not holds(with_step(proof, 1, otherwise=None))
    assert not holds(with_step(proof, 1, otherwise=1))


def test_a_counter_four_that_the_proof_ignores_is_noticed():
    rows = """
        . . X X . .
        . . . . X .
        . . . . X .
        . . . . . .
    """
    proof = solve(drawn(rows)[0], plies=5, proof=True).proof
    with pytest.raises(ProofError, match="has no answer"):
        verify(replace(proof, position=drawn(f"{rows} . . .\n X O O O")[0]))


@pytest.mark.parametrize("rule", RULES)
def test_what_the_checker_accepts_holds_against_every_defence(rule):
    """Spoils true proofs with one more defending stone."""
    rng = random.Random(4)
    verdicts = []
    while len(verdicts) < 60:
        position = scattered(rng, rule, 7, black=0.3, white=0.27)
        result = solve(position, plies=6, proof=True)
        if not isinstance(result, Win | Loss) or result.plies < 4:
            continue
        assert holds_against_every_defence(result.proof), position
        for cell in rng.sample(position.legal_moves(), 6):
            changed = position.copy()
            for move in (None, cell) if isinstance(result, Win) else (cell, None):
                changed.push(move)
                if changed.winner() is not None:
                    break
            spoiled = replace(result.proof, position=changed)
            verdicts.append(holds(spoiled))
            assert not verdicts[-1] or holds_against_every_defence(spoiled), changed
    assert set(verdicts) == {True, False}


def test_the_checkers_import_nothing_of_the_solver():
    files = Path(checker.__file__).parent.glob("*checker.p[xy]*")
    names = re.findall(r"kletka\.games\.gomoku\.(\w+)", "".join(map(Path.read_text, files)))
    assert {name for name in names if "checker" not in name} == {"proof", "rules", "symmetry"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("proof 1", "proof 3", "line 1: .* later version"),
        ("kletka", "rapfi", "line 1: not a proof"),
        ("size 15", "size 99", "line 3: expected `size`"),
        ("a15", "a1", "line 4: move 4: a1 is already taken"),
        ("f8=3", "f8-3", "line 7: expected a step"),
        ("f8=3", "f8=3 f8=2", "line 7: a defence is answered twice"),
        ("3: k8", "2: k8", "line 9: there is already a step 2"),
    ],
)
def test_a_broken_file_names_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        Proof.parse(VERSION_1.replace(old, new))


def test_checking_stops_at_its_limit(proof, monkeypatch):
    monkeypatch.setattr(checker, "MOST_POSITIONS", 10)
    with pytest.raises(InputError, match="limit of 10 positions"):
        verify(proof)
