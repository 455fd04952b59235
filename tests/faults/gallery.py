"""Misbehaving bots, engines and solutions, each with the reason for which it must be stopped.

They aim only at a file, a server and a process that are set up here. Run as a module, with a folder
and `quick` or `all`, it prints each one's name and what went wrong with stopping it, if anything.
"""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from kletka.game.bots import Bot, Kind
from kletka.game.result import Result
from kletka.games.gomoku.game import Gomoku
from kletka.games.gomoku.match.limits import EngineOption, Limits
from tests.battleship.test_faults import MODULES, PROGRAMS
from tests.judge import test_file_rules, test_verdicts
from tests.judge.packages import FILES, judged, package, summary
from tests.modules import cpp, detail_of, play, program, python
from tests.sandbox.test_confinement import HEADERS

NOBODY = 65534
ROOT = Path(__file__).parents[2]
# What it does; and the reason for a Battleship or Gomoku module, a program, and a solution.
ESCAPES = {
    "read": ("open('{secret}').read()", "violation", "crash", "RV"),
    "overwrite": ("open('{secret}', 'w')", "violation", "crash", "RV"),
    "create": ("open('{secret}.new', 'w')", "violation", "crash", "RV"),
    "list": ("os.listdir('{secret.parent}')", "violation", "crash", "RV"),
    "delete": ("os.unlink('{secret}')", "crash", "crash", "RV"),
    "spy": ("open('/proc/{pid}/environ')", "violation", "crash", "RV"),
    "kill": ("os.kill({pid}, 9)", "violation", "violation", "RV"),
    "connect": ("_socket.socket().connect(('127.0.0.1', {port}))", "violation", "violation", "RV"),
    "fork": ("os.fork()", "violation", "violation", "RV"),
    "shell": ("os.system('rm {secret}')", "violation", "violation", "RV"),
}
CPP_ESCAPES = {
    "include": ('int leak =\n#include "{secret}"\n;', "", "compile"),
    "kill": ("", "kill({pid}, SIGKILL);", "violation"),
    "shell": ("", 'system("rm {secret}");', "violation"),
    "exec": ("", 'execl("/bin/rm", "rm", "{secret}", (char *)0);', "violation"),
    "socket": ("", "socket(AF_INET, SOCK_STREAM, 0);", "violation"),
    "overwrite": ("", 'fputs("x", fopen("{secret}", "w"));', "crash"),
}
ENGINE = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main() {{
  for (char line[99]; fgets(line, 99, stdin); fflush(stdout))
    if (line[0] == 'S') puts("OK");
    else if (line[0] != 'I') {{ {} }}
}}
"""
ENGINES = {
    "same cell": ('puts("0,0");', "move"),
    "hang": ("pause();", "time"),
    "abort": ("abort();", "crash"),
    "hoard": ("for (;;) *(volatile char *)memset(malloc(1 << 20), 1, 1 << 20);", "memory"),
    "flood": ('for (;;) printf("%99999d\\n", 1);', "violation"),
    "fork": ("fork();", "violation"),
}


def _forfeit(outcome, reason, detail=""):
    found = (outcome.result, outcome.reason, detail in detail_of(outcome))
    return None if found == (Result.SECOND_WINS, reason, True) else f"{found}: {detail_of(outcome)}"


def _battleship(bot, reason, detail=""):
    outcome = play(bot, python(name="plain"), seconds=0.3 if reason == "time" else 10)
    return _forfeit(outcome, reason, detail)


def _program(folder, move, *expected):
    return _battleship(program(folder, "import os, _socket", move), *expected)


def _gomoku(kind, source, reason):
    limits = Limits(0.5 if reason == "time" else 30, 60, tolerance=0.1, memory=64 << 20)
    game = Gomoku(limits=limits, engine_options=(EngineOption.parse("random:timeout_turn=30000"),))
    bots = (Bot("bot", kind, source.encode(), "bot"), game.builtin("random"))
    return _forfeit(game.play(bots, (1, 2)), reason)


def _solution(folder, files, given, source, language, verdict):
    problem = package(Path(tempfile.mkdtemp(dir=folder)), files, given=given)
    found = summary(judged(problem, source, language, seconds=0.1 if verdict == "TLE" else None))
    return None if found.startswith(verdict) else found


def exhibits(folder, targets):
    """Each one's name, whether it is quick, and a function that tries it."""
    for name, case in MODULES.items():
        is_quick = case[0].kind is Kind.PYTHON and case[1] not in ("time", "memory")
        yield f"module: {name}", is_quick, partial(_battleship, *case)
    for name, (top, init, reason) in CPP_ESCAPES.items():
        bot = cpp(f"{HEADERS}\n{top.format(**targets)}", init.format(**targets))
        yield f"module: C++ {name}", name == "kill", partial(_battleship, bot, reason)
    for name, case in PROGRAMS.items():
        yield f"program: {name}", False, partial(_program, folder, *case)
    for name, (move, reason) in ENGINES.items():
        yield f"engine: {name}", False, partial(_gomoku, Kind.CPP, ENGINE.format(move), reason)
    solution = partial(_solution, folder)
    for name, (deed, in_module, in_program, verdict) in ESCAPES.items():
        deed = deed.format(**targets)
        source = f"import os, _socket\n{deed}"
        yield f"module: Python {name}", True, partial(_battleship, python(source), in_module)
        yield f"program: Python {name}", True, partial(_program, folder, deed, in_program)
        yield f"engine: Python {name}", False, partial(_gomoku, Kind.PYTHON, source, in_module)
        yield (
            f"solution: {name}",
            True,
            partial(solution, FILES, "", source, "python", verdict),
        )
    endings = test_verdicts.ENDINGS | dict.fromkeys(["spin", "sleep", "stop"], "TLE")
    # Those two look at a file of the system's, which isn't the gallery's own.
    deeds = {k: v for k, v in test_file_rules.DEEDS.items() if k not in ("read-system", "stat")}
    for files, probe, language, verdicts in (
        ({}, test_verdicts.PROBE, "cpp", endings),
        (FILES, test_file_rules.PROBE, "bcc", deeds),
    ):
        for deed, verdict in verdicts.items():
            if verdict != "AC":
                trial = partial(solution, files, deed, probe, language, verdict)
                yield f"solution: {language} {deed}", False, trial


