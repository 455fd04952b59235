import json
import sqlite3
from contextlib import closing

import pytest

from kletka.game import Grid, Result
from kletka.game.bots import Bot, Kind, find_bots
from kletka.game.loading import find_game, stored_viewer
from kletka.game.one_file import mistakes
from kletka.game.one_file.mistakes import GameError
from kletka.game.one_file.transcript import Transcript
from tests.game.games import NIM, dice, nim
from tests.modules import detail_of
from tests.processes import games_in


def bot(body, parameters="view, moves", top=""):
    return Bot(
        "bot", Kind.PYTHON, f"{top}\ndef makemove({parameters}):\n {body}".encode(), "bot.py"
    )


def play(path, first, seeds=(1, 2), **settings):
    game = find_game(str(path)).with_settings(settings)
    return game.play((first, game.builtin("random")), seeds)


def test_the_authors_bot_wins_and_a_setting_reaches_the_rules():
    outcome = play(NIM, find_game(str(NIM)).builtin("perfect"), stones=6)
    assert (outcome.result, outcome.reason) == (Result.FIRST_WINS, "won")
    moves = Transcript.unpack(outcome.transcript).moves
    assert (moves[0], sum(map(int, moves))) == ("2", 6)


def test_a_bot_gets_its_view_exactly_and_nothing_of_its_opponents(tmp_path):
    outcome = play(dice(tmp_path), bot("print(repr(view)); return moves[0]"))
    viewer = find_game(str(tmp_path / "dice.py")).viewer()
    (own, _), (other, _) = viewer.frames([outcome.transcript])[0][0][0].rows
    assert outcome.output[0].startswith(f"'card {own}\\n\\n  sums (0, 0)'".encode())
    assert other.encode() not in outcome.output[0]
    assert other not in str(viewer.frames([outcome.transcript], player=0))


def test_the_seeds_fix_the_dice_and_a_player_may_move_twice(tmp_path):
    roller = bot("return moves[0]")
    one, other, again = (play(dice(tmp_path), roller, (1, n)).transcript for n in (2, 3, 2))
    assert one == again != other
    assert "00" in "".join(map(str, Transcript.unpack(one).seats))


@pytest.mark.parametrize("suffix", ["py", "cpp"])
def test_the_starters_play_any_game(kletka, tmp_path, suffix):
    (tmp_path / f"mine.{suffix}").write_text(kletka("starter", dice(tmp_path), suffix).stdout)
    done = kletka("check", f"mine.{suffix}", "--game", "dice.py", "--goal", 9, cwd=tmp_path)
    assert "PASSED. mine played 20 games" in done.stdout
    assert "name one with --game" in kletka("check", f"mine.{suffix}", cwd=tmp_path).stderr


def test_a_program_is_told_its_seat_and_the_settings(tmp_path):
    (tmp_path / "p.py").write_text(
        "import sys\nprint(input(), file=sys.stderr)\nwhile True:\n"
        " lines = [input() for _ in range(sum(map(int, input().split()[1:])))]\n"
        " print(' ', lines[-1].upper(), end='\\r\\n', flush=True)"
    )
    (program,) = find_bots([f"cmd:python3 {tmp_path / 'p.py'}"], None)
    outcome = play(dice(tmp_path), program, goal=5, exact_score=True)
    assert outcome.output[0] == b"init 1 0 goal=5 exact_score=True\n"
    assert not outcome.forfeit


@pytest.mark.parametrize(
    ("top", "parameters"),
    [("", "view, moves, game"), ("from nim import Nim; game = Nim(9)", "view, moves")],
)
def test_a_bot_searches_with_the_rules_but_cannot_call_the_authors_bot(top, parameters):
    search = (
        "assert game.stones == 9 and not hasattr(game, 'bot_perfect')\n"
        " def wins(s): return any(not wins(game.after(s, m)) for m in game.moves(s))\n"
        " return next(m for m in moves if not wins(game.after((int(view), 0), m)))"
    )
    for seed in range(3):
        outcome = play(NIM, bot(search, parameters, top), (1, seed), stones=9)
        assert (outcome.result, detail_of(outcome)) == (Result.FIRST_WINS, "")


