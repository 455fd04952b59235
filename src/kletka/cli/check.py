"""Test a bot before sending it: compile it, play it, and explain what goes wrong.

A Gomoku engine is also put through the Gomocup protocol.
Exit status: 0 it played by the rules, 1 it would lose a game by its own fault.
"""

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from kletka.arena.bots import Bot, Kind, find_bots
from kletka.arena.game import Game, Record
from kletka.arena.launcher import build
from kletka.arena.scratch import scratch_store
from kletka.arena.sparring import is_at_fault, spar, sparring_plan
from kletka.arena.store import Store
from kletka.arena.tournament import Plan
from kletka.cli import gomoku_match
from kletka.cli.options import BOT_HELP, add_play_options, seconds, whole_number
from kletka.cli.progress import progress
from kletka.cli.which_game import any_builtin, plays_gomoku
from kletka.errors import InputError
from kletka.games.battleship import sanitizers
from kletka.games.battleship.cpp_module import library
from kletka.games.battleship.game import Battleship
from kletka.games.gomoku.match.compliance import examine
from kletka.report import tester as report
from kletka.sandbox.cpp import doubtful_loops
from kletka.sandbox.host import Launch
from kletka.text import printable

_GAMES = {"battleship": 20, "gomoku": 4}
_MOVE_TIME = 0.2


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT", help=BOT_HELP)
    parser.add_argument("--game", choices=_GAMES, help="default: whichever the bot plays")
    parser.add_argument(
        "--games", type=whole_number(100_000), metavar="N",
        help="how many to play (default: 20 of Battleship, 4 of Gomoku)",
    )  # fmt: skip
    parser.add_argument(
        "--time", type=seconds, metavar="SECONDS",
        help="for each player in each game (default: 10; in Gomoku, 0.2 a move)",
    )  # fmt: skip
    add_play_options(parser)
    gomoku_match.configure(parser)


def run(args: Namespace) -> int:
    bot, *others = find_bots([args.bot], lambda name: any_builtin(name, args.game))
    if others:
        raise InputError(f"{args.bot} holds {len(others) + 1} bots; check one at a time")
    is_gomoku = args.game == "gomoku" if args.game else plays_gomoku(bot, trusted=args.trust)
    return _check_gomoku(bot, args) if is_gomoku else _check_battleship(bot, args)


def _check_battleship(bot: Bot, args: Namespace) -> int:
    game = Battleship(args.time or Battleship.seconds, args.trust)
    if not _compiles(game, bot):
        return 1
    plan, store, records = _spar(game, bot, args)
    _show(report.fleet_at_fault(bot, records[-1]))
    if bot.kind is Kind.CPP:
        _show(report.doubtful_loops(bot, doubtful_loops(library(bot, trusted=game.trusted))))
    findings = sanitizers.replay(game, plan, store.settings["seed"], records)
    _show(report.sanitizer_findings(bot, findings))
    _show(report.time_used(bot, records, game.seconds))
    return _conclude(bot, store, records, args)


def _check_gomoku(bot: Bot, args: Namespace) -> int:
    args.move_time = args.move_time or (None if args.time else _MOVE_TIME)
    game = gomoku_match.game_from(args)
    game.require_playable([bot])
    if not _compiles(game, bot):
        return 1
    if bot.kind is not Kind.PYTHON and isinstance(launch := build(bot, game.hosting(bot)), Launch):
        findings = list(examine(launch, game.rules, game.limits_of(bot.name)))
        _show(report.compliance(findings))
        if any(finding.needed and finding.problem for finding in findings):
            print(f"FAILED. {bot.name} doesn't speak enough of the protocol to play.")
            return 1
    _, store, records = _spar(game, bot, args)
    _show(report.time_used(bot, records, game.limits_of(bot.name).match_time))
    return _conclude(bot, store, records, args)


def _compiles(game: Game, bot: Bot) -> bool:
    if complaint := game.prepare(bot):
        print(f"FAILED (compile). {bot.name} doesn't compile:\n\n{printable(complaint.rstrip())}")
    return not complaint


def _spar(game: Game, bot: Bot, args: Namespace) -> tuple[Plan, Store, list[Record]]:
    plan, records = sparring_plan(game, bot, args.games or _GAMES[game.name], args.seed), []
    # What made it fail the last time may lie outside its source, and have been mended.
    with scratch_store(plan, resume=False) as store, progress("Playing", plan.size) as advance:
        for record in spar(plan, store):
            records.append(record)
            advance(1)
    failed = is_at_fault(bot, records[-1])
    _show(report.failure(bot, records[-1]) if failed else report.success(bot, records))
    return plan, store, records


def _conclude(bot: Bot, store: Store, records: list[Record], args: Namespace) -> int:
    seed = [f"--seed={store.settings['seed']}"] * (args.seed is None)
    replay = ["kletka", "replay", str(store.folder), str(len(records))]
    print("See the game:  ", printable(shlex.join(replay)))
    print("Play it again: ", printable(shlex.join(["kletka", *args.words, *seed])))
    return int(is_at_fault(bot, records[-1]))


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)
