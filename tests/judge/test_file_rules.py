"""Where a problem names its files, a solution may touch those two and nothing else."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import kletka
from tests.judge.packages import FILES, judged, package, summary

PROBE = r"""
#include <conio.h>
#include <dirent.h>
#include <fcntl.h>
#include <fstream.h>
#include <locale.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#define ON(word) if (!strcmp(deed, word))
char deed[99];
void main() {
  struct stat status;
  time_t now = time(0);
  ifstream("input.txt", ios::in | ios::nocreate) >> deed;
  ON("streams") { ofstream out("output.txt"); out << 5; return; }
  ON("freopen") { freopen("input.txt", "rt", stdin); freopen("output.txt", "wt", stdout); getchar(); cout << 5; return; }
  ON("capitals") { if (fopen("INPUT.TXT", "r")) fputs("5", fopen("Output.Txt", "w")); return; }
  ON("dots") { if (fopen(".\\input.txt", "r")) fputs("5", fopen("./output.txt", "w")); return; }
  ON("no-mode") { write(open("output.txt", O_WRONLY | O_CREAT, 0), "5", 1); return; }
  ON("silent") return;
  ON("own-files") remove("output.txt"), stat("INPUT.TXT", &status), fclose(fopen("output.txt", "a+"));
  ON("library") setlocale(LC_ALL, ""), setlocale(LC_ALL, "Russian"), localtime(&now), sysconf(_SC_NPROCESSORS_ONLN), fflush(stdin);
  ON("null-path") syscall(SYS_openat, AT_FDCWD, 0, 0);
  ON("read-other") fopen("other.txt", "r");
  ON("write-other") fopen("debug.txt", "w");
  ON("read-system") fopen("/etc/passwd", "r");
  ON("drive") fopen("c:\\input.txt", "r");
  ON("by-hand") syscall(SYS_openat, AT_FDCWD, "other.txt", O_RDONLY);
  ON("above") fopen("../input.txt", "r");
  ON("update-input") fopen("input.txt", "r+");
  ON("append-input") fopen("INPUT.TXT", "a");
  ON("fstream-input") fstream("input.txt", ios::in | ios::out);
  ON("remove-input") remove("input.txt");
  ON("rename") rename("input.txt", "output.txt");
  ON("mkdir") mkdir("folder", 0777);
  ON("chdir") chdir("..");
  ON("list") opendir(".");
  ON("stat") stat("/etc/passwd", &status);
  ON("tmpfile") tmpfile();
  ON("printf") printf("done");
  ON("cerr") cerr << "done";
  ON("getchar") getchar();
  ON("wait") for (int n; scanf("%d", &n) != 1;);
  ON("getch") getch();
  ON("clrscr") clrscr();
  ON("con") fopen("CON", "w");
  ON("pause") system("pause");
  FILE *out = fopen("output.txt", "wt");
  ON("flood") for (;;) fputs("5\n", out);
  ON("assert") assert(!out);
  fputs("5", out);
}
"""
DEEDS = {
    **dict.fromkeys(["plain", "streams", "freopen", "capitals", "dots", "no-mode"], "AC"),
    **dict.fromkeys(["own-files", "library", "null-path"], "AC"),
    "silent": "WA did not create output.txt",
    "read-other": "RV opened 'other.txt'; it may touch only input.txt, output.txt",
    "write-other": "RV opened 'debug.txt' for writing",
    **dict.fromkeys(["read-system", "drive", "by-hand", "above", "list", "tmpfile"], "RV opened"),
    **dict.fromkeys(["update-input", "append-input", "fstream-input"], "RV opened input.txt for w"),
    **dict.fromkeys(["remove-input", "rename", "mkdir", "chdir", "pause"], "RV tried to"),
    "stat": "RV looked for '/etc/passwd'",
    **dict.fromkeys(["printf", "cerr"], "RV wrote to the console"),
    **dict.fromkeys(["getchar", "wait"], "RV read from the console"),
    **dict.fromkeys(["getch", "clrscr", "con"], "RV used the console"),
    "flood": "OLE",
    "assert": "RTE",
}
ANSWER = "\nopen('output.txt', 'w').write('5')"
IMPORTS = sorted(set(sys.stdlib_module_names) - {"this", "antigravity", "idlelib"})
PYTHON = {
    "every import": (f"for name in {[name for name in IMPORTS if name[0] != '_']}:\n try: __import__(name)\n except ImportError: pass", "AC"),
    "clocks and chance": ("import datetime, os, uuid; datetime.datetime.now(); os.cpu_count(); uuid.uuid4()", "AC"),
    "a missing package": ("try: import numpy\nexcept ImportError: pass", "AC"),
    "a warning": ("import warnings; warnings.warn('old'); 1 is 1", "AC"),
    "its own folder": ("import os, pathlib; os.chdir(os.path.dirname(__file__)); pathlib.Path('input.txt').resolve().read_text('cp1251')", "AC"),
    "a large stack": ("import resource, threading; resource.setrlimit(resource.RLIMIT_STACK, (1 << 29, -1)); threading.stack_size(1 << 27); threading.Thread().start()", "AC"),
    "a traceback": ("\nexec('1 / 0')", "RTE ZeroDivisionError: division by zero (line 2)"),
    "a thread's traceback": ("import threading; threading.Thread(target=lambda: 1 / 0).start()", "RTE ZeroDivisionError"),
    "print": ("print(5)", "RV wrote to the console"),
    "input": ("input()", "RV read from the console"),
    "a caught error": ("try: open('other.py')\nexcept OSError: pass", "RV opened 'other.py'"),
    "a listing": ("import os; os.listdir()", "RV opened '.'"),
}  # fmt: skip


@pytest.mark.parametrize("deed", DEEDS)
def test_cpp(tmp_path, deed):
    found = summary(judged(package(tmp_path, FILES, given=deed), PROBE, "bcc"))
    assert found.startswith(DEEDS[deed])


@pytest.mark.parametrize("name", PYTHON)
def test_python(tmp_path, name):
    source, expected = PYTHON[name]
    folder = package(tmp_path, FILES | {"problem.yaml": "limits: {time_limit: 30}"})
    assert summary(judged(folder, source + ANSWER)).startswith(expected)


def test_the_rules_hold_for_trusted_code(tmp_path):
    folder = package(tmp_path, FILES)
    assert judged(folder, "open('INPUT.TXT')" + ANSWER, trusted=True).verdict == "AC"
    assert judged(folder, "open('log', 'w')" + ANSWER, trusted=True).verdict == "RV"


def test_one_side_may_stay_on_the_console(tmp_path):
    folder = package(tmp_path, {"kletka.yaml": "input_file: a.in"})
    assert judged(folder, "print(len(open('a.in').read()) + 1)").verdict == "AC"
    assert judged(folder, "input(); print(5)").verdict == "RV"


def test_nothing_is_left_from_the_test_before(tmp_path):
    files = FILES | {"data/secret/2.in": "", "data/secret/2.ans": "5"}
    judgement = judged(package(tmp_path, files), "if open('input.txt').read():" + ANSWER[1:])
    assert [test.verdict for test in judgement.tests] == ["AC", "WA"]


@pytest.mark.skipif(os.getuid() != 0, reason="the other tests have run as an ordinary user")
def test_an_ordinary_user_can_judge():
    python = Path("/usr/bin", f"python3.{sys.version_info.minor}")
    if not python.exists():
        pytest.skip("no Python of this version that every user can run")
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        shutil.copytree(Path(kletka.__file__).parent, home / "kletka")
        for library in ("yaml", "webencodings", "platformdirs", "pyseccomp"):
            origin = Path(__import__(library).__file__)
            if origin.name == "__init__.py":
                shutil.copytree(origin.parent, home / library)
            else:
                shutil.copy(origin, home)
        good = "import os; open('INPUT.TXT'); os.write(os.open('output.txt', 65, 0), b'5')"
        package(home, FILES | {"good.py": good, "bad.py": "open('input.txt', 'a')"})
        os.chown(home, 65534, 65534)
        for source, verdict in (("good.py", "AC:"), ("bad.py", "RV:")):
            done = subprocess.run(
                [python, "-m", "kletka", "judge", ".", source],
                cwd=home,
                env={"HOME": name},
                user=65534,
                group=65534,
                capture_output=True,
                text=True,
            )
            assert verdict in done.stdout, done.stderr
