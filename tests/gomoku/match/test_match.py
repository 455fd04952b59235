import json
import random
import shlex
import sys
from pathlib import Path

import pytest
from sgfmill import sgf_grammar

from kletka.errors import InputError
from kletka.game.bots import Bot, Kind
from kletka.game.result import Result
from kletka.games.gomoku.formats.movelist import read_moves
from kletka.games.gomoku.game import Gomoku
from kletka.games.gomoku.match.builtin import builtin
from kletka.games.gomoku.match.limits import EngineOption, Limits
from kletka.games.gomoku.match.openings import opening_for, read_openings
from kletka.games.gomoku.match.transcript import Transcript
from kletka.games.gomoku.rules import Rules
from kletka.gomoku import Position, Rule
from tests.modules import cpp, detail_of

EXAMPLES = Path(__file__).parents[3] / "examples" / "gomoku"
FREESTYLE = Rules(Rule.FREESTYLE, 15)
OTHER_ROW = "a3b3c3d3e3"


def module(body, name="mod"):
    return Bot(name, Kind.PYTHON, f"def makemove(position, seconds):\n {body}".encode(), "mod.py")


def moves_of(outcome):
    return Transcript.unpack(outcome.transcript).position().pos()


def test_engines_are_told_what_the_protocol_says(engine, play):
    options = tuple(map(EngineOption.parse, ["two:max_depth=3", "two:timeout_turn=250"]))
    outcome = play(
        engine(), limits=Limits(move_time=5, match_time=float("inf")), engine_options=options
    )
    assert (outcome.result, outcome.reason) == (Result.FIRST_WINS, "five")
    assert moves_of(outcome) == "a1a3b1b3c1c3d1d3e1"
    black, white = (output.decode().splitlines() for output in outcome.output)
    common = ["START 15", "INFO rule 0"]
    limits = ["INFO timeout_match 0", f"INFO max_memory {350 << 20}"]
    left = "INFO time_left 2147483647"
    assert black[:9] == [
        *common,
        "INFO timeout_turn 5000",
        *limits,
        left,
        "BEGIN",
        left,
        "TURN 0,2",
    ]
    assert white[:6] == [*common, "INFO timeout_turn 250", *limits, "INFO max_depth 3"]
    assert white[6:8] == [left, "TURN 0,0"]


def test_an_opening_is_sent_as_a_board_with_each_sides_own_stones(engine, play):
    outcome = play(engine(), openings=(tuple(read_moves("h8i9j10")),))
    assert outcome.result is Result.SECOND_WINS
    assert b"BOARD\n7,7,1\n8,8,2\n9,9,1\n0,2,2\nDONE" in outcome.output[0]
    assert b"BOARD\n7,7,2\n8,8,1\n9,9,2\nDONE" in outcome.output[1]


@pytest.mark.parametrize(
    "untidy",
    [
        {"end": "\r\n"},
        {"end": "\r"},
        {"start": "say('Welcome'); say(''); say('OK - all is well')"},
        {"move": "say('MESSAGE best 9,9'); say('DEBUG x'); say('depth 3'); say('x' * 20000)"},
        {"move": "cell = ' ' + cell.replace(',', ', ') + ' '"},
        {"move": "say('SUGGEST ' + cell); cell = input().split()[1]"},
        {"other": "say('UNKNOWN'); say('ERROR what?')"},
    ],
)
def test_an_untidy_engine_plays_all_the_same(engine, play, untidy):
    assert moves_of(play(engine(**untidy))) == "a1a3b1b3c1c3d1d3e1"


def test_messages_are_kept_with_their_moves(engine, play):
    assert (
        b"[3] MESSAGE sure of 1,0" in play(engine(move="say('MESSAGE sure of ' + cell)")).output[0]
    )


