"""Version 2 of a proof: its checker, its file and the walk through it."""

import lzma
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from kletka.errors import InputError
from kletka.games.gomoku import checker, proof_file
from kletka.games.gomoku.proof import BY_FOURS, TURNED, Step
from kletka.games.gomoku.proof_file import read_proof, write_proof
from kletka.games.gomoku.proof_walk import ProofWalk, move_after
from kletka.games.gomoku.symmetry import image, inverse
from kletka.gomoku import Cell, Colour, Position, Proof, ProofError, verify
from tests.gomoku.positions import EARLY, best_first, compact_proof, drawn

VERSION_2 = """\
kletka gomoku proof 2
rule freestyle
size 15
position h8a1i8a15h9o1
winner black
plies 11
g8 f8=+1 j8=+1 *=fours
h10 h7=+2 *=fours
h10 *=fours
g10 *=fours
"""
# Black has two open threes after h8.
SMALL = """\
kletka gomoku proof 2
rule freestyle
size 15
position f8a1g8a15h9o1h10o15
winner black
plies 5
h8 *=fours
"""
# Black wins by threes, and white has fours to delay that.
SMALL_BOARDS = [
    "..XOOOO/.XX.O../..X..XX/O....../X.X..../OOX..../.O.XO.X/white to move",
    "..O.XOX/.X.O.../...O.X./.X.O.../XX.X.../OO.X..X/O..O.OX/black to move",
    ".OOO..O/.O..O../..X.OX./XX....X/X....O./OO.XXX./...X..X/black to move",
    "..X..XO/....X../...X.X./O..O..O/XX.X.XO/..XOO../OO...OX/white to move",
    "..X.X.O/..XO.O./OX.X.X./X....../.XO.O../XOO...O/.X...OX/black to move",
    "..OXXXO./.O.XXO.O/XO.X..OO/X.XO.O../X.X.X.XX/OO....OO/.XOX.X../.X.XO.O./white to move",
    "X.O...O/...XX.O/....O../X....O./O..XX.X/X..O.X./OOO..XX/black to move",
    "..O.X.O/.O..X../..O..XX/...X..O/.X.X..X/...O..X/.OOXOOX/black to move",
    "OOX.X../OO..XO./......./O.XO.XX/...X.../.XX.O../OX..O.X/black to move",
    "....X../.X.X.OO/X.OXO.X/...X..O/.X...../....XOO/.OXOOX./white to move",
    "OOX.XXX/XXO.O.X/..XX.../......./O..OXX./.OOO.../....O../white to move",
    "X..O..X/.OOX..O/OO.XX.X/XX..XO./......./.....O./..XO.OX/black to move",
]


@pytest.fixture(scope="module")
def proof():
    return Proof.parse(str(compact_proof(best_first(Position(EARLY)))))


@pytest.fixture(scope="module")
def mirrored_search():
    """White is to move in a position that is its own mirror image, so the proof turns the board."""
    return best_first(Position("h8h1h9"), Colour.BLACK)


@pytest.fixture(scope="module")
def mirrored(mirrored_search):
    return compact_proof(mirrored_search)


@pytest.fixture(scope="module")
def mirrored_in_version_1(mirrored_search):
    found = mirrored_search.found
    proof = mirrored_search.proof(found._replace(size=0))
    assert proof.version == 1
    return proof


def holds(proof):
    try:
        verify(proof)
    except ProofError:
        return False
    return True


def with_step(proof, number, **changes):
    steps = proof.steps if isinstance(proof.steps, dict) else dict(proof.steps)
    return replace(proof, steps={**steps, number: steps[number]._replace(**changes)})


