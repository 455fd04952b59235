"""Solves positions to 7 plies on Linux and under Wine, and compares the answers and CPU time.

Run `make check-windows` first, which installs the Windows wheel.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

WORK = Path(__file__).parents[1] / "build/windows"
# Wine's processes are not our children, so each side reads its own clock, start-up included.
SOLVE = (
    "import sys, time; from kletka.cli import main;"
    " main('gomoku solve --plies 7 --threads 1 --json'.split()); print(time.process_time())"
)


def solve(python: list[str], positions: str) -> tuple[list[dict[str, object]], float]:
    wine = {"WINEPREFIX": str(WORK / "wine"), "WINEDEBUG": "-all", "USER": "Иван Петров"}
    variables = {**os.environ, **wine, "LC_ALL": "C.UTF-8"}
    printed = subprocess.check_output(
        [*python, "-c", SOLVE], input=positions, text=True, env=variables, stderr=subprocess.PIPE
    )
    *answers, seconds = printed.splitlines()
    return list(map(json.loads, answers)), float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, help="lines of `POSITION PLIES MOVES`")
    parser.add_argument("--rounds", type=int, default=3, help="the least time of these counts")
    args = parser.parse_args()
    rows = [line.split() for line in args.positions.read_text().splitlines()]
    positions = "\n".join(row[0] for row in rows)
    pythons = [sys.executable], ["wine", str(WORK / "Моя среда/Scripts/python.exe")]
    times = []
    for _ in range(args.rounds):
        (here, linux), (there, wine) = (solve(python, positions) for python in pythons)
        if here != there:
            sys.exit("the answers differ")
        times.append((linux, wine))
    for (position, plies, moves), answer in zip(rows, there, strict=True):
        found = answer["plies"] if answer["result"] == "win" else 0
        if found != int(plies) or (found and answer["move"] not in moves.split(",")):
            sys.exit(f"wrong answer for {position}: {answer}")
    linux, wine = map(min, zip(*times, strict=True))
    print(f"{len(rows)} positions, all right and the same on both")
    print(f"CPU: Linux {linux:.2f} s, Wine {wine:.2f} s; {linux / wine:.2f} of the speed")


if __name__ == "__main__":
    main()
