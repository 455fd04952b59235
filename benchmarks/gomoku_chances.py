"""Whether the engine's chances come true, in new games against itself, played to the end.

Each searched move gives the mover's chance, unless it sees a win or a loss. A row is a tenth of the
scale. It shows by how many points the results, with a draw as half, are above the chances: in all
games, and under each rule. The intervals, at 95%, allow for the moves of a game sharing a result.
"""

import argparse
import math
from collections import defaultdict
from random import Random

from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.scores import chance
from kletka.games.gomoku.rules import Rule
from kletka.games.gomoku.training.duel import SIZE, new_opening, new_player, play

RULES = list(Rule)


def mean_error(games: list[list[float]]) -> str:
    """Each game's list has, for each move, the result less the chance."""
    if not (moves := sum(map(len, games))):
        return "no moves"
    mean = sum(map(sum, games)) / moves
    spread = math.hypot(*(sum(errors) - mean * len(errors) for errors in games)) / moves
    return f"{100 * mean:+.1f} ±{196 * spread:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=900, help="shared by the three rules")
    parser.add_argument("--nodes", type=int, default=10_000, help="for a move")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random = Random(args.seed)
    tenths: list[dict[int, list[float]]] = [defaultdict(list) for _ in range(10)]  # by game
    for game in range(args.games):
        rule = RULES[game % len(RULES)]
        players = [new_player(rule), new_player(rule)]
        duel = play(players, new_opening(rule, random), Limits(max_node=args.nodes), SIZE * SIZE)
        for colour, score in duel.scores:
            result = 1 - duel.result if colour else duel.result
            tenths[min(9, int(10 * chance(score)))][game].append(result - chance(score))
    for tenth, games in enumerate(tenths):
        print(f"{10 * tenth}-{10 * tenth + 10}%: {mean_error(list(games.values()))}", end="")
        for rule in RULES:
            own = [errors for game, errors in games.items() if RULES[game % len(RULES)] is rule]
            print(f"; {rule} {mean_error(own)}", end="")
        print(f"; {sum(map(len, games.values())):,} moves of {len(games):,} games")


if __name__ == "__main__":
    main()
