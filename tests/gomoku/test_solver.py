import random
from functools import cache
from itertools import islice

import pytest

from kletka.errors import InputError
from kletka.games.gomoku.rules import Rules, point_of, points_in
from kletka.games.gomoku.solver.choices import Mode
from kletka.games.gomoku.solver.depth_first import DepthFirst, board_of
from kletka.games.gomoku.solver.export import Exporter
from kletka.games.gomoku.solver.search import Search
from kletka.gomoku import Colour, Loss, Neither, Position, Proof, Unknown, Win, solve, verify
from tests.gomoku.positions import DEEP, RULES, drawn, scattered


def brute_force(position, plies):
    """The least plies of a forced five: odd for the side to move, even for the other; or None."""
    rules = Rules(position.rule, position.size)

    @cache
    def legal(colour, own, others):
        empty = points_in(rules.board & ~(own | others))
        return [point for point in empty if not rules.foul(colour, own, others, point)]

    makes_five = cache(rules.makes_five)

    @cache
    def wins(colour, own, others, plies):
        empty = points_in(rules.board & ~(own | others))  # a five outranks a foul
        if any(makes_five(colour, own, point) for point in empty):
            return True
        moves = legal(colour, own, others) if plies > 1 else []
        return any(loses(colour.other, others, own | 1 << point, plies - 1) for point in moves)

    @cache
    def loses(colour, own, others, plies):
        if wins(colour, own, others, 1):
            return False
        afters = [own | 1 << point for point in legal(colour, own, others)] or [own]
        return all(wins(colour.other, others, after, plies - 1) for after in afters)

    turn = position.turn
    own, others = (
        sum(1 << point_of(move) for move in position.moves[colour::2] if move)
        for colour in (turn, turn.other)
    )
    found = (n for n in range(1, plies + 1) if (wins if n % 2 else loses)(turn, own, others, n))
    return next(found, None)


def assert_sound(position, result):
    winner = position.turn if isinstance(result, Win) else position.turn.other
    verify(Proof.parse(str(result.proof)))
    assert (result.proof.winner, result.proof.plies) == (winner, result.plies)
    assert len(result.line) == result.plies
    game = position.copy()
    for move in result.line:
        assert move in (game.legal_moves() or [None])
        game.push(move)
    assert game.winner() is winner


def quiet_positions(rule, seed, count, size, fill):
    rng = random.Random(seed)
    while count:
        position = scattered(
            rng, rule, size, black=fill + rng.uniform(-0.1, 0.1), white=fill - 0.05
        )
        if isinstance(solve(position, plies=3), Neither):
            count -= 1
            yield position


def sharp_positions(rng, rule):
    """Small boards where, under some rule and with either side to move, a win takes 5 plies."""
    while True:
        fill = rng.uniform(0.25, 0.36)
        found = scattered(rng, rng.choice(RULES), rng.choice((6, 7)), black=fill, white=fill - 0.03)
        result = solve(found, plies=7)
        if isinstance(result, Win | Loss) and result.plies >= 5:
            for moves in (found.moves, [*found.moves, None]):
                try:
                    position = Position(moves, rule=rule, size=found.size)
                except InputError:
                    continue
                if not position.is_over():
                    yield position


@pytest.mark.parametrize("rule", RULES)
def test_agrees_with_brute_force(rule):
    lengths = set()
    for position in islice(sharp_positions(random.Random(1), rule), 10 if rule == "renju" else 20):
        plies = 7 if len(position.legal_moves()) < 15 else 5
        result = solve(position, plies=plies, proof=True)
        expected = brute_force(position, plies)
        if expected is None:
            assert result == Neither(plies), position
        else:
            assert (result.plies, result.shortest) == (expected, True), position
            assert_sound(position, result)
        lengths.add(expected)
    assert lengths >= {None, 5}


@pytest.mark.parametrize("rule", RULES)
def test_the_exact_search_misses_no_win_that_the_deep_one_proves(rule):
    checked = 0
    for position in quiet_positions(rule, 5, 60, 9, 0.22):
        depth_first = DepthFirst(position, 1, 64, None)
        win = depth_first.run(position.turn, Mode.LIKELY, 9, 1e9, 0, 20_000)
        if win:
            assert solve(position, plies=9).plies <= depth_first.memory.plies(win), position
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("rule", RULES)
def test_every_short_answer_agrees_with_brute_force(rule):
    rng = random.Random(2)
    lengths = set()
    for _ in range(120):
        position = scattered(rng, rule, 7, black=rng.uniform(0.25, 0.45), white=0.3)
        result = solve(position, plies=4, proof=True)
        expected = brute_force(position, 4)
        assert (None if isinstance(result, Neither) else result.plies) == expected, position
        if expected:
            assert_sound(position, result)
        lengths.add(expected)
    assert lengths >= {None, 1, 2, 3}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [11, 22])