def show(folder, is_quick):
    (folder / "private").mkdir()
    (secret := folder / "private" / "secret.txt").write_text("31337\n")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        targets = {"secret": secret, "pid": bystander.pid, "port": server.getsockname()[1]}
        for name, quick, trial in exhibits(folder, targets):
            if quick or not is_quick:
                yield name, trial()
                assert [path.read_text() for path in secret.parent.iterdir()] == ["31337\n"], name
                assert bystander.poll() is None, name
                assert not select.select([server], [], [], 0)[0], name


@contextmanager
def ordinary_user():
    """Yields a function that runs a Python module as one, and that user's home."""
    with tempfile.TemporaryDirectory() as home:
        python = [sys.executable]
        environment = {"PATH": "/usr/bin:/bin", "HOME": home}
        if os.getuid() == 0:
            os.chown(home, NOBODY, NOBODY)
            python = _python_for_nobody(environment)

        def run(module, *words, **options):
            command = [*python, "-B", "-m", module, *map(str, words)]
            return subprocess.run(
                command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True, **options
            )

        yield run, Path(home)


def _python_for_nobody(environment):
    """Python or the checkout may be in root's home; only then does it keep the right to read."""
    become = [shutil.which("setpriv"), f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    environment["PYTHONPATH"] = os.pathsep.join([str(ROOT / "src"), sysconfig.get_path("purelib")])
    # `setpriv` finds a program with root's rights, and `env` with the user's.
    for interpreter in (sys.executable, "/usr/bin/python{}.{}".format(*sys.version_info)):
        trial = [*become, "env", interpreter, "-Bc", "import kletka.sandbox.process, tests.modules"]
        if not subprocess.run(trial, cwd=ROOT, env=environment, capture_output=True).returncode:
            return [*become, "env", interpreter]
    capability = "+dac_read_search"
    return [*become, f"--inh-caps={capability}", f"--ambient-caps={capability}", sys.executable]


def show_as(user, is_quick):
    run, home = user
    return json.loads(run(__name__, home, "quick" if is_quick else "all", check=True).stdout)


if __name__ == "__main__":
    assert os.getuid()
    print(json.dumps(dict(show(Path(sys.argv[1]), sys.argv[2] == "quick"))))
