"""A whole game in one file. Try `kletka check nim.py`, then play it in a tournament."""

from dataclasses import dataclass

from kletka.game import Game, Grid, Result


@dataclass(frozen=True)
class Nim(Game):
    """# Nim

    There are {stones} stones. The players take turns to take one, two or three of them, and whoever
    takes the last stone wins.

    Your view is the number of stones that are left. A move is the number that you take.
    """

    stones: int = 21

    def start(self, random):
        return self.stones, 0  # the stones left, and who moves

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [str(count) for count in (1, 2, 3) if count <= state[0]]

    def after(self, state, move):
        return state[0] - int(move), 1 - state[1]

    def result(self, state):
        left, player = state
        return None if left else Result(1 - player)

    def view(self, state, player):
        return str(state[0])

    def draw(self, state, player=None):
        return Grid(["o" * state[0] + "." * (self.stones - state[0])], colours={"o": "teal"})

    def bot_perfect(self, view, moves):
        return str(int(view) % 4 or 1)
