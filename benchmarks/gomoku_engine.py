"""Plays pbrain-kletka against Gomocup engines in the arena, each opening with both colours.

A move may be a second late, as Rapfi's first is by 0.1 s. The report shows what each side used.
A run that is stopped goes on from the games in --out.
"""

import argparse
import json
import math
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

KLETKA = Path(sys.executable).with_name("kletka")


class Side(NamedTuple):
    faults: list[str]
    seconds: float
    output: str


def side_of(name: str, games: list[dict[str, Any]]) -> Side:
    seats = [(game, int(game["second"] == name)) for game in games]
    return Side(
        [game["faults"][seat] for game, seat in seats if game["faults"][seat]],
        sum(game["seconds"][seat] for game, seat in seats),
        "".join(game["output"][seat] for game, seat in seats),
    )


def interval(pairs: list[float]) -> tuple[float, float]:
    """Wilson's at 95%, with the number of games that the spread between pairs is worth."""
    mean, spread = statistics.mean(pairs), statistics.pvariance(pairs)
    games = min(2, mean * (1 - mean) / spread if spread else 1) * len(pairs)
    middle = mean + 1.96**2 / (2 * games)
    reach = 1.96 * math.sqrt(mean * (1 - mean) / games + (1.96 / (2 * games)) ** 2)
    return (middle - reach) / (1 + 1.96**2 / games), (middle + reach) / (1 + 1.96**2 / games)


def report(peer: str, folder: Path) -> None:
    stored = subprocess.run([KLETKA, "games", folder], capture_output=True, check=True).stdout
    games = [json.loads(line) for line in stored.splitlines()]
    points = [{"kletka": 1, None: 0.5, peer: 0}[game["winner"]] for game in games]
    low, high = interval([(a + b) / 2 for a, b in zip(points[::2], points[1::2], strict=True)])
    ours, theirs = (side_of(name, games) for name in ("kletka", peer))
    longest = max(map(int, re.findall(r"nodes \d+ time (\d+)", ours.output)))
    print(
        f"{peer}: +{points.count(1)} ={points.count(0.5)} -{points.count(0)}, "
        f"{statistics.mean(points):.1%} ({low:.0%} to {high:.0%}); "
        f"forfeits: ours {ours.faults}, theirs {theirs.faults}; "
        f"seconds in all: ours {ours.seconds:.0f}, theirs {theirs.seconds:.0f}; "
        f"our longest move {longest} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", help="a file, or builtin:balanced")
    parser.add_argument("peers", nargs="+", metavar="NAME=COMMAND")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--rule", default="freestyle")
    parser.add_argument("--threads", type=int, default=1, help="ours; a peer gets one")
    parser.add_argument("--odds", type=int, default=1, help="a peer gets so many times our 0.2 s")
    args = parser.parse_args()
    for peer, command in (text.split("=", 1) for text in args.peers):
        folder = args.out / f"{peer}-{args.rule}-{args.threads}-{args.odds}"
        subprocess.run(
            [
                KLETKA, "tournament", "gomoku",
                "kletka=builtin:engine", f"{peer}=cmd:{command}",
                "--openings", args.openings, "--games", str(2 * args.pairs), "--rule", args.rule,
                # PentaZen hurries unless it is told of a long match.
                "--move-time", str(args.odds / 5), "--time", "1000",
                "--option", "kletka:timeout_turn=200",
                "--option", f"kletka:thread_num={args.threads}",
                "--seed", "1", "--jobs", "1", "--out", folder,
            ],
            stdout=subprocess.DEVNULL,
            check=True,
        )  # fmt: skip
        report(peer, folder)


if __name__ == "__main__":
    main()
