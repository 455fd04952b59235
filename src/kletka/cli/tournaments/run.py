"""Play a tournament and print the standings.

Every finished game is stored. If the run is stopped, the same command goes on from there.
"""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from kletka.arena.repair import repair_store
from kletka.arena.scratch import scratch_store
from kletka.arena.sprt import StoredSprt
from kletka.arena.store import Store, write_store
from kletka.arena.tournament import BOT_LIMIT, GAME_LIMIT, Plan, Tournament
from kletka.arena.workers import BATCH_SECONDS, local_workers
from kletka.cli.game_options import add_game_options, given_options
from kletka.cli.progress import progress
from kletka.errors import InputError
from kletka.game.bots import find_bots
from kletka.game.loading import bundled_games, find_game
from kletka.options import add_play_options, bot_help, whole_number
from kletka.sandbox.backend import require_trust
from kletka.text import join_command, printable
from kletka.translation import gettext as _

_SPRT_GAMES = 100_000


def configure(parser: ArgumentParser) -> None:
    names = ", ".join(bundled_games())
    parser.add_argument(
        "game", metavar="GAME", help=_("a game's .py file, or one of {names}").format(names=names)
    )
    if (words := parser.get_default("words"))[1:] and not words[1].startswith("-"):
        parser.set_defaults(found=(game := find_game(words[1])))
        add_game_options(parser, _("settings of {name}").format(name=game.name), game.options())
    parser.add_argument(
        "bots",
        nargs="+",
        metavar="BOT",
        help=_("a folder of modules, {bot_help}").format(bot_help=bot_help()),
    )
    parser.add_argument(
        "--games",
        type=whole_number(GAME_LIMIT),
        metavar="N",
        help=_("games for each pair (default: 2; with --sprt, at most {sprt_games})").format(
            sprt_games=f"{_SPRT_GAMES:,}"
        ),
    )
    parser.add_argument(
        "--gauntlet", action="store_true", help=_("only the first bot's games with the others")
    )
    parser.add_argument(
        "--swiss",
        type=whole_number(BOT_LIMIT),
        metavar="ROUNDS",
        help=_("pair bots with like scores, for this many rounds, instead of all with all"),
    )
    parser.add_argument(
        "--sprt",
        type=_hypotheses,
        metavar="ELO0,ELO1",
        help=_("play two bots until the first is shown to lead by ELO1 rather than ELO0, or not"),
    )
    add_play_options(parser)
    parser.add_argument(
        "--jobs",
        type=whole_number(1024),
        metavar="N",
        help=_("games played at once (default: as many as the cores allow)"),
    )
    parser.add_argument(
        "--cluster",
        metavar="ADDRESS",
        help=_("play on the workers of this Dask scheduler, as in tls://host:8786"),
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help=_("where to store the games (default: in the cache, for a week)"),
    )
    parser.add_argument(
        "--repair",
        action="store_true",
        help=_("if the store in --out is damaged, keep its sound games and play the others again"),
    )
    parser.add_argument("--json", action="store_true", help=_("print the standings as JSON"))


def _hypotheses(text: str) -> tuple[float, float]:
    with suppress(ValueError):
        elo0, elo1 = map(float, text.split(","))
        if -1000 <= elo0 < elo1 <= 1000:
            return elo0, elo1
    raise ArgumentTypeError(
        _("{text} is not two rising Elo differences within ±1000, as in 0,10").format(
            text=repr(text)
        )
    )


