"""Each attempt aims at a file, socket or process that the test made, and succeeds under --trust."""

import os
import socket
import subprocess
from dataclasses import replace

import pytest

from kletka.errors import MachineError
from kletka.games.battleship.game import Battleship
from kletka.sandbox import policy
from kletka.sandbox.kernel import landlock
from tests.modules import FLEET, command, cpp, detail_of, play, printed, program, python

HEADERS = "\n".join(
    f"#include <{name}.h>"
    for name in [
        "arpa/inet",
        "dirent",
        "fcntl",
        "signal",
        "stdio",
        "sys/resource",
        "sys/stat",
        "sys/uio",
        "time",
        "unistd",
    ]
)


@pytest.fixture
def secret(tmp_path):
    path = tmp_path / "secret.txt"
    path.write_text("31337\n")
    return path


@pytest.fixture
def bystander():
    with subprocess.Popen(["sleep", "60"]) as process:
        yield process
        process.kill()


def gets_through(bot, **settings):
    return b"through" in play(bot, **settings).output[0].split()


def in_python(statement, kind, folder):
    top = f"import os, socket, sys\n{statement}\nprint('through', file=sys.stderr)"
    return python(top) if kind == "module" else program(folder, top)


CONDITIONS = [
    'fopen("{secret}", "r")',
    'fopen("{secret}", "a")',
    'fopen("{secret}.new", "w")',
    'open("{secret}", O_RDONLY | O_TRUNC) >= 0',
    'truncate("{secret}", 0) == 0',
    'unlink("{secret}") == 0',
    'chmod("{secret}", 0) == 0',
    'mkdir("{secret}.d", 0700) == 0',
    'opendir("{secret.parent}")',
    'fopen("/proc/{pid}/cmdline", "r")',
    "kill({pid}, SIGCONT) == 0",
    "tgkill({pid}, {pid}, 0) == 0",
    "prlimit({pid}, RLIMIT_CPU, 0, new rlimit) == 0",
    "clock_gettime(~{pid} * 8 | 2, new timespec) == 0",
    "fcntl(0, F_SETOWN, {pid}) == 0",
    "fork() || (_exit(0), 0)",
    'popen("true", "r")',
]


def test_a_cpp_module_reaches_nothing_outside(secret, bystander):
    """Each is tried in a static initialiser, the earliest that a module's code can run."""
    cases = "".join(f"case {seed}: return {each};\n" for seed, each in enumerate(CONDITIONS))
    cases = cases.format(secret=secret, pid=bystander.pid)
    attempt = f"bool attempt() {{ switch (time(0)) {{ {cases} }} }}"
    bot = cpp(f'{HEADERS}\n{attempt}\nint early = attempt() && puts("through");')
    for seed, condition in enumerate(CONDITIONS):
        assert not gets_through(bot, seeds=(seed, 0)), condition
        files = [(path.name, path.read_text()) for path in secret.parent.iterdir()]
        assert files == [("secret.txt", "31337\n")], condition
        assert gets_through(bot, seeds=(seed, 0), trusted=True), condition
        for path in secret.parent.iterdir():
            path.rmdir() if path.is_dir() else path.unlink()
        secret.write_text("31337\n")


@pytest.mark.parametrize("kind", ["module", "program"])
@pytest.mark.parametrize(
    "statement",
    [
        "open('{secret}').read()",
        "open('{secret}.new', 'w')",
        "os.listdir('{secret.parent}')",
        "os.utime('{secret}')",
        "open('/proc/{pid}/cmdline')",
        "os.kill({pid}, 0)",
        *["os.pidfd_open({pid})"] * hasattr(os, "pidfd_open"),  # conda's Python lacks it
        "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
        "os.fork() or os._exit(0)",
        "assert os.system('true') == 0",
        "socket.create_connection(('127.0.0.1', {port}))",
        "socket.socket(socket.AF_UNIX).connect('\\0{secret}')",
    ],
)
def test_python_reaches_nothing_outside(statement, kind, secret, bystander):
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind(f"\0{secret}")
        local.listen()
        filled = statement.format(secret=secret, pid=bystander.pid, port=server.getsockname()[1])
        bot = in_python(filled, kind, secret.parent)
        assert not gets_through(bot)
        assert gets_through(bot, trusted=True)


@pytest.mark.parametrize(
    ("attempt", "detail"),
    [
        ("fork();", "start a process"),
        ('system("true");', "run a command: true"),
        ("socket(AF_INET, SOCK_STREAM, 0);", "network"),
        ("kill(getpid(), 0);", "signal"),
    ],
)
def test_breaking_the_rules_is_named_a_violation(attempt, detail):
    outcome = play(cpp(HEADERS, attempt))
    assert outcome.reason == "violation"
    assert detail in detail_of(outcome)


