"""The parts of the trainer that need the `training` extra."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from kletka.errors import InputError
from kletka.games.gomoku.board import Board
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.network import Network, Weights, dimensions
from kletka.games.gomoku.training.plan import Plan
from kletka.games.gomoku.training.state import State
from tests.gomoku.positions import RULES

torch = pytest.importorskip("torch")

from kletka.games.gomoku.training.loop import train  # noqa: E402
from kletka.games.gomoku.training.planes import FLAGS, turned  # noqa: E402
from kletka.games.gomoku.training.pupil import Pupil  # noqa: E402
from kletka.games.gomoku.training.selfplay import SelfPlay  # noqa: E402
from kletka.games.gomoku.training.teacher import Teacher, _look_up  # noqa: E402

TINY = Plan(rounds=2, games=8, blocks=2, width=8, searched=16, batch=8, lessons=2, head_start=2)


@pytest.fixture(autouse=True)
def _one_thread():
    torch.set_num_threads(1)
    torch.manual_seed(0)


def played(jobs=1):
    with ThreadPoolExecutor(jobs) as threads:
        games = SelfPlay(64, "seed", torch.device("cpu"), threads, jobs)
        for _ in range(100):
            planes, _ = games.step(lambda planes: torch.full((len(planes), 228), 1 / 3), 4)
    return planes


@pytest.mark.parametrize("kind", [torch.float32, torch.bfloat16])
def test_the_quick_look_up_equals_indexing(kind):
    rows, numbers = torch.randn(512, 32).to(kind), torch.randint(512, (3, 225, 5)).int()
    assert _look_up(rows, numbers).equal(rows[numbers])


def test_threads_change_no_game():
    assert played(1).equal(played(3))


def test_the_engine_computes_what_the_pupil_does():
    pupil, flags = Pupil(*dimensions()[1:]), played()[..., FLAGS]
    packed = Weights(pupil.packed())
    for cells, odds, _, logits in zip(flags.tolist(), *pupil(flags), strict=True):
        board = Board(sum(cell & 3 != 3 for cell in cells[:15]), RULES[cells[0] >> 5])
        network, turn = Network(board, packed), cells[0] >> 4 & 1
        for index, cell in enumerate(cells):
            if cell & 3 < 2:
                board.place(cell & 3, board.cell(index % 15, index // 15))
                network.touch(cell & 3, board.cell(index % 15, index // 15))
        moves = [index for index, cell in enumerate(cells) if cell & 4]
        found = network.logits(turn, [board.cell(index % 15, index // 15) for index in moves])
        assert network.score(turn) / 200 == pytest.approx(odds.item(), abs=0.04)
        assert [logit / 64 for logit in found] == pytest.approx(logits[moves].tolist(), abs=0.4)


@pytest.mark.parametrize("symmetry", range(8))
def test_a_turned_sample_is_the_sample_of_the_turned_game(symmetry):
    def sample(symmetry):
        state, target = State(15, "renju"), torch.zeros(1, 228)
        for x, y in [(3, 4), (5, 5), (4, 5), (6, 5), (5, 3), (9, 1)]:
            x, y = 14 - x if symmetry & 2 else x, 14 - y if symmetry & 1 else y
            x, y = (y, x) if symmetry & 4 else (x, y)
            state.play(state.board.cell(x, y))
        target[0, 15 * y + x] = 1
        return torch.tensor(list(state.planes()), dtype=torch.uint8).view(1, 225, 5), target

    assert all(map(torch.equal, turned(*sample(0), symmetry), sample(symmetry)))


def test_the_pupil_comes_closer_to_its_teacher():
    planes, pupil = played(), Pupil(*dimensions()[1:])
    lesson = planes[:8, :, FLAGS], Teacher(2, 8).opinions(planes[:8])
    adam, before = torch.optim.Adam(pupil.parameters(), 0.001), pupil.losses(*lesson).sum()
    for _ in range(10):
        adam.zero_grad()
        pupil.losses(*lesson).sum().backward()
        adam.step()
    assert pupil.losses(*lesson).sum() < before / 2


def test_a_run_makes_weights_and_goes_on_where_it_stopped(tmp_path):
    def rounds(plan):
        return [(report.network, report.round) for report in train(tmp_path, plan)]

    assert rounds(TINY) == [("teacher", 1), ("teacher", 2), ("pupil", 1), ("pupil", 2)]
    weights.read(tmp_path / "weights.bin")
    assert rounds(TINY) == []
    assert rounds(replace(TINY, rounds=3))[:2] == [("teacher", 3), ("pupil", 1)]
    with pytest.raises(InputError, match="another seed"):
        rounds(replace(TINY, seed=1))
    (tmp_path / "teacher.pt").write_text("?")
    with pytest.raises(InputError, match="damaged"):
        rounds(TINY)
    (tmp_path / "teacher.pt").unlink()
    with pytest.raises(InputError, match="another trainer"):
        rounds(TINY)
