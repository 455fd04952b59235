"""Trains the engine's network by self-play."""

import argparse
import sys
from pathlib import Path

from kletka.errors import InputError, MachineError
from kletka.games.gomoku.training.loop import train

SHIPPED_ROUNDS = 63


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m kletka.gomoku.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="gets weights.bin; a run found there goes on")
    parser.add_argument("--rounds", type=int, default=SHIPPED_ROUNDS, help="in all (%(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="processes that play (%(default)s)")
    parser.add_argument("--cluster", metavar="ADDRESS", help="play on a Dask scheduler's workers")
    arguments = parser.parse_args()
    if arguments.seed < 0:
        parser.error("the seed can't be negative")
    try:
        for report in train(**vars(arguments)):
            print(
                f"round {report.round}: {report.games} games, {report.positions} positions, "
                f"loss {report.value_loss:.4f} on scores and {report.policy_loss:.3f} on moves",
                flush=True,
            )
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except MachineError as error:
        print(error, file=sys.stderr)
        return 3
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
