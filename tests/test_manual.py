"""Runs the commands that the README and the docs show, in their order, and follows their links."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BIN = Path(sys.executable).parent
# A synopsis has nothing to run, and tests/arena/test_cluster.py brings a cluster of its own.
# Making and checking the proof of the empty board takes minutes: see benchmarks/gomoku_opening.py.
NOT_RUN = re.compile(r"\b(BOT|DIR|FILE|TABLE)\b|\[--|--cluster|--time inf|verify builtin:perfect")
SERVER = re.compile(r"kletka (play|contest serve)")
NEEDS_SHELL = re.compile(rf"[|<>*$;&~]|{SERVER.pattern}")


def commands(page):
    for block in re.findall(r"(?ms)^```(?:sh|console)\n(.*?)^```", page.read_text()):
        for line in block.replace("\\\n", " ").splitlines():
            command = re.sub(r"^\$ |\s+#.*", "", line)
            if command.startswith("kletka ") and not NOT_RUN.search(command):
                yield command


def shortened(command):
    command = re.sub(r"--move-time \S+", "--move-time 0.02", command)
    command = re.sub(r"--games \d{3,}", "--games 2", command)
    return (
        command + " --games 2" * ("--sprt" in command) + " --port 0" * bool(SERVER.match(command))
    )


@pytest.fixture
def desk(tmp_path):
    """The files that the manual takes its reader to have."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name in ("my.cpp", "mine.cpp"):
        shutil.copy(ROOT / "examples/battleship/starter.cpp", tmp_path / name)
    shutil.copy(min(ROOT.glob("src/**/fleet/submissions/accepted/*.cpp")), tmp_path / "fleet.cpp")
    for name in ("pbrain-mine", "pbrain-other"):
        (tmp_path / name).symlink_to(BIN / "pbrain-kletka")
    (tmp_path / "run").mkdir()
    shutil.copy(ROOT / "src/kletka/games/gomoku/engine/weights.bin", tmp_path / "run")
    (tmp_path / "openings.txt").write_text("h8a1i8a15j8\n")
    (tmp_path / "board.txt").write_text("..........\n" * 10)
    return tmp_path


# A translation has the same commands as its original.
SCRIPTS = {script: page.name for page in reversed(PAGES) if (script := tuple(commands(page)))}


@pytest.mark.parametrize("script", SCRIPTS, ids=SCRIPTS.get)
def test_the_commands_run(script, desk, kletka, monkeypatch):
    monkeypatch.setenv("PATH", f"{BIN}:{os.environ['PATH']}")
    monkeypatch.setenv("BROWSER", "true")
    for command in script:
        if not NEEDS_SHELL.search(command):
            done = kletka(*shlex.split(shortened(command))[1:], cwd=desk)
            assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
            continue
        is_server = SERVER.match(command)
        with subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", shortened(command)], cwd=desk,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
        ) as process:  # fmt: skip
            if is_server:
                assert any("http://" in line for line in process.stdout), command
                process.send_signal(signal.SIGTERM)
            output = process.communicate(timeout=300)[0]
        assert is_server or process.returncode == 0, f"{command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