def holds_against_every_defence(proof, used):
    """The checker's slow twin: the manual's rules, with no zones and no passes."""
    size = proof.position.size
    board = frozenset(Cell(x, y) for x in range(size) for y in range(size))
    lines = [
        frozenset(Cell(x + i * dx, y + i * dy) for i in range(5))
        for x, y in board
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
    ]
    lines = [line for line in lines if line <= board]
    steps = {**proof.steps, BY_FOURS: Step(None, {}, BY_FOURS)}

    @cache
    def lacking(stones):
        return {cell for line in lines if len(line - stones) == 1 for cell in line - stones}

    @cache
    def wins(target, current, own, others, plies):
        if plies < 1 or lacking(own) - others:
            return plies >= 1
        if target is None:
            return False
        symmetry, number = divmod(target, TURNED)
        if symmetry:
            used["symmetry"] += 1
            turned = (frozenset(image(c, symmetry, size) for c in side) for side in (own, others))
            return wins(number, None, *turned, plies)
        moves, threats = [steps[number].move], lacking(others) - own
        if threats and moves[0] not in threats:
            used["block"] += 1
            moves, number = [min(threats)], current
        elif number == BY_FOURS:
            used["fours"] += 1
            moves = [c for c in board - own - others if lacking(own | {c}) - others]
        return number is not None and any(
            move in board - own - others and survives(number, own | {move}, others, plies - 1)
            for move in moves
        )

    def survives(number, own, others, plies):
        _, answers, otherwise = steps[number]
        empty = board - own - others
        return (
            bool(empty)
            and not lacking(others) - own
            and all(
                wins(answers.get(cell, otherwise), number, own, others | {cell}, plies - 1)
                for cell in empty
            )
        )

    own, others = (
        frozenset(filter(None, proof.position.moves[colour::2]))
        for colour in (proof.winner, proof.winner.other)
    )
    if steps[1].move is None:
        return survives(1, own, others, proof.plies)
    return wins(1, None, own, others, proof.plies)


def turned_at_random(proof, rng):
    """The same strategy, with each step written for a board that is turned in its own way."""
    size = proof.position.size
    turns = {number: rng.choice([0, rng.randrange(8)]) for number in proof.steps} | {1: 0}

    def target(number, to):
        if to == BY_FOURS or to >= TURNED:
            return to
        probe = image(Cell(1, 0), turns[number], size)
        wanted = image(Cell(1, 0), turns[to], size)
        return to + TURNED * next(s for s in range(8) if image(probe, s, size) == wanted)

    steps = {
        number: Step(
            move and image(move, turns[number], size),
            {image(cell, turns[number], size): target(number, to) for cell, to in answers.items()},
            target(number, otherwise),
        )
        for number, (move, answers, otherwise) in proof.steps.items()
    }
    return replace(proof, steps=steps)


def spoiled(proof, rng):
    """With up to two more stones of the loser's, or one change to a step."""
    number = rng.choice(list(proof.steps))
    answers, empty = proof.steps[number].answers, proof.position.legal_moves()
    kind = rng.randrange(6)
    if kind == 0 and answers:
        gone = rng.choice(list(answers))
        return with_step(proof, number, answers={c: to for c, to in answers.items() if c != gone})
    if kind == 1 and proof.steps[number].move:
        return with_step(proof, number, move=rng.choice(empty))
    if kind == 2:
        return with_step(proof, number, otherwise=rng.choice([BY_FOURS, *proof.steps]))
    position = proof.position.copy()
    for cell in rng.sample(empty, rng.choice([1, 1, 2])):
        for move in (None, cell) if position.turn is proof.winner else (cell, None):
            if position.winner() is None:
                position.push(move)
    return replace(proof, position=position, plies=proof.plies + rng.choice([0, 8]))


def test_what_the_checker_accepts_holds_against_every_defence():
    rng, used, verdicts = random.Random(1), Counter(), Counter()
    for rows in SMALL_BOARDS:
        position = Position.parse(rows.replace("/", "\n"))
        true = compact_proof(best_first(position, Colour.BLACK, megabytes=4))
        assert holds(true), position
        turned = turned_at_random(true, rng)
        for claim in [turned, *(spoiled(each, rng) for each in [true, turned] * 12)]:
            verdicts[verdict := holds(claim)] += 1
            assert not verdict or holds_against_every_defence(claim, used), str(claim)
    assert min(verdicts[True], verdicts[False]) > 50
    assert min(used["symmetry"], used["block"], used["fours"]) > 0


def test_removing_a_defence_is_noticed(proof):
    defences = [(number, cell) for number, step in proof.steps.items() for cell in step.answers]
    assert len(defences) > 300
    proof = replace(proof, steps=dict(proof.steps))
    accepted = 0
    for number, cell in random.Random(1).sample(defences, 60):
        answers = {other: to for other, to in proof.steps[number].answers.items() if other != cell}
        accepted += holds(with_step(proof, number, answers=answers))
    # A step that was made for another position may list a defence that `*` answers here too.
    assert accepted <= 3


def test_changing_a_move_is_noticed(proof):
    proof = replace(proof, steps=dict(proof.steps))
    for number in random.Random(2).sample(list(proof.steps), 60):
        assert not holds(with_step(proof, number, move=Cell(14, 14)))


