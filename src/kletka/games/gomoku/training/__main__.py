"""Trains the engine's network: a large teacher by self-play, then the engine's own from it."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from kletka.errors import InputError
from kletka.games.gomoku.engine.threads import cores
from kletka.games.gomoku.training.plan import Plan


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m kletka.gomoku.training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="gets weights.bin; a run found there goes on")
    add("--rounds", type=int, default=Plan.rounds, help="for each network, in all (%(default)s)")
    add("--scale", type=float, default=1, help="of a round; 0.01 suits a trial without a GPU")
    add("--seed", type=int, default=0)
    add("--jobs", type=int, default=cores(), help="threads that search (%(default)s)")
    add("--cluster", help=argparse.SUPPRESS)  # a released flag
    args = parser.parse_args()
    if args.cluster:
        print("--cluster is ignored: training runs on this machine's GPU", file=sys.stderr)
    if args.seed < 0 or min(args.rounds, args.jobs) < 1 or not 0 < args.scale <= 1:
        parser.error("--rounds and --jobs are at least 1, --seed 0, and --scale is from 0 to 1")
    if not find_spec("torch"):
        print('Training needs PyTorch: pip install ".[training]"', file=sys.stderr)
        return 3
    from kletka.games.gomoku.training.loop import train

    try:
        plan = Plan(args.rounds, args.seed, args.jobs).scaled(args.scale)
        for report in train(args.folder, plan):
            print(
                f"{report.network}, round {report.round}: "
                f"loss {report.value_loss:.4f} on chances and {report.policy_loss:.3f} on moves",
                flush=True,
            )
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