@pytest.mark.parametrize(
    ("fault", "reason", "detail"),
    [
        ({"start": "say('ERROR only 20x20')"}, "crash", "refused START: 'ERROR only 20x20'"),
        ({"move": "os.abort()"}, "crash", "move 1: aborted"),
        ({"move": "os.close(1); time.sleep(99)"}, "crash", "closed its output"),
        ({"move": "time.sleep(99)"}, "time", "time for the move"),
        ({"move": "cell = 'h8'"}, "time", "its last words were 'h8'"),
        ({"move": "while True: say('MESSAGE still here'); time.sleep(0.001)"}, "time", "move 1"),
        ({"move": "say('ERROR no idea'); continue"}, "move", "answered 'ERROR no idea' instead of"),
        ({"move": "while True: say('SUGGEST 7,7')"}, "time", "move 1"),
        ({"move": "cell = '0,0'"}, "move", "move 3: a1 is already taken, by move 1"),
        ({"move": "cell = '15,-1'"}, "move", "15,-1 is off the board"),
        ({"move": "kept = b'x' * (200 << 20)"}, "memory", "128 MB"),
        ({"move": "while True: say('x' * 60000)"}, "violation", "printed more"),
        ({"move": "os.fork()"}, "violation", "process"),
    ],
)
def test_an_engine_at_fault_loses_for_the_right_reason(engine, play, fault, reason, detail):
    seconds = 30 if reason != "time" else 0.5 if "last words" in detail else 0.05
    limits = Limits(seconds, 60, tolerance=0.05, memory=64 << 20)
    outcome = play(
        engine(**fault),
        limits=limits,
        engine_options=(EngineOption.parse("two:timeout_turn=30000"),),
    )
    assert (outcome.result, outcome.reason) == (Result.SECOND_WINS, reason)
    assert detail in detail_of(outcome)


def test_the_time_for_the_match_adds_up_and_the_increment_adds_to_it(engine, play):
    slow, patient = (
        engine(move="time.sleep(0.04)"),
        (EngineOption.parse("two:timeout_match=60000"),),
    )
    late = play(slow, limits=Limits(match_time=0.1, tolerance=0), engine_options=patient)
    assert "time for the match" in detail_of(late)
    assert late.seconds[0] >= 0.1
    assert play(slow, limits=Limits(match_time=0.1, increment=5, tolerance=0)).reason == "five"


def test_if_neither_engine_starts_both_lose(engine, play):
    assert play(engine(start="exit()"), module("(", "broken")).result is Result.BOTH_LOSE


def test_engines_are_kept_running_only_on_request_and_never_after_a_fault(engine):
    start = f"cells = iter({[f'{x},0' for x in range(5)]}); print(os.getpid(), file=sys.stderr); "
    pair = (engine(start=start + "say('OK')"), module("return len(position.moves), 9"))
    faulty = (pair[0], module("1 / 0"))

    def pid(bots, reuse):
        return Gomoku(reuse=reuse).play(bots, (1, 2)).output[0].split()[2]

    pids = [pid(pair, True), pid(pair, True), pid(faulty, True), pid(pair, False), pid(pair, False)]
    assert pids[0] == pids[1] == pids[2]
    assert len(set(pids)) == 3


def test_an_engine_may_be_one_file_of_cpp(kletka):
    source = Path(__file__).parents[3] / "benchmarks" / "gomoku_trivial.cpp"
    done = kletka("check", source)
    assert (done.returncode, done.stdout.count("\nok  ")) == (0, 7)
    assert "warning  RESTART is answered OK: answered 'UNKNOWN'" in done.stdout
    assert "PASSED. gomoku_trivial played 4 games" in done.stdout
    assert "is a whole program" in str(Gomoku().prepare(cpp()))


def test_an_engine_reads_its_own_folder_and_not_its_opponents(engine, play, tmp_path):
    reading = engine(start="say(open('weights').read())", move="open('../two/two.py')")
    (tmp_path / "one" / "weights").write_text("OK")
    outcome = play(reading)
    assert detail_of(outcome).startswith("move 1: ")
    assert b"PermissionError" in outcome.output[0]


def test_an_engine_does_not_think_in_its_opponents_time(engine, play):
    spin = "import _thread; _thread.start_new_thread(exec, ('while True: pass',)); say('OK')"
    pondering = engine(start=spin, move="say(f'MESSAGE {time.process_time()}')")
    outcome = play(pondering, engine(OTHER_ROW, name="two", move="time.sleep(0.25)"))
    assert float(outcome.output[0].split()[-1]) < 0.5


