"""Any game of one file, played against a bot."""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

from kletka.errors import InputError
from kletka.game.bots import Bot
from kletka.game.loading import bundled_games
from kletka.game.one_file.frames import grid_as_json
from kletka.game.one_file.game import OneFileGame
from kletka.game.one_file.referee import ask_move, decision, greet, named_move
from kletka.game.outcome import Outcome, Record
from kletka.game.seats import Decision
from kletka.judge.statement.rendering import render_markdown
from kletka.report.html.one_file import OneFileReport
from kletka.sandbox.faults import Forfeit
from kletka.translation import language
from kletka.web.play import main_thread
from kletka.web.play.against_bot import GameAgainstBot
from kletka.web.play.bot_calls import BotCalls
from kletka.web.play.call import Action, Answer, Call

_PICTURE_MOVES = 24


def actions(
    files: Mapping[str, Path], bots: Mapping[str, Sequence[str]], *, trusted: bool
) -> dict[str, Action]:
    """By the games' names. A game's file is read afresh for each call, like a bot's."""
    found: dict[str, Action] = {
        "games/names": lambda _: {"names": list(files)},
        "games/cards": lambda _: {
            "games": main_thread.call(lambda: [*map(_card, files, files.values())])
        },
    }
    for name, file in files.items():
        load = partial(OneFileGame.read, file)
        games = BotCalls(load, OneFileAgainstBot, bots.get(name, ()), trusted=trusted)
        own: dict[str, Action] = {
            **games.actions(),
            "move": partial(_move, games),
            "rules": partial(_rules, file),
        }
        found |= {f"games/{name}/{verb}": action for verb, action in own.items()}
    return found


def _card(name: str, file: Path) -> Answer:
    """For the front page: the game's title, and a board from the middle of a game."""
    card = {"name": name, "isOwn": file not in bundled_games().values()}
    try:
        game, random = OneFileGame.read(file), Random(1)
        with (match := game.match(seed=0)).guarded():
            boards = [match.grids()]
            while match.result() is None and len(boards) <= _PICTURE_MOVES:
                match.push(match.turn(), random.choice(match.moves()))
                boards.append(match.grids())
    except InputError:  # its own page says why
        return {**card, "title": name, "grids": []}
    board = boards[-1] if len(boards) > _PICTURE_MOVES else boards[len(boards) // 2]
    title = game.viewer().title(language())
    return {**card, "title": title, "grids": list(map(grid_as_json, board[:1]))}


def _rules(file: Path, call: Call) -> Answer:
    def job() -> Answer:
        game = OneFileGame.read(file)
        chosen = _with_settings(game, call)
        return {
            "title": game.viewer().title(language()),
            "statement": render_markdown(chosen.own_statement(language()), game.name).html,
            "defaults": dict(game.values),
        }

    return main_thread.call(job)


def _with_settings(game: OneFileGame, call: Call) -> OneFileGame:
    """Only the game's own can be set."""
    given = call.get("settings", dict)
    own = {name: given[name] for name, _ in game.values if name in given}
    return game.with_settings(own, trusted=game.trusted)


def _move(games: "BotCalls[OneFileGame, OneFileAgainstBot]", call: Call) -> Answer:
    game = games.game(call)
    return game.move(partial(game.play, call.get("turn", int), call.get("move", str)))


class OneFileAgainstBot(GameAgainstBot):
    def __init__(self, game: OneFileGame, bot: Bot, seat: int, call: Call) -> None:
        self._game = _with_settings(game, call)
        super().__init__(self._game, bot, seat)
        self._match = self._game.match(secrets.randbits(64))
        self._viewer = self._game.viewer()
        self._forfeits: dict[int, Forfeit] = {}

    def state(self) -> Answer:
        return {"title": self._viewer.title(language()), **super().state()}

    def play(self, turn: int, move: str) -> None:
        """`turn` counts the person's moves, so that a repeated call plays nothing."""
        with self._match.guarded():
            legal = named_move(move, self._match.moves())
            if legal is not None and turn == self._match.seats.count(self.seat):
                self._match.push(self.seat, legal)

    def greet_bot(self) -> None:
        try:
            greet(self.process, 1 - self.seat, secrets.randbits(31), self._game.announced_settings)
        except Forfeit as forfeit:
            self._forfeits[1 - self.seat] = forfeit

    def ask_bot(self) -> None:
        seat = 1 - self.seat
        with self._match.guarded():
            try:
                self._match.push(seat, ask_move(self._match, seat, self.process))
            except Forfeit as forfeit:
                self._forfeits[seat] = forfeit

    def turn(self) -> int | Decision:
        with self._match.guarded():
            if (result := self._match.result()) is None and not self._forfeits:
                return self._match.turn()
        return decision(self._match, result, self._forfeits)

    def position(self, end: Decision | None) -> Answer:
        match, known = self._match, {"seat": self.seat, "settings": dict(self._game.values)}
        if end:
            outcome = Outcome(end.result, end.reason, match.transcript().pack(), (0, 0), (b"", b""))
            (replay,) = OneFileReport(self._viewer).replays([Record(0, ("", ""), outcome)])
            return known | {"end": {"replay": replay}}
        with match.guarded():
            return known | {
                "grids": list(map(grid_as_json, match.grids(self.seat))),
                "moves": match.moves() if match.turn() == self.seat else [],
                "view": match.view(self.seat),
                "turn": match.seats.count(self.seat),
            }