def run(args: Namespace) -> int:
    if "found" not in args:
        raise InputError(_("name the game first: kletka tournament GAME BOT..."))
    require_trust(args.trust)
    game = args.found.configured(given_options(args), trusted=args.trust)
    bots = find_bots(args.bots, game.builtin, game.source_limit)
    game.require_playable(bots)
    games = args.games or (_SPRT_GAMES if args.sprt else 2)
    plan = Plan(game, bots, games, args.seed, args.gauntlet, args.sprt, args.swiss)
    if args.repair and not args.out:
        raise InputError(_("--repair needs the --out that holds the damaged store"))
    if args.repair and (kept := repair_store(args.out)):
        _say(
            _("The sound games are saved, and the damaged file is kept as {kept}.").format(
                kept=kept
            )
        )
    with write_store(args.out) if args.out else scratch_store(plan) as store:
        tournament = Tournament(plan, store)
        try:
            _play(tournament, plan, store, args)
        except KeyboardInterrupt:
            _say(
                _("Stopped after {stored} of {planned} games; the same command goes on.").format(
                    stored=store.count(), planned=plan.size
                )
            )
            raise
        _print_standings(store, tournament.sprt, args.json)
        folder = join_command(store.folder)
        _say(
            "\n"
            + _("{games} games, seed {seed}. See one: kletka replay {folder} 1").format(
                games=store.count(), seed=tournament.seed, folder=folder
            )
        )
    return 0


def _play(tournament: Tournament, plan: Plan, store: Store, args: Namespace) -> None:
    stored = store.count()
    if tournament.is_finished():
        _say(
            _("This tournament is over; its {games} games are already stored.").format(
                games=store.count()
            )
        )
        return
    if stored:
        _say(
            _("{stored} of {planned} games are already stored.").format(
                stored=stored, planned=plan.size
            )
        )
    with _workers(plan, args) as (executor, jobs, batch_seconds):
        with progress(_("Compiling"), len(plan.bots)) as advance:
            for bot, complaint in tournament.prepare(executor):
                if complaint:
                    _say(
                        _("{bot} doesn't compile, and will lose: {error}").format(
                            bot=bot.name, error=complaint.headline()
                        )
                    )
                advance(1)
        with progress(_("Playing"), plan.size, stored) as advance:
            for finished in tournament.play(executor, jobs, batch_seconds):
                advance(finished)


@contextmanager
def _workers(plan: Plan, args: Namespace) -> Iterator[tuple[Executor, Callable[[], int], float]]:
    if args.cluster is None:
        jobs = args.jobs or plan.jobs
        jobs = min(jobs, max(plan.size, len(plan.bots)))
        with local_workers(jobs) as executor:
            yield executor, lambda: jobs, BATCH_SECONDS
    else:
        from kletka.arena import cluster
        from kletka.arena.cluster.bot_files import BotFiles

        with cluster.join(args.cluster, BotFiles(plan.game, plan.bots), args.jobs) as dask:
            yield dask, dask.jobs, cluster.BATCH_SECONDS


def _print_standings(store: Store, sprt: StoredSprt | None, as_json: bool) -> None:
    # NumPy is large, so it comes only after the workers have been forked.
    from kletka.arena.standings import standings
    from kletka.report import table

    result = standings(store)
    if as_json:
        test = {"sprt": sprt.as_json()} if sprt else {}
        rows = [{k: v for k, v in asdict(row).items() if v is not None} for row in result.rows]
        print(json.dumps({"standings": rows, **test}))
        if sprt and sprt.repeats:
            _say("\n".join(table.sprt_summary(sprt, store)))
        return
    print(*table.standings_table(result), sep="\n")
    if result.ranked_by_elo:
        print("\n" + _("Ranked by Elo, since the bots have played different numbers of games."))
    if store.settings.get("swiss"):
        pass  # most of its cross-table would be games that weren't played
    elif len(result.rows) <= table.CROSS_TABLE_LIMIT or not sys.stdout.isatty():
        print("", *table.cross_table(result), sep="\n")
    else:
        _say(_("\nThe cross-table is too wide for a terminal; redirect the output to get it."))
    if forfeits := list(table.forfeit_list(store)):
        print("\n" + _("Forfeits:"), *forfeits, sep="\n  ")
    if sprt:
        print("", *table.sprt_summary(sprt, store), sep="\n")


def _say(message: str) -> None:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)
