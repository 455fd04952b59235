"""Small games in files outside the package."""

from pathlib import Path

NIM = Path(__file__).parents[2] / "examples/games/nim.py"

# Hidden cards, dice, repeated turns, and moves with spaces and Russian letters.
DICE = '''
from dataclasses import dataclass
from kletka.game import Game, Grid, Result

@dataclass(frozen=True)
class SecretDice(Game):
    """Roll towards {goal}, on top of a secret card."""

    translations = {"ru": "# Кости\\n\\nБросайте до {goal}."}
    goal: int = 20
    exact_score: bool = False

    def start(self, random):
        return {"cards": [random.randrange(1000, 9999) for _ in "ab"], "sums": (0, 0), "turn": 0}

    def turn(self, state):
        return state["turn"]

    def moves(self, state):
        return ["бросить кость", "pass"]

    def after(self, state, move, random):
        player, sums = state["turn"], list(state["sums"])
        roll = 0 if move == "pass" else random.randint(1, 6)
        sums[player] += roll or 1
        return {**state, "sums": tuple(sums), "turn": player if roll > 3 else 1 - player}

    def result(self, state):
        return next((Result(p) for p in (0, 1) if state["sums"][p] >= self.goal), None)

    def view(self, state, player):
        return f"card {state['cards'][player]}\\n\\n  sums {state['sums']}"

    def draw(self, state):
        return Grid([[str(card), str(total)] for card, total in zip(state["cards"], state["sums"])])
'''


def nim(folder, old="", new=""):
    assert old in NIM.read_text()
    (path := folder / "nim.py").write_text(NIM.read_text().replace(old, new))
    return path


def dice(folder):
    (path := folder / "dice.py").write_text(DICE)
    return path
