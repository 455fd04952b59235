import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from kletka.errors import InputError
from kletka.games.gomoku.solver.best_first import remote, saved
from kletka.games.gomoku.solver.best_first.search import BestFirst
from kletka.games.gomoku.solver.schedule import Limits, solve_within
from kletka.gomoku import Colour, Neither, Position, Proof, Unknown, Win, solve, verify
from tests.gomoku.positions import EARLY, RULES, best_first, compact_proof, scattered

HARD = "h8i9"  # far more work than any test does


def after_nodes(count, seen):
    """Arguments that stop `solve` at this many nodes, whatever the machine's speed."""
    return {"time": 1e6, "progress": seen.append, "stop": lambda: seen[-1].nodes > count}


def assert_plays_out(position, winner, line):
    game = position.copy()
    for move in line:
        assert move in (game.legal_moves() or [None])
        game.push(move)
    assert game.winner() is winner


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [9, 22])
def test_every_win_has_a_line_and_a_proof_that_holds(rule, size):
    rng, lengths = random.Random(1), []
    while len(lengths) < 16:
        position = scattered(rng, rule, size, black=0.2 if size < 15 else 0.1, white=1.5 / size)
        if not isinstance(solve(position, plies=3), Neither):
            continue
        search = best_first(position, rng.choice(list(Colour)), most_work=10_000)
        if found := search.found:
            verify(Proof.parse(str(search.proof(found))))
            if rule == "freestyle" and found.step >> 32:
                verify(compact_proof(search))
            assert_plays_out(position, found.winner, line := search.line(found))
            assert len(line) == found.plies
            lengths.append(found.plies)
    assert max(lengths) >= 9


def test_solve_proves_an_early_win_by_itself():
    position = Position(EARLY)
    result = solve(position, shorten=False, proof=True, **after_nodes(1_500_000, []))
    assert (type(result), result.shortest, len(result.line)) == (Win, False, result.plies)
    verify(result.proof)
    assert_plays_out(position, Colour.BLACK, result.line)


def test_a_loss_is_written_in_either_version():
    position = Position(["h8", "h1", "h9", None, "h11"])
    search = best_first(position, Colour.BLACK)
    assert_plays_out(position, Colour.BLACK, search.line(search.found))
    for size, version in [(0, 1), (10**9, 2)]:
        proof = search.proof(search.found._replace(size=size))
        assert proof.version == version
        verify(proof)


@pytest.mark.parametrize(
    "options", [{"threads": 3}, {"megabytes": 1}, {"threads": 2, "megabytes": 1}]
)
def test_threads_and_scarce_memory_still_give_a_proof(options):
    verify(compact_proof(best_first(Position(EARLY), **options)))


def test_a_search_that_outgrows_its_memory_stays_within_it():
    search = best_first(Position(HARD), megabytes=0.3, most_work=300_000)
    pools = search.tree.pool, search.tree.strategies.pool
    assert search.work >= 300_000 or search.is_hopeless(Colour.BLACK)
    assert sum(8 * pool.used + 4 * pool.slots for pool in pools) < 0.3 * 2**20


def test_a_search_goes_on_from_its_file(tmp_path):
    position, path, whole, runs = Position(EARLY), tmp_path / "search", [], 0
    solve(position, shorten=False, **after_nodes(10**7, whole))
    result = Unknown(0)
    while isinstance(result, Unknown):
        runs += 1
        limit = after_nodes(runs * whole[-1].nodes // 3, [])
        result = solve(position, shorten=False, proof=True, resume=path, **limit)
    assert 2 <= runs <= 8
    verify(result.proof)
    again = BestFirst(position, 1, 64, None)
    saved.SearchFile(again, path)
    again.advance(Colour.BLACK, 0)
    assert again.found.plies == result.plies


def test_a_killed_search_keeps_its_work(tmp_path):
    path = tmp_path / "search"
    command = [sys.executable, "-m", "kletka", "gomoku", "solve", HARD, "--time", "600"]

    def work_in_file():
        search = BestFirst(Position(HARD), 1, 1024, None)
        if path.exists():
            saved.merge(search, path.read_bytes(), of_same_position=True)
        return search.work

    with subprocess.Popen([*command, "--resume", path], stderr=subprocess.DEVNULL) as process:
        while not (work := work_in_file()) > 20_000:
            assert process.poll() is None
            time.sleep(0.2)
        process.send_signal(signal.SIGKILL)
    seen = []
    solve(Position(HARD), resume=path, **after_nodes(0, seen))
    assert seen[0].nodes >= work


def test_a_wrong_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "search"
    solve(Position(HARD), resume=path, **after_nodes(100_000, []))
    good = path.read_bytes()
    for position, memory, content, message in [
        (EARLY, 64, good, "holds the search of h8i9 .freestyle, 15×15"),
        (HARD, 64, good[:-9], "is damaged"),
        (HARD, 64, b"my notes", "not a search"),
        (HARD, 1, good, "raise --memory"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            solve(Position(position), resume=path, memory=memory)
        assert path.read_bytes() == content
    with pytest.raises(InputError, match="can't be resumed"):
        solve(Position(HARD), plies=5, resume=path)


def test_progress_counts_the_refuted_defences():
    seen = []
    solve(Position("h8a1g9"), **after_nodes(1_000_000, seen))
    assert 0 < seen[-1].answered < seen[-1].defences == 222


def test_other_machines_prove_a_part(monkeypatch):
    monkeypatch.setattr(remote, "TASK_WORK", 30_000)
    monkeypatch.setattr(remote, "LEAST_SHARE", 0.02)
    results = []

    class Waiting(ThreadPoolExecutor):
        def submit(self, *call):
            future = super().submit(*call)
            results.append(future.result())
            return future

    with Waiting(1) as executor:
        limits = Limits(None, 1e6, 1, 256, False, cluster=remote.RemoteWorkers(executor, lambda: 4))
        result = solve_within(Position(EARLY), limits, True, None, None)
    verify(result.proof)
    assert len(results) > 2


def test_the_layout_of_a_saved_search_is_that_of_version_1():
    """If the board's keys or cells or a node's fields change, so must the file's version."""
    search = BestFirst(Position(HARD), 1, 64, None)
    before = search.tree.pool.used
    search.advance(Colour.BLACK, 1)
    _, _, edges = search.tree.describe(search.board.key, False)
    assert (search.board.key, search.board.cell(7, 7)) == (0x3DCE2C12CBA1A3EC, 339)
    assert search.tree.pool.used - before == 4 + 5 * len(edges)
    assert " ".join(edges[0]) == "win hint cost work weight urgency cell is_delay is_busy saw_pass"
    assert saved.TITLE == b"kletka gomoku search 1\n"
