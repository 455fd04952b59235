"""The shipped proof that black wins. Checking all of it takes too long here: see benchmarks/."""

import json
import random
from pathlib import Path

from kletka.games.gomoku.proof_walk import ProofWalk
from kletka.games.gomoku.solver import perfect
from kletka.games.gomoku.solver.perfect import perfect_move, shipped_proof
from kletka.gomoku import Cell, Colour, Position, Unknown, solve

H8, I9 = Cell(7, 7), Cell(8, 8)


def test_the_proof_is_of_the_empty_board_and_small():
    proof = shipped_proof()
    assert (proof.position, proof.winner) == (Position(), Colour.BLACK)
    assert perfect.PATH.stat().st_size < 10_000_000


def test_it_beats_each_first_reply_within_its_plies():
    proof, rng = shipped_proof(), random.Random(1)
    for reply in Position("h8").legal_moves():
        walk = ProofWalk(proof)
        walk.defend(reply)
        while not walk.position.is_over():
            walk.defend(rng.choice(walk.defences() or walk.position.legal_moves()))
        assert walk.position.winner() is Colour.BLACK
        assert len(walk.position.moves) <= proof.plies


def test_it_has_moves_only_for_black_on_its_own_board_and_path():
    assert perfect_move("freestyle", 15, []) == H8
    assert perfect_move("freestyle", 15, [(7, 7), (8, 8)]) is not None
    for game in [("renju", 15, []), ("freestyle", 20, []), ("freestyle", 15, [H8])]:
        assert perfect_move(*game) is None
    assert perfect_move("freestyle", 15, [I9, H8]) is None


def test_solve_does_not_look_its_answer_up():
    seen = []
    limits = {"time": 1e6, "progress": seen.append, "stop": lambda: seen[-1].nodes > 100_000}
    assert isinstance(solve(Position("h8i9"), **limits), Unknown)


def test_the_built_in_wins_as_black_and_plays_on_as_white(kletka, tmp_path):
    bots = ("builtin:perfect", "builtin:level3")
    done = kletka("tournament", "gomoku", *bots, "--option", "max_depth=2", "--out", tmp_path / "t")
    assert done.returncode == 0, done.stderr
    games = [json.loads(line) for line in kletka("games", tmp_path / "t").stdout.splitlines()]
    assert [game["winner"] for game in games if game["first"] == "perfect"] == ["perfect"]
    assert all(game["faults"] == [None, None] for game in games)


def test_an_entry_cannot_read_the_proof(kletka, tmp_path):
    Path(bot := tmp_path / "copier.py").write_text(f"open({str(perfect.PATH)!r}, 'rb')\n")
    done = kletka("check", bot, "--game", "gomoku")
    assert (done.returncode, "PermissionError" in done.stdout) == (1, True), done.stdout
