"""Tunes the search's constants by self-play, and prints them for engine/tuning.py.

The method is SPSA: all constants are nudged at random, the engine plays a pair of games against
one that is nudged the other way, and the constants move a little towards the winner.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.engine.tuning import TUNING
from kletka.games.gomoku.rules import Rule
from kletka.games.gomoku.training.duel import new_opening, new_player, play

Constants = Mapping[str, float]

RULES = (Rule.FREESTYLE, Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU)
LONGEST = 80  # stones; few games are won later
NUDGES = {name: max(0.1, abs(value) / 3) for name, value in TUNING.items()}
# The share of its nudge by which a constant moves for each game won, at first. Luck alone then
# moves it by about half a nudge in a run.
PACE = 0.015


def tune(pairs: int, nodes: int, seed: int) -> Iterator[Constants]:
    """Yields the constants after each pair of games."""
    random = Random(seed)
    values: Constants = TUNING
    for pair in range(pairs):
        nudges = {name: random.choice((-size, size)) for name, size in NUDGES.items()}
        rivals = [_moved(values, nudges, sign) for sign in (1, -1)]
        lead = 2 * play_pair(rivals, Limits(max_node=nodes), random) - 2
        values = _moved(values, nudges, lead * PACE * (1 - 0.8 * pair / pairs))
        yield values


def play_pair(rivals: Sequence[Constants], limits: Limits, random: Random) -> float:
    """The first one's points, out of two, on a new opening."""
    rule = random.choice(RULES)
    opening = new_opening(rule, random)
    as_black, as_white = (
        play([new_player(rule, each) for each in order], opening, limits, LONGEST).result
        for order in (rivals, rivals[::-1])
    )
    return as_black + 1 - as_white


def _moved(values: Constants, nudges: Constants, share: float) -> Constants:
    """No constant changes its sign, or a move might add to the depth that is left."""
    moved = {name: value + share * nudges[name] for name, value in values.items()}
    return {name: (min if TUNING[name] < 0 else max)(0.0, value) for name, value in moved.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=2500, help="of games (%(default)s)")
    parser.add_argument("--nodes", type=int, default=6000, help="for a move (%(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rounded = TUNING
    for pair, values in enumerate(tune(args.pairs, args.nodes, args.seed), 1):
        rounded = {name: float(f"{value:.3g}") for name, value in values.items()}
        if pair % 100 == 0:
            print(f"{pair} pairs: {json.dumps(rounded)}", file=sys.stderr, flush=True)
    print(f"TUNING = {json.dumps(rounded, indent=4)}")


if __name__ == "__main__":
    main()
