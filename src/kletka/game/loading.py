"""Finds a game by its name or its file.

`kletka.games` has a file or a folder for each bundled game. A file is like any teacher's. A folder
has a module `game` with `GAME`, an `ArenaGame`, and a module `viewer` with `VIEWER`.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from kletka.errors import InputError
from kletka.game.arena_game import ArenaGame
from kletka.game.viewer import Viewer
from kletka.translation import gettext as _

GAMES = Path(__file__).parents[1] / "games"


@cache
def bundled_games() -> dict[str, Path]:
    """By name, with the folders first."""
    paths = [
        *sorted(path.parent for path in GAMES.glob("*/game.py")),
        *sorted(GAMES.glob("[a-z]*.py")),
    ]
    return {path.stem.replace("_", "-"): path for path in paths}


def default_game() -> str:
    """For a new contest, and for a bot that no game recognises."""
    return str(import_module("kletka.games").DEFAULT)


def find_game(name_or_file: str, folder: Path = Path()) -> ArenaGame:
    """With its default settings. This runs the game's file, which is looked for in `folder`."""
    path = bundled_games().get(name_or_file.lower().replace("_", "-"))
    if path and path.is_dir():
        return cast(ArenaGame, import_module(f"kletka.games.{path.name}.game").GAME)
    if path is None and not name_or_file.lower().endswith(".py"):
        known = ", ".join(bundled_games())
        raise InputError(
            _("no game {name_or_file}; name a game's .py file, or one of {known}").format(
                name_or_file=repr(name_or_file), known=known
            )
        )
    from kletka.game.one_file.game import OneFileGame

    return OneFileGame.read(path or folder / Path(name_or_file).expanduser())


def stored_viewer(settings: Mapping[str, Any], *, trusted: bool = False) -> Viewer:
    """For a tournament that anyone may have made."""
    if "file" in settings:
        from kletka.game.one_file.source import is_bundled
        from kletka.game.one_file.viewer import OneFileViewer

        is_ours = is_bundled(settings["file"]["source"])
        return OneFileViewer(settings["file"], trusted=trusted or is_ours)
    if not ((path := bundled_games().get(settings["game"])) and path.is_dir()):
        raise InputError(
            _("this kletka doesn't know the game {game}; upgrade it").format(game=settings["game"])
        )
    return cast(Viewer, import_module(f"kletka.games.{path.name}.viewer").VIEWER)
