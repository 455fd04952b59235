import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

import kletka as package
from kletka.arena import cluster
from kletka.arena.cluster import executor
from kletka.arena.cluster.bot_files import BotFiles
from kletka.arena.cluster.setup import code_version
from kletka.errors import InputError, MachineError
from kletka.game.bots import find_bots
from kletka.games.gomoku.game import Gomoku
from kletka.games.gomoku.solver.best_first import saved
from kletka.games.gomoku.solver.best_first.remote import search_task
from kletka.games.gomoku.solver.best_first.search import BestFirst
from kletka.gomoku import Position, verify
from tests import cluster_tasks
from tests.clusters import Loopback
from tests.gomoku.positions import EARLY, compact_proof
from tests.modules import program
from tests.processes import games_in, session_members, start, stored_games, wait_until

MANUAL = Path(__file__).parents[2] / "docs/reference/cluster.md"
# Dask watches itself many times a second, which here would take more than the games do.
CALM = {
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "10s",
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__WORKER__MEMORY__MONITOR_INTERVAL": "10s",
}
PAIR = ("tournament", "battleship", "builtin:random", "twin=builtin:random", "--seed", 1)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """Made by the manual's own commands."""
    home = tmp_path_factory.mktemp("home")
    recipe = re.search(r"```sh\n(mkdir -p ~/.config/dask.*?)```", MANUAL.read_text(), re.DOTALL)
    subprocess.run(["sh", "-ec", recipe[1]], env={**os.environ, "HOME": str(home)}, check=True)
    return {"DASK_CONFIG": str(home / ".config" / "dask")}


@pytest.fixture(scope="module")
def secure(tmp_path_factory, certificates):
    with closing(
        Loopback(tmp_path_factory.mktemp("secure"), "tls", CALM | certificates)
    ) as running:
        running.only_worker = running.worker(threads=2)
        yield running


@pytest.fixture
def trusted_client(certificates, monkeypatch):
    monkeypatch.setenv("DASK_CONFIG", certificates["DASK_CONFIG"])


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    """Their scheduler has no kletka."""
    folder = tmp_path_factory.mktemp("two")
    (folder / "kletka.py").write_text("raise ImportError('the scheduler has no kletka')")
    with closing(Loopback(folder, environment=CALM | {"PYTHONPATH": str(folder)})) as running:
        path = str(MANUAL.parents[2])  # for `tests.cluster_tasks`
        running.workers = [running.worker(threads=2, PYTHONPATH=path) for _ in range(2)]
        for worker in running.workers:
            running.await_joining(worker)
        yield running


@pytest.fixture
def plain(tmp_path):
    with closing(Loopback(tmp_path, environment=CALM)) as running:
        yield running


@pytest.mark.usefixtures("trusted_client")
def test_over_tls_the_games_equal_a_local_runs(kletka, secure, tmp_path):
    (tmp_path / "typo.py").write_text("def oops(:")
    program(tmp_path)
    command = (*PAIR, "typo.py", "cmd:python3 bot.py", "third=builtin:random", "--swiss", 3)
    far = kletka(*command, "--out", "far", "--cluster", secure.address, cwd=tmp_path)
    assert far.returncode == 0, far.stderr
    assert "typo doesn't compile" in far.stderr
    assert far.stdout == kletka(*command, "--out", "near", cwd=tmp_path).stdout
    assert games_in(tmp_path / "far") == games_in(tmp_path / "near")
    assert list(secure.only_worker.home.glob("kletka/builds/*"))
    wait_until(lambda: session_members(secure.only_worker.pid) == [secure.only_worker.pid])


