"""Each way for a run to end has its verdict, on a problem that uses the standard streams."""

import os
import tempfile
from pathlib import Path

import pytest

from kletka.errors import InputError
from kletka.sandbox import policy
from tests.judge.packages import FILES, LIMITS, judged, package, summary

# One program, which does what its input says.
PROBE = r"""
#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define ON(word) if (!strcmp(deed, word))
char deed[99], roomy[500 << 20];
int deep(int n) { volatile char frame[99]; frame[0] = n; return n ? deep(n - 1) + frame[0] * 0 : 5; }
void *idle(void *) { pause(); return 0; }
void ring(int) { puts("5"); exit(0); }
int main() {
  volatile int zero = 0;
  pthread_t thread;
  scanf("%s", deed);
  ON("wrong") return puts("6"), 0;
  ON("status") return puts("5"), 3;
  ON("null") *(int *)(long)zero = 1;
  ON("divide") printf("%d", 5 / zero);
  ON("assert") assert(zero);
  ON("spin") for (;;);
  ON("sleep") pause();
  ON("stop") raise(SIGSTOP);
  ON("fill") memset(roomy, 1, 70 << 20), zero = roomy[zero];
  ON("fits") memset(roomy, 1, 50 << 20), zero = roomy[zero];
  ON("leak") for (;;) new int[99]();
  ON("ask") *(volatile char *)malloc(5ull << 30) = 1;
  ON("ask-and-do-without") zero = !malloc(5ull << 30);
  ON("recursion") zero = deep(-1);
  ON("depth") zero = deep(300000);
  ON("flood") for (;;) puts("5");
  ON("flood-errors") for (signal(SIGXFSZ, SIG_IGN);;) fputs(deed, stderr);
  ON("chatter") fputs("debug", stderr);
  ON("alarm") for (signal(SIGALRM, ring), ualarm(1000, 0);;);
  ON("fork") fork();
  ON("kill") kill(getpid(), SIGKILL);
  ON("thread") pthread_create(&thread, 0, idle, 0);
  ON("threads") for (;;) pthread_create(&thread, 0, idle, 0);
  ON("home-file") if (fopen("input.txt", "r") || fopen("out.txt", "w")) abort();
  ON("dev-stdin") if (!fopen("/dev/stdin", "r")) abort();
  puts("5");
}
"""
ENDINGS = {
    "right": "AC",
    "wrong": "WA line 1: expected '5', found '6'",
    "status": "RTE exited with status 3",
    "null": "RTE used a bad address",
    "divide": "RTE divided by zero",
    "assert": "RTE failed the assertion zero (line 22)",
    "fill": "MLE used more than 64 MB",
    "fits": "AC",
    "leak": "MLE",
    "ask": "MLE asked for far more",
    "ask-and-do-without": "AC",
    "recursion": "MLE",
    "depth": "AC",
    "flood": "OLE wrote more than 1 MB",
    "flood-errors": "OLE",
    "chatter": "AC",
    "alarm": "AC",
    "fork": "RV tried to start a process",
    "kill": "RV tried to signal",
    "thread": "AC",
    "threads": "RV started more than 128 threads",
    "home-file": "AC",
    "dev-stdin": "AC",
}
PYTHON = {
    "print(sum(map(int, input().split()))); exit()": "AC",
    "import sys; assert __name__ == '__main__' and len(sys.argv) == 1; print(5)": "AC",
    "x = 0\nprint(5 // x)": "RTE ZeroDivisionError: ",
    "import numpy": "RTE ModuleNotFoundError: No module named 'numpy' (line 1); there is only the",
    "def f(): f()\nf()": "RTE RecursionError",
    "import atexit, sys; sys.stdin.seek(0); atexit.register(print, 5)": "AC",
    "import sys; print(5); sys.exit(4)": "RTE exited with status 4",
    "import threading, time; threading.Thread(target=lambda: time.sleep(0.05) or print(5)).start()": "AC",
    "out = open(1, 'w', closefd=False)\ndef main(): out.write('5')\nmain()": "AC",
    "import functools, sys; sys.setrecursionlimit(10**6); f = functools.cache(lambda n: f(n - 1) if n else 5); print(f(400))": "AC",
    "[0] * 10**9": "MLE",
    "while True: print('5' * 999)": "OLE",
    "import socket; socket.socket()": "RV tried to reach the network",
    "print(5)\nprint 'a'": 'CE   File "entry.src", line 2',
    "raise SyntaxError(input())": "RTE",
}


@pytest.mark.parametrize("deed", ENDINGS)
def test_cpp_ending(tmp_path, deed):
    found = summary(judged(package(tmp_path, given=deed), PROBE, "cpp"))
    assert found.startswith(ENDINGS[deed])


@pytest.mark.parametrize("source", PYTHON)
def test_python_ending(tmp_path, source):
    assert summary(judged(package(tmp_path), source)).startswith(PYTHON[source])