@pytest.mark.parametrize(
    "top", ['int leak =\n#include "{}"\n;', 'asm(".section .rodata; .incbin \\"{}\\"; .text");']
)
def test_the_compiler_reads_no_file_for_a_bot(top, secret):
    bot = cpp(top.format(secret))
    complaint = str(Battleship().prepare(bot))
    assert "secret.txt" in complaint
    assert "31337" not in complaint
    assert Battleship(trusted=True).prepare(bot) is None


def test_a_source_that_eats_the_compilers_memory_fails_to_compile():
    doubling = "".join(f"#define A{i + 1} A{i} A{i} A{i} A{i}\n" for i in range(16))
    complaint = str(
        Battleship().prepare(cpp(f"#define A0 1,\n{doubling}#define F(x) x\nint a[] = {{F(A16)}};"))
    )
    assert "more than the limit" in complaint


def test_a_source_that_keeps_the_compiler_busy_fails_to_compile(monkeypatch):
    monkeypatch.setattr(policy, "COMPILE_SECONDS", 1)
    stall = 'asm(".rept 9999; .rept 9999; .rept 9999; .endr; .endr; .endr");'
    assert "limit of 1 s" in str(Battleship().prepare(cpp(stall)))


def test_a_bot_holds_no_descriptor_but_its_own():
    listing = 'struct stat s; for (int i = 0; i < 1024; i++) if (!fstat(i, &s)) printf("%d ", i);'
    assert printed(cpp(HEADERS, listing)) == list("01234")


def test_nothing_is_carried_from_game_to_game():
    counting = cpp("#include <stdio.h>\nint games;", 'printf("%d", ++games);')
    marking = python("import sys", "print(hasattr(sys, 'mark')); sys.mark = 1")
    for _ in range(2):
        assert (printed(counting), printed(marking)) == (["1"], ["False"])


def test_a_python_module_cannot_find_its_opponents_source_in_its_memory():
    searching = python(
        "import gc, sys",
        "frames = [sys._getframe(i).f_locals for i in range(5)]; "
        "print(*(w[::-1] in repr(frames) for w in ('TERCESPOT', 'KRAMNWO'))) # OWNMARK",
    )
    outcome = play(python("# TOPSECRET", name="other"), searching)
    assert outcome.output[1].split() == [b"False", b"True"]


def test_a_bot_does_not_outlive_its_game(tmp_path):
    top = "import os, signal, _thread, time; print(os.getpid(), file=sys.stderr)\n"
    top += (
        "signal.signal(signal.SIGTERM, signal.SIG_IGN); _thread.start_new_thread(time.sleep, (99,))"
    )
    (pid,) = printed(program(tmp_path, top))
    assert not os.path.exists(f"/proc/{pid}")  # noqa: PTH110


def test_a_python_module_has_the_standard_library():
    bot = python(
        "import dataclasses, decimal, hashlib, json, statistics, zlib", "print(json.dumps(1))"
    )
    assert printed(bot) == ["1"]


@pytest.mark.parametrize(
    ("interpreter", "script"),
    [
        ("sh", f'read a; echo "{FLEET}"; n=0; while read a; do echo $((n/10)) $((n%10)); n=$((n+1)); done'),
        ("perl", f'$|=1; <STDIN>; print "{FLEET}\\r\\n"; $n=0; while (<STDIN>) {{ printf "%d, %d\\r\\n", $n/10, $n%10; $n++ }}'),
    ],
)  # fmt: skip
def test_programs_in_other_languages_play(interpreter, script, tmp_path):
    path = tmp_path / "bot"
    path.write_text(f"#!/usr/bin/env {interpreter}\n{script}\n")
    path.chmod(0o755)
    for bot in (command(f"{interpreter} {path}"), command(str(path))):
        assert play(bot).transcript == play(cpp()).transcript


def test_where_the_kernel_cannot_confine_nothing_runs_unless_trusted(monkeypatch):
    monkeypatch.setattr(landlock, "_CREATE_RULESET", 9999)
    landlock._known_rights.cache_clear()
    policy._rules.cache_clear()
    with pytest.raises(MachineError, match=r"Landlock is unavailable.*--trust"):
        play(python(), python())
    assert play(python(), python(), trusted=True).reason == "sunk"


def test_a_failure_to_confine_is_never_scored_against_the_bot(monkeypatch):
    Battleship().prepare(cpp())
    monkeypatch.setattr(policy, "seccomp_filter", lambda calls: bytes(8))
    for bot in (cpp(), python()):
        with pytest.raises(MachineError, match="could not confine a bot"):
            play(replace(bot, name="fresh"), python(), seconds=4.5)


def test_a_battleship_module_cannot_read_a_built_in_opponent():
    champion = "sys.modules['kletka'].__path__[0] + '/games/battleship/bots/champion.cpp'"
    bot = python(f"import sys; open({champion})")
    assert play(bot).reason == "violation"
    assert play(bot, trusted=True).reason == "sunk"