@pytest.mark.parametrize(
    ("rule", "black", "reason", "detail"),
    [
        ("freestyle", "a1b1c1e1f1d1", "five", ""),
        ("standard", "a1b1c1e1f1d1", "draw", "adjudicated after 11 moves"),
        ("renju", "a1b1c1e1f1d1", "move", "move 11: d1 is a forbidden overline"),
        ("renju", "g8f8h7h6h8", "move", "move 9: h8 is a forbidden double three"),
    ],
)
def test_the_rule_decides(engine, play, rule, black, reason, detail):
    white = engine("o1o3o5o7o9", name="two")
    outcome = play(engine(black), white, rules=Rules(Rule(rule), 15), draw_after=11)
    assert (outcome.reason, detail_of(outcome)) == (reason, detail)


NO_FIVE_FOR_WHITE = """
    O O O X X O X
    O X O X X X X
    X O O X O O O
    X O X O O O O
    O O X O O X X
    X X X O O X O
    X X X . X X O
"""
A_FIVE_FOR_WHITE = """
    O X O X O O X
    X O X X X O O
    X X X O O X O
    X O O O X X O
    O O X O O X O
    X X O O O O X
    X X X . X X O
"""


@pytest.mark.parametrize(
    ("rows", "result", "detail"),
    [
        (NO_FIVE_FOR_WHITE, Result.DRAW, "black has only forbidden cells"),
        (A_FIVE_FOR_WHITE, Result.SECOND_WINS, "move 49: d1 is a forbidden overline"),
    ],
)
def test_black_without_a_legal_move_loses_only_if_white_has_room_for_five(
    engine, play, rows, result, detail
):
    opening = Position.parse(rows, rule="renju", size=7).moves
    outcome = play(engine("d1"), rules=Rules(Rule.RENJU, 7), openings=(opening,))
    assert outcome.result is result
    assert detail_of(outcome).startswith(detail)


@pytest.mark.parametrize("rule", Rule)
def test_random_games_end_exactly_when_a_position_says_so(rule):
    anywhere = module(
        "import random; size = range(position.size); "
        "return random.choice([(x, y) for x in size for y in size if (x, y) not in position.moves])"
    )
    results, rng = set(), random.Random(1)
    for _ in range(25):
        seeds = (rng.getrandbits(31), rng.getrandbits(31))
        outcome = Gomoku(Rules(rule, rng.choice([5, 9]))).play((anywhere, anywhere), seeds)
        position = Transcript.unpack(outcome.transcript).position()
        winner = position.winner()
        assert position.is_over() or (rule is Rule.RENJU and not position.legal_moves())
        assert outcome.result == (Result.DRAW if winner is None else winner)
        position.pop()
        assert not position.is_over()
        results.add(outcome.result)
    assert len(results) == 3


@pytest.mark.parametrize(
    ("body", "reason", "detail"),
    [
        ("return", "move", "makemove returned None"),
        ("return 'pass'", "move", "not a cell"),
        ("return 'h8'", "move", "already taken"),
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("(", "compile", "mod.py:2"),
    ],
)
def test_a_module_at_fault_loses(play, body, reason, detail):
    outcome = play(module(body))
    assert (outcome.result, outcome.reason) == (Result.SECOND_WINS, reason)
    assert detail in detail_of(outcome)


def test_openings_are_played_with_both_colours_and_then_turned(tmp_path):
    path = tmp_path / "openings.txt"
    path.write_bytes("# mine\r\nA2, H8\r\n\r\n0,0, 1,-1\r\n".encode("utf-8-sig"))
    openings = read_openings(str(path), FREESTYLE)
    dealt = [Position(opening_for(meeting, openings, 15)).pos() for meeting in range(32)]
    assert dealt[:6] == ["a2h8", "a2h8", "h8i7", "h8i7", "o2h8", "o2h8"]
    assert len(set(dealt[::4])) == 8


