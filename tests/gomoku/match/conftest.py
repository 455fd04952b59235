import pytest

from kletka.games.gomoku.formats.movelist import read_moves
from kletka.games.gomoku.game import Gomoku
from tests.modules import command

ROW, OTHER_ROW = "a1b1c1d1e1", "a3b3c3d3e3"


@pytest.fixture
def engine(tmp_path):
    """An engine that plays the given moves, and prints all that it is told as its output."""

    def make(moves=ROW, *, name="one", start="say('OK')", move="pass", other="pass", end="\n"):
        cells = [f"{x},{y}" for x, y in read_moves(moves)]
        script = tmp_path / name / f"{name}.py"
        script.parent.mkdir(exist_ok=True)
        script.write_text(f"""import os, sys, time
def say(text): os.write(1, (text + {end!r}).encode())
cells = iter({cells})
for line in sys.stdin:
    print(line.strip(), file=sys.stderr)
    word = line.split()[0]
    if word == "START":
        {start}
    elif word in ("BEGIN", "TURN", "DONE"):
        cell = next(cells)
        {move}
        say(cell)
    else:
        {other}
""")
        return command(f"python3 {script}")

    return make


@pytest.fixture
def play(engine):
    def game(black, white=None, meeting=0, **settings):
        white = white or engine(OTHER_ROW, name="two")
        return Gomoku(**settings).play((black, white), (1, 2), meeting)

    return game
