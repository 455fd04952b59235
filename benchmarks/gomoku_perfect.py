"""Plays builtin:perfect as black, under the arena's referee, against each opponent.

An engine would repeat one game, so each game starts with h8 and another reply, the nearest first.
"""

import argparse
import tempfile
from pathlib import Path

from kletka.game import Result
from kletka.game.bots import find_bots
from kletka.game.loading import find_game
from kletka.games.gomoku.match.transcript import Transcript
from kletka.gomoku import Position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="+", metavar="BOT")
    parser.add_argument("--games", type=int, default=200, help="for each opponent; at most 224")
    parser.add_argument("--move-time", default="0.05")
    args = parser.parse_args()
    replies = sorted(Position("h8").legal_moves(), key=lambda c: (c.x - 7) ** 2 + (c.y - 7) ** 2)
    with tempfile.TemporaryDirectory() as folder:
        (openings := Path(folder, "openings.txt")).write_text("".join(f"h8{c}\n" for c in replies))
        settings = {"openings": openings, "move_time": args.move_time, "reuse": True}
        game = find_game("gomoku").with_settings(settings)
    perfect, *opponents = find_bots(["builtin:perfect", *args.opponents], game.builtin)
    for opponent in opponents:
        # The odd meetings would repeat each opening with the colours changed.
        outcomes = [game.play((perfect, opponent), (n, n), 2 * n) for n in range(args.games)]
        fives = sum((it.result, it.reason) == (Result.FIRST_WINS, "five") for it in outcomes)
        games = [tuple(Transcript.unpack(it.transcript).moves) for it in outcomes]
        print(
            f"{opponent.name}: black made five in {fives} of {len(games)} games, "
            f"{len(set(games))} of them distinct; the longest had {max(map(len, games))} plies",
            flush=True,
        )


if __name__ == "__main__":
    main()
