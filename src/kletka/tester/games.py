"""Tests a game's file: plays it at random, and holds it to the interface's rules."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from kletka.game.one_file.game import OneFileGame
from kletka.game.one_file.match import Match
from kletka.game.one_file.mistakes import GameError, RuleError
from kletka.game.one_file.viewer import OneFileViewer, side_by_side
from kletka.game.result import Result
from kletka.game.rules import Game
from kletka.text import printable

_REPLAYED_GAMES = 10


def check_game(game: OneFileGame, games: int, seed: int) -> Iterator[str]:
    """Yields a summary, or raises GameError."""
    random, results = Random(seed), Counter[Result]()
    matches = [game.match(random.getrandbits(64)) for _ in range(games)]
    for match in matches:
        results[_play(match, random)] += 1
    _require_repeatable(game, matches[:_REPLAYED_GAMES])
    lengths = [len(match.played) for match in matches]
    yield f"PASSED. {game.file_name} was played at random {games} times."
    yield (
        f"The first player won {results[Result.FIRST_WINS]}, the second "
        f"{results[Result.SECOND_WINS]}, and {results[Result.DRAW]} were drawn. "
        f"They took from {min(lengths)} to {max(lengths)} moves."
    )
    with matches[-1].guarded():
        yield from ["", "The last one ended like this:", *side_by_side(matches[-1].grids())]
        yield from ["", "The first player's view of that:", printable(matches[-1].view(0))]


def _play(match: Match, random: Random) -> Result:
    rules = match.rules
    with match.guarded():
        while (result := match.result()) is None:
            player, moves = match.turn(), match.moves()
            if len(set(moves)) < len(moves):
                twice = Counter(moves).most_common(1)[0][0]
                raise RuleError(rules.moves, f"has {twice!r} more than once")
            views, before = [match.view(0), match.view(1)], match.state
            for viewer in (None, 0, 1):
                match.grids(viewer)
            _check_parse(rules, views[player], player, moves)
            match.push(player, random.choice(moves))
            if views != [rules.view(before, 0), rules.view(before, 1)]:
                raise RuleError(
                    rules.after, "changed the state that it was given; return a new one"
                )
        match.view(0), match.view(1)
    return result


def _check_parse(rules: Game, view: str, player: int, moves: list[str]) -> None:
    if type(rules).parse is not Game.parse:
        state = rules.parse(view)
        if (rules.view(state, player), list(rules.moves(state))) != (view, moves):
            raise RuleError(rules.parse, "returned a state with another view or other moves")


def _require_repeatable(game: OneFileGame, matches: list[Match]) -> None:
    """A report draws stored games by playing them again, in another process and confined."""
    played = [match.transcript() for match in matches]
    viewer = OneFileViewer(game.stored_file(), trusted=game.trusted)
    for match, again in zip(matches, viewer.frames([each.pack() for each in played]), strict=True):
        with match.guarded():
            ending = match.grids()
        if list(map(str, ending)) != list(map(str, again[-1])):
            raise GameError(
                f"{game.file_name}: the same moves led to another board the second time; "
                "take all chance from `random`, and don't depend on a set's order"
            )
