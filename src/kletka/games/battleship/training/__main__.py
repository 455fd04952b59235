"""Rebuild tables of the champion module in place, or print the counter-bot for it.

styles   the ways of placing ships that the champion expects
gunner   the network that aims, against ordinary fleets and ones that adapt to it
layouts  where its own ships lie, against a shooter who knows them and one who doesn't
all      the three
counter  print a bot that is trained to beat the module
"""

import os
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from dataclasses import replace
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share

from kletka.errors import InputError, MachineError
from kletka.games.battleship.training.counter_bot import counter_module
from kletka.games.battleship.training.gunner import train_gunner
from kletka.games.battleship.training.layout_shares import choose_layouts
from kletka.games.battleship.training.simulator import BOTS, Simulator
from kletka.games.battleship.training.styles import fit_styles
from kletka.games.battleship.training.tables import Tables, read_tables, write_tables
from kletka.sandbox.policy import SOURCE_LIMIT
from kletka.text import read_text

TABLES = ("styles", "gunner", "layouts")
GAMES = {"styles": 4000, "gunner": 2_600_000, "layouts": 140_000, "counter": 720_000}
CAUTION = {"gunner": 0.36, "layouts": 0.16}

report = partial(print, file=sys.stderr)


def rebuild(simulator: Simulator, tables: Tables, name: str, args: Namespace) -> Tables:
    report(f"rebuilding {name}")
    simulator.seed(args.seed)  # so that a table is the same alone as in `all`
    games = round(GAMES[name] * args.effort)
    if name == "styles":
        return replace(tables, styles=fit_styles(simulator, max(games, 20)))
    caution = CAUTION[name] if args.caution is None else args.caution
    job = (simulator, tables.styles, games, caution, report)
    if name == "gunner":
        return replace(tables, gunner=train_gunner(*job))
    return replace(tables, layouts=choose_layouts(*job))


def main() -> None:
    parser = ArgumentParser(
        prog="python -m kletka.battleship.tuning",
        description=__doc__,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("table", choices=[*TABLES, "all", "counter"], metavar="TABLE")
    parser.add_argument(
        "--module",
        type=Path,
        default=BOTS / "champion.cpp",
        metavar="FILE",
        help="an exported champion, whose tables are used (default: the built-in one)",
    )
    parser.add_argument("--effort", type=float, default=1, metavar="X", help="scales the games")
    parser.add_argument(
        "--caution",
        type=float,
        metavar="X",
        help="the weight of an enemy who knows the module, from 0 to 1 "
        f"(default: {CAUTION['gunner']} for the gunner, {CAUTION['layouts']} for the layouts)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    args = parser.parse_args()
    if not (0.001 <= args.effort <= 1000 and 0 <= args.seed < 2**31):
        parser.error("--effort runs from 0.001 to 1000, and --seed from 0 to 2147483647")
    if args.caution is not None and not 0 <= args.caution <= 1:
        parser.error("--caution runs from 0 to 1")
    try:
        source = read_text(str(args.module), SOURCE_LIMIT).replace("\r\n", "\n")
        tables = read_tables(source)
    except (OSError, ValueError) as error:
        parser.error(f"{args.module}: {error}")
    try:
        simulator = Simulator(args.seed)
    except (OSError, MachineError) as error:
        parser.exit(3, f"{error}\n")

    if args.table == "counter":
        games = round(GAMES["counter"] * args.effort)
        try:
            print(counter_module(simulator, source, games, report), end="")
        except InputError as error:
            parser.error(f"{args.module}: {error}")
        return
    for name in TABLES if args.table == "all" else [args.table]:
        tables = rebuild(simulator, tables, name, args)
        args.module.write_text(write_tables(source, tables), encoding="utf-8")


if __name__ == "__main__":
    main()