@pytest.mark.parametrize(
    ("deed", "words"), [("spin", "CPU"), ("sleep", "slept"), ("stop", "slept")]
)
def test_time_runs_out_by_the_cpu_or_by_sleep(tmp_path, monkeypatch, deed, words):
    monkeypatch.setattr(policy, "SLEEP_GRACE", 0.1)
    found = summary(judged(package(tmp_path, given=deed), PROBE, "cpp", seconds=0.1))
    assert found.startswith("TLE")
    assert words in found


def test_static_arrays_that_cannot_load_are_too_much_memory(tmp_path):
    source = "int a[100000][100000]; int main(int n, char **) { return a[n][n]; }"
    assert judged(package(tmp_path), source, "cpp").verdict == "MLE"


def test_an_array_too_large_to_store_in_the_program_is_named(tmp_path):
    source = "char a[100 << 20] = {1}; int main(int n, char **) { return a[n]++; }"
    assert "larger than the limit of 64 MB" in summary(judged(package(tmp_path), source, "cpp"))


def test_samples_come_first_and_the_first_failure_ends_it(tmp_path):
    tests = {"sample/z": 1, "secret/10": 2, "secret/2/a": 3, "secret/3": 4}
    files = {f"data/{name}.{kind}": str(n) for name, n in tests.items() for kind in ("in", "ans")}
    judgement = judged(
        package(tmp_path, files, given="1", answer="1"), "print(min(int(input()), 2))"
    )
    assert [(test.name, test.is_sample, test.verdict) for test in judgement.tests] == [
        ("sample/z", True, "AC"),
        ("secret/1", False, "AC"),
        ("secret/10", False, "AC"),
        ("secret/2/a", False, "WA"),
    ]


def test_the_output_may_be_exactly_as_long_as_the_limit(tmp_path):
    folder = package(tmp_path)
    assert judged(folder, "print('5'.ljust((1 << 20) - 1))").verdict == "AC"
    assert judged(folder, "print('5'.ljust(1 << 20))").verdict == "OLE"


@pytest.mark.parametrize("deed", ["print(open({!r}).read())", "import os; os.stat({!r}); print(5)"])
def test_an_answer_is_out_of_reach_unless_the_code_is_trusted(tmp_path, deed):
    folder = package(tmp_path)
    source = deed.format(str(folder / "data/secret/1.ans"))
    assert summary(judged(folder, source)).startswith("RTE FileNotFoundError")
    assert judged(folder, source, trusted=True).verdict == "AC"


def test_landlock_holds_where_the_judge_would_let_a_call_through(tmp_path, monkeypatch):
    monkeypatch.setattr("kletka.judge.running.file_rules.FileRules.decide", lambda *_: 0)
    folder = package(tmp_path)
    for deed in (f"open('{folder}/data/secret/1.ans')", "open('/dev/stdin', 'w')"):
        assert summary(judged(folder, deed)).startswith("RTE PermissionError")
    assert (folder / "data/secret/1.in").read_text() == "2 3\n"


def test_the_compiler_cannot_read_a_test(tmp_path):
    folder = package(tmp_path, answer="73519\n")
    source = f'#include <stdio.h>\nint main() {{ printf("%d",\n#include "{folder}/data/secret/1.ans"\n); }}'
    found = summary(judged(folder, source, "cpp"))
    assert found.startswith("CE")
    assert "73519" not in found
    assert judged(folder, source, "cpp", trusted=True).verdict == "AC"


def test_a_problem_may_not_lie_where_solutions_read(tmp_path, monkeypatch):
    monkeypatch.setattr(policy, "open_to_all", lambda: (tmp_path.parent,))
    with pytest.raises(InputError, match="move it out"):
        judged(package(tmp_path), "print(5)")


@pytest.mark.parametrize(
    ("settings", "source", "words"),
    [
        ("limits: {time_limit: 1, code: 1}", "#" * 1025, "larger than the limit of 1 KB"),
        (LIMITS + "languages: [c]", "print(5)", "takes only c"),
        (LIMITS, b"MZ\3\4\0\0\1", "not plain text"),
        (LIMITS, "print('пять')".encode("cp1251"), "save the file as UTF-8"),
    ],
    ids=["size", "language", "binary", "encoding"],
)
def test_a_source_that_cannot_be_taken_is_a_compile_error(tmp_path, settings, source, words):
    judgement = judged(package(tmp_path, {"problem.yaml": settings}), source)
    assert (judgement.verdict, judgement.tests) == ("CE", ())
    assert words in judgement.compiler_message


def test_judging_leaves_nothing_behind(tmp_path, monkeypatch):
    def holdings():
        descriptors = len(list(Path("/proc/self/fd").iterdir()))
        return descriptors, children.read_text(), list(scratch.iterdir())

    children = Path(f"/proc/self/task/{os.getpid()}/children")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    plain, with_files = package(tmp_path / "a", given="threads"), package(tmp_path / "b", FILES)
    before = holdings()
    verdicts = [
        judged(plain, PROBE, "cpp").verdict,
        judged(plain, "no such thing", "c").verdict,
        judged(with_files, "open('OUTPUT.TXT', 'w').write('5')").verdict,
        judged(with_files, "open('other', 'w')").verdict,
    ]
    assert verdicts == ["RV", "CE", "AC", "RV"]
    assert holdings() == before
