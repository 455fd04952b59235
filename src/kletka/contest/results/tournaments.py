"""The contest's tournaments, in which one entry of each entrant plays."""

import hashlib
import logging
from pathlib import Path

from django.db import connections

from kletka.arena import cluster as dask
from kletka.arena import tournament as arena
from kletka.arena.cluster.bot_files import BotFiles
from kletka.arena.store import open_store, write_store
from kletka.contest import cluster
from kletka.contest.apps import config
from kletka.contest.entries.playing import playing
from kletka.contest.models import Entry, State, Tournament
from kletka.contest.period import Period
from kletka.contest.problems import GameProblem, Problem
from kletka.contest.results.standings import counted_entries
from kletka.game.outcome import Record

_log = logging.getLogger(__name__)

REPORT_NAME = "report.html"
PUBLIC_REPORT_NAME = "public-report.html"  # without what the bots printed, or their faults' words
COLUMNS = ("rank", "bot", "points", "games", "forfeits")  # stored in `Tournament.table`


def players(problem: Problem) -> dict[str, int]:
    entries = counted_entries().filter(problem=problem.key)
    return {nick: pk for (nick, _), pk in playing(entries).items()}


def play(problem: GameProblem) -> None:
    """Plays it, goes on with it, or finds it played. Other players or settings get a new folder."""
    entries, settings = players(problem), problem.tournament_settings()
    if len(entries) < 2:
        Tournament.objects.filter(problem=problem.key).delete()
        return
    if stored := Tournament.objects.filter(problem=problem.key).first():
        if stored.settings is None:
            stored.settings = settings
            stored.save()
        if (stored.players, stored.settings) == (entries, settings):
            return
    field, game, games = sorted(entries.items()), problem.game, problem.settings.games
    seed = State.load().seed
    identity = field, games, seed, game.settings()
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()
    folder = f"tournaments/{problem.key}-{digest[:8]}"
    bots = [problem.bot(Entry.objects.get(pk=pk), nick) for nick, pk in field]
    plan = arena.Plan(game, bots, games, seed)
    _log.info("playing %s games of %s in %s", plan.size, problem.key, config().path(folder))
    connections.close_all()  # the workers are forked, and must not share them
    with write_store(config().path(folder)) as store:
        _play_games(arena.Tournament(plan, store), plan)
        # Here, since NumPy is slow to import and no other job needs it.
        from kletka.arena.standings import standings
        from kletka.report.html import render

        table = [{name: getattr(row, name) for name in COLUMNS} for row in standings(store).rows]
        for name, shown in ((PUBLIC_REPORT_NAME, store.public()), (REPORT_NAME, store)):
            (store.folder / name).write_text(render(shown, title=config().title), "utf-8")
    played = {"folder": folder, "table": table, "players": entries, "settings": settings}
    Tournament.objects.update_or_create(played, problem=problem.key)


def _play_games(run: arena.Tournament, plan: arena.Plan) -> None:
    if not cluster.address:
        run.play_here()
    elif not run.is_finished():
        with dask.join(cluster.address, BotFiles(plan.game, plan.bots)) as workers:
            cluster.require_worker(workers)
            list(run.prepare(workers))
            sum(run.play(workers, workers.jobs, dask.BATCH_SECONDS))


def report_path(tournament: Tournament, *, in_full: bool) -> Path:
    """The first release made only the full report, and gave it to everyone."""
    folder = config().path(tournament.folder)
    is_full = in_full or not (folder / PUBLIC_REPORT_NAME).exists()
    return folder / (REPORT_NAME if is_full else PUBLIC_REPORT_NAME)


def is_published() -> bool:
    """Whether everyone may see the sources of the bots that played, and what they printed."""
    return config().publish and Period.load().has_results


def published_entries() -> set[int]:
    played = Tournament.objects.values_list("players", flat=True) if is_published() else ()
    return {pk for entries in played for pk in entries.values()}


def first_forfeit(tournament: Tournament, nick: str) -> Record | None:
    with open_store(config().path(tournament.folder)) as store:
        for record in store.records(forfeits_only=True):
            if nick in record.players and record.outcome.faults[record.players.index(nick)]:
                return record
    return None
