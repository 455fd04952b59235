"""Mean shots to sink a uniformly drawn fleet by always shooting at the exact likeliest cell.

The fleets are those of `kletka battleship fleet --seed SEED --count FLEETS`. With --save, each
game is appended to a file as a line `FIELD SHOTS`, and the same command again goes on from there.
"""

import argparse
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from kletka.battleship.odds import Board, Odds
from kletka.games.battleship.rules import Fleet


def uniform_fleets(count: int, seed: int) -> list[str]:
    odds, rng = Odds(), random.Random(seed)
    return [odds.draw(rng) for _ in range(count)]


def saved_shots(path: Path) -> dict[str, int]:
    """The shots that each saved field took."""
    lines = path.read_text().splitlines() if path.exists() else []
    return {field: int(shots) for field, shots in map(str.split, lines)}


def play(board: Board, fleets: dict[str, Fleet], shots: int = 0) -> Iterator[tuple[str, int]]:
    """Plays all games together while their answers agree, so that no board is counted twice."""
    shot = Odds(board).shot
    if shot is None:
        yield from ((field, shots) for field in fleets)
        return
    by_answer: dict[str, dict[str, Fleet]] = defaultdict(dict)
    for field, fleet in fleets.items():
        by_answer[fleet.fire(shot)][field] = fleet
    for answer, alike in by_answer.items():
        yield from play(board.after(shot, answer), alike, shots + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fleets", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", type=Path, metavar="FILE")
    parser.add_argument("--seconds", type=float, help="stop after this long; needs --save")
    args = parser.parse_args()
    if args.seconds and not args.save:
        parser.error("--seconds needs --save")

    start = time.monotonic()
    fields = uniform_fleets(args.fleets, args.seed)
    shots = saved_shots(args.save) if args.save else {}
    for field, taken in play(Board(), {new: Fleet(new) for new in fields if new not in shots}):
        shots[field] = taken
        if args.save:
            with args.save.open("a") as file:
                print(field, taken, file=file)
        if args.seconds and time.monotonic() - start > args.seconds:
            break
    # Games end in the order of their answers, so a part of them is no fair sample.
    if left := sum(field not in shots for field in fields):
        sys.exit(f"{left} of {len(fields)} fleets are left; run the same command again")
    sample = [shots[field] for field in fields]
    mean, deviation = statistics.mean(sample), statistics.stdev(sample)
    margin = 1.96 * deviation / len(sample) ** 0.5
    print(f"{mean:.2f} ± {margin:.2f} shots (95%; {len(sample)} fleets, deviation {deviation:.2f})")


if __name__ == "__main__":
    main()
