"""Any game of OpenSpiel for two players who take turns. It needs `pip install open_spiel`.

kletka tournament spiel.py builtin:random mine.py --spiel "go(board_size=9)"
"""

from dataclasses import dataclass

import pyspiel

from kletka.game import Game, Grid, Result


@dataclass(frozen=True)
class OpenSpiel(Game):
    """This is OpenSpiel's `{spiel}`, and the higher score wins. A move starts with its number."""

    spiel: str = "leduc_poker"

    def start(self, random):
        game = pyspiel.load_game(self.spiel)
        kind = game.get_type()
        if game.num_players() != 2 or kind.dynamics != kind.Dynamics.SEQUENTIAL:
            raise ValueError(f"{self.spiel} is not for two players who take turns")
        if "rng_seed" in (values := game.get_parameters()):  # it rolls dice of its own
            game = pyspiel.load_game(kind.short_name, values | {"rng_seed": random.getrandbits(31)})
        return self.rolled(game.new_initial_state(), random)

    def rolled(self, state, random):
        while state.is_chance_node():
            actions, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(random.choices(actions, chances)[0])
        return state

    def turn(self, state):
        return state.current_player()

    def moves(self, state):
        names = (f"{action} {state.action_to_string(action)}" for action in state.legal_actions())
        return [" ".join(name.split()) for name in names]

    def after(self, state, move, random):
        return self.rolled(state.child(int(move.split()[0])), random)

    def result(self, state):
        if not state.is_terminal():
            return Result.DRAW if state.move_number() >= 10_000 else None
        first, second = state.returns()
        return Result.DRAW if first == second else Result(first < second)

    def view(self, state, player):
        kind = state.get_game().get_type()
        has_secrets = kind.information == kind.Information.IMPERFECT_INFORMATION
        if has_secrets and kind.provides_information_state_string:
            return state.information_state_string(player)
        return state.observation_string(player)

    def draw(self, state):
        return Grid(str(state)[:9000], plain=True)
