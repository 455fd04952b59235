import math
from array import array

import numpy as np
import pytest

from kletka.errors import InputError
from kletka.games.gomoku.board import Board
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.candidates import candidates
from kletka.games.gomoku.training.__main__ import main
from kletka.games.gomoku.training.gradient import Gradient
from kletka.games.gomoku.training.learner import Learner, losses
from kletka.games.gomoku.training.loop import train
from kletka.games.gomoku.training.selfplay import play
from kletka.gomoku import Cell, Position
from tests.gomoku.engine import twin

WEIGHTS = weights.read()
BOARD = Board(15, "freestyle")


@pytest.fixture(scope="module")
def samples():
    return play(WEIGHTS, 300, 60, "tests")


def points_of(sample):
    return [BOARD.coordinates(cell) for cell in array("H", sample.game)[: sample.played]]


def test_samples_are_legal_moves_in_live_games(samples):
    assert len(samples) > 600
    for sample in samples[::10]:
        position = Position(Cell(*point) for point in points_of(sample))
        assert Cell(*BOARD.coordinates(sample.best)) in position.legal_moves()
        assert 0 <= sample.chance <= 1


def test_targets_are_from_the_movers_side(samples):
    flipped = [sample._replace(chance=1 - sample.chance) for sample in samples]
    assert losses(WEIGHTS, samples)[0] < math.log(2) < losses(WEIGHTS, flipped)[0]


def test_slopes_are_those_of_the_twins_loss(samples):
    sample = next(s for s in samples if s.played > 12 and 0.2 < s.chance < 0.8)
    stones = {point: i % 2 for i, point in enumerate(points_of(sample))}
    board = Board(15, "freestyle")
    for point, colour in stones.items():
        board.place(colour, board.cell(*point))
    moves = [board.coordinates(cell) for cell in candidates(board, sample.played % 2)]

    def loss(values):
        odds, logits = twin.judge(values, stones, 15, sample.played % 2)
        surprise = np.logaddexp.reduce([logits[move] for move in moves])
        surprise -= logits[board.coordinates(sample.best)]
        return np.logaddexp(0, odds) - sample.chance * odds + 0.25 * surprise

    gradient = Gradient(15)
    gradient.begin(WEIGHTS)
    gradient.add(*sample)
    slopes, values = np.frombuffer(gradient.total(), np.float32), twin.unpack(WEIGHTS)
    assert gradient.value_loss + 0.25 * gradient.policy_loss == pytest.approx(
        loss(values), rel=1e-4
    )
    matches, middle = [], loss(values)
    for part in np.split(np.arange(len(values)), [twin.ROWS, twin.ROWS + twin.WIDTH * twin.HIDDEN]):
        for place in np.random.default_rng(0).choice(part[slopes[part] != 0], 15):
            step = 1e-5 * (np.arange(len(values)) == place)
            sides = [(loss(values + sign * step) - middle) / (sign * 1e-5) for sign in (1, -1)]
            matches.append(
                any(math.isclose(s, slopes[place], rel_tol=0.02, abs_tol=1e-6) for s in sides)
            )
    # Whole-number sums can sit on the corner of a clip, where there is no one slope.
    assert sum(matches[:15]) >= 12
    assert all(matches[15:])


def test_study_lowers_both_losses_on_unseen_games(samples):
    learner = Learner.untaught(np.random.default_rng(0))
    unseen, seen = samples[:400], samples[400:]
    before = losses(learner.weights(), unseen)
    learner.study(seen * 30, 0.01)
    after = losses(learner.weights(), unseen)
    assert after[0] < before[0]
    assert after[1] < before[1] - 0.5


def test_the_seed_alone_decides_the_weights(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("kletka.games.gomoku.training.loop.STINT", 3)
    monkeypatch.setattr("sys.argv", ["", str(tmp_path / "whole"), "--rounds", "3", "--jobs", "2"])
    assert main() == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line[:7] for line in lines] == ["round 1", "round 2", "round 3"]
    assert len(list(train(tmp_path / "parts", 2))) == 2
    assert [report.round for report in train(tmp_path / "parts", 3)] == [3]
    whole, parts = (weights.read(tmp_path / name / "weights.bin") for name in ("whole", "parts"))
    assert whole == parts
    with pytest.raises(InputError, match="another seed"):
        next(train(tmp_path / "parts", 4, seed=1))
    (tmp_path / "parts" / "round-3.npz").write_bytes(b"PK\3\4")
    with pytest.raises(InputError, match=r"round-3\.npz is missing or damaged"):
        next(train(tmp_path / "parts", 4))
