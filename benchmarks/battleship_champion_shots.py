"""Mean shots that each BOT needs to sink a uniformly drawn fleet, all on the same fleets.

--likeliest takes the file that `battleship_likeliest.py --save` wrote for those fleets.
"""

import argparse
import statistics
from pathlib import Path

from battleship_likeliest import saved_shots, uniform_fleets

from kletka.game.bots import find_bots
from kletka.game.launcher import build
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.rules import SIZE, Fleet
from kletka.languages.compile_error import CompileError
from kletka.sandbox.hosts.host import Launch
from kletka.sandbox.process import Process


def shots_to_sink(bot: Launch, field: str, seed: int) -> int:
    fleet, player, answer, shots = Fleet(field), Process(bot), "-", 0
    try:
        player.ask(b"init %d\n" % seed)
        while not fleet.is_sunk():
            row, column = map(int, player.ask(f"move {answer}\n".encode()).split())
            answer, shots = fleet.fire(row * SIZE + column), shots + 1
    finally:
        player.close()
    return shots


def mean(sample: list[int]) -> str:
    margin = 1.96 * statistics.stdev(sample) / len(sample) ** 0.5
    return f"{statistics.mean(sample):.2f} ± {margin:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", metavar="BOT", help="beside the champion")
    parser.add_argument("--likeliest", type=Path, metavar="FILE")
    parser.add_argument("--fleets", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    fields, shots = uniform_fleets(args.fleets, args.seed), {}
    for bot in find_bots(["builtin:champion", *args.bots], Battleship().builtin):
        built = build(bot, Battleship().hosting(bot))
        if isinstance(built, CompileError):
            raise SystemExit(f"{bot.name}: {built.headline()}")
        shots[bot.name] = [shots_to_sink(built, field, seed) for seed, field in enumerate(fields)]
    if args.likeliest:
        saved = saved_shots(args.likeliest)
        shots["exact likeliest cell"] = [saved[field] for field in fields]
    for name, sample in shots.items():
        extra = [ours - theirs for ours, theirs in zip(shots["champion"], sample, strict=True)]
        print(f"{name}: {mean(sample)} shots" + any(extra) * f"; champion less this: {mean(extra)}")


if __name__ == "__main__":
    main()
