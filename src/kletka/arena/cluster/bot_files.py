"""A tournament's set-up on a worker. No other file of this package knows of games or bots."""

import os
from collections.abc import Sequence
from contextlib import chdir, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from kletka.arena.cluster.setup import Setup
from kletka.errors import InputError, MachineError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind, find_bots
from kletka.languages.commands import home
from kletka.languages.cpp import compiler
from kletka.languages.installation import find_installation
from kletka.translation import gettext as _

_Module = tuple[str, bytes]  # its path from the script's folder, and its digest


class BotFiles(Setup):
    def __init__(self, game: ArenaGame, bots: Sequence[Bot]) -> None:
        self._game, self._bots, self._folder = game, bots, Path.cwd()
        self._extra_files = [game.extra_files(bot) for bot in bots]
        self._imports = [{*_imports(bot)} for bot in bots]
        self.cores, self.shared = game.cores, [game, *bots]

    def check(self) -> str:
        copies = map(self._local_copy, self._bots, self._extra_files, self._imports)
        self.shared = [self._game, *copies]
        # Even an empty module is compiled in a confined process, which shows that there can be one.
        if error := self._game.prepare(Bot("trial", Kind.PYTHON, b"", "trial.py")):
            raise MachineError(_("it can't run a bot: {error}").format(error=error))
        for bot in self._bots:
            if bot.kind is Kind.PROGRAM:
                find_installation(bot.language)
        kinds = {bot.kind for bot in self._bots}
        version = compiler.version() if kinds != {Kind.PYTHON} else ""  # raises if there is no g++
        return version if Kind.CPP in kinds else ""

    def _local_copy(self, bot: Bot, extra_files: Sequence[str], imports: set[_Module]) -> Bot:
        """A program isn't sent. It is looked for in the worker's folder, then in the client's."""
        if bot.kind is not Kind.COMMAND:
            return bot
        problem = _("its files are missing")
        for folder in (os.curdir, self._folder):
            with suppress(OSError), chdir(folder):
                try:
                    (found,) = find_bots([f"bot={bot.origin}"], self._game.builtin)
                except InputError as error:
                    problem = str(error)
                    continue
                if found.source != bot.source:
                    problem = _("the files that it names are missing or differ")
                elif missing := {*extra_files} - {*self._game.extra_files(found)}:
                    problem = _("its folder lacks {file}").format(file=min(missing))
                elif lacking := imports - (here := _imports(found)).keys():
                    problem = _("{file} is missing or differs").format(file=min(lacking)[0])
                else:
                    own = tuple(sorted(here[module] for module in imports))
                    return replace(found, name=bot.name, imports=own)
        raise MachineError(
            _(
                "it can't run {name} ({problem}). Only modules are sent to workers; copy a "
                "program's files to the same place on each"
            ).format(name=bot.name, problem=problem)
        )


def _imports(bot: Bot) -> dict[_Module, str]:
    return {
        (os.path.relpath(file, home(bot.command)), sha256(Path(file).read_bytes()).digest()): file
        for file in bot.imports
    }
