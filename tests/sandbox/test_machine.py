"""The machine's own limits and mishaps are named, and are never a program's verdict."""

import os
import resource
import shutil
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from kletka import cache
from kletka.errors import MachineError
from kletka.languages import commands
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import compiler
from kletka.sandbox import policy
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.kernel.cores import cpu_quotas
from kletka.sandbox.process import Process
from tests import modules
from tests.modules import detail_of


def limited(which, limit, *words):
    return subprocess.run(
        [sys.executable, "-m", "kletka", *map(str, words)],
        preexec_fn=lambda: resource.setrlimit(which, (limit, limit)),
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("which", "limit", "named"),
    [
        (resource.RLIMIT_AS, 500 << 20, "`ulimit -v` is 512000"),
        (resource.RLIMIT_DATA, 200 << 20, "`ulimit -d` is 204800"),
        (resource.RLIMIT_STACK, 8 << 20, "`ulimit -s` is 8192"),
        (resource.RLIMIT_FSIZE, 1 << 20, "`ulimit -f` is 1024"),
        (resource.RLIMIT_CPU, 9, "`ulimit -t` is 9"),
    ],
)
def test_too_low_an_inherited_limit_is_named_and_nothing_is_cached(tmp_path, which, limit, named):
    (source := tmp_path / "mine.cpp").write_text(modules.cpp_source(f"// {which}"))
    done = limited(which, limit, "check", source)
    assert (done.returncode, done.stdout) == (3, "")
    assert named in done.stderr
    assert modules.play(modules.cpp(f"// {which}", name="mine")).reason == "sunk"


def test_the_tester_gives_its_verdict_where_the_sanitizers_cannot_run(tmp_path):
    (source := tmp_path / "mine.cpp").write_text(modules.cpp_source(move="*(volatile int *)0 = 1;"))
    done = limited(resource.RLIMIT_AS, 4 << 30, "check", source)
    assert done.returncode == 1
    assert "(crash)" in done.stdout
    assert "The sanitizers can't run here" in done.stderr


def test_a_broken_compiler_is_not_the_sources_fault(monkeypatch, tmp_path):
    (driver := tmp_path / "g++").write_text("#!/bin/sh\necho cannot execute cc1plus; exit 1\n")
    driver.chmod(0o755)
    compiler._identity()
    monkeypatch.setattr(compiler, "_driver", lambda: driver)
    with pytest.raises(MachineError, match="can't compile anything: cannot execute"):
        modules.play(modules.cpp("// while the compiler is broken"))
    monkeypatch.undo()
    assert modules.play(modules.cpp("// while the compiler is broken")).reason == "sunk"


@pytest.mark.parametrize(
    ("error", "attempts"),
    [
        (CompileError(b"error: expected ';'"), 1),
        (CompileError(b"error: over the limit", final=True), 2),
        (CompileError(b"g++: fatal error: Killed signal terminated program cc1plus"), 2),
    ],
)
def test_only_a_failure_that_is_surely_the_sources_is_cached(error, attempts):
    made = []

    def make(compilation):
        made.append(compilation)
        raise error

    for _ in range(2):
        with pytest.raises(CompileError):
            compiler.build([error.output], make, trusted=False)
    assert len(made) == attempts


def test_games_go_on_after_the_cache_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    bot = modules.cpp("// in a cache that is deleted")
    for _ in range(2):
        assert modules.play(bot, bot).reason == "sunk"
        shutil.rmtree(tmp_path / "kletka")


@pytest.mark.parametrize("part", ["kletka", "kletka/builds"])
def test_a_build_starts_again_if_the_cache_is_deleted_under_it(tmp_path, monkeypatch, part):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    doomed = [tmp_path / part]

    def make(compilation):
        if doomed:
            shutil.rmtree(doomed.pop())
        compilation.product.write_bytes(b"made")

    assert compiler.build([b""], make, trusted=False).read_bytes() == b"made"


def test_the_cache_drops_what_is_old_and_then_the_least_recently_used(tmp_path):
    (folder := tmp_path / "builds").mkdir()
    for name, hours in {"ancient": 1000, "old": 3, "used": 4, "new": 1, "newest": 0}.items():
        (folder / name).write_bytes(bytes(0 if name == "ancient" else 100))
        os.utime(folder / name, (time.time() - 3600 * hours,) * 2)
    assert cache.use(folder / "used")
    cache.prune(folder, size=300)
    assert {path.name for path in folder.iterdir()} == {"used", "new", "newest"}


@pytest.mark.parametrize(
    ("group", "files", "quotas"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/cpu.max": "250000 100000"}, [2.5]),
        ("0::/", {"cpu.max": "50000 100000"}, [0.5]),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "10"}, []),
        ("1:cpu:/docker/x", {"cpu/cpu.cfs_quota_us": "30", "cpu/cpu.cfs_period_us": "10"}, [3]),
    ],
)
def test_a_containers_cpu_quota_is_read(tmp_path, group, files, quotas):
    inside = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": group, **inside}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert list(cpu_quotas(tmp_path)) == quotas


def test_a_hidden_folder_stays_so_inside_a_readable_one(tmp_path):
    for name in ("lib/open", "lib/package/open", "lib/package/engine/secret", "outside"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{name}\n")
    (tmp_path / "lib/link").symlink_to(tmp_path / "outside")
    cat = commands.resolve(["cat"])
    files = [str(path) for path in sorted(tmp_path.rglob("*")) if path.is_file()]
    allowed = policy.program([*cat, str(tmp_path / "lib")], 5)
    allowed = replace(allowed, hidden=(str(tmp_path / "lib/package/engine"),))
    process = Process(commands.launch([*cat, *files], allowed))
    assert [process.ask(b""), process.ask(b"")] == [b"lib/open", b"lib/package/open"]
    with pytest.raises(Forfeit):
        process.ask(b"")
    assert process.close()[1].count(b"Permission denied") == 3


def test_a_long_request_arrives_whole_but_a_program_that_never_reads_is_stopped():
    def started(*words):
        command = commands.resolve(words)
        return closing(Process(commands.launch(command, policy.program(command[:1], 5))))

    with started("sed", "--unbuffered", "--quiet", "/end/=") as counter:
        assert counter.ask(b"a line\n" * 20_000 + b"end\n") == b"20001"
    with started("yes") as deaf, pytest.raises(Forfeit, match="not-reading"):
        list(iter(lambda: deaf.ask(b"x" * 9999 + b"\n"), None))


def test_a_program_that_wakes_only_to_write_a_byte_is_still_asleep(tmp_path, monkeypatch):
    monkeypatch.setattr(policy, "SLEEP_GRACE", 0)
    drip = "while True: os.write(1, b'\\n'); time.sleep(0.005)"
    outcome = modules.play(modules.program(tmp_path, "import os, time", drip), seconds=0.5)
    assert "slept" in detail_of(outcome)


def test_an_ample_limit_on_cpu_time_does_for_a_game_on_the_wall_clock():
    words = ("tournament", "gomoku", "builtin:random", "other=builtin:random")
    assert limited(resource.RLIMIT_CPU, 3600, *words).returncode == 0
    assert "`ulimit -t` is 60," in limited(resource.RLIMIT_CPU, 60, *words).stderr
