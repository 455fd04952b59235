import time
from random import Random

import pytest

from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.candidates import candidates
from kletka.games.gomoku.engine.levels import LEVELS, STRONGEST
from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.player import Player, Question
from kletka.games.gomoku.engine.scores import plies_to_five
from kletka.games.gomoku.engine.search import Search
from kletka.games.gomoku.engine.table import Table
from kletka.gomoku import Cell, Colour, Loss, Position, Win, solve
from tests.gomoku.positions import DEEP, RULES, drawn, scattered

WEIGHTS = weights.read()


def stones_of(position):
    return {tuple(move): i % 2 for i, move in enumerate(position.moves) if move}


def player_for(position, level=STRONGEST, seed=None):
    return Player(position.size, position.rule.value, WEIGHTS, LEVELS[level], seed)


def choose(position, player=None, **limits):
    player = player or player_for(position)
    limits = Limits(**{"max_node": 3000, **limits})
    return player.choose(Question(stones_of(position), position.turn, limits, time.monotonic()))


def after(position, *moves):
    position = position.copy()
    for move in moves:
        position.push(move)
    return position


def fives(position):
    """Where the side to move wins at once."""
    rules, own = position._rules, position._stones[position.turn]
    points = [position._point(cell) for cell in position.legal_moves()]
    return sum(rules.makes_five(position.turn, own, point) for point in points)


def has_double_four(position):
    return any(fives(after(position, cell, None)) > 1 for cell in position.legal_moves())


@pytest.mark.parametrize("rule", ["freestyle", "standard"])
def test_against_a_threat_the_candidates_are_the_defences_and_the_fours(rule):
    rng, checked = Random(rule), 0
    while checked < 4:
        position = scattered(rng, rule, 7, black=0.25, white=0.2)
        passed = after(position, None)
        if fives(position) or fives(passed) or not has_double_four(passed):
            continue
        search = Search(7, rule, WEIGHTS, Table(1024))
        for point, colour in stones_of(position).items():
            search.place(colour, search.board.cell(*point))
        listed = {search.board.coordinates(c) for c in candidates(search.board, position.turn)}
        assert listed == {
            cell
            for cell in position.legal_moves()
            if fives(after(position, cell, None)) or not has_double_four(after(position, cell))
        }
        checked += 1


@pytest.mark.parametrize("rule", RULES)
def test_every_verdict_is_one_that_the_solver_proves(rule):
    rng, verdicts = Random(rule), []
    for _ in range(120):
        position = scattered(rng, rule, 9, black=0.14, white=0.14)
        choice = choose(position)
        plies = plies_to_five(choice.score)
        if plies and 3 <= plies <= 9:
            verdicts.append(choice.score > 0)
            assert isinstance(solve(position, plies=plies), Win if choice.score > 0 else Loss)
            if choice.score > 0:
                assert isinstance(solve(after(position, Cell(*choice.point)), plies=plies), Loss)
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [5, 6, 15, 22])
def test_its_move_is_legal_however_crowded_the_board(rule, size):
    rng = Random(size)
    for share in [0, 0.02, 0.1, 0.2, 0.3, 0.4, 0.47]:
        position = scattered(rng, rule, size, black=share, white=share * rng.random())
        if legal := position.legal_moves():
            assert Cell(*choose(position).point) in legal


@pytest.mark.parametrize("threads", [1, 3])
def test_it_plays_a_win_by_threes_to_the_end(threads):
    position = Position.parse(DEEP)
    players = [player_for(position), player_for(position)]
    assert plies_to_five(choose(position, max_node=200_000, thread_num=threads).score)
    while not position.is_over():
        choice = choose(position, players[position.turn], max_node=50_000, thread_num=threads)
        position.push(Cell(*choice.point))
    assert position.winner() is Colour.BLACK


def test_six_in_a_row_wins_only_in_freestyle():
    rows = "O X X X * X X O / . . . . . . . . / O O . . . O . . / . . . . . . . O"
    for rule in RULES:
        position, six = drawn(rows, rule=rule)
        assert (choose(position).point == six) == (rule == "freestyle")


def test_white_wins_by_a_four_that_black_may_not_block():
    rows = """
        . . . . . . .
        . . . . . X .
        . . . . . X .
        X O O O * . X X
        . . . . . . X .
        . . . . . . . X
    """.replace("* . X X", "* . . .")
    position, four = drawn(rows, rule="renju", turn="white")
    choice = choose(position)
    assert (choice.point, plies_to_five(choice.score)) == (four, 3)


def test_depth_and_nodes_are_obeyed_and_the_result_repeats():
    position = Position.parse("e9c10b12e8b8f12f10")
    assert choose(position, max_depth=4, max_node=0).depth == 4
    assert 5000 <= choose(position, max_node=5000).nodes < 5020
    assert choose(position, max_node=5000) == choose(position, max_node=5000)


def test_a_search_whose_time_is_up_still_has_a_move():
    position = Position.parse("e9c10b12e8b8f12f10")
    limits = Limits(timeout_turn=1000, thread_num=2)
    question = Question(stones_of(position), 1, limits, time.monotonic() - 1)
    choice = player_for(position).choose(question)
    assert choice.depth == 0
    assert Cell(*choice.point) in position.legal_moves()


@pytest.mark.parametrize("level", sorted(LEVELS)[1:])
def test_each_level_beats_the_one_below(level):
    lead = 0
    for game, opening in enumerate(["d10d14e11d11e15", "g9d13a10f14", "c4i5h4f3i7h2j4"] * 8):
        position, better = Position.parse(opening), game % 2
        players = [player_for(position, level - (side != better), game) for side in (0, 1)]
        while not position.is_over() and len(position.moves) < 70:
            position.push(Cell(*choose(position, players[position.turn], max_node=4000).point))
        lead += (position.winner() == better) - (position.winner() == 1 - better)
    assert lead > 4