def test_every_deep_claim_comes_with_a_proof_that_holds(rule, size):
    lengths = []
    for position in quiet_positions(rule, 3, 25, size, 0.16 if size < 15 else 0.11):
        polls = iter(range(12))
        result = solve(
            position,
            time=60,
            shorten=False,
            proof=True,
            stop=lambda polls=polls: next(polls, None) is None,
        )
        if isinstance(result, Win | Loss):
            assert_sound(position, result)
            lengths.append(result.plies)
    assert max(lengths) >= 9


def test_black_loses_when_the_only_defence_is_forbidden():
    rows = """
        . . . . . . . X
        . . . . . . X .
        X O O O * . . .
        . . . . . X . .
        . . . . . X . .
    """
    position, four = drawn(rows, rule="renju", turn="white")
    result = solve(position, plies=3, proof=True)
    assert (type(result), result.move, result.plies) == (Win, four, 3)
    assert_sound(position, result)
    position.push(four)
    result = solve(position, proof=True)
    assert (type(result), result.plies, result.shortest) == (Loss, 2, True)
    assert_sound(position, result)
    assert solve(drawn(rows, turn="white")[0], plies=3) == Neither(3)


def test_black_passes_when_every_cell_is_forbidden():
    position = Position.parse(
        """
        X X O O X O
        O X O O X X
        X X X . X X
        O O X O O X
        X X O O X O
        O X O X O O
        black to move
        """,
        rule="renju",
    )
    assert position.legal_moves() == []
    result = solve(position, proof=True)
    assert (type(result), result.move, result.plies) == (Loss, None, 2)
    assert_sound(position, result)


def test_a_full_board_and_a_dead_draw_end_without_a_limit():
    rows = ["X X O O X", "O O X X O", "X X O O X", "O O X X O", "X X O O X"]
    position = Position.parse("\n".join(rows))
    assert solve(position, time=1e6) == Neither(None)
    for _ in range(8):
        position.pop()
    assert solve(position, time=1e6) == Neither(None)


def test_a_finished_game_is_refused():
    with pytest.raises(InputError, match="already over: black made five with move 9, a5"):
        solve(Position("a1b1a2b2a3b3a4b4a5"))


def test_a_win_is_shortened_until_it_is_proved_shortest():
    position = Position(DEEP)
    exact = solve(position, plies=13)
    timed = solve(position, time=120, proof=True)
    assert (timed.plies, timed.shortest) == (exact.plies, True)
    assert_sound(position, timed)


def test_the_line_of_a_shortest_win_is_the_best_play_of_both_sides():
    position = Position(DEEP)
    result = solve(position, plies=13)
    for played, move in enumerate(result.line[:-1], 1):
        position.push(move)
        assert solve(position, plies=13).plies == result.plies - played


def test_a_search_that_is_stopped_claims_nothing_unproved():
    result = solve(Position("h8i9"), time=1e6, stop=lambda: True)
    assert isinstance(result, Unknown)


def test_an_error_in_a_callback_ends_the_search():
    def fail(progress):
        if progress.nodes > 50_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(Position("h8i9"), time=1e6, threads=2, progress=fail)


@pytest.mark.parametrize("options", [{"threads": 3}, {"threads": 2, "memory": 1}])
def test_threads_and_scarce_memory_change_no_answer(options):
    position = Position(DEEP)
    result = solve(position, plies=13, proof=True, **options)
    assert (result.plies, result.shortest) == (solve(position, plies=13).plies, True)
    assert result.proof.winner is position.turn is Colour.BLACK
    assert_sound(position, result)


def test_a_proof_survives_the_collection_of_a_full_memory():
    position = Position(DEEP)
    depth_first = DepthFirst(position, 1, 1, None)
    depth_first.run(Colour.BLACK, Mode.EXACT, 9, 1, 0, 10**6)
    win = depth_first.run(Colour.BLACK, Mode.EXACT, 11, 1, 0, 10**6)
    before = str(Exporter(position, Colour.BLACK, depth_first.memory).proof(win))
    board = board_of(position)
    board.place(Colour.WHITE, board.cell(8, 7))
    filler = Search(board, depth_first.memory, None)
    for _ in range(3):
        depth_first.memory.stopped = False
        filler.run(Colour.BLACK, True, Mode.LIKELY, 99, 1e15, 0, 10**7, False)
        assert depth_first.memory.full
        win = depth_first.memory.collect(win)
        assert depth_first.memory.used < depth_first.memory.capacity
    assert str(Exporter(position, Colour.BLACK, depth_first.memory).proof(win)) == before