def test_a_stranger_gets_no_further_than_the_handshake(kletka, secure, certificates, tmp_path):
    done = kletka(*PAIR, "--cluster", secure.address)
    assert (done.returncode, "needs ca-file" in done.stderr) == (2, True)
    # The cluster's certificate is no secret, but a key of one's own doesn't go with it.
    key = tmp_path / "key.pem"
    forge = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=kletka -keyout {0} -out {0}"
    subprocess.run(forge.format(key).split(), check=True, capture_output=True)
    own = {f"DASK_DISTRIBUTED__COMM__TLS__CLIENT__{part}": str(key) for part in ("CERT", "KEY")}
    own["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "1s"
    environment = {**os.environ, **certificates, **own}
    with start(*PAIR, "--cluster", secure.address, env=environment, stderr=subprocess.PIPE) as run:
        (complaint,) = run.communicate()[1].splitlines()
    assert (run.returncode, b"no Dask scheduler answers" in complaint) == (3, True)


@pytest.mark.usefixtures("trusted_client")
def test_where_tls_is_required_plain_tcp_is_refused(kletka, secure):
    done = kletka(*PAIR, "--cluster", secure.address.replace("tls", "tcp"))
    assert (done.returncode, "encryption required" in done.stderr) == (3, True)


def test_workers_that_die_or_join_midway_change_nothing(kletka, plain, tmp_path):
    command, far = (*PAIR, "--games", 200), tmp_path / "far"
    cache = {"XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"]}
    kletka(*command, "--out", tmp_path / "near")
    with start(*command, "--out", far, "--cluster", plain.address, stderr=subprocess.PIPE) as run:
        # One is ended as a batch system ends a job, and one as a power cut does.
        for number in (signal.SIGTERM, signal.SIGKILL):
            assert any(b"Waiting for a worker" in line for line in run.stderr)
            worker, before = plain.worker(**cache), stored_games(far)
            wait_until(lambda before=before: stored_games(far) > before)
            plain.kill(worker, number)
        assert stored_games(far) < 200
        plain.worker(**cache)
        assert b"refused" not in run.communicate()[1]
    assert run.returncode == 0
    assert games_in(far) == games_in(tmp_path / "near")


def test_unfit_workers_are_refused_and_a_lost_scheduler_is_named(kletka, plain, tmp_path):
    older, blind = tmp_path / "older", tmp_path / "blind"
    shutil.copytree(Path(package.__file__).parent, older / "kletka")
    with (older / "kletka" / "game" / "seats.py").open("a") as file:
        file.write("# another release\n")
    blind.mkdir()
    (blind / "sitecustomize.py").write_text(
        "from kletka.sandbox.kernel import landlock; landlock._CREATE_RULESET = 9999"
    )
    workers = [plain.worker(PYTHONPATH=str(path)) for path in (older, blind)]
    for worker in workers:
        plain.await_joining(worker)
    command = (*PAIR, "--out", tmp_path / "cup", "--cluster", plain.address)
    done = kletka(*command)
    assert (done.returncode, stored_games(tmp_path / "cup")) == (3, 0)
    for words in ("install the same", "Landlock is unavailable", "every worker"):
        assert words in done.stderr

    for worker in workers:
        plain.kill(worker)
    impatient = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"}
    with start(*command, stderr=subprocess.PIPE, env=impatient) as run:
        assert any(b"Waiting for a worker" in line for line in run.stderr)
        plain.kill(plain.scheduler)
        complaint = run.communicate()[1]
    assert (run.returncode, b"lost the scheduler" in complaint) == (3, True)
    assert b"Traceback" not in complaint


def test_a_tasks_own_error_is_its_result_and_costs_no_worker(two_workers, caplog):
    with cluster.join(two_workers.address) as dask:
        for future in [dask.submit(int, "x") for _ in range(10)]:
            assert isinstance(future.exception(120), ValueError)
        assert dask.submit(int, "11", base=2).result(120) == 3
    assert "refused" not in caplog.text


@pytest.mark.parametrize("failure", ["full disk", "killed"])
def test_a_failing_worker_is_refused_and_later_tried_again(
    two_workers, caplog, monkeypatch, failure
):
    monkeypatch.setattr(executor, "_REFUSAL_SECONDS", 2)
    bad, good = (worker.pid for worker in two_workers.workers)
    with cluster.join(two_workers.address) as dask:
        wait_until(lambda: dask.jobs() == 4)

        def workers_used(failing):
            tasks = [dask.submit(cluster_tasks.fail_on, failing, failure) for _ in range(8)]
            return {task.result(120) for task in tasks}

        for _ in range(100):
            assert workers_used(bad) == {good}
            if "3 times in a row" in caplog.text:
                break
        assert "is refused: it has failed 3 times in a row" in caplog.text
        wait_until(lambda: workers_used(None) == {bad, good})


