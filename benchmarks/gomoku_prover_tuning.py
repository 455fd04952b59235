"""Tunes the best-first search's settings for the least work and the smallest proofs, by SPSA.

It makes its own positions: h8, a reply, and a move each among the network's favourites. Work is
counted and not timed, so a loaded machine changes nothing. Copy the last line into settings.py.
"""

import argparse
import math
import random
import statistics

from kletka.games.gomoku.solver.best_first.search import BestFirst
from kletka.games.gomoku.solver.best_first.settings import SETTINGS
from kletka.games.gomoku.solver.best_first.strategies import Strategies
from kletka.gomoku import Cell, Colour, Position

# How far a trial moves each setting. Powers and bases are added to, and the others multiplied.
ADDED = {"attack_base": 1.0, "defence_base": 1.0, "untried_power": 0.25, "prior_power": 0.15}
ADDED |= {"attack_work_power": 0.12, "defence_work_power": 0.12}
STEPS = dict.fromkeys(SETTINGS, 0.6) | {"slope": 0.12, "four_factor": 0.12, "visit_share": 0.3}
TYPICAL_ODDS = 5  # a new slope leaves the cost of these log-odds as it was
SIZE_WEIGHT = 0.5


def shifted(settings: dict, signs: dict, amount: float) -> dict:
    new = {
        name: value + amount * signs[name] * ADDED[name]
        if name in ADDED
        else value * math.exp(amount * signs[name] * STEPS[name])
        for name, value in settings.items()
    }
    for name in ("attack_base", "defence_base"):
        new[name] += TYPICAL_ODDS * (new["slope"] - settings["slope"])
    return new


def searched(position: Position, most_work: float) -> BestFirst:
    search = BestFirst(position, 1, 1024, None)
    while not search.found and not search.is_hopeless(Colour.BLACK) and search.work < most_work:
        search.advance(Colour.BLACK, 500 + search.work / 8)
    return search


def trial(settings: dict, position: Position, most_work: float) -> tuple[float, float]:
    """The logarithms of the work and of the proof's words."""
    SETTINGS.update(settings)
    search = searched(position, most_work)
    if not search.found:
        return math.log(2 * most_work), math.log(most_work / 100)
    proof = Strategies(2**26)
    proof.adopt(search.tree.strategies, search.found.step)
    return math.log(search.work), math.log(proof.pool.used)


def opening(rng: random.Random) -> Position:
    position = Position(["h8", Cell(7 + (x := rng.randint(1, 3)), 7 + rng.randint(0, x))])
    for favourites in (1, 4):
        search = searched(position, 20_000)
        edges = search.tree.describe(search.replay.key(), position.turn is Colour.WHITE)[2]
        edges = sorted((edge for edge in edges if edge["cell"]), key=lambda edge: -edge["work"])
        position.push(search.move_of(rng.choice(edges[:favourites])["cell"]))
    return position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--positions", type=int, default=20, help="in a round")
    parser.add_argument("--work", type=float, default=1e6, help="the most for one search")
    parser.add_argument("--rate", type=float, default=0.15)
    args = parser.parse_args()
    rng, settings = random.Random(1), dict(SETTINGS)
    for _ in range(args.rounds):
        results = []
        for position in [opening(rng) for _ in range(args.positions)]:
            signs = {name: rng.choice((-1, 1)) for name in settings}
            up, down = (trial(shifted(settings, signs, s), position, args.work) for s in (1, -1))
            worse = up[0] - down[0] + SIZE_WEIGHT * (up[1] - down[1])
            settings = shifted(settings, signs, -args.rate * max(-1.5, min(1.5, worse)))
            results += [up, down]
        work, words = (math.exp(statistics.mean(each)) for each in zip(*results, strict=True))
        rounded = {name: float(f"{value:.3g}") for name, value in settings.items()}
        print(f"work {work:,.0f}, words {words:,.0f}: {rounded}", flush=True)


if __name__ == "__main__":
    main()
