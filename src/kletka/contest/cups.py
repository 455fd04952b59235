"""The contest's tournaments, in which each entrant's last entry that compiles plays."""

import hashlib
import logging

from django.db import connections
from django.db.models import QuerySet

from kletka.arena.store import write_store
from kletka.arena.tournament import Plan, Tournament
from kletka.arena.workers import local_workers
from kletka.contest import tasks
from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.models import PLAYABLE, Cup, Entry, State
from kletka.contest.standings import counted_entries
from kletka.sandbox.kernel.cores import core_count

_log = logging.getLogger(__name__)

REPORT_NAME = "report.html"
COLUMNS = ("rank", "bot", "points", "games", "forfeits")  # stored in `Cup.table`


def last_that_compile(entries: QuerySet[Entry]) -> dict[tuple[str, str], int]:
    """For each nick and game, the number of the entry that plays."""
    compiled = entries.filter(verdict__in=PLAYABLE)
    rows = compiled.order_by("received_at", "pk").values_list("entrant__username", "task", "pk")
    return {(nick, key): pk for nick, key, pk in rows}


def players(task: Task) -> dict[str, int]:
    playing = last_that_compile(counted_entries().filter(task=task.key))
    return {nick: pk for (nick, _), pk in playing.items()}


def play(task: Task) -> None:
    """Plays it, goes on with it, or finds it played. A changed field gets a new folder."""
    playing, settings = players(task), task.game_settings
    if len(playing) < 2:
        Cup.objects.filter(task=task.key).delete()
        return
    # Compared as the organiser wrote them, so that a new kletka doesn't replay a tournament.
    if cup := Cup.objects.filter(task=task.key).first():
        if cup.settings is None:
            cup.settings = settings
            cup.save()
        if (cup.players, cup.settings) == (playing, settings):
            return
    field, game, seed = sorted(playing.items()), tasks.game(task), State.load().seed
    digest = hashlib.sha256(repr((field, task.games, seed, game.settings())).encode()).hexdigest()
    folder = f"tournaments/{task.key}-{digest[:8]}"
    bots = [tasks.bot(Entry.objects.get(pk=pk), nick) for nick, pk in field]
    plan, jobs = Plan(game, bots, task.games, seed), max(core_count() // game.cores, 1)
    _log.info("playing %s games of %s in %s", plan.size, task.key, config().path(folder))
    connections.close_all()  # the workers are forked, and must not share them
    with write_store(config().path(folder)) as store:
        tournament = Tournament(plan, store)
        with local_workers(jobs) as executor:
            list(tournament.prepare(executor))
            sum(tournament.play(executor, jobs))
        # Here, since NumPy is slow to import and no other job needs it.
        from kletka.arena.standings import standings
        from kletka.report.html import render

        table = [{name: getattr(row, name) for name in COLUMNS} for row in standings(store).rows]
        (store.folder / REPORT_NAME).write_text(render(store, title=config().title), "utf-8")
    played = {"folder": folder, "table": table, "players": playing, "settings": settings}
    Cup.objects.update_or_create(played, task=task.key)