@pytest.mark.parametrize(("cores", "jobs", "at_once"), [(1, None, 4), (1, 3, 3), (2, None, 2)])
def test_as_many_tasks_run_as_threads_and_jobs_allow(two_workers, tmp_path, cores, jobs, at_once):
    with cluster.join(two_workers.address, cluster_tasks.Needs(cores), jobs) as dask:
        tasks = [dask.submit(cluster_tasks.hold, tmp_path) for _ in range(6)]
        wait_until(lambda: len(list(tmp_path.iterdir())) >= at_once)
        time.sleep(1)
        assert len(list(tmp_path.iterdir())) == dask.jobs() == at_once
    # Leaving fails the tasks, and ends their processes.
    assert all(isinstance(task.exception(0), MachineError) for task in tasks)
    for worker in two_workers.workers:
        wait_until(lambda pid=worker.pid: session_members(pid) == [pid])


def test_a_worker_must_be_like_the_first_and_have_the_threads(two_workers, caplog):
    with cluster.join(two_workers.address, cluster_tasks.NoTwoAlike()) as dask:
        wait_until(lambda: "and the first worker" in caplog.text)
        assert len({task.result(120) for task in [dask.submit(os.getppid) for _ in range(8)]}) == 1
    with cluster.join(two_workers.address, cluster_tasks.Needs(3)) as dask:
        assert "every worker" in str(dask.submit(int).exception(120))
    assert "--nthreads 3" in caplog.text


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("arena/seats.py", True),
        ("games/gomoku/engine/weights.bin", True),
        ("judge/judging.py", True),
        ("new_package/Runner.java", True),
        ("games/gomoku/training/loop.py", False),
        ("games/gomoku/statement.en.md", False),
        ("games/gomoku/board.cpython-311-aarch64-linux-gnu.so", False),
        ("arena/__pycache__/seats.cpython-311.pyc", False),
        ("arena/.seats.py.swp", False),
        ("web/site/urls.py", False),
    ],
)
def test_the_code_version_covers_what_decides_a_game(tmp_path, file, counts):
    (tmp_path / file).parent.mkdir(parents=True)
    versions = {code_version(tmp_path)}
    for text in ("one", "two"):
        (tmp_path / file).write_text(text)
        versions.add(code_version(tmp_path))
    assert len(versions) == (3 if counts else 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda folder: (folder / "bot.py").unlink(), "bot.py: no such file"),
        (lambda folder: (folder / "bot.py").write_text("other"), "missing or differ"),
        (lambda folder: (folder / "model.bin").unlink(), "its folder lacks model.bin"),
        (lambda folder: (folder / "own.py").write_text("other"), "own.py is missing or differs"),
    ],
)
def test_a_worker_says_which_of_a_programs_files_it_lacks(tmp_path, change, message):
    (tmp_path / "model.bin").touch()
    (tmp_path / "own.py").touch()
    bots = [program(tmp_path, "import own"), *find_bots(["builtin:level1"], Gomoku().builtin)]
    files = BotFiles(Gomoku(), bots)
    files.check()
    assert files.shared[1:] == bots
    change(tmp_path)
    with pytest.raises(MachineError, match=f"can't run bot .*{message}.*copy"):
        files.check()


@pytest.mark.parametrize("address", ["", "host", "http://host:1", "tcp://host:port", "tls://[::1"])
def test_a_bad_address_is_bad_usage(address):
    with pytest.raises(InputError, match="as in tls://host:8786"), cluster.join(address):
        pass


def test_a_worker_proves_a_gomoku_position_for_the_search_here(kletka, two_workers):
    position = Position(EARLY)
    with cluster.join(two_workers.address) as workers:
        task = workers.submit(search_task, tuple(position.moves), position.rule, 15, 10**7)
        search = BestFirst(position, 1, 64, None)
        saved.merge(search, task.result(), of_same_position=True)
    search.advance(position.turn, 0)
    verify(compact_proof(search))
    done = kletka(
        "gomoku", "solve", EARLY, "--first", "--time=600", "--cluster", two_workers.address
    )
    assert done.stdout.startswith(f"{EARLY} win for black"), done.stderr
