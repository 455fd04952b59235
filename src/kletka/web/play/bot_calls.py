"""The calls that every game against a bot has: its opponents, and starting and following it."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import Generic, TypeVar

from kletka.errors import InputError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import NAME_LIMIT, Bot, bot_language, find_bots, source_bot
from kletka.languages.compile_error import CompileError
from kletka.languages.installation import NotInstalledError, find_installation
from kletka.sandbox.backend import IS_PORTABLE
from kletka.text import printable
from kletka.translation import gettext as _
from kletka.web.play import main_thread
from kletka.web.play.against_bot import GameAgainstBot
from kletka.web.play.call import Action, Answer, Call
from kletka.web.play.recent import Recent

GAME_LIMIT = 16
UPLOAD_LIMIT = 50

_G = TypeVar("_G", bound=ArenaGame)
_A = TypeVar("_A", bound=GameAgainstBot)


class BotCalls(Generic[_G, _A]):
    """`load` gives the game as it is now. `new` takes the game, the bot, the person's seat, and
    the page's call."""

    def __init__(
        self,
        load: Callable[[], _G],
        new: Callable[[_G, Bot, int, Call], _A],
        named: Sequence[str],
        *,
        trusted: bool,
    ) -> None:
        self._load, self._new, self._named, self._trusted = load, new, named, trusted
        self._uploaded: dict[str, Bot] = {}
        self._games = Recent[_A](
            GAME_LIMIT, lambda: _("that game is no longer kept; start a new one")
        )
        game = load()  # a mistyped name is refused before the site starts
        game.require_playable(find_bots(named, game.builtin))

    def actions(self) -> dict[str, Action]:
        return {
            "opponents": lambda call: main_thread.call(self._opponents),
            "upload": lambda call: main_thread.call(lambda: self._upload(call)),
            "start": lambda call: main_thread.call(lambda: self._start(call)),
            "peek": lambda call: self.game(call).state(),
            "duel": lambda call: self.game(call).wait(),
            "resign": self._resign,
        }

    def game(self, call: Call) -> _A:
        return self._games.get(call.get("game", str))

    def _named_bots(self, game: _G) -> tuple[dict[str, Bot], list[str]]:
        """Those that can be read now, and why the others can't."""
        bots: dict[str, Bot] = {}
        problems = []
        for spec in self._named:
            try:
                bots |= {
                    bot.name: bot for bot in find_bots([spec], game.builtin, game.source_limit)
                }
            except InputError as error:
                problems.append(printable(str(error)))
        return bots, problems

    def _opponents(self) -> Answer:
        named, problems = self._named_bots(game := self._load())
        return {
            "builtin": game.builtins(),
            "named": list(named),
            "problems": problems,
            "uploaded": list(self._uploaded),
        }

    def _upload(self, call: Call) -> Answer:
        file = PurePath(printable(call.get("name", str))[-NAME_LIMIT:])
        source = call.file("content")
        if IS_PORTABLE:
            advice = _(
                "On this system a bot can't be confined, so it can't be chosen in the page. "
                "If you trust it, start the site with: kletka play --trust GAME {file}"
            )
            return {"complaint": advice.format(file=file.name)}
        try:
            if (language := bot_language(file.name, source)) is None:
                unknown = _("{file}: not in a language that `kletka languages` lists")
                raise InputError(unknown.format(file=file.name))
            find_installation(language)
        except (CompileError, NotInstalledError) as error:
            return {"complaint": printable(str(error))}
        bot = source_bot(file.stem, language, source, file.name)
        (game := self._load()).require_playable([bot])
        if complaint := game.prepare(bot):
            return {"complaint": printable(str(complaint))}
        others = [(name, old) for name, old in self._uploaded.items() if name != bot.name]
        self._uploaded = dict([*others, (bot.name, bot)][-UPLOAD_LIMIT:])
        return {"name": bot.name}

    def _start(self, call: Call) -> Answer:
        game, (source, _colon, name) = self._load(), call.get("opponent", str).partition(":")
        known = self._named_bots(game)[0] if source == "named" else self._uploaded
        if not (bot := game.builtin(name) if source == "builtin" else known.get(name)):
            raise InputError(_("that module is no longer here; choose its file again"))
        # Whoever reaches the port can upload, so --trust never extends to that.
        game = game.configured({}, trusted=self._trusted and source in ("builtin", "named"))
        started = self._new(game, bot, int(not call.get("isFirst", bool)), call)
        started.begin()
        if (state := started.state())["end"] and state["end"]["detail"]:
            return {"failed": state}
        return {"game": self._games.add(started)}

    def _resign(self, call: Call) -> Answer:
        self.game(call).stop()
        return self.game(call).wait(for_end=True)