@pytest.mark.parametrize(
    ("body", "reason", "detail"),
    [
        ("return 4", "move", "move 1: answered '4', which is not a legal move (1, 2, 3)"),
        ("pass", "move", "move 1: makemove returned None"),
        ("return '1\\n1'", "move", "makemove returned"),
        ("1 / 0", "crash", "move 1: ZeroDivisionError: division by zero (line 3)"),
        ("while True: pass", "time", "more than its 0.2 s"),
        ("(", "compile", "bot.py:3"),
        (f"open({str(NIM)!r})", "violation", "PermissionError"),
    ],
)
def test_a_bots_fault_costs_it_the_game(body, reason, detail):
    outcome = play(NIM, bot(body), time=0.2)
    assert [fault and fault.reason for fault in outcome.faults] == [reason, None]
    assert detail in detail_of(outcome)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("- int(move)", "- int(move) // (state[0] - 21)", "nim.py:30: in after: ZeroDivisionError"),
        ("None if left else", "None if left >= 0 else", "nim.py:26: moves returned no moves"),
        ("- int(move)", "- 0", "nim.py:32: result is still None after 10,000 moves"),
        ("[str(count) for", "[count for", "nim.py:26: moves returned [1, 2, 3], not a list of str"),
        ("[str(count) for", "[f'{count} ' for", "no spaces at their ends"),
        ("return state[1]", "return state[1] + 2", "nim.py:23: turn returned 2, not 0 or 1"),
        ("Result(1 - player)", "1 - player", "nim.py:32: result returned"),
        ("return str(state[0])", "return state[0]", "nim.py:36: view returned 21, not a string"),
        ("return state[1]", "exit()", "nim.py:24: in turn: SystemExit"),
        ("return state[1]", "while True: pass", "nim.py:24: in turn: TimeoutError"),
        (
            "def turn(self, state)",
            "def turn(self)",
            "nim.py:23: turn takes (self), not (self, state)",
        ),
        ("def turn(", "def tune(", "Nim lacks the method turn"),
        ("def turn(", "def turn((", "nim.py:23: "),
        ("stones: int = 21", "stones: int", "give the setting stones a default"),
        ("stones: int = 21", "stones: int = 21\n    seed: int = 1", "has a setting seed"),
        ("@dataclass(frozen=True)", "", "put @dataclass"),
        ("return state[0] - int(move), 1 - state[1]", "pass", "nim.py:29: after returned None"),
        ("[str(count) for", "[f'!move {count}' for", "nim.py:26: moves has a move of several"),
        ("int(move)", "eval(move + '+')", "nim.py:30: in after: SyntaxError"),
        ("= 21", "= 21\n    moves: int = 50", "moves is the name of a method"),
        ("= 21", "= 21\n    no_draws: bool = False", "so rename no_draws"),
        ("= 21", "= 21\n    translations = 'Ним'", "write translations as"),
        ("def turn(self, state)", "@property\n    def turn(self)", "Nim lacks the method turn"),
        ("state, move)", "state, move, rng)", "it may add only `random`"),
        ("bot_perfect(self, view, moves)", "bot_row(self)", "nim.py:42: bot_row takes (self), not"),
        (
            "    def turn(self, state):\n        return state[1]",
            "    @__import__('functools').cache\n    def turn(self, state): return 2",
            "nim.py:23: turn returned 2",
        ),
        (
            "= 21",
            "= 21\n    import kletka.games.reversi",
            "nim.py:19: a game can't import a bundled",
        ),
    ],
)
def test_a_games_own_mistake_is_named_by_its_line(tmp_path, monkeypatch, old, new, message):
    monkeypatch.setattr(mistakes, "STEP_SECONDS", 2)
    with pytest.raises(GameError) as raised:
        play(nim(tmp_path, old, new), bot("return moves[0]"))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("", "", "PASSED. nim.py was played at random 100 times"),
        ("in (1, 2, 3)", "in (1, 2, 2)", "FAILED. nim.py:26: moves has '2' more than once"),
        ('"teal"', '"url(x)"', "FAILED. nim.py:40: in draw: ValueError: 'url(x)' is not a colour"),
        ("return self.stones, 0", "return __import__('random').randint(5, 99), 0", "all chance"),
        ("def start(", "def start((", "FAILED. nim.py:20"),
        ("% 4 or 1", "% 4", "FAILED. nim.py:42: bot_perfect returned '0', not one of the moves"),
        ("[str(count) for", "[*{f'{n:03}' for n in range(1, state[0] + 1)}] or [0 for", "next"),
        ("return str(state[0])", "return str(__import__('time').time_ns())", "nim.py:36: view"),
        (
            "return state[1]",
            "return self.bot_perfect('1', []) and state[1]",
            "bot's sandbox: nim.py:24: in turn: AttributeError",
        ),
    ],
)
def test_one_command_checks_a_game(kletka, tmp_path, old, new, message):
    done = kletka("check", nim(tmp_path, old, new), "--stones=21")
    assert message in done.stdout
    assert done.returncode == ("PASSED" not in message)


def test_the_check_lists_settings_as_they_are_typed(kletka, tmp_path):
    path = nim(tmp_path, "= 21", "= 21\n    last_loses: bool = False\n    rule: str = 'a b'")
    shown = kletka("check", path, "--games=1").stdout
    assert "Settings: --stones 21, --no-last-loses, --rule 'a b'." in shown


def test_the_check_finds_a_state_that_is_changed_in_place(kletka, tmp_path):
    path = dice(tmp_path)
    path.write_text(
        path.read_text().replace(
            "        return {**state,", "        state['sums'] = sums\n        return {**state,"
        )
    )
    assert "after changed the state that it was given" in kletka("check", path).stdout


