"""Loads the game of a `[[problem]]`, and gives it its settings."""

from collections.abc import Mapping
from contextlib import chdir
from dataclasses import replace

from kletka.contest.settings.config import Config
from kletka.contest.settings.reader import home_of, place_of
from kletka.errors import InputError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, find_bots
from kletka.game.loading import find_game
from kletka.translation import gettext as _

BUILTIN, _HOUSE = "builtin:", "house:"  # no nick has a colon


def load_game(config: Config, number: int) -> ArenaGame:
    """This runs the game's file. A mistake is named by its key and line in contest.toml."""
    settings = config.problems[number - 1]
    given = settings.game_settings
    with chdir(config.folder):  # a setting may name a file there
        try:
            game = find_game(settings.game or "", config.folder)
        except InputError as error:
            raise InputError(f"{place_of(config, number, 'game')}: {error}") from error
        try:
            return _with_settings(game, given)
        except InputError as error:
            # Settings may be wrong only together, and then no one key is to blame.
            blamed = (key for key in given if _complaint(game, key, given[key]) == str(error))
            key = next(blamed, "game")
            cause = str(error).removeprefix(f"{key}: ")
            raise InputError(f"{place_of(config, number, key)}: {cause}") from error


def load_house(config: Config, number: int, game: ArenaGame) -> dict[str, Bot]:
    """The organiser's bots for the ladder, by the names that they have there."""
    house: dict[str, Bot] = {}
    for given in config.problems[number - 1].house:
        name = given.strip().lower().removeprefix(BUILTIN)
        try:
            if name in game.builtins() or not config.path(given).exists():
                bots = {BUILTIN + name: game.builtin(name)}
            else:
                found = find_bots([str(config.path(given))], game.builtin, game.source_limit)
                bots = {_HOUSE + bot.name: bot for bot in found}
        except InputError as error:
            raise InputError(f"{place_of(config, number, 'house')}: {error}") from error
        if twice := bots.keys() & house.keys():
            raise InputError(
                _("{place}: two are named {twice}").format(
                    place=place_of(config, number, "house"), twice=min(twice)
                )
            )
        house |= {name: replace(bot, name=name) for name, bot in bots.items()}
    return house


def _with_settings(game: ArenaGame, given: Mapping[str, object]) -> ArenaGame:
    """Letter case means nothing in contest.toml's keys, though it does in a game's fields."""
    names = {option.name.lower().replace("-", "_"): option.name for option in game.options()}
    values = {}
    for key, value in given.items():
        if key not in names and (home := home_of(key)) and "[[problem]]" not in home:
            raise InputError(_("it belongs {home}").format(home=home))
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        values[names.get(key, key).replace("-", "_")] = value
    return game.with_settings(values)


def _complaint(game: ArenaGame, key: str, value: object) -> str | None:
    try:
        _with_settings(game, {key: value})
    except InputError as error:
        return str(error)
    return None
