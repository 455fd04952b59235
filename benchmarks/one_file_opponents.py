"""Each built-in opponent of the bundled one-file games against the one below it, and its time."""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from itertools import pairwise

from kletka.game.loading import bundled_games, find_game


def kletka(*words: str) -> str:
    command = [sys.executable, "-m", "kletka", *words]
    return subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True)


def match(game: str, bot: str, weaker: str, games: int) -> str:
    with tempfile.TemporaryDirectory() as out:
        bots = f"builtin:{bot}", f"builtin:{weaker}"
        kletka("tournament", game, *bots, f"--games={games}", "--seed=1", "--out", out)
        played = list(map(json.loads, kletka("games", out).splitlines()))
    points = [{bot: 1, None: 0.5, weaker: 0}[each["winner"]] for each in played]
    share = sum(points) / games
    margin = 1.96 * math.sqrt(sum((point - share) ** 2 for point in points)) / games
    seconds = max(each["seconds"][each["second"] == bot] for each in played)
    forfeits = sum(any(each["faults"]) for each in played)
    different = len({tuple(each["moves"]) for each in played})
    return (
        f"{share:.0%} ± {100 * margin:.0f} of the points, at most {seconds:.2f} s a game, "
        f"{forfeits} forfeits, {different} different games of {games}"
    )


def main() -> None:
    names = [name for name, path in bundled_games().items() if path.is_file()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=names, help="(default: all)")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()
    for name in args.names:
        for weaker, bot in pairwise(find_game(name).builtins()):
            print(f"{name}: {bot} against {weaker}: {match(name, bot, weaker, args.games)}")


if __name__ == "__main__":
    main()
