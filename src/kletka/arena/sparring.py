"""The tester's games: one bot against a game's random player, until the bot is at fault."""

from collections.abc import Iterator
from dataclasses import replace

from kletka.arena.bots import Bot
from kletka.arena.game import Game, Record
from kletka.arena.schedule import fixtures
from kletka.arena.store import Store
from kletka.arena.tournament import Plan, Tournament
from kletka.arena.workers import play_batch


def sparring_plan(game: Game, bot: Bot, games: int, seed: int | None) -> Plan:
    """Against a weak partner a game lasts long enough for the bot to finish it."""
    return Plan(game, [bot, replace(game.builtin("random"), name="builtin:random")], games, seed)


def spar(plan: Plan, store: Store) -> Iterator[Record]:
    seed = Tournament(plan, store).seed
    for fixture in fixtures(plan.bots, plan.games):
        (record,) = play_batch(plan.game, seed, [fixture])
        store.add([record])
        yield record
        if is_at_fault(plan.bots[0], record):
            return


def is_at_fault(bot: Bot, record: Record) -> bool:
    return record.outcome.forfeit and record.winner != bot.name
