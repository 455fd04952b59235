"""The home tester's command line. The bot runs in the main thread, and the referee in another."""

import codecs
import os
import pkgutil
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from queue import SimpleQueue
from types import CodeType
from typing import Any

from kletka.errors import InputError
from kletka.game.home import HomeRules
from kletka.game.outcome import Record
from kletka.languages.compile_error import TOO_LARGE
from kletka.languages.python.runtime import SentModules, compile_source
from kletka.options import whole_number
from kletka.sandbox.faults import Forfeit
from kletka.tester.bots import NOT_COMPILED, failure, success, time_used
from kletka.tester.home.games import Games
from kletka.tester.home.words import TRANSLATIONS
from kletka.text import printable
from kletka.translation import gettext as _


def main(
    own_file: str,
    rules: str,
    arguments: Mapping[str, Any],
    game_modules: Mapping[str, str],
    source_limit: int,
    translations: Mapping[str, str],
) -> int:
    TRANSLATIONS.update(translations)
    with suppress(AttributeError):  # an IDE's own stream
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.meta_path.append(SentModules({n: m.encode() for n, m in game_modules.items()}))
    args = _parser().parse_args()
    try:
        path = (args.bot or _bot_beside(Path(own_file))).absolute()
        sys.path.insert(0, str(path.parent))
        code, game = _compiled(path, source_limit), pkgutil.resolve_name(rules)(**arguments)
        return _test(game, path, code, args)
    except Forfeit as forfeit:
        _show([NOT_COMPILED(bot=path.stem), forfeit.message])
        return 1
    except (InputError, OSError) as error:
        print(printable(str(error)), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> ArgumentParser:
    parser = ArgumentParser(description=_("Plays your bot, shows a game and explains a fault."))
    add, count = parser.add_argument, whole_number(100_000)
    add("bot", nargs="?", type=Path, help=_("its file (default: the one bot beside the tester)"))
    add("--seed", type=int, default=1, metavar="N", help=_("gives other games (default: 1)"))
    add("--games", type=count, metavar="N", help=_("how many to play against each opponent"))
    add("--game", type=count, metavar="N", help=_("play only this game"))
    add("--no-clock", action="store_true", help=_("don't count time, as a debugger slows a bot"))
    return parser


def _bot_beside(tester: Path) -> Path:
    sources = {path: path.read_bytes() for path in sorted(tester.absolute().parent.glob("*.py"))}
    found = [p for p, text in sources.items() if b"makemove" in text and b"OLD_PYTHON" not in text]
    if len(found) != 1:
        example = f"python {tester.name} {found[0].name if found else 'my_bot.py'}"
        raise InputError(_("Name your bot's file, as in: {command}").format(command=example))
    return found[0]


def _compiled(path: Path, size_limit: int) -> CodeType:
    source = path.read_bytes()
    if len(source) > size_limit:
        raise Forfeit("compile", TOO_LARGE(kilobytes=size_limit >> 10))
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        source = source.decode("utf-16", "replace").encode()
    return compile_source(source, str(path))


def _test(rules: HomeRules, path: Path, code: CodeType, args: Namespace) -> int:
    tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
    games = Games(rules, path, code, args.seed, not args.no_clock, tasks.put)
    status: Future[int] = Future()

    def referee() -> None:
        try:
            status.set_result(_play(games, args))
        except BaseException as error:
            status.set_exception(error)
        if games.is_stuck:  # nothing else ends the main thread
            sys.stdout.flush()
            os._exit(1)
        tasks.put(None)

    threading.Thread(target=referee, daemon=True).start()
    for task in iter(tasks.get, None):
        task()
    return status.result()


def _play(games: Games, args: Namespace) -> int:
    name, records = games.path.stem, []
    for number, game in enumerate(games.schedule(args.games or games.rules.games), 1):
        if args.game in (None, number):
            records.append(record := games.play(number, *game))
            if record.outcome.forfeit:
                break
    if not records:
        raise InputError(_("There are only {games} games.").format(games=number))
    _show([*games.rules.draw(record), ""])
    if record.outcome.forfeit:
        again = _("To play only this game again, add: --game {game}").format(game=record.number)
        _show([failure(record), *(games.where_it_is() if games.is_stuck else []), again])
        return 1
    for opponent, played in groupby(records, lambda record: _opponent(record, name)):
        _show([success(name, opponent, list(played))])
    if games.is_timed:
        _show(time_used(name, records, games.rules.seconds))
    return 0


def _opponent(record: Record, name: str) -> str:
    return record.players[1 - record.players.index(name)]


def _show(lines: Iterable[object]) -> None:
    print(printable("\n".join(map(str, lines))), flush=True)
