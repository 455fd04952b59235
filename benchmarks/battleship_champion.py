"""The champion's win rates in the arena, with 95% intervals, and its CPU time a game.

Opponents are the BOTs given. --strangers adds plain players with fleets and shots of other kinds,
and --ladder plays each built-in against the one below it.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

KLETKA = str(Path(sys.executable).with_name("kletka"))
LADDER = ("random", "finisher", "surveyor", "smuggler", "champion")
STRANGERS = (
    ("drawn", "scanLine"),
    ("anywhere", "careless"),
    ("centre", "chequered"),
    ("corners", "diagonals"),
    ("halfBoard", "chequered"),
    ("singlesAshore", "diagonals"),
    ("allAshore", "borderFirst"),
    ("twoColumns", "diagonals"),
    ("twoColumns", "borderFirst"),
    ("twoSides", "inwards"),
    ("cornerBlock", "outwards"),
    ("midstream", "cornersFirst"),
    ("elbow", "borderFirst"),
)


def wilson(wins: int, games: int) -> tuple[float, float]:
    z = 1.96
    middle, margin = wins + z * z / 2, z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    return (middle - margin) / (games + z * z), (middle + margin) / (games + z * z)


def match(bot: str, opponent: str, games: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as out:
        options = ("--games", str(games), "--seed", str(seed), "--jobs", "1", "--out", out)
        kletka("tournament", "battleship", f"ours={bot}", f"theirs={opponent}", *options)
        played = [json.loads(line) for line in kletka("games", out).splitlines()]
    wins = sum(game["winner"] == "ours" for game in played)
    forfeits = sum(game["reason"] != "sunk" for game in played)
    seconds = statistics.mean(game["seconds"][game["first"] != "ours"] for game in played)
    low, high = wilson(wins, games)
    print(
        f"{_name(bot)} against {_name(opponent)}: {wins / games:.1%} ({low:.1%} to {high:.1%}) "
        f"of {games} games, {forfeits} forfeits, {1000 * seconds:.1f} ms a game",
        flush=True,
    )


def kletka(*words: str) -> str:
    done = subprocess.run([KLETKA, *words], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def write_strangers(folder: Path) -> list[str]:
    source = Path(__file__).with_name("battleship_champion_stranger.cpp").read_text()
    paths = [folder / f"{place}-{aim}.cpp" for place, aim in STRANGERS]
    for path, (place, aim) in zip(paths, STRANGERS, strict=True):
        path.write_text(f"#define PLACE {place}\n#define AIM {aim}\n{source}")
    return list(map(str, paths))


def _name(bot: str) -> str:
    return Path(bot.removeprefix("builtin:")).stem


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="*", metavar="BOT")
    parser.add_argument("--champion", default="builtin:champion", metavar="BOT")
    parser.add_argument("--strangers", action="store_true")
    parser.add_argument("--ladder", action="store_true")
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for opponent in args.opponents + (write_strangers(Path(folder)) if args.strangers else []):
            match(args.champion, opponent, args.games, args.seed)
    for lower, upper in pairwise(LADDER if args.ladder else ()):
        match(f"builtin:{upper}", f"builtin:{lower}", args.games, args.seed)


if __name__ == "__main__":
    main()
