"""Whether the engine's chances come true, in new games against itself.

Each searched move gives the mover's chance. A row is a tenth of the scale: the mean chance there,
and the mean result of the games, with a draw counted as half.
"""

import argparse
import statistics
from collections import defaultdict
from random import Random

from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.scores import chance
from kletka.games.gomoku.rules import Rule
from kletka.games.gomoku.training.duel import SIZE, new_opening, new_player, play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=900, help="shared by the three rules")
    parser.add_argument("--nodes", type=int, default=20_000, help="for a move")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random, tenths = Random(args.seed), defaultdict(list)
    for game in range(args.games):
        rule = list(Rule)[game % len(Rule)]
        players = [new_player(rule), new_player(rule)]
        duel = play(players, new_opening(rule, random), Limits(max_node=args.nodes), SIZE * SIZE)
        for colour, score in duel.scores:
            result = 1 - duel.result if colour else duel.result
            tenths[min(9, int(10 * chance(score)))].append((chance(score), result, game))
    for tenth, rows in sorted(tenths.items()):
        chances, results, games = zip(*rows, strict=True)
        said, came = 100 * statistics.mean(chances), 100 * statistics.mean(results)
        print(
            f"{10 * tenth}-{10 * tenth + 10}%: chance {said:.1f}, result {came:.1f},"
            f" off by {came - said:+.1f}; {len(rows):,} moves of {len(set(games)):,} games"
        )


if __name__ == "__main__":
    main()
