import json
import os
import signal
import subprocess
import sys

import pytest

from kletka.games.gomoku.engine import weights
from kletka.gomoku import Position
from tests.gomoku.positions import DEEP, EARLY
from tests.gomoku.test_files import FILES

OPEN_THREE = "h8a1i8a15j8o1"
SOLVE = [sys.executable, "-m", "kletka", "gomoku", "solve"]


def test_solve_shows_the_line_on_the_board(kletka):
    lines = kletka("gomoku", "solve", OPEN_THREE).stdout.splitlines()
    assert lines[0] == f"{OPEN_THREE} win for black in 3 plies: g8 f8 k8"
    assert lines[8] == " 8 . . . . . 2 1 X X X 3 . . . ."


def test_a_batch_answers_a_line_a_position_and_survives_a_bad_one(kletka):
    batch = f"{OPEN_THREE}\r\n\r\nh8h8\r\n{OPEN_THREE}g8\r\nH8, I9\r\n"
    done = kletka("gomoku", "solve", "--plies", 5, "--json", stdin=batch)
    win, loss, none = map(json.loads, done.stdout.splitlines())
    assert win == {
        "position": OPEN_THREE,
        "result": "win",
        "plies": 3,
        "shortest": True,
        "move": "g8",
        "line": ["g8", "f8", "k8"],
    }
    assert (loss["result"], loss["plies"]) == ("loss", 2)
    assert (none["position"], none["result"], none["move"]) == ("h8i9", "none", None)
    assert done.returncode == 2
    assert "line 3: move 2: h8 is already taken" in done.stderr


def test_running_out_of_time_is_unknown(kletka):
    done = kletka("gomoku", "solve", "h8i9", "--time", "0,01", "--json")
    assert (done.returncode, json.loads(done.stdout)["result"]) == (0, "unknown")


def test_a_proof_is_written_verified_and_rejected_once_changed(kletka, tmp_path):
    path = tmp_path / "win.proof"
    kletka("gomoku", "solve", DEEP, "--first", "--time", 60, "--proof", path)
    done = kletka("gomoku", "verify", path)
    assert (done.returncode, done.stdout[:27]) == (0, "The proof holds: black wins")
    text = path.read_text()
    assert kletka("gomoku", "verify", stdin=text[: text.rindex("\n", 0, -1)]).returncode == 1
    assert kletka("gomoku", "verify", stdin="h8i9").returncode == 2


def test_a_proof_past_the_size_limit_is_refused(kletka, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(200_000_001)
    done = kletka("gomoku", "verify", tmp_path / "huge")
    assert (done.returncode, "larger than the limit" in done.stderr) == (2, True)


def test_each_line_is_answered_as_it_comes_and_ctrl_c_prints_what_is_known():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SOLVE, "--plies", "99", "--json"], text=True, **pipes) as process:
        print(OPEN_THREE, "h8", sep="\n", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["result"] == "win"
        assert "nodes" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert json.loads(process.stdout.read())["result"] == "unknown"
    assert process.returncode == 130


def test_the_proof_is_written_even_if_nobody_reads_the_answer(kletka, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    subprocess.run([*SOLVE, OPEN_THREE, "--proof", tmp_path / "proof"], stdout=writer, check=True)
    os.close(writer)
    assert kletka("gomoku", "verify", tmp_path / "proof").returncode == 0


def test_files_get_a_line_a_position_and_are_never_overwritten_by_a_proof(kletka, tmp_path):
    (tmp_path / "one.txt").write_text(OPEN_THREE)
    (tmp_path / "two").write_text("h8\nh9")
    for files, positions in ((["one.txt"], [OPEN_THREE]), (["two", "two"], ["h8", "h9"] * 2)):
        lines = kletka("gomoku", "solve", *files, "--plies", 3, cwd=tmp_path).stdout.splitlines()
        assert [line.split()[0] for line in lines] == positions
    done = kletka("gomoku", "solve", "one.txt", "--proof", tmp_path / "one.txt", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "one.txt").read_text()) == (2, OPEN_THREE)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["h8", "--plies", 0], "plies must be from 1"),
        (["h8", "--time", "nan"], "time must be more than 0"),
        (["h8", "--size", 4], "size must be from 5 to 22"),
        (["h8", "--proof", "missing/proof"], "can't write the proof"),
        (["game.sgf"], "game.sgf: No such file"),
        (["my game.lib"], "my game.lib: No such file"),
        (["partia"], "partia: No such file"),
        (["7,7", "8,8"], "name cells as in h8"),
        (["h8", "--proof", "-"], "takes the name of a file"),
        ([weights.SHIPPED], "not a text file"),
        ([], "there is no position"),
    ],
)
def test_bad_usage_is_explained(kletka, words, message):
    done = kletka("gomoku", "solve", *words)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_forbidden_lists_cells_or_a_dash(kletka):
    done = kletka("gomoku", "forbidden", "--rule", "Renju", stdin="f8a1g8a3h9a5h10a7\nh8\n")
    assert done.stdout == "f8a1g8a3h9a5h10a7 h8\nh8 -\n"


