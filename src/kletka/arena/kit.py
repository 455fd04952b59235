"""What a cluster's worker is sent for a tournament, and what it checks before it may play."""

import os
from collections.abc import Sequence
from contextlib import chdir, suppress
from dataclasses import replace
from pathlib import Path

from kletka.arena.bots import Bot, Kind, find_bots
from kletka.arena.game import Game
from kletka.errors import InputError, MachineError
from kletka.sandbox import compiler


class Kit:
    """Sent to each worker once, however many tasks refer to its contents."""

    def __init__(self, game: Game, bots: Sequence[Bot]) -> None:
        self._game, self._bots, self._folder = game, bots, Path.cwd()
        self._belongings = [game.belongings(bot) for bot in bots]
        self.cores = game.cores

    def contents(self) -> Sequence[object]:
        return [self._game, *self._bots]

    def unpack(self) -> tuple[Sequence[object], str]:
        """On a worker: its own form of the contents, and what it must share with the others."""
        bots = list(map(self._found_here, self._bots, self._belongings))
        # Even an empty module is compiled in a confined process, which shows that there can be one.
        if complaint := self._game.prepare(Bot("trial", Kind.PYTHON, b"", "trial.py")):
            raise MachineError(f"it can't run a bot: {complaint}")
        kinds = {bot.kind for bot in bots}
        version = compiler.version() if kinds != {Kind.PYTHON} else ""
        return [self._game, *bots], version if Kind.CPP in kinds else ""

    def _found_here(self, bot: Bot, belongings: Sequence[str]) -> Bot:
        """A program isn't sent. It is looked for as it was named, from either working folder."""
        if bot.kind is not Kind.COMMAND:
            return bot
        problem = "its files are missing"
        for folder in (os.curdir, self._folder):
            with suppress(OSError), chdir(folder):
                try:
                    (found,) = find_bots([f"bot={bot.origin}"], self._game.builtin)
                except InputError as error:
                    problem = str(error)
                    continue
                if found.source != bot.source:
                    problem = "the files that it names are missing or differ"
                elif missing := {*belongings} - {*self._game.belongings(found)}:
                    problem = f"its folder lacks {min(missing)}"
                else:
                    return replace(found, name=bot.name)
        raise MachineError(
            f"it can't run {bot.name} ({problem}). Only modules are sent to workers; "
            "copy a program's files to the same place on each"
        )
