"""The options that set up a Gomoku game, for a tournament and for the tester."""

import math
from argparse import ArgumentParser, Namespace

from kletka.cli.options import seconds, seconds_or_zero, whole_number
from kletka.games.gomoku.match.game import Gomoku
from kletka.games.gomoku.match.limits import Limits, Option
from kletka.games.gomoku.match.openings import read_openings
from kletka.games.gomoku.rules import Rule, Rules
from kletka.sandbox.policy import MB


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("Gomoku").add_argument
    add("--rule", type=str.lower, choices=[rule.value for rule in Rule], default=Rule.FREESTYLE)
    add("--size", type=int, default=15, metavar="N", help="from 5 to 22 (default: 15)")
    add("--move-time", type=seconds, metavar="SECONDS", help="wall time for each move")
    add(
        "--increment", type=seconds_or_zero, default=Limits.increment, metavar="SECONDS",
        help="added to --time for each move",
    )  # fmt: skip
    add(
        "--tolerance", type=seconds_or_zero, default=Limits.tolerance, metavar="SECONDS",
        help="how late an engine may be without losing (default: 1)",
    )  # fmt: skip
    add(
        "--memory", type=whole_number(1 << 20), default=Limits.memory // MB, metavar="MB",
        help="for each engine (default: 350)",
    )  # fmt: skip
    add("--threads", type=whole_number(64), default=1, metavar="N", help="cores for each engine")
    add(
        "--option", action="append", default=[], metavar="[NAME:]KEY=VALUE",
        help="sends INFO KEY VALUE to one engine, or to all; may be repeated",
    )  # fmt: skip
    add("--openings", metavar="FILE", help="positions, each played with both colours")
    add(
        "--draw-after", type=whole_number(1000), metavar="N",
        help="a game is a draw once it has this many moves",
    )  # fmt: skip


def game_from(args: Namespace) -> Gomoku:
    rules = Rules(Rule(args.rule), args.size)
    match_time = args.time or (math.inf if args.move_time else Limits.match_time)
    limits = Limits(
        args.move_time or math.inf,
        match_time,
        args.increment,
        args.tolerance,
        args.memory * MB,
        args.threads,
    )
    openings = read_openings(args.openings, rules) if args.openings else ()
    options = tuple(map(Option.parse, args.option))
    return Gomoku(rules, limits, options, openings, args.draw_after, args.trust)