def test_convert_goes_round_the_formats(kletka, tmp_path):
    text = "h8i9o15\n"
    for form in ("sgf", "psq", "pos"):
        (tmp_path / "game").write_text(text)
        text = kletka("gomoku", "convert", tmp_path / "game", "--to", form).stdout
    assert text == "h8i9o15\n"
    games = "(;GM[4];B[ao])\n(;GM[4];B[zz])\n(;GM[4];B[bn])"
    done = kletka("gomoku", "convert", "--to", "pos", stdin=games)
    assert (done.returncode, done.stdout) == (2, "a1\nb2\n")
    assert "the game at line 2" in done.stderr


def test_a_diagram_becomes_a_set_up_in_sgf_and_not_a_game(kletka):
    diagram = f"{Position('a1e5b1', size=5)}\nblack to move"
    written = kletka("gomoku", "convert", "--to", "sgf", stdin=diagram).stdout
    assert written.endswith("SZ[5]RU[freestyle]AB[ae][be]AW[ea]PL[B])\n")


def test_convert_takes_moves_too_but_prefers_a_file_of_that_name(kletka, tmp_path):
    (tmp_path / "g1").write_text("a1")
    assert kletka("gomoku", "convert", "H8", "I9", "--to", "pos").stdout == "h8i9\n"
    assert kletka("gomoku", "convert", "g1", "--to", "pos", cwd=tmp_path).stdout == "a1\n"
    assert kletka("gomoku", "forbidden", "g1", cwd=tmp_path).stdout == "g1 -\n"


def test_convert_says_what_a_format_cannot_keep(kletka):
    def advice(form):
        said = kletka("gomoku", "convert", "--to", form, stdin="(;SZ[9]RU[renju];B[aa])").stderr
        return [line.partition("read it with ")[2] for line in said.splitlines()]

    assert advice("pos") == ["--rule renju", "--size 9"]
    assert (advice("psq"), advice("sgf")) == (["--rule renju"], [])


def test_only_sgf_keeps_variations_comments_and_players(kletka):
    game = "PB[Аня]DT[2004-05-01];B[hh]C[五](;W[ig])(;W[hg]))"
    done = kletka("gomoku", "convert", "--to", "sgf", stdin=f"(;{game}")
    assert (done.stdout.endswith(f"{game}\n"), done.stderr) == (True, "")
    for form in ("pos", "psq", "diagram", "svg"):
        done = kletka("gomoku", "convert", "--to", form, stdin=f"(;{game}")
        lost = [line.split("keep the ")[1].split(";")[0] for line in done.stderr.splitlines()]
        assert lost == ["comments", "marks and game details", "players", "variations"]
        assert done.returncode == 0


@pytest.mark.parametrize("name", FILES)
def test_every_command_reads_every_file(kletka, tmp_path, name):
    content, moves = FILES[name]
    (tmp_path / name).write_bytes(content)
    for command in (["convert", "--to", "pos"], ["forbidden"], ["solve", "--plies", 1]):
        assert kletka("gomoku", *command, tmp_path / name).stdout.split()[0] == moves


def test_three_loads_no_other_part_of_gomoku():
    code = "import sys, kletka.games.gomoku.commands.three; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    own = [name for name in loaded if ".gomoku." in name and ".commands" not in name]
    assert own == ["kletka.games.gomoku.three"]


def test_a_resumed_search_writes_a_compressed_proof(kletka, tmp_path):
    command = ("gomoku", "solve", EARLY, "--first", "--resume", "early.search")
    assert " unknown" in kletka(*command, "--time", 0.01, cwd=tmp_path).stdout
    done = kletka(*command, "--time", "inf", "--proof", "win.proof.xz", cwd=tmp_path)
    assert done.stdout.startswith(f"{EARLY} win for black in at most")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["early.search", "win.proof.xz"]
    assert "black wins" in kletka("gomoku", "verify", tmp_path / "win.proof.xz").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--resume", "same", "--proof", "same"), "same holds the search"),
        (("--resume", "no/such/folder"), "can't write the search there"),
        (("--resume", "search", "--plies", 5), "can't be resumed"),
        (("--cluster", "localhost:1", "--plies", 5), "give --time instead"),
    ],
)
def test_a_long_search_is_refused_before_it_starts(kletka, tmp_path, options, message):
    done = kletka("gomoku", "solve", EARLY, *options, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "words",
    [
        "gomoku solve --plies=1",
        "gomoku forbidden",
        "gomoku analyse --time=0.05",
        "tournament gomoku builtin:random other=builtin:random --openings",
    ],
)
def test_a_command_says_when_it_leaves_variations_out(kletka, tmp_path, words):
    (tmp_path / "book.sgf").write_text("(;GM[4];B[hh];W[hg])\n(;GM[4];B[hh](;W[ig])(;W[ii]))")
    done = kletka(*words.split(), "book.sgf", cwd=tmp_path)
    assert done.returncode == 0
    assert done.stderr.count("variations") == 1
    assert "book.sgf: the game at line 2: it has variations" in done.stderr
