"""Proofs and game records that released commits wrote."""

from pathlib import Path

RELEASE = Path(__file__).with_name("c77004e")


def test_a_proof_holds(kletka):
    done = kletka("gomoku", "verify", RELEASE / "win.proof")
    assert "black wins within 7 plies after g4g5f4h4f6f5h5e5d5e4e2f3g6i6" in done.stdout


def test_a_converted_game_keeps_its_moves(kletka):
    assert kletka("gomoku", "convert", RELEASE / "game.sgf", "--to", "pos").stdout == "h8i9g6j3\n"


def test_a_tournaments_games_keep_their_moves(kletka):
    lines = kletka("gomoku", "convert", RELEASE / "games.sgf", "--to", "pos").stdout.splitlines()
    assert len(lines) == 6
    assert {line[:4] for line in lines} == {"h8i9"}


def test_old_games_converted_to_todays_sgf_keep_their_moves_and_players(kletka):
    old = kletka("gomoku", "convert", RELEASE / "games.sgf", "--to", "pos").stdout
    new = kletka("gomoku", "convert", RELEASE / "games.sgf", "--to", "sgf").stdout
    assert new.count("AP[kletka:") == 6
    assert "PB[greedy]PW[stubborn]GN[game 1]RE[B+F]" in new
    assert kletka("gomoku", "convert", "--to", "pos", stdin=new).stdout == old