def test_a_mistake_stops_a_tournament_and_scores_nothing(kletka, tmp_path):
    path = nim(tmp_path, "- int(move)", "- int(move) // (state[0] > 9)")
    done = kletka(
        "tournament", path, "builtin:random", "builtin:perfect", "--out", tmp_path / "cup"
    )
    assert done.returncode == 2
    assert "nim.py:30: in after: ZeroDivisionError" in done.stderr
    assert kletka("games", tmp_path / "cup").stdout == ""


def test_a_changed_file_or_setting_is_noticed_and_prints_stay_out_of_the_results(kletka, tmp_path):
    path = nim(tmp_path, "        return state[1]", "        print('hi'); return state[1]")
    words = ("tournament", path, "builtin:random", "builtin:perfect", "--out", tmp_path / "cup")
    assert json.loads(kletka(*words, "--json").stdout)["standings"][0]["bot"] == "perfect"
    assert "--stones was 21 and is now 9" in kletka(*words, "--stones", 9).stderr
    nim(tmp_path)
    assert "the game's file, nim.py, has changed" in kletka(*words).stderr


def test_a_stored_games_code_runs_confined_or_not_at_all(kletka, tmp_path):
    mark = tmp_path / "mark"
    path = nim(tmp_path, "from dataclasses", f"open({str(mark)!r}, 'w')\nfrom dataclasses")
    refused = kletka("tournament", path, "builtin:random", "builtin:perfect")
    assert "nim.py doesn't work in a bot's sandbox: PermissionError" in refused.stderr
    kletka("tournament", path, "builtin:random", "other=builtin:random", "--out", tmp_path / "cup")
    mark.unlink()
    assert len(kletka("games", tmp_path / "cup").stdout.splitlines()) == 2
    shown = kletka("replay", tmp_path / "cup", 1).stdout
    assert "The board can't be drawn: nim.py: PermissionError" in shown
    assert "other: 2. " in shown
    assert " wins.\n" in shown
    assert not mark.exists()
    assert " .  .  ." in kletka("replay", tmp_path / "cup", 1, "--trust").stdout


def test_confined_drawing_gives_the_same_frames(kletka, tmp_path):
    kletka("tournament", dice(tmp_path), "builtin:random", "b=builtin:random", "--out", tmp_path)
    with closing(sqlite3.connect(tmp_path / "tournament.sqlite")) as database:
        settings = {k: json.loads(v) for k, v in database.execute("SELECT * FROM settings")}
        transcripts = [each for (each,) in database.execute("SELECT transcript FROM games")]
    confined, trusted = (stored_viewer(settings, trusted=t).frames(transcripts) for t in (0, 1))
    assert confined == trusted
    assert stored_viewer(settings).title("ru") == "Кости"


def test_the_statement_has_the_settings_and_a_first_view(tmp_path):
    game = find_game(str(dice(tmp_path))).with_settings({"goal": 7, "time": 3})
    assert game.viewer().title("en") == "Secret Dice"
    assert game.statement("ru").startswith("Бросайте до 7.")
    assert all(words in game.statement("en") for words in ("towards 7", "sums (0, 0)", "has 3 s"))


def test_a_grid_prints_with_its_labels_and_marks():
    grid = Grid(["X.", ".O"], row_labels="12", column_labels="ab", marked=[(1, 1)], caption="1:1")
    assert str(grid) == "  a  b\n1 X  .\n2 . [O]\n1:1"


@pytest.mark.parametrize("suffix", ["py", "cpp"])
def test_reused_bots_play_the_same_games(kletka, tmp_path, suffix):
    (tmp_path / f"mine.{suffix}").write_text(kletka("starter", dice(tmp_path), suffix).stdout)
    words = ("tournament", "dice.py", f"mine.{suffix}", "builtin:random", "--seed=1", "--games=6")
    for out, extra in (("fresh", ()), ("reused", ("--reuse",))):
        kletka(*words, *extra, "--jobs=1", "--out", out, cwd=tmp_path)
    assert games_in(tmp_path / "fresh") == games_in(tmp_path / "reused")


def test_a_reused_bot_has_its_whole_time_in_each_game():
    top = "import os, time\nprint(os.getpid())\nend = time.thread_time() + 0.2"
    busy = bot("while time.thread_time() < end: pass\n return moves[0]", top=top)
    outcomes = [play(NIM, busy, time=0.3, reuse=True) for _ in range(3)]
    assert len({outcome.output[0] for outcome in outcomes}) == 1
    assert [(outcome.forfeit, outcome.seconds[0] < 0.3) for outcome in outcomes] == [
        (False, True)
    ] * 3
    assert play(NIM, busy, time=0.1, reuse=True).reason == "time"
