"""Moves a second of confined Connect Four between trivial Python bots, beside Kaggle's ConnectX.

PYTHON is an interpreter that has the package kaggle-environments. Both get one core.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KLETKA = Path(sys.executable).with_name("kletka")
BOT = "import random\n\ndef makemove(view, moves):\n    return random.choice(moves)\n"
# Its time leaves out its start-up; ours doesn't.
PEER = """
import random, sys, time
import kaggle_environments

def bot(observation, configuration):
    return random.choice([column for column in range(7) if not observation.board[column]])

game, started = kaggle_environments.make("connectx"), time.perf_counter()
moves = sum(len(game.run([bot, bot])) - 1 for _ in range(int(sys.argv[1])))
print(moves / (time.perf_counter() - started))
"""


def ours(games: int, *options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (bot := Path(folder, "bot.py")).write_text(BOT)
        command = [KLETKA, "tournament", "connect-four", bot, f"other={bot}", f"--games={games}"]
        started = time.perf_counter()
        subprocess.run([*command, *options, "--out", folder], check=True, capture_output=True)
        seconds = time.perf_counter() - started
        played = subprocess.check_output([KLETKA, "games", folder]).splitlines()
    return sum(len(json.loads(game)["moves"]) for game in played) / seconds


def peers(python: str, games: int) -> float:
    done = subprocess.run([python, "-c", PEER, str(games)], check=True, capture_output=True)
    return float(done.stdout.split()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", metavar="PYTHON")
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    runs = [
        (peers(args.python, args.games // 50), ours(args.games // 4), ours(args.games, "--reuse"))
        for _ in range(args.rounds)
    ]
    peer, *own = map(statistics.median, zip(*runs, strict=True))
    print(f"ConnectX: {peer:,.0f} moves a second")
    for how, rate in zip(("fresh processes", "--reuse"), own, strict=True):
        print(f"kletka, {how}: {rate:,.0f}, {rate / peer:.1f} times as many")


if __name__ == "__main__":
    main()
