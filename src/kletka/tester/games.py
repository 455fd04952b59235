"""Tests a game's file: plays it at random, and holds it to the interface's rules."""

import random as shared_random
import reprlib
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from kletka.game.one_file.checksum import checksum
from kletka.game.one_file.game import OneFileGame
from kletka.game.one_file.match import Match
from kletka.game.one_file.mistakes import GameError, RuleError, unrepeatable
from kletka.game.one_file.referee import named_move
from kletka.game.one_file.source import BOT_PREFIX, bot_names
from kletka.game.one_file.viewer import OneFileViewer, side_by_side
from kletka.game.result import Result
from kletka.game.rules import Game
from kletka.text import join_command, printable
from kletka.translation import gettext as _

_REPLAYED_GAMES = 10
_CHECKSUM_BOT = """
from kletka.game.one_file.checksum import checksum

def makemove(view, moves, game):
    return checksum(game, type(game).__module__ + ".py")
"""


def check_game(game: OneFileGame, games: int, seed: int) -> Iterator[str]:
    """Yields a summary, or raises GameError."""
    random, results, lengths, kept = Random(seed), Counter[Result](), set(), list[Match]()
    for _number in range(games):
        match = game.match(random.getrandbits(64))
        results[_play(match, random)] += 1
        lengths.add(len(match.played))
        kept = [*kept, match][-_REPLAYED_GAMES:]
    _require_repeatable(game, kept)
    for name in bot_names(type(game.rules)):
        _play_bot(game, name, seed)
    yield _("PASSED. {file_name} was played at random {games} times.").format(
        file_name=game.file_name, games=games
    )
    yield (
        _(
            "The first player won {first}, the second {second}, and "
            "{draws} were drawn. They took from {least} to "
            "{most} moves."
        ).format(
            first=results[Result.FIRST_WINS],
            second=results[Result.SECOND_WINS],
            draws=results[Result.DRAW],
            least=min(lengths),
            most=max(lengths),
        )
    )
    settings = [_as_option(name, value) for name, value in game.values]
    yield printable(_("Settings: {settings}.").format(settings=", ".join(settings) or _("none")))
    yield _("Opponents: {bots}.").format(bots=", ".join(f"builtin:{n}" for n in game.builtins()))
    with kept[-1].guarded():
        ending, view = kept[-1].grids(), kept[-1].view(0)
    yield from ["", _("The last game ended like this:"), *side_by_side(ending)]
    yield from ["", _("The first player's view of that:"), printable(view)]


def _as_option(name: str, value: object) -> str:
    """As it is typed."""
    option = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{option}" if value else f"--no-{option}"
    return f"--{option} {join_command(str(value))}"


def _play(match: Match, random: Random) -> Result:
    rules = match.rules
    with match.guarded():
        while (result := match.result()) is None:
            player, moves = match.turn(), match.moves()
            if len(set(moves)) < len(moves):
                twice = Counter(moves).most_common(1)[0][0]
                raise RuleError(
                    rules.moves, _("has {twice} more than once").format(twice=repr(twice))
                )
            views, before = _look(match), match.state
            _check_parse(rules, views[player], player, moves)
            match.push(player, random.choice(moves))
            if views != [rules.view(before, 0), rules.view(before, 1)]:
                raise RuleError(
                    rules.after, _("changed the state that it was given; return a new one")
                )
        _look(match)
    return result


def _look(match: Match) -> list[str]:
    """Draws the state for everyone, and returns the two views."""
    views = [match.view(0), match.view(1)]
    for viewer in (None, 0, 1):
        match.grids(viewer)
    if views != [match.view(0), match.view(1)]:
        raise RuleError(match.rules.view, _("gave another text when it was asked again"))
    return views


def _check_parse(rules: Game, view: str, player: int, moves: list[str]) -> None:
    if type(rules).parse is not Game.parse:
        state = rules.parse(view)
        if (rules.view(state, player), set(rules.moves(state))) != (view, set(moves)):
            raise RuleError(rules.parse, _("returned a state with another view or other moves"))


def _require_repeatable(game: OneFileGame, matches: list[Match]) -> None:
    """A report plays stored games again, and a bot may search: each confined, in its process."""
    viewer = OneFileViewer(game.stored_file(), trusted=game.trusted)
    replays = viewer.frames([match.transcript().pack() for match in matches])
    for match, again in zip(matches, replays, strict=True):
        with match.guarded():
            ending = match.grids()
        if list(map(str, ending)) != list(map(str, again[-1])):
            problem = _("the same moves led to another board the second time")
            raise GameError(f"{game.file_name}: {unrepeatable(problem)}")
    if game.ask_trial_bot(_CHECKSUM_BOT) != str(checksum(game.rules, game.file_name)):
        problem = _("its moves or views differ from one run to the next")
        raise GameError(f"{game.file_name}: {unrepeatable(problem)}")


def _play_bot(game: OneFileGame, name: str, seed: int) -> None:
    """The author's bot against itself; here, so that a mistake's line is named."""
    bot, match = getattr(game.rules, BOT_PREFIX + name), game.match(seed)
    shared_random.seed(seed)
    seconds = [0.0, 0.0]
    with match.guarded():
        while match.result() is None:
            player, moves = match.turn(), match.moves()
            view, started = match.view(player), time.process_time()
            answer = bot(view, list(map(str.strip, moves)))
            seconds[player] += time.process_time() - started
            if (move := named_move(str(answer), moves)) is None:
                raise RuleError(
                    bot,
                    _("returned {answer}, not one of the moves").format(
                        answer=reprlib.repr(answer)
                    ),
                )
            if seconds[player] > game.seconds:
                raise RuleError(
                    bot, _("used more than a bot's {seconds} s").format(seconds=f"{game.seconds:g}")
                )
            match.push(player, move)
