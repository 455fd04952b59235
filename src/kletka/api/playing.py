"""Turns Python's objects into a game and bots, and plays them."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import cloudpickle

from kletka.api.results import Results
from kletka.arena.scratch import scratch_store
from kletka.arena.store import write_store
from kletka.arena.tournament import Plan, Tournament
from kletka.errors import InputError
from kletka.game import Game
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind, checked_name, find_bots, require_distinct
from kletka.game.loading import find_game
from kletka.game.one_file.game import OneFileGame

AnyBot = str | os.PathLike[str] | Callable[..., Any] | tuple[Callable[..., Any], ...]


def tournament(
    game: str | os.PathLike[str] | Game,
    bots: Iterable[AnyBot] | Mapping[str, AnyBot],
    *,
    games: int = 2,
    seed: int | None = None,
    swiss: int | None = None,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    trust: bool = False,
    **settings: object,
) -> Results:
    """Plays as `kletka tournament` does. `settings` are the game's options, as in `move_time=1`.

    A bot is what the command line takes, or a function like `makemove`, which runs unconfined. For
    a game whose bots have several functions, give a tuple of those. A dict names the bots.
    """
    for name, value in (("games", games), ("swiss", swiss or 1), ("jobs", jobs or 1)):
        if not (isinstance(value, int) and value > 0):
            raise InputError(f"{name}={value!r} is not a whole number above 0")
    chosen = _game(game).with_settings(settings, trusted=trust)
    players = _bots(bots, chosen)
    chosen.require_playable(players)
    plan = Plan(chosen, players, games, seed, swiss=swiss)
    with write_store(Path(out)) if out else scratch_store(plan, resume=False) as store:
        Tournament(plan, store).play_here(jobs)
    return Results(store.folder.absolute(), chosen.viewer())


def _game(game: str | os.PathLike[str] | Game) -> ArenaGame:
    if isinstance(game, type) and issubclass(game, Game):
        game = game()
    if not isinstance(game, Game):
        return find_game(os.fspath(game))
    found = _from_file(game) or _pickled(game)
    return found.with_settings({name: getattr(game, name) for name, _ in found.values})


def _from_file(game: Game) -> OneFileGame | None:
    """Unless it was defined in a script or a notebook, which mustn't be run again."""
    module = inspect.getmodule(type(game))
    if module is None or module.__name__ == "__main__" or "<locals>" in type(game).__qualname__:
        return None
    return OneFileGame.read(Path(inspect.getfile(module)))


def _pickled(game: Game) -> OneFileGame:
    name = type(game).__name__
    source = (
        f"import cloudpickle\n\n{name} = cloudpickle.loads({cloudpickle.dumps(type(game))!r})\n"
    )
    return OneFileGame.of(source, f"{name.lower()}.py")


def _bots(bots: Iterable[AnyBot] | Mapping[str, AnyBot], game: ArenaGame) -> list[Bot]:
    found = []
    for label, bot in bots.items() if isinstance(bots, Mapping) else (("", b) for b in bots):
        if isinstance(bot, str | os.PathLike):
            spec = f"{label}={os.fspath(bot)}" if label else os.fspath(bot)
            found += find_bots([spec], game.builtin)
            continue
        functions = {f.__name__: f for f in bot} if isinstance(bot, tuple) else {"makemove": bot}
        name = checked_name(label or getattr(bot, "__name__", "bot"))
        found.append(Bot(name, Kind.FUNCTION, cloudpickle.dumps(functions), f"{name}.py"))
    return require_distinct(found)