def test_a_wrong_claim_is_noticed(proof):
    verify(proof)
    assert not holds(replace(proof, plies=9))
    assert not holds(replace(proof, winner=Colour.WHITE))
    assert not holds(replace(proof, position=Position(EARLY, rule="standard")))
    assert not holds(replace(proof, steps={}))
    for otherwise in (None, 1, len(proof.steps) + 1, -1, 9 * TURNED):
        assert not holds(with_step(proof, 1, otherwise=otherwise))
    assert not holds(with_step(proof, 1, move=Cell(15, 0)))
    assert not holds(with_step(proof, 1, answers={Cell(0, 15): 2}))


def test_a_four_is_blocked_without_a_step_but_not_two():
    rows = """
        . . X X * . .
        . . . . X . .
        . . . . X . .
        . . . . . . .
        . . . . . . .
    """
    for white, is_won in [("X O O O . . .", True), (". O O O . . .", False)]:
        position, fork = drawn(rows + white)
        steps = {1: Step(fork, {}, BY_FOURS)}
        assert holds(Proof(position, Colour.BLACK, 7, steps, 2)) is is_won
        assert not holds(Proof(position, Colour.BLACK, 5, steps, 2))


def test_a_wrong_symmetry_is_noticed(mirrored):
    verify(mirrored)
    answers = mirrored.steps[1].answers
    symmetry, number = divmod(answers[Cell(8, 7)], TURNED)
    assert symmetry == 1
    assert not holds(with_step(mirrored, 1, answers={**answers, Cell(8, 7): 2 * TURNED + number}))


def test_each_symmetry_has_its_inverse():
    images = {image(Cell(1, 0), symmetry, 15): symmetry for symmetry in range(8)}
    assert len(images) == 8
    assert {image(cell, inverse(symmetry), 15) for cell, symmetry in images.items()} == {Cell(1, 0)}


def test_checking_stops_at_its_limit(mirrored, monkeypatch):
    monkeypatch.setattr(checker, "MOST_COMPACT_POSITIONS", 10)
    with pytest.raises(InputError, match="limit of 10 positions"):
        verify(mirrored)


@pytest.mark.parametrize("name", ["proof", "mirrored", "mirrored_in_version_1"])
def test_a_walk_beats_every_defence_within_the_plies(name, request):
    proof, rng = request.getfixturevalue(name), random.Random(3)
    for _ in range(20):
        walk = ProofWalk(proof)
        while not walk.position.is_over():
            near = [
                cell
                for cell in walk.position.legal_moves()
                if any(max(abs(cell.x - x), abs(cell.y - y)) < 3 for x, y in walk.position.moves)
            ]
            walk.defend(rng.choice(rng.choice([near, *[walk.defences() or near] * 4])))
        moves = walk.position.moves
        assert walk.position.winner() is proof.winner
        assert len(moves) - len(proof.position.moves) <= proof.plies
    assert move_after(proof, moves[:-1]) == moves[-1]


def test_a_game_that_left_the_proof_gets_no_move(proof):
    start, first = list(proof.position.moves), proof.steps[1].move
    assert move_after(proof, start) == first
    assert move_after(proof, [*start, first, Cell(0, 0)]) is not None
    for moves in ([], start[:-1], [*start, first], [*start, Cell(0, 1), Cell(0, 0)]):
        assert move_after(proof, moves) is None


def test_the_text_is_read_as_written(proof):
    small = Proof.parse(SMALL)
    verify(small)
    assert str(small) == SMALL
    assert Proof.parse(SMALL.upper().replace("\n", "\r\n\r\n# a note\r\n")) == small
    assert Proof.parse(VERSION_2).steps[2] == (Cell(7, 9), {Cell(7, 6): 4}, BY_FOURS)
    assert Proof.parse(str(replace(proof, steps=dict(proof.steps)))) == proof


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("f8=+1", "f8+1", "step 1: expected an answer"),
        ("f8=+1", "f8=+1/8", "step 1: expected an answer"),
        ("j8=", "f8=", "step 1: a defence is answered twice"),
        ("g10 *", "gg *", "step 4: expected a cell"),
    ],
)
def test_a_broken_step_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        verify(Proof.parse(VERSION_2.replace(old, new)))


def test_a_file_may_be_compressed(proof, tmp_path, monkeypatch):
    path = tmp_path / "win.proof.xz"
    write_proof(proof, path)
    packed = path.read_bytes()
    assert lzma.decompress(packed).decode() == str(proof)
    assert read_proof(str(path)) == proof
    monkeypatch.setattr(proof_file, "SIZE_LIMIT", len(packed))
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read_proof(str(path))
    monkeypatch.undo()
    for broken in (packed[:-40], packed[:99] + b"?" + packed[100:]):
        path.write_bytes(broken)
        with pytest.raises(InputError, match=r"win.proof.xz: the xz file"):
            read_proof(str(path))
