"""Works out which game a bot plays, for a command that isn't told."""

import re
from contextlib import suppress

from kletka.arena.bots import Bot, Kind
from kletka.arena.launcher import build
from kletka.games.battleship.builtin import builtin_names
from kletka.games.battleship.game import Battleship
from kletka.games.gomoku.match import builtin as gomoku
from kletka.games.gomoku.match.game import Gomoku
from kletka.games.gomoku.match.gomocup import START_SECONDS
from kletka.sandbox.forfeit import Forfeit
from kletka.sandbox.host import Launch
from kletka.sandbox.process import Process


def any_builtin(name: str, game: str | None) -> Bot:
    only_gomoku = name in gomoku.builtin_names() and name not in builtin_names()
    is_gomoku = game == "gomoku" if game else only_gomoku
    return gomoku.builtin(name) if is_gomoku else Battleship().builtin(name)


def plays_gomoku(bot: Bot, *, trusted: bool) -> bool:
    if bot.kind is Kind.PYTHON:
        source = bot.source.replace(b"\0", b"")
        return not re.search(rb"(?m)^(def\s+)?init\b|\bmakemove\s*\(\s*result\b", source)
    if bot.kind is Kind.CPP:
        # A Battleship module may have a `main` left over from testing; only an engine says START.
        source = bot.source.replace(b"\0", b"")
        has_main = bool(re.search(rb"main\s*\(", source))
        return has_main and (b"makemove" not in source or b'"START' in source.upper())
    if not isinstance(launch := build(bot, Gomoku(trusted=trusted).hosting(bot)), Launch):
        return False
    return "pbrain" in " ".join(bot.command) or _answers_start(launch)


def _answers_start(launch: Launch) -> bool:
    """Says hello in both protocols, and sees which is answered first."""
    process = Process(launch)
    try:
        with suppress(Forfeit):
            process.send(b"START 15\ninit 1\n")
            process.start_clock()
            while (line := process.receive(START_SECONDS)) and process.elapsed() < START_SECONDS:
                if line.strip().upper().startswith((b"OK", b"ERROR")):
                    return True
                if re.fullmatch(rb"[.#\s]+|\d+[ ]\d+\s*", line):
                    break
        return False
    finally:
        process.close()
