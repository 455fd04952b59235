"""Turns Python's objects into a game and bots, and plays them."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from kletka.api.pickling import pickled
from kletka.api.results import Results
from kletka.arena.scratch import scratch_store
from kletka.arena.store import write_store
from kletka.arena.tournament import Plan, Tournament
from kletka.errors import InputError
from kletka.game import Game
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind, checked_name, find_bots, hidden_from_each_other
from kletka.game.loading import find_game
from kletka.game.one_file.game import OneFileGame
from kletka.game.one_file.source import field_values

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
    if not isinstance(seed, int | None):
        raise InputError(f"seed={seed!r} is not a whole number")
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
    found = _from_file(game) or _from_session(game)
    given, defaults = field_values(game), field_values(type(game)())
    settings = {name: given[name] for name, _ in found.values}
    for name in given.keys() - settings:
        if repr(given[name]) != repr(defaults[name]):
            raise InputError(
                f"{name} keeps its default, as only an int, float, bool or str can be a setting"
            )
    return found.with_settings(settings)


def _from_file(game: Game) -> OneFileGame | None:
    """Unless it was defined in a script or a notebook, which mustn't be run again."""
    module = inspect.getmodule(kind := type(game))
    if module is None or module.__name__ == "__main__" or "<locals>" in kind.__qualname__:
        return None
    found = OneFileGame.read(Path(inspect.getfile(module)))
    if (name := type(found.rules).__name__) != kind.__name__:
        raise InputError(f"{found.file_name} is the game {name}; give {kind.__name__} its own file")
    return found


def _from_session(game: Game) -> OneFileGame:
    name = type(game).__name__
    source = f"import cloudpickle\n\n{name} = cloudpickle.loads({pickled(type(game), name)!r})\n"
    return OneFileGame.of(source, f"{name.lower()}.py")


def _bots(bots: Iterable[AnyBot] | Mapping[str, AnyBot], game: ArenaGame) -> list[Bot]:
    if isinstance(bots, str | os.PathLike):  # such as a folder
        bots = [bots]
    found = []
    for label, bot in bots.items() if isinstance(bots, Mapping) else ((None, b) for b in bots):
        if isinstance(bot, str | os.PathLike):
            some = find_bots([os.fspath(bot)], game.builtin, game.source_limit)
        else:
            some = [_function_bot(bot)]
        for each in some:
            name = f"{label}/{each.name}" if len(some) > 1 else str(label)
            found.append(each if label is None else replace(each, name=checked_name(name)))
    if len({bot.name for bot in found}) < len(found):
        raise InputError(f"name the bots apart with a dict: {', '.join(b.name for b in found)}")
    return hidden_from_each_other(found)


def _function_bot(bot: Any) -> Bot:
    if not all(map(callable, bot if isinstance(bot, tuple) else [bot])):
        raise InputError(f"{bot!r} is not a bot: give a function, a file or 'builtin:NAME'")
    functions = {f.__name__: f for f in bot} if isinstance(bot, tuple) else {"makemove": bot}
    name = checked_name(getattr(bot, "__name__", "bot"))
    return Bot(name, Kind.FUNCTION, pickled(functions, name), f"{name}.py")
