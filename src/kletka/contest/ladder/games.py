"""Plays a batch of a ladder's games. It needs no database, so a cluster's worker may do it."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kletka.arena.schedule import Fixture
from kletka.arena.workers import play_batch
from kletka.errors import InputError, MachineError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind
from kletka.game.outcome import Outcome

_KEPT_OUTPUT = 1500  # bytes, of the last that a bot printed before its own fault


class Played(NamedTuple):
    games: list[tuple[Outcome, float]]  # the batch's first few, each with its time by the wall
    fault: str = ""  # ours or the game's, which stopped the next one


def play_games(game: ArenaGame, seed: int, fixtures: Sequence[Fixture], seconds: float) -> Played:
    """The first, and as many more as there is time for."""
    games: list[tuple[Outcome, float]] = []
    ready: dict[str, Bot] = {}
    end = time.monotonic() + seconds
    for fixture in fixtures:
        try:
            first, second = (
                ready.get(bot.name) or ready.setdefault(bot.name, _built(game, bot))
                for bot in fixture.bots
            )
            began = time.monotonic()
            (record,) = play_batch(game, seed, [replace(fixture, bots=(first, second))])
        except (InputError, MachineError, OSError) as error:
            return Played(games, str(error))
        games.append((_trimmed(record.outcome), time.monotonic() - began))
        if time.monotonic() > end:
            break
    return Played(games)


def _built(game: ArenaGame, bot: Bot) -> Bot:
    if bot.kind is Kind.COMMAND:  # a built-in program, whose paths are each machine's own
        bot = replace(game.builtin(bot.origin.removeprefix("builtin:")), name=bot.name)
    game.prepare(bot)
    return bot


def _trimmed(outcome: Outcome) -> Outcome:
    first, second = (
        output[-_KEPT_OUTPUT:] if fault else b""
        for output, fault in zip(outcome.output, outcome.faults, strict=True)
    )
    return replace(outcome, output=(first, second))