@pytest.mark.parametrize(
    ("text", "message"),
    [("h8\nh8h8", "line 2: move 2"), ("", "from 1 to"), ("a1a2b1b2c1c2d1d2e1", "already over")],
)
def test_a_bad_opening_is_named(tmp_path, text, message):
    (tmp_path / "openings.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_openings(str(tmp_path / "openings.txt"), FREESTYLE)


def test_a_tournament_goes_through_the_same_store_and_reports(kletka, tmp_path):
    (tmp_path / "openings.txt").write_text("e5d4\nc3\n")
    words = (
        "tournament",
        "gomoku",
        f"a]\\={EXAMPLES}",
        "builtin:random",
        "--out",
        tmp_path / "cup",
    )
    words += ("--games", 4, "--size", 9, "--rule", "renju", "--openings", tmp_path / "openings.txt")
    rows = json.loads(kletka(*words, "--json").stdout)["standings"]
    assert [(row["bot"], row["games"], row["forfeits"]) for row in rows] == [
        ("a]\\", 4, 0),
        ("random", 4, 0),
    ]
    games = list(map(json.loads, kletka("games", tmp_path / "cup").stdout.splitlines()))
    assert [(game["first"], game["moves"][0]) for game in games] == [
        ("a]\\", "e5"), ("random", "e5"), ("a]\\", "c3"), ("random", "c3"),
    ]  # fmt: skip
    collection = kletka("games", tmp_path / "cup", "--sgf").stdout
    root = sgf_grammar.parse_sgf_collection(collection.encode())[0].sequence[0]
    assert sgf_grammar.text_value(root["PB"][0]) == b"a]\\"
    converted = kletka("gomoku", "convert", "-", "--to", "pos", stdin=collection).stdout
    assert converted.split() == ["".join(game["moves"]) for game in games]
    assert "Opening: e5d4" in kletka("replay", tmp_path / "cup", 1).stdout
    assert "--size was 9 and is now 11" in kletka(*words, "--size", 11).stderr


def test_our_own_engine_plays_confined_as_a_built_in_and_as_a_command(kletka):
    bots = ("builtin:engine", f"cmd:{Path(sys.executable).with_name('pbrain-kletka')} --level 3")
    limits = ("--option", "max_node=2000", "--move-time", 30, "--draw-after", 60)
    done = kletka("tournament", "gomoku", "builtin:random", *bots, *limits, "--gauntlet", "--json")
    assert [
        (row["bot"], row["wins"], row["forfeits"]) for row in json.loads(done.stdout)["standings"]
    ] == [
        ("engine", 2, 0),
        ("pbrain-kletka", 2, 0),
        ("random", 0, 0),
    ]


@pytest.mark.parametrize(
    "extra",
    [
        ["--size", 4],
        ["--option", "nobody:a=1"],
        ["--option", "thread_num=many"],
        ["--option", "a=1\nEND"],
        ["--option", "timeout_match=0"],
        ["--openings", "opening", "--draw-after", 3],
    ],
)
def test_a_bad_setting_is_refused(kletka, extra, tmp_path):
    (tmp_path / "opening").write_text("h8i9j10")
    words = ("tournament", "gomoku", EXAMPLES, "builtin:random", *extra)
    assert kletka(*words, cwd=tmp_path).returncode == 2


def test_the_seed_decides_a_lower_levels_game():
    game, pair = Gomoku(draw_after=12), (builtin("level1"), builtin("random"))
    first, other, again = (moves_of(game.play(pair, (seed, 0))) for seed in (1, 2, 1))
    assert first == again != other
    assert builtin("level5").command == builtin("engine").command


def test_the_tester_finds_the_game_and_asks_for_board_only_with_openings(kletka, engine, tmp_path):
    unknown = "word.isalpha() and word not in ('INFO', 'BOARD') and say('UNKNOWN')"
    words = ("check", "cmd:" + shlex.join(engine("h8", other=unknown).command))
    assert "warning  BOARD gets a legal move in time" in kletka(*words).stdout
    (tmp_path / "openings.txt").write_text("a1")
    blind = kletka(*words, "--openings", tmp_path / "openings.txt")
    assert blind.returncode == 1
    assert "FAILED   BOARD gets a legal move in time: answered 7,7" in blind.stdout
    assert "PASSED. greedy played 4 games" in kletka("check", EXAMPLES / "greedy.py").stdout
