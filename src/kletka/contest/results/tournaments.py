"""The contest's tournaments, in which each entrant's last entry that compiles plays."""

import hashlib
import logging

from django.db import connections
from django.db.models import QuerySet

from kletka.arena import tournament as arena
from kletka.arena.store import write_store
from kletka.arena.workers import local_workers
from kletka.contest.apps import config
from kletka.contest.models import PLAYABLE, Entry, State, Tournament
from kletka.contest.problems import GameProblem, Problem
from kletka.contest.results.standings import counted_entries
from kletka.sandbox.kernel.cores import core_count

_log = logging.getLogger(__name__)

REPORT_NAME = "report.html"
COLUMNS = ("rank", "bot", "points", "games", "forfeits")  # stored in `Tournament.table`


def last_that_compile(entries: QuerySet[Entry]) -> dict[tuple[str, str], int]:
    """For each nick and game, the number of the entry that plays."""
    compiled = entries.filter(verdict__in=PLAYABLE)
    rows = compiled.order_by("received_at", "pk").values_list("entrant__username", "problem", "pk")
    return {(nick, key): pk for nick, key, pk in rows}


def players(problem: Problem) -> dict[str, int]:
    playing = last_that_compile(counted_entries().filter(problem=problem.key))
    return {nick: pk for (nick, _), pk in playing.items()}


def play(problem: GameProblem) -> None:
    """Plays it, goes on with it, or finds it played. Other players or settings get a new folder."""
    playing, settings = players(problem), problem.tournament_settings()
    if len(playing) < 2:
        Tournament.objects.filter(problem=problem.key).delete()
        return
    if stored := Tournament.objects.filter(problem=problem.key).first():
        if stored.settings is None:
            stored.settings = settings
            stored.save()
        if (stored.players, stored.settings) == (playing, settings):
            return
    field, game, games = sorted(playing.items()), problem.game, problem.settings.games
    seed = State.load().seed
    identity = field, games, seed, game.settings()
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()
    folder = f"tournaments/{problem.key}-{digest[:8]}"
    bots = [problem.bot(Entry.objects.get(pk=pk), nick) for nick, pk in field]
    plan, jobs = arena.Plan(game, bots, games, seed), max(core_count() // game.cores, 1)
    _log.info("playing %s games of %s in %s", plan.size, problem.key, config().path(folder))
    connections.close_all()  # the workers are forked, and must not share them
    with write_store(config().path(folder)) as store:
        run = arena.Tournament(plan, store)
        with local_workers(jobs) as executor:
            list(run.prepare(executor))
            sum(run.play(executor, jobs))
        # Here, since NumPy is slow to import and no other job needs it.
        from kletka.arena.standings import standings
        from kletka.report.html import render

        table = [{name: getattr(row, name) for name in COLUMNS} for row in standings(store).rows]
        (store.folder / REPORT_NAME).write_text(render(store, title=config().title), "utf-8")
    played = {"folder": folder, "table": table, "players": playing, "settings": settings}
    Tournament.objects.update_or_create(played, problem=problem.key)
