"""A number that two processes can compare, to tell whether a game's rules work alike in both."""

import zlib
from random import Random

from kletka.game.one_file.match import Match
from kletka.game.rules import Game

_GAMES, _MOVES = 3, 200


def checksum(rules: Game, file_name: str) -> int:
    """Of the moves and views in the openings of a few random games."""
    total = 0
    for seed in range(_GAMES):
        match, random = Match(rules, file_name, seed), Random(seed)
        with match.guarded():
            while len(match.played) < _MOVES and match.result() is None:
                player, moves = match.turn(), match.moves()
                text = "\n".join([match.view(player), *moves])
                total = zlib.crc32(text.encode(errors="replace"), total)
                match.push(player, random.choice(moves))
    return total
