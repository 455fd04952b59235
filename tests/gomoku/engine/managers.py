"""Two ways to talk to the engine: a whole script at once, and line by line."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.levels import LEVELS, STRONGEST
from kletka.games.gomoku.engine.protocol import Session

COMMAND = [sys.executable, "-m", "kletka.gomoku.engine"]


def said(script):
    """Every line of the answers to commands that are separated by `;`."""
    answers = []
    Session(script.split(";"), answers.append, weights.shipped(), LEVELS[STRONGEST]).run()
    return "\n".join(answers).splitlines()


def talk(script):
    """The answers of a short search, without what it says as it thinks."""
    lines = said(f"INFO max_node 2000; {script}")
    return [line for line in lines if not line.startswith(("MESSAGE depth", "INFO"))]


def cpu_ticks(process):
    return int(Path(f"/proc/{process.pid}/stat").read_text().split()[13])


class Live:
    def __init__(self, process):
        self.process = process

    def send(self, script):
        print(*script.split(";"), sep="\n", file=self.process.stdin, flush=True)

    def until(self, wanted):
        """Reads up to the first line that is wanted, and returns it."""
        return next(line.strip() for line in self.process.stdout if wanted(line))

    def move(self):
        return self.until(lambda line: line[0].isdigit())


@contextmanager
def live(*options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *options], **pipes) as process:
        try:
            yield Live(process)
        finally:
            process.kill()
